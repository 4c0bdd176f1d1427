// Objects to JSON text, a piece at a time. It pauses at any object that is not plain data, for Smalltalk to explain.
#include "vm/primitives/json.h"
#include "vm/primitives/primitives.h"

#include <cmath>
#include <fmt/compile.h>

namespace tenure {
namespace {

struct JsonWriter : Object {
    Value next;    // the object to write first
    Value isStuck; // true if that is one that I could not write; nil if there is none, and false otherwise
    Value levels;  // the unfinished containers, outermost first
    Value indent;  // spaces for each level, or 0 for no line breaks
    Value answersBytes;
};

} // namespace

template <> struct Parameter<JsonWriter*> : FieldsParameter<JsonWriter> {};

namespace {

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

class Output {
public:
    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return asBytes({buffer_.data(), buffer_.size()}); }

    void put(char byte) { buffer_.push_back(byte); }
    void put(std::string_view text) {
        write(text.size(), [&](char* out) { return std::ranges::copy(text, out).out; });
    }
    void putLineBreak(std::size_t spaces) {
        put('\n');
        write(spaces, [&](char* out) { return std::fill_n(out, spaces, ' '); });
    }
    void putInteger(std::int64_t number) {
        write(longestNumber, [&](char* out) { return fmt::format_to(out, FMT_COMPILE("{}"), number); });
    }
    // The fewest digits that give the same Float back, and never those of an integer.
    void putFloat(double number) {
        write(longestNumber, [&](char* out) {
            char* end = fmt::format_to(out, FMT_COMPILE("{}"), number);
            return number == std::trunc(number) && std::find(out, end, 'e') == end ? std::copy_n(".0", 2, end) : end;
        });
    }
    template <class Char> void putString(std::span<Char> text) {
        constexpr std::size_t slice = 4096, longestEscape = 6;
        put('"');
        for (const Char *next = text.data(), *end = next + text.size(); next < end;) {
            const Char* stop = std::min<std::size_t>(end - next, slice) + next;
            write((stop - next) * longestEscape, [&](char* out) {
                for (;; out = putSpecial(*next++, out)) {
                    std::size_t count = unescapedPrefix(next, stop);
                    out = std::copy_n(next, count, out);
                    if ((next += count) == stop) return out;
                }
            });
        }
        put('"');
    }

private:
    static constexpr std::size_t longestNumber = 32;

    // `fill` is given room for so many bytes, and answers where it stopped.
    void write(std::size_t most, auto&& fill) {
        buffer_.reserve(buffer_.size() + most);
        buffer_.resize(static_cast<std::size_t>(fill(buffer_.end()) - buffer_.data()));
    }

    static char* putSpecial(char32_t code, char* out) {
        constexpr std::u32string_view meanings = U"\"\\\b\f\n\r\t";
        if (code > maxAscii && !isSurrogate(code)) return out + encodeUtf8(code, reinterpret_cast<std::uint8_t*>(out));
        std::size_t index = meanings.find(code);
        if (index == meanings.npos) return fmt::format_to(out, "\\u{:04x}", std::uint32_t{code});
        *out++ = '\\';
        *out++ = "\"\\bfnrt"[index];
        return out;
    }

    fmt::basic_memory_buffer<char, 4096> buffer_;
};

class Printer {
public:
    // The classes are OrderedCollection and then those that are laid out as Dictionary is.
    Printer(Vm& vm, std::span<const Value> classes, std::size_t indent) : vm_(vm), classes_(classes), indent_(indent) {}

    [[nodiscard]] bool resume(std::span<const Value> saved) {
        levels_.reserve(saved.size() / slotsInLevel + 8);
        for (; saved.size() >= slotsInLevel; saved = saved.subspan(slotsInLevel))
            levels_.push_back({saved[0], saved[1], saved[2], saved[3]});
        return std::ranges::all_of(levels_, &Level::isSound);
    }

    Value run(JsonWriter* writer) {
        Value next = writer->next;
        bool hasNext = !writer->isStuck.isNil() || advance(next), isStuck = false;
        while (hasNext && out_.bytes().size() < pieceBytes) {
            isStuck = !begin(next);
            if (isStuck) break;
            if (levels_.size() > maxJsonDepth) return Failure::TooLarge;
            hasNext = advance(next);
        }
        Value piece = writer->answersBytes.isTrue() ? makeBytes(vm_, out_.bytes()) : decodeString(vm_, out_.bytes());
        if (piece.isFailure()) return piece;
        vm_.heap.store(writer, writer->next, next);
        writer->isStuck = hasNext ? Value::boolean(isStuck) : Value::nil();
        if (hasNext)
            vm_.heap.store(writer, writer->levels,
                           newArray(vm_, {reinterpret_cast<Value*>(levels_.data()), levels_.size() * slotsInLevel}));
        return piece;
    }

private:
    static constexpr std::size_t pieceBytes = 128 << 10;

