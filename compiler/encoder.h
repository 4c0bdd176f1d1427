// Writes operations in the form that Decoder reads.
#pragma once

#include "compiler/bytecode.h"

namespace tenure::compiler {

class Encoder {
public:
    // The buffer must have `roomFor` each operation.
    explicit Encoder(std::uint8_t* buffer) : start_(buffer), next_(buffer) {}

    static constexpr std::size_t roomFor(std::size_t operandCount) { return 1 + 5 * (3 + operandCount); }

    void put(const Operation& operation);
    [[nodiscard]] std::span<const std::uint8_t> bytecode() const { return {start_, next_}; }

private:
    std::uint8_t *start_, *next_;
    std::uint32_t position_ = 0;
};

} // namespace tenure::compiler
