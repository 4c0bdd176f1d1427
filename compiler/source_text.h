// Source is UTF-8 with any kind of line end. It is never rewritten, so a position is a byte of the file itself.
#pragma once

#include "compiler/compiler.h"

#include <vector>

namespace tenure::compiler {

// Throws unless the text is UTF-8 and short enough for positions to count.
void checkSource(std::string_view source);

// Where the text starts, after any byte-order mark.
std::uint32_t textStart(std::string_view source);

std::vector<std::uint32_t> lineStarts(std::string_view source);

struct CodePoint {
    std::int32_t value;
    std::uint32_t length; // in bytes
};

CodePoint codePointAt(std::string_view source, std::uint32_t position);

// The text with LF for each line end, and one of each pair of the characters in `doubled`.
std::string_view unescape(std::string_view text, std::string_view doubled, Arena& arena);

std::string_view trimmed(std::string_view text);

} // namespace tenure::compiler
