// Literals become plain data at once. Numbers too big for a machine word stay digits, for the VM to convert.
#pragma once

#include "compiler/lexer.h"

namespace tenure::compiler {

// Bounds the recursion of every pass, so that no text can overflow the C++ stack.
inline constexpr std::uint32_t maxNesting = 256;

void checkNesting(const Lexer& lexer, std::uint32_t depth);

[[nodiscard]] bool atLiteral(const Lexer& lexer);

// Reads any element of a literal array. There, a bare word is a symbol unless it is nil, true or false.
Literal readLiteral(Lexer& lexer, Arena& arena, std::uint32_t depth = 0);
Literal readNumber(Lexer& lexer, Arena& arena);

// Cuis's #[1.0 2.5], which is read as an Array. The lexer is at the #[.
[[nodiscard]] bool atFloatArray(const Lexer& lexer, Arena& arena);
Literal readFloatArray(Lexer& lexer, Arena& arena);

std::optional<Literal::Kind> constantNamed(std::string_view name);

inline Literal symbolLiteral(std::string_view text) { return {.kind = Literal::Kind::Symbol, .text = text}; }
inline Literal integerLiteral(std::int64_t value) { return {.kind = Literal::Kind::Integer, .integer = value}; }

} // namespace tenure::compiler
