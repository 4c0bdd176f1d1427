// Objects to JSON text, a piece at a time. It pauses at any object that is not plain data, for Smalltalk to explain.
#include "vm/primitives/json.h"
#include "vm/primitives/primitives.h"

#include <charconv>
#include <cmath>
#include <fmt/format.h>

namespace tenure {
namespace {

struct JsonWriter : Object {
    Value next;    // the object to write first
    Value isStuck; // true if that is one that I could not write; nil if there is none, and false otherwise
    Value levels;  // the unfinished containers, innermost first
    Value indent;  // spaces for each level, or 0 for no line breaks
    Value answersBytes;
};

} // namespace

template <> struct Parameter<JsonWriter*> : FieldsParameter<JsonWriter> {};

namespace {

// These write at `out`, where there must be room, and answer where they stopped.

constexpr std::size_t longestNumber = 32;

char* putInteger(std::integral auto number, char* out) { return std::to_chars(out, out + longestNumber, number).ptr; }

// Most Floats that people write have few decimals. No two numbers of up to 15 digits have the same Float.
char* putShortFloat(double number, char* out) {
    constexpr std::uint32_t scale = 1'000'000;
    double magnitude = std::abs(number);
    if (magnitude < 1e-4 || magnitude >= 1e9) return nullptr;
    auto scaled = static_cast<std::int64_t>(std::rint(magnitude * scale));
    if (static_cast<double>(scaled) / scale != magnitude) return nullptr;
    if (number < 0) *out++ = '-';
    char* point = putInteger(static_cast<std::uint32_t>(scaled / scale), out);
    out = putInteger(static_cast<std::uint32_t>(scale + scaled % scale), point);
    *point = '.';
    while (out[-1] == '0' && out > point + 2) --out;
    return out;
}

// The fewest digits that give the same Float back, and never those of an integer.
char* putFloat(double number, char* out) {
    if (char* end = putShortFloat(number, out)) return end;
    bool isPlain = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
    auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
    char* end = std::to_chars(out, out + longestNumber, number, format).ptr;
    return std::string_view(out, end).find_first_of(".e") == std::string_view::npos ? std::copy_n(".0", 2, end) : end;
}

char* putCharacter(char32_t code, char* out) {
    constexpr std::u32string_view meanings = U"\"\\\b\f\n\r\t";
    if (isUnescaped(code) || (code > maxAscii && !isSurrogate(code)))
        return out + encodeUtf8(code, reinterpret_cast<std::uint8_t*>(out));
    std::size_t index = meanings.find(code);
    if (index == meanings.npos) {
        std::to_chars(out + 1, out + 6, 0x10000 + code, 16); // for the leading zeros; the 1 is overwritten
        return std::copy_n("\\u", 2, out) + 4;
    }
    *out++ = '\\';
    *out++ = "\"\\bfnrt"[index];
    return out;
}

// A word at a time, as far as it needs no escapes. The last word may be read whole, since objects are made of words.
[[gnu::always_inline]] inline char* putCharacters(std::span<std::uint8_t> text, bool asLatin1, char* out) {
    for (std::size_t index = 0; index < text.size(); index += wordBytes) {
        std::uint64_t word = wordAt(&text[index]);
        std::size_t size = std::min(wordBytes, text.size() - index), plain = std::min(size, unescapedBytesIn(word));
        std::memcpy(out, &word, wordBytes);
        out += plain;
        if (plain == size) continue;
        for (std::uint8_t code : text.subspan(index + plain, size - plain)) {
            if (isUnescaped(code) || (asLatin1 && code > maxAscii))
                *out++ = static_cast<char>(code);
            else
                out = putCharacter(code, out);
        }
    }
    return out;
}

// A container that is being written. It keeps the slots that it had when it was begun.
struct Level {
    Value keys; // nil in an array
    Value values;
    Value index, end;

