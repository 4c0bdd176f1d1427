// Strings and Symbols, as C++ sees them.
//
// Text holds code points: one byte each while all are below 256, and otherwise four. Both are the same
// class, and wide text may happen to hold only narrow characters, so equality and hashing go by content.
#pragma once

#include "vm/object/layouts.h"

#include <cstring>
#include <string>

namespace tenure {

class Vm;

// A view, good until the next safepoint or until the text is widened.
class Text {
public:
    explicit Text(Object* text) : contents_(text->contents()) {}
    explicit Text(Value text) : Text(text.asObject()) {}

    [[nodiscard]] bool isWide() const { return contents_->shape() == Shape::Words; }
    [[nodiscard]] std::size_t size() const { return contents_->size(); }
    [[nodiscard]] std::span<std::uint8_t> narrow() const { return contents_->elements<std::uint8_t>(); }
    [[nodiscard]] std::span<char32_t> wide() const { return contents_->elements<char32_t>(); }
    [[nodiscard]] char32_t operator[](std::size_t index) const { return isWide() ? wide()[index] : narrow()[index]; }

    // Calls `use` with the span of narrow or of wide elements.
    decltype(auto) visit(auto&& use) const { return isWide() ? use(wide()) : use(narrow()); }

    [[nodiscard]] std::string utf8() const;
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] bool operator==(const Text& other) const;

private:
    Object* contents_;
};

// How many of the leading bytes are ASCII.
inline std::size_t asciiPrefix(std::span<const std::uint8_t> bytes) {
    std::size_t count = 0;
    for (std::uint64_t word = 0; count + sizeof word <= bytes.size(); count += sizeof word) {
        std::memcpy(&word, &bytes[count], sizeof word);
        if ((word & 0x8080'8080'8080'8080) != 0) break;
    }
    while (count < bytes.size() && bytes[count] < 0x80) ++count;
    return count;
}

inline bool isAscii(std::string_view bytes) {
    return asciiPrefix({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}) == bytes.size();
}

inline bool fitsBytes(std::span<const char32_t> codes) {
    return std::ranges::all_of(codes, [](char32_t code) { return code <= 0xFF; });
}

// The hash that narrow text of these bytes has.
std::uint64_t hashBytes(std::string_view bytes);

// Bytes that are not UTF-8 become U+FFFD.
Object* newString(Vm& vm, std::string_view utf8);

// Lets a narrow String hold any character, in place. False if the heap refuses.
[[nodiscard]] bool widen(Vm& vm, Object* string);

} // namespace tenure
