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

// How many leading characters are ASCII that stands for itself within quotes.
template <class Char> std::size_t unescapedPrefix(const Char* start, const Char* end) {
    const Char* each = start;
    if constexpr (sizeof(Char) == 1) {
        constexpr std::uint64_t ones = 0x0101010101010101;
        for (std::uint64_t word = 0; end - each >= std::ptrdiff_t{wordBytes}; each += wordBytes) {
            std::memcpy(&word, each, wordBytes);
            // A subtraction first borrows at a byte that is too small, and so sets that byte's high bit.
            std::uint64_t special =
                word | (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
            if ((special &= ones << 7) != 0) return each - start + std::countr_zero(special) / 8;
        }
    }
    while (each < end && *each >= ' ' && *each <= maxAscii && *each != '"' && *each != '\\') ++each;
    return each - start;
}

inline bool isSurrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

} // namespace tenure
