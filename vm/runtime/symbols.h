// Symbols are unique, fixed and read-only, and the table that finds them by content is weak.
//
// A symbol's identity hash comes from its characters, so images are reproducible and the table can be
// rebuilt without reading them.
#pragma once

#include "vm/runtime/text.h"

namespace tenure {

// Also the hash of a String, which equals the Symbol with its characters.
constexpr std::uint32_t symbolHash(std::uint64_t textHash) {
    return static_cast<std::uint32_t>(textHash % Object::hashMask + 1);
}

Symbol* intern(Vm& vm, Text text);
Symbol* intern(Vm& vm, std::string_view utf8);

// For an image from a VM that may hash text differently. Every table of Symbols then needs rebuilding.
void rehashSymbols(Vm& vm);

} // namespace tenure
