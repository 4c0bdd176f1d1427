// What reading and writing JSON have in common.
//
// Both work a stretch at a time, and keep their place in a Smalltalk object in between. So a document of any size lets
// collections, timeouts and other processes have their turn.
#pragma once

#include "vm/primitives/text_building.h"

namespace tenure {

inline constexpr std::size_t maxJsonDepth = 1000;

// These follow the library's classes, whose comments explain them.
struct Dictionary : Object {
    Value hashTable, keySlots, valueSlots, tally, firstEntry, lastEntry, nilEntry;
};
struct OrderedCollection : Object {
    Value array, firstIndex, lastIndex;
};

// How many of a word's leading bytes are ASCII that stands for itself within quotes.
inline std::size_t unescapedBytesIn(std::uint64_t word) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    // A subtraction first borrows at a byte that is too small, and so sets that byte's high bit.
    std::uint64_t special = word | (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
    return static_cast<std::size_t>(std::countr_zero(special & ones << 7)) / 8;
}

inline bool isUnescaped(char32_t code) { return code >= ' ' && code <= maxAscii && code != '"' && code != '\\'; }

inline std::uint64_t wordAt(const void* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

inline bool isSurrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

} // namespace tenure