    [[nodiscard]] bool isSound() const {
        auto covers = [&](Value array) { return isA(array, Known::Array) && end.asSize() <= array.asObject()->size(); };
        return index.isInteger() && end.isInteger() && covers(values) && (keys.isNil() || covers(keys));
    }
};
constexpr std::size_t slotsInLevel = sizeof(Level) / sizeof(Value);

// Its methods pass the end of the output along, which keeps that in a register. They answer null to pause, and each
// container notes its place as the recursion unwinds.
class Printer {
public:
    // The classes are OrderedCollection and then those that are laid out as Dictionary is.
    Printer(Vm& vm, JsonWriter* writer, std::span<const Value> classes)
        : vm_(vm), writer_(writer), classes_(classes), indent_(writer->indent.asSize()),
          isLatin1_(!writer->answersBytes.isTrue()) {}

    Value run() {
        std::span<const Value> saved = writer_->levels.asObject()->slots();
        depth_ = saved.size() / slotsInLevel;
        char* out = writer_->isStuck.isNil() ? buffer_.data() : put(writer_->next, buffer_.data());
        for (; out && saved.size() >= slotsInLevel; saved = saved.subspan(slotsInLevel)) {
            Level level{saved[0], saved[1], saved[2], saved[3]};
            if (!level.isSound()) return Failure::BadReceiver;
            out = putRest(level, false, out);
        }
        if (depth_ > maxJsonDepth) return Failure::TooLarge;

        auto bytes = asBytes({buffer_.data(), out ? out : pausedAt_});
        Value piece = writer_->answersBytes.isTrue() ? makeBytes(vm_, bytes)
                      : isLatin1_                    ? makeString(vm_, bytes)
                                                     : decodeString(vm_, bytes);
        if (piece.isFailure()) return piece;
        writer_->isStuck = out ? Value::nil() : Value::boolean(isStuck_);
        if (out) return piece;
        unfinished_.insert(unfinished_.end(), saved.begin(), saved.end());
        vm_.heap.store(writer_, writer_->levels, newArray(vm_, unfinished_));
        vm_.heap.store(writer_, writer_->next, next_);
        return piece;
    }

private:
    // After each reserve() there is this much more room, for a number and for punctuation.
    static constexpr std::size_t slack = 64, longestEscape = 6;
    static constexpr std::ptrdiff_t pieceBytes = 128 << 10;

    static bool isText(Value value) { return isA(value, Known::String) || isA(value, Known::Symbol); }

    [[gnu::always_inline]] char* put(Value value, char* out) {
        if (value.isInteger()) return putInteger(value.asInteger(), out);
        if (isText(value)) return putText(Text(value), out);
        if (value.isNil()) return std::copy_n("null", 4, out);
        if (value.isBoolean()) return value.isTrue() ? std::copy_n("true", 4, out) : std::copy_n("false", 5, out);
        if (isFloat(value) && std::isfinite(floatOf(value))) return putFloat(floatOf(value), out);
        return putContainer(value, out);
    }

    [[gnu::always_inline]] char* putText(Text text, char* out) {
        if (text.isWide()) return putWideText(text.wide(), out);
        out = reserve(text.size() * longestEscape, out);
        *out++ = '"';
        out = putCharacters(text.narrow(), isLatin1_, out);
        *out++ = '"';
        return out;
    }

    char* putWideText(std::span<char32_t> text, char* out) {
        if (std::exchange(isLatin1_, false)) {
            std::vector<std::uint8_t> written(buffer_.data(), out);
            out = reserve(2 * written.size(), buffer_.data());
            for (std::uint8_t code : written) out += encodeUtf8(code, reinterpret_cast<std::uint8_t*>(out));
        }
        out = reserve(text.size() * longestEscape, out);
        *out++ = '"';
        for (char32_t code : text) out = putCharacter(code, out);
        *out++ = '"';
        return out;
    }

    char* putContainer(Value value, char* out) {
        Level level;
        if (!describe(value, level)) return pauseAt(value, true, out);
        if (++depth_ > maxJsonDepth) return nullptr;
        *out++ = level.keys.isNil() ? '[' : '{';
        return putRest(level, true, out);
    }