    static bool isText(Value value) { return isA(value, Known::String) || isA(value, Known::Symbol); }
    void putText(Value text) {
        Text(text).visit([&](auto codes) { out_.putString(codes); });
    }

    // Writes a value, or opens it if it is a container. False if it is neither.
    bool begin(Value value) {
        if (value.isInteger())
            out_.putInteger(value.asInteger());
        else if (isText(value))
            putText(value);
        else if (value.isNil() || value.isBoolean())
            out_.put(value.isNil() ? "null" : value.isTrue() ? "true" : "false");
        else if (isFloat(value) && std::isfinite(floatOf(value)))
            out_.putFloat(floatOf(value));
        else if (std::optional<Level> level = levelFor(value))
            open(*level);
        else
            return false;
        return true;
    }

    std::optional<Level> levelFor(Value value) {
        if (!value.isObject()) return std::nullopt;
        Object* object = value.asObject();
        if (isA(value, Known::Array)) return Level{{}, value, Value::integer(0), Value::integer(object->size())};
        auto known = std::ranges::find(classes_, Value(vm_.classes.of(value)));
        if (known == classes_.end() || object->shape() != Shape::Fields) return std::nullopt;
        auto before = [](Value index) { return Value::integer(index.asInteger() - 1); };
        Level level;
        if (known == classes_.begin() && object->size() >= slotsIn<OrderedCollection>) {
            const auto* list = value.as<OrderedCollection>();
            level = {{}, list->array, before(list->firstIndex), list->lastIndex};
        } else if (object->size() >= slotsIn<Dictionary> && value.as<Dictionary>()->nilEntry == Value::integer(0)) {
            const auto* dictionary = value.as<Dictionary>();
            level = {dictionary->keySlots, dictionary->valueSlots, before(dictionary->firstEntry),
                     dictionary->lastEntry};
        }
        if (!level.isSound()) return std::nullopt;
        auto keys = level.keys.isNil() ? std::span<Value>() : level.keys.asObject()->slots().first(level.end.asSize());
        if (!std::ranges::all_of(keys, [](Value key) { return key.isNil() || isText(key); })) return std::nullopt;
        return level;
    }

    void open(const Level& level) {
        out_.put(level.keys.isNil() ? '[' : '{');
        levels_.push_back(level);
        isAtStart_ = true;
    }

    // Writes all that comes before the next value, and answers whether there is one.
    bool advance(Value& next) {
        for (; !levels_.empty(); close()) {
            Level& level = levels_.back();
            Object* keys = level.keys.asOrNull<Object>();
            std::size_t index = level.index.asSize();
            while (keys && index < level.end.asSize() && !isText(keys->slot(index))) ++index;
            if (index >= level.end.asSize()) continue;
            if (!std::exchange(isAtStart_, false)) out_.put(',');
            breakLine();
            if (keys) {
                putText(keys->slot(index));
                out_.put(':');
                if (indent_ != 0) out_.put(' ');
            }
            next = level.values.asObject()->slot(index);
            level.index = Value::integer(index + 1);
            return true;
        }
        return false;
    }

    void close() {
        bool isArray = levels_.back().keys.isNil();
        levels_.pop_back();
        if (!std::exchange(isAtStart_, false)) breakLine();
        out_.put(isArray ? ']' : '}');
    }

    void breakLine() {
        if (indent_ != 0) out_.putLineBreak(indent_ * levels_.size());
    }

    Vm& vm_;
    std::span<const Value> classes_;
    std::size_t indent_;
    std::vector<Level> levels_;
    bool isAtStart_ = false; // of the innermost container; never so at a pause
    Output out_;
};

Value jsonWrite(Vm& vm, JsonWriter* self, std::span<const Value> classes) {
    constexpr std::size_t maxIndent = 16;
    if (!isA(self->levels, Known::Array) || !self->indent.isInteger() || self->indent.asSize() > maxIndent)
        return Failure::BadReceiver;
    Printer printer(vm, classes, self->indent.asSize());
    return printer.resume(self->levels.asObject()->slots()) ? printer.run(self) : Failure::BadReceiver;
}

} // namespace

PrimitiveGroup jsonWriterPrimitives() {
    static constexpr Primitive group[] = {primitive<jsonWrite>("jsonWrite", Primitive::Effect::External)};
    return group;
}

} // namespace tenure
