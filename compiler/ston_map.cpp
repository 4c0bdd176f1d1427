#include "compiler/ston_map.h"

#include "compiler/arena.h"

#include <algorithm>
#include <charconv>
#include <utf8proc.h>

namespace tenure::compiler {

StonMap::StonMap(Lexer& lexer, std::uint32_t start, Arena& arena) : source_(lexer.source()), at_(start), arena_(arena) {
    sequence('{', '}', [&] {
        const std::uint32_t position = at_;
        const std::string_view key = word();
        expect(':');
        entries_.push_back({key, position, value()});
    });
    lexer.resumeAt(at_);
}

StonMap::Entry StonMap::operator[](std::string_view key) const {
    const auto found = std::ranges::find_if(entries_, [&](const Entry& each) {
        return std::ranges::equal(each.key, key, {}, utf8proc_tolower, utf8proc_tolower);
    });
    return found != entries_.end() ? *found : Entry{};
}

std::string_view StonMap::text(std::string_view key, std::string_view otherwise) const {
    const Names words = (*this)[key].words;
    return words.empty() ? otherwise : words.front();
}

// The next character that is not a space.
char StonMap::peek() {
    at_ = static_cast<std::uint32_t>(std::min(source_.find_first_not_of(" \t\r\n\f", at_), source_.size()));
    if (at_ == source_.size()) throw SyntaxError("this header is never closed", at_, true);
    return source_[at_];
}

bool StonMap::skip(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
}

void StonMap::expect(char wanted) {
    if (!skip(wanted)) throw SyntaxError(std::string("expected '") + wanted + "' in this header", at_);
}

void StonMap::sequence(char opening, char closing, const std::function<void()>& element) {
    expect(opening);
    while (peek() != closing) {
        element();
        if (!skip(',')) break;
    }
    expect(closing);
}

Names StonMap::value() {
    std::vector<std::string_view> words;
    if (peek() == '[')
        sequence('[', ']', [&] { words.push_back(word()); });
    else
        words.push_back(word());
    return keep(arena_, words);
}

std::string_view StonMap::word() {
    skip('#');
    if (peek() == '\'' || peek() == '"') return string();
    const std::uint32_t start = at_;
    at_ = static_cast<std::uint32_t>(std::min(source_.find_first_of(" \t\r\n\f:,[]{}", at_), source_.size()));
    if (at_ == start) throw SyntaxError("expected a symbol or a string in this header", at_);
    return source_.substr(start, at_ - start);
}

std::string_view StonMap::string() {
    const std::uint32_t opening = at_++;
    std::string text;
    while (at_ < source_.size()) {
        const char each = source_[at_++];
        if (each == source_[opening]) {
            const std::string_view written = source_.substr(opening + 1, at_ - opening - 2);
            return written == text ? written : keepText(arena_, text);
        }
        text += each == '\\' && at_ < source_.size() ? escaped() : std::string(1, each);
    }
    throw SyntaxError("this string is never closed", opening, true);
}

// What follows a backslash.
std::string StonMap::escaped() {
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
std::int32_t StonMap::codeUnit() {
    const std::string_view digits = source_.substr(at_, 4);
    std::uint16_t unit = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - digits.data() != 4)
        throw SyntaxError("expected four hexadecimal digits after \\u", at_);
    at_ += 4;
    return unit;
}

} // namespace tenure::compiler
