// The head of an HTTP/1 request, by RFC 9112. What a proxy in front might read in another way is refused.
#include "vm/primitives/buffers.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/symbols.h"

#include <boost/container/small_vector.hpp>

namespace tenure {
namespace {

bool isToken(std::string_view text) {
    static constexpr auto allowed = [] {
        std::array<bool, maxNarrow + 1> table{};
        for (char32_t code = '!'; code <= '~'; ++code)
            table[code] = std::u32string_view(U"\"(),/:;<=>?@[\\]{}").find(code) == std::u32string_view::npos;
        return table;
    }();
    return !text.empty() && std::ranges::all_of(asBytes(text), [](std::uint8_t byte) { return allowed[byte]; });
}

bool isControl(std::uint8_t byte) { return (byte < ' ' && byte != '\t') || byte == maxAscii; }

// Cuts the text at the separator, and answers what came before. Nothing, if there is no separator.
std::string_view takeUpTo(char separator, std::string_view& text) {
    std::size_t index = text.find(separator);
    return index == text.npos ? std::string_view() : std::exchange(text, text.substr(index + 1)).substr(0, index);
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

class Head {
public:
    enum class Scan : std::uint8_t { Whole, Partial, Malformed };

    // Takes each whole line off the text.
    Scan scan(std::string_view& text) {
        for (;;) {
            std::size_t length = std::ranges::find_if(text, isControl) - text.begin();
            std::string_view line = text.substr(0, length), rest = text.substr(length);
            if (rest.starts_with('\r')) rest.remove_prefix(1);
            if (rest.empty()) return Scan::Partial;
            if (!rest.starts_with('\n')) return Scan::Malformed;
            text = rest.substr(1);
            if (line.empty() && !words_.empty()) return Scan::Whole;
            if (!line.empty() && !(words_.empty() ? addRequestLine(line) : addField(line))) return Scan::Malformed;
        }
    }

    // Text is UTF-8 where it can be, and otherwise Latin-1.
    Value asArray(Vm& vm) const {
        Object* array = newArray(vm, words_.size());
        for (std::size_t index = 0; std::string_view word : words_) {
            Value string = decodeString(vm, asBytes(word));
            if (string == Failure::BadValue) string = makeString(vm, asBytes(word));
            if (string.isFailure()) return string;
            bool isName = index >= wordsInRequestLine && (index - wordsInRequestLine) % 2 == 0;
            if (isName) std::ranges::transform(word, string.asObject()->body<char>(), lowercase);
            vm.heap.store(array, array->slot(index++), string);
        }
        return array;
    }

private:
    static constexpr std::size_t wordsInRequestLine = 3;

    static char lowercase(char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
    }

    bool addRequestLine(std::string_view line) {
        std::string_view method = takeUpTo(' ', line), target = takeUpTo(' ', line);
        words_ = {method, target, line};
        return isToken(method) && !target.empty() && target.find('\t') == target.npos && line.starts_with("HTTP/");
    }
    bool addField(std::string_view line) {
        std::string_view name = takeUpTo(':', line);
        words_.insert(words_.end(), {name, trimmed(line)});
        return isToken(name);
    }

    boost::container::small_vector<std::string_view, 64> words_;
};

// Answers the method, the target, the version, and then each field's name in lower case and its value. Nil unless the
// buffer holds all of that, and a Symbol if it never will.
Value httpTakeHead(Vm& vm, Value, Buffer* buffer, std::size_t maxBytes) {
    std::string_view allowed = buffer->chars().substr(0, maxBytes), rest = allowed;
    Head head;
    Head::Scan scan = head.scan(rest);
    if (scan == Head::Scan::Malformed) return intern(vm, "malformed");
    if (scan == Head::Scan::Partial) return allowed.size() == maxBytes ? intern(vm, "tooLarge") : Value::nil();
    Value words = head.asArray(vm);
    if (!words.isFailure()) buffer->consume(allowed.size() - rest.size());
    return words;
}

} // namespace

PrimitiveGroup httpPrimitives() {
    static constexpr Primitive group[] = {primitive<httpTakeHead>("httpTakeHead")};
    return group;
}

} // namespace tenure
