#include "compiler/bytecode.h"

#include "compiler/encoder.h"

#include <stdexcept>
#include <utility>

namespace tenure::compiler {
namespace {

constexpr std::uint32_t moreFollows = 0x80;

void putNumber(std::uint8_t*& next, std::size_t number) {
    for (; number >= moreFollows; number >>= 7) *next++ = static_cast<std::uint8_t>(number | moreFollows);
    *next++ = static_cast<std::uint8_t>(number);
}

[[gnu::noinline]] std::uint32_t takeLongNumber(std::span<const std::uint8_t>& rest) {
    std::uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        if (rest.empty() || shift >= 32) throw std::logic_error("bytecode has an impossible number");
        const std::uint32_t byte = rest.front();
        rest = rest.subspan(1);
        number |= (byte & ~moreFollows) << shift;
        if (byte < moreFollows) return number;
    }
}

inline std::uint32_t takeNumber(std::span<const std::uint8_t>& rest) {
    if (rest.empty() || rest.front() >= moreFollows) [[unlikely]]
        return takeLongNumber(rest);
    return std::exchange(rest, rest.subspan(1)).front();
}

// Distances wrap around, and their sign moves to the lowest bit so that short ones are small either way.
constexpr std::uint32_t foldSign(std::uint32_t distance) { return (distance << 1) ^ (0 - (distance >> 31)); }
constexpr std::uint32_t unfoldSign(std::uint32_t number) { return (number >> 1) ^ (0 - (number & 1)); }

} // namespace

void Encoder::put(const Operation& operation) {
    std::uint8_t* next = next_;
    *next++ = static_cast<std::uint8_t>(operation.opcode);
    putNumber(next, operation.live);
    putNumber(next, foldSign(operation.position - position_));
    position_ = operation.position;
    std::size_t index = 0;
    for (const char letter : infoOf(operation.opcode).operands)
        putNumber(next, letter == '*' ? operation.operands.size() - index : operation.operands[index++]);
    for (const std::uint32_t each : operation.operands.subspan(index)) putNumber(next, each);
    next_ = next;
}

Operation Decoder::next() {
    const std::uint32_t number = takeNumber(rest_);
    if (number >= table_.size()) throw std::logic_error("bytecode has an impossible opcode");
    const auto opcode = static_cast<Opcode>(number);
    const std::uint32_t live = takeNumber(rest_);
    position_ += unfoldSign(takeNumber(rest_));
    operands_.clear();
    for (const char letter : table_[number].operands)
        for (std::uint32_t count = letter == '*' ? takeNumber(rest_) : 1; count > 0; --count)
            operands_.push_back(takeNumber(rest_));
    return {opcode, live, position_, operands_};
}

} // namespace tenure::compiler
