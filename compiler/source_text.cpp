#include "compiler/source_text.h"

#include "compiler/arena.h"

#include <algorithm>
#include <cstring>
#include <utf8proc.h>

namespace tenure::compiler {
namespace {

// Leaves room to look a few bytes past any position.
constexpr std::size_t maxSourceSize = 4'000'000'000;

bool startsWithAsciiWord(std::string_view text) {
    std::uint64_t word = 0;
    if (text.size() < sizeof word) return false;
    std::memcpy(&word, text.data(), sizeof word);
    return (word & 0x8080'8080'8080'8080) == 0;
}

bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

} // namespace

CodePoint codePointAt(std::string_view source, std::uint32_t position) {
    std::int32_t value = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(source.data()) + position,
                                         static_cast<utf8proc_ssize_t>(source.size() - position), &value);
    if (length <= 0) throw SyntaxError("this text is not UTF-8; name its encoding, as in --encoding latin1", position);
    return {value, static_cast<std::uint32_t>(length)};
}

void checkSource(std::string_view source) {
    if (source.size() >= maxSourceSize) throw SyntaxError("a source file must be smaller than 4 GB", 0);
    for (std::uint32_t at = 0; at < source.size();)
        at += startsWithAsciiWord(source.substr(at)) ? 8 : codePointAt(source, at).length;
}

std::uint32_t textStart(std::string_view source) { return source.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

std::vector<std::uint32_t> lineStarts(std::string_view source) {
    std::vector<std::uint32_t> starts{0};
    for (std::uint32_t at = 0; at < source.size(); ++at)
        if (source[at] == '\n' || (source[at] == '\r' && !source.substr(at + 1).starts_with('\n')))
            starts.push_back(at + 1);
    return starts;
}

std::string_view unescape(std::string_view text, std::string_view doubled, Arena& arena) {
    if (text.find('\r') == std::string_view::npos &&
        std::ranges::none_of(doubled, [&](char each) { return text.find(each) != std::string_view::npos; }))
        return text;
    char* result = allocate<char>(arena, text.size());
    std::size_t size = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char each = text[at];
        result[size++] = each == '\r' ? '\n' : each;
        const bool mayPair = each == '\r' || doubled.find(each) != std::string_view::npos;
        if (mayPair && text.substr(at + 1).starts_with(result[size - 1])) ++at;
    }
    return {result, size};
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\n\f";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

Location locate(std::string_view source, std::uint32_t position) {
    const std::size_t at = std::min<std::size_t>(position, source.size());
    const std::vector<std::uint32_t> starts = lineStarts(source.substr(0, at + 1));
    const auto after = std::ranges::upper_bound(starts, at);
    const std::size_t start = std::max(after[-1], textStart(source));
    const std::string_view rest = source.substr(start);
    const auto before = std::ranges::count_if(rest.substr(0, std::max(at, start) - start), startsCharacter);
    return {.line = static_cast<std::uint32_t>(after - starts.begin()),
            .column = static_cast<std::uint32_t>(before + 1),
            .lineText = rest.substr(0, rest.find_first_of("\r\n"))};
}

} // namespace tenure::compiler