    char* putRest(const Level& level, bool isEmpty, char* out) {
        const Value* keys = level.keys.isNil() ? nullptr : level.keys.asObject()->body<Value>();
        const Value* values = level.values.asObject()->body<Value>();
        for (std::size_t index = level.index.asSize(), end = level.end.asSize(); index < end; ++index) {
            if (keys && !isText(keys[index])) continue; // it was removed
            if (!std::exchange(isEmpty, false)) *out++ = ',';
            out = breakLine(out);
            if (keys) {
                out = putText(Text(keys[index]), out);
                out = std::copy_n(": ", 2, out) - (indent_ == 0 ? 1 : 0);
            }
            out = out - buffer_.data() < pieceBytes ? put(values[index], out) : pauseAt(values[index], false, out);
            if (out) continue;
            unfinished_.insert(unfinished_.end(), {level.keys, level.values, Value::integer(index + 1), level.end});
            return nullptr;
        }
        --depth_;
        out = isEmpty ? reserve(0, out) : breakLine(out);
        *out++ = keys ? '}' : ']';
        return out;
    }

    // Answers whether it is a plain container.
    [[gnu::always_inline]] bool describe(Value value, Level& level) {
        if (!value.isObject()) return false;
        Object* object = value.asObject();
        if (isA(value, Known::Array)) {
            level = {{}, value, Value::integer(0), Value::integer(object->size())};
            return true;
        }
        auto known = std::ranges::find(classes_, Value(vm_.classes.of(value)));
        if (known == classes_.end() || object->shape() != Shape::Fields) return false;
        auto before = [](Value index) { return Value::integer(index.asInteger() - 1); };
        if (known == classes_.begin() && object->size() >= slotsIn<OrderedCollection>) {
            const auto* list = value.as<OrderedCollection>();
            level = {{}, list->array, before(list->firstIndex), list->lastIndex};
            return level.isSound();
        }
        const auto* table = value.as<Dictionary>();
        if (object->size() < slotsIn<Dictionary> || table->nilEntry != Value::integer(0)) return false;
        level = {table->keySlots, table->valueSlots, before(table->firstEntry), table->lastEntry};
        return level.isSound() && !level.keys.isNil() &&
               std::ranges::all_of(level.keys.asObject()->slots().first(level.end.asSize()),
                                   [](Value key) { return key.isNil() || isText(key); });
    }

    char* pauseAt(Value next, bool isStuck, char* out) {
        next_ = next;
        isStuck_ = isStuck;
        pausedAt_ = out;
        return nullptr;
    }

    char* breakLine(char* out) {
        if (indent_ == 0) return reserve(0, out);
        out = reserve(indent_ * depth_, out);
        *out++ = '\n';
        return std::fill_n(out, indent_ * depth_, ' ');
    }

    char* reserve(std::size_t count, char* out) {
        auto size = static_cast<std::size_t>(out - buffer_.data());
        if (size + count + slack <= buffer_.capacity()) [[likely]]
            return out;
        buffer_.resize(size);
        buffer_.reserve(4 * size + count + slack);
        return buffer_.data() + size;
    }

    Vm& vm_;
    JsonWriter* writer_;
    std::span<const Value> classes_;
    std::size_t indent_, depth_ = 0;
    bool isLatin1_; // the buffer is laid out as a narrow String is, until wide text makes it UTF-8
    fmt::basic_memory_buffer<char, 4096> buffer_;

    // At a pause.
    char* pausedAt_ = nullptr;
    Value next_;
    bool isStuck_ = false;
    std::vector<Value> unfinished_;
};

Value jsonWrite(Vm& vm, JsonWriter* self, std::span<const Value> classes) {
    constexpr std::size_t maxIndent = 16;
    if (!isA(self->levels, Known::Array) || !self->indent.isInteger() || self->indent.asSize() > maxIndent)
        return Failure::BadReceiver;
    return Printer(vm, self, classes).run();
}

} // namespace

PrimitiveGroup jsonWriterPrimitives() {
    static constexpr Primitive group[] = {primitive<jsonWrite>("jsonWrite", Primitive::Effect::External)};
    return group;
}

} // namespace tenure
