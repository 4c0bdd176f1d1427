#include "compiler/literals.h"

#include "compiler/arena.h"
#include "compiler/source_text.h"

namespace tenure::compiler {
namespace {

using Kind = Literal::Kind;

std::string_view unquote(std::string_view quoted, Bangs bangs, Arena& arena) {
    return unescape(quoted.substr(1, quoted.size() - 2), bangs == Bangs::Doubled ? "'!" : "'", arena);
}

Literal readSymbol(Lexer& lexer, Arena& arena) {
    const std::string_view text = lexer.take().substr(1);
    if (lexer.bangs() == Bangs::Doubled && text.starts_with('!')) return symbolLiteral(text.substr(1));
    return symbolLiteral(text.starts_with('\'') ? unquote(text, lexer.bangs(), arena) : text);
}

// $<16r41>
Literal readCodePoint(Lexer& lexer, Arena& arena) {
    const std::uint32_t position = lexer.start();
    lexer.resumeAt(position + 2);
    const Literal code = readNumber(lexer, arena);
    if (code.kind != Kind::Integer || code.integer > 0x10FFFF || !lexer.skipMark('>'))
        throw SyntaxError("a code point is an integer up to 16r10FFFF", position);
    return {.kind = Kind::Character, .integer = code.integer};
}

Literal readCharacter(Lexer& lexer, Arena& arena) {
    if (lexer.text().starts_with("$<") && lexer.text().size() > 2) return readCodePoint(lexer, arena);
    const std::int32_t value = codePointAt(lexer.take(), 1).value;
    return {.kind = Kind::Character, .integer = value == '\r' ? '\n' : value};
}

Literal readBytes(Lexer& lexer, Arena& arena) {
    const std::uint32_t opening = lexer.start();
    std::string bytes;
    for (lexer.advance(); lexer.atNumber();) {
        const std::uint32_t position = lexer.start();
        const Literal byte = readNumber(lexer, arena);
        if (byte.kind != Kind::Integer || byte.integer < 0 || byte.integer > 255)
            throw SyntaxError("a byte array holds only integers from 0 to 255", position);
        bytes += static_cast<char>(byte.integer);
    }
    lexer.close(Token::RightBracket, opening, "an integer or ']'");
    return {.kind = Kind::ByteArray, .text = keepText(arena, bytes)};
}

Literal readArray(Lexer& lexer, Arena& arena, std::uint32_t depth) {
    checkNesting(lexer, depth);
    const std::uint32_t opening = lexer.start();
    std::vector<Literal> elements;
    for (lexer.advance(); !lexer.at(Token::RightParenthesis) && !lexer.at(Token::End) && !lexer.at(Token::Bang);)
        elements.push_back(readLiteral(lexer, arena, depth + 1));
    lexer.close(Token::RightParenthesis, opening, "')'");
    return {.kind = Kind::Array, .elements = keep(arena, elements)};
}

} // namespace

void checkNesting(const Lexer& lexer, std::uint32_t depth) {
    if (depth > maxNesting) lexer.fail("code can be nested at most " + std::to_string(maxNesting) + " levels deep");
}

std::optional<Kind> constantNamed(std::string_view name) {
    if (name == "nil") return Kind::Nil;
    if (name == "true") return Kind::True;
    if (name == "false") return Kind::False;
    return std::nullopt;
}

bool atLiteral(const Lexer& lexer) {
    return lexer.atNumber() || lexer.at(Token::String) || lexer.at(Token::Symbol) || lexer.at(Token::Character) ||
           lexer.at(Token::ArrayOpen) || lexer.at(Token::BytesOpen);
}

bool atFloatArray(const Lexer& lexer, Arena& arena) {
    Lexer ahead = lexer.next();
    return ahead.atNumber() && readNumber(ahead, arena).kind == Kind::Float;
}

Literal readFloatArray(Lexer& lexer, Arena& arena) {
    const std::uint32_t opening = lexer.start();
    std::vector<Literal> elements;
    for (lexer.advance(); lexer.atNumber();) elements.push_back(readNumber(lexer, arena));
    lexer.close(Token::RightBracket, opening, "a number or ']'");
    return {.kind = Kind::Array, .elements = keep(arena, elements)};
}

Literal readLiteral(Lexer& lexer, Arena& arena, std::uint32_t depth) {
    if (lexer.atNumber()) return readNumber(lexer, arena);
    switch (lexer.token()) {
    case Token::String: return {.kind = Kind::String, .text = unquote(lexer.take(), lexer.bangs(), arena)};
    case Token::Symbol: return readSymbol(lexer, arena);
    case Token::Character: return readCharacter(lexer, arena);
    case Token::BytesOpen: return readBytes(lexer, arena);
    case Token::ArrayOpen:
    case Token::LeftParenthesis: return readArray(lexer, arena, depth);
    case Token::BindingOpen:
    case Token::OnceOpen: lexer.fail("a literal array cannot hold this; write the array in braces");
    case Token::Invalid: lexer.expected("a literal");
    case Token::Keyword: return symbolLiteral(lexer.takeBareSymbol());
    default: break;
    }
    const std::string_view word = lexer.take();
    const std::optional<Kind> constant = constantNamed(word);
    return constant ? Literal{.kind = *constant} : symbolLiteral(word);
}

} // namespace tenure::compiler
