#include "compiler/bytecode.h"
#include "compiler/source_text.h"

#include <algorithm>

namespace tenure::compiler {
namespace {

std::string describeOperand(char letter, std::uint32_t operand, std::span<const std::string> literals) {
    switch (letter) {
    case 'l': return literals[operand];
    case 'n': return std::to_string(operand);
    case 't': return "-> " + std::to_string(operand);
    default: return 'r' + std::to_string(operand);
    }
}

std::string padded(std::string text, std::size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

} // namespace

std::string disassemble(std::span<const std::uint8_t> bytecode, std::span<const std::string> literals,
                        std::string_view source) {
    const std::vector<std::uint32_t> starts = lineStarts(source);
    std::string listing;
    Decoder decoder(bytecode);
    for (std::size_t index = 0; !decoder.atEnd(); ++index) {
        const Operation operation = decoder.next();
        const auto [name, letters] = infoOf(operation.opcode);
        const auto line = std::ranges::upper_bound(starts, operation.position) - starts.begin();
        listing += padded(std::to_string(index), 5) + padded("line " + std::to_string(line), 11);
        listing += padded(std::string(name), 15);
        for (std::size_t each = 0; each < operation.operands.size(); ++each) {
            if (each > 0) listing += ", ";
            listing += describeOperand(letters[std::min(each, letters.size() - 1)], operation.operands[each], literals);
        }
        listing += '\n';
    }
    return listing;
}

} // namespace tenure::compiler
