// Checks what the VM takes on trust in bytecode, above all that `live` tells the truth on every path.
#pragma once

#include "compiler/bytecode.h"

namespace tenure::compiler {

struct BytecodeBounds {
    std::size_t arity, registerCount, literalCount;
};

// An Operation that owns its operands.
struct Decoded {
    Opcode opcode;
    std::uint32_t live, position;
    std::vector<std::uint32_t> operands;
};

std::vector<Decoded> decode(std::span<const std::uint8_t> bytecode);
// Throws std::logic_error at the first fault.
void verify(std::span<const Decoded> code, const BytecodeBounds& bounds);

} // namespace tenure::compiler
