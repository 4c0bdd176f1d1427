// A Tonel file is an optional class comment, a header, and methods. The header and each method's
// metadata are STON maps, whose values here are only words and lists of words.
#include "compiler/source_text.h"
#include "compiler/unit_builder.h"

#include <algorithm>
#include <charconv>
#include <utf8proc.h>

namespace tenure::compiler {
namespace {

// STON's strings and symbols are not Smalltalk's, so this reads characters, not tokens.
class StonMap {
public:
    struct Entry {
        std::string_view key;
        std::uint32_t position;
        Names words;
    };

    StonMap(Lexer& lexer, Arena& arena) : source_(lexer.source()), at_(lexer.start()), arena_(arena) {
        sequence('{', '}', [&] {
            const std::uint32_t position = at_;
            const std::string_view key = word();
            expect(':');
            entries_.push_back({key, position, value()});
        });
        lexer.resumeAt(at_);
    }

    [[nodiscard]] Entry operator[](std::string_view key) const {
        const auto found = std::ranges::find(entries_, key, &Entry::key);
        return found != entries_.end() ? *found : Entry{};
    }

    [[nodiscard]] std::string_view text(std::string_view key, std::string_view otherwise = {}) const {
        const Names words = (*this)[key].words;
        return words.empty() ? otherwise : words.front();
    }

private:
    // The next character that is not a space.
    char peek() {
        at_ = static_cast<std::uint32_t>(std::min(source_.find_first_not_of(" \t\r\n\f", at_), source_.size()));
        if (at_ == source_.size()) throw SyntaxError("this Tonel header is never closed", at_, true);
        return source_[at_];
    }

    bool skip(char wanted) {
        if (peek() != wanted) return false;
        ++at_;
        return true;
    }

    void expect(char wanted) {
        if (!skip(wanted)) throw SyntaxError(std::string("expected '") + wanted + "' in this Tonel header", at_);
    }

    template <class Element> void sequence(char opening, char closing, Element element) {
        expect(opening);
        while (peek() != closing) {
            element();
            if (!skip(',')) break;
        }
        expect(closing);
    }

    Names value() {
        std::vector<std::string_view> words;
        if (peek() == '[')
            sequence('[', ']', [&] { words.push_back(word()); });
        else
            words.push_back(word());
        return keep(arena_, words);
    }

    std::string_view word() {
        skip('#');
        if (skip('\'')) return restOfString();
        const std::uint32_t start = at_;
        at_ = static_cast<std::uint32_t>(std::min(source_.find_first_of(" \t\r\n\f:,[]{}", at_), source_.size()));
        if (at_ == start) throw SyntaxError("expected a symbol or a string in this Tonel header", at_);
        return source_.substr(start, at_ - start);
    }

    std::string_view restOfString() {
        const std::uint32_t opening = at_ - 1;
        std::string text;
        while (at_ < source_.size()) {
            const char each = source_[at_++];
            if (each == '\'') return keepText(arena_, text);
            text += each == '\\' && at_ < source_.size() ? escaped() : std::string(1, each);
        }
        throw SyntaxError("this string is never closed", opening, true);
    }

    // What follows a backslash.
    std::string escaped() {
        constexpr std::string_view letters = "bfnrt", controls = "\b\f\n\r\t";
        const char first = source_[at_++];
        if (const std::size_t index = letters.find(first); index < letters.size()) return {controls[index]};
        if (first != 'u') return {first};
        const std::uint32_t position = at_ - 2;
        std::int32_t code = codeUnit();
        if (code >> 10 == 0xD800 >> 10 && source_.substr(at_).starts_with("\\u")) {
            at_ += 2;
            const std::int32_t low = codeUnit();
            if (low >> 10 == 0xDC00 >> 10) code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
        }
        if (!utf8proc_codepoint_valid(code)) throw SyntaxError("this escape is half of a surrogate pair", position);
        std::array<std::uint8_t, 4> bytes{};
        return {bytes.data(), bytes.data() + utf8proc_encode_char(code, bytes.data())};
    }

    // One of UTF-16, as in JSON.
    std::int32_t codeUnit() {
        const std::string_view digits = source_.substr(at_, 4);
        std::uint16_t unit = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - digits.data() != 4)
            throw SyntaxError("expected four hexadecimal digits after \\u", at_);
        at_ += 4;
        return unit;
    }

    std::string_view source_;
    std::uint32_t at_;
    Arena& arena_;
    std::vector<Entry> entries_;
};

std::string_view shapeOf(const StonMap& header) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> shapes{{
        {"normal", ""},
        {"variable", "pointer"},
        {"weak", "weak"},
        {"ephemeron", "ephemeron"},
        {"bytes", "byte"},
        {"doubleBytes", "short"},
        {"DoubleByteLayout", "short"},
        {"words", "word"},
        {"doubleWords", "long"},
        {"DoubleWordLayout", "long"},
    }};
    const std::string_view type = header.text("type", "normal");
    for (const auto& [name, shape] : shapes)
        if (name == type) return shape;
    throw SyntaxError("classes of type '" + std::string(type) + "' are not supported", header["type"].position);
}

std::string_view leadingComment(const UnitBuilder& unit) {
    const std::string_view before = unit.lexer.source().substr(0, unit.lexer.start());
    const std::size_t opening = before.find('"', codeStart(before));
    if (opening == std::string_view::npos) return {};
    return trimmed(unescape(before.substr(opening + 1, before.rfind('"') - opening - 1), "\"", unit.arena));
}

void readHeader(UnitBuilder& unit) {
    const std::uint32_t position = unit.lexer.start();
    const std::string_view comment = leadingComment(unit);
    const std::string_view kind = unit.lexer.take();
    if (kind == "Trait") throw SyntaxError(noTraits, position);
    const StonMap header(unit.lexer, unit.arena);
    if (kind == "Package") return;
    for (const std::string_view key : {"traits", "classTraits"})
        if (header.text(key, "{}") != "{}") throw SyntaxError(noTraits, header[key].position);
    if (header.text("name").empty()) throw SyntaxError("this Tonel header has no #name", position);
    unit.add({position, ClassDefinition{
                            .name = header.text("name"),
                            .superclass = kind == "Class" ? header.text("superclass", "nil") : "",
                            .shape = shapeOf(header),
                            .instanceVariables = header["instVars"].words,
                            .classInstanceVariables = header["classInstVars"].words,
                            .classVariables = header["classVars"].words,
                            .sharedPools = header["pools"].words,
                            .comment = kind == "Class" ? comment : "",
                            .category = header.text("category", header.text("package")),
                        }});
}

void readMethod(UnitBuilder& unit) {
    Lexer& lexer = unit.lexer;
    const std::string_view category = lexer.at(Token::LeftBrace) ? StonMap(lexer, unit.arena).text("category") : "";
    Owner owner = unit.owner();
    owner.classSide |= lexer.skip(Token::Name, "classSide");
    if (!lexer.skipMark('>') || !lexer.skipMark('>')) lexer.expected("'>>' after the class's name");
    unit.addMethod(unit.parser.bracketedMethod(), owner, category);
}

} // namespace

bool atTonelHeader(const Lexer& lexer) {
    const std::string_view kind = lexer.text();
    return (kind == "Class" || kind == "Extension" || kind == "Package" || kind == "Trait") &&
           lexer.next().at(Token::LeftBrace);
}

void readTonel(UnitBuilder& unit) {
    readHeader(unit);
    while (!unit.lexer.at(Token::End)) readMethod(unit);
}

} // namespace tenure::compiler
