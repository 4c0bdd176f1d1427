// JSON text to objects, in one pass and with no tree in between.
//
// The values of unfinished containers wait on one stack. Below those of each container lies a link to the one around
// it.
#include "vm/primitives/json.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/integers.h"
#include "vm/runtime/symbols.h"

#include <charconv>
#include <cmath>

namespace tenure {
namespace {

struct JsonReader : Object {
    Value source; // a String, or a ByteArray of UTF-8
    Value position;
    Value stack, stackSize; // as at the last pause
    Value innermost, depth;
    Value problem;
};

} // namespace

template <> struct Parameter<JsonReader*> : FieldsParameter<JsonReader> {
    static bool accepts(Vm& vm, Value value) {
        if (!FieldsParameter::accepts(vm, value)) return false;
        const JsonReader* self = from(value);
        return self->position.isInteger() && self->innermost.isInteger() && self->depth.isInteger() &&
               isA(self->stack, Known::Array) && self->stackSize.isInteger() &&
               self->stackSize.asSize() <= self->stack.asObject()->size();
    }
};

namespace {

struct SyntaxError {
    const char* problem;
};

struct Refusal {
    Failure failure;
};

Value checked(Value result) { return result.isFailure() ? throw Refusal{result.asFailure()} : result; }

// Whether a number that is out of a Float's range is too small for it, and not too large.
bool isBelowOne(std::string_view number) {
    std::size_t mark = std::min(number.find_first_of("eE"), number.size());
    auto wholeDigits =
        static_cast<double>(std::min(number.find('.'), mark)) - static_cast<double>(number.find_first_of("123456789"));
    double exponent = mark == number.size() ? 0 : std::strtod(std::string(number.substr(mark + 1)).c_str(), nullptr);
    return wholeDigits + exponent < 0;
}

// Where a container's values start on the stack, and which kind it is.
struct Link {
    std::size_t base;
    bool isObject;

    explicit Link(Value value) : base(value.asSize() / 2), isObject(value.asSize() % 2 != 0) {}
    Link(std::size_t start, bool object) : base(start), isObject(object) {}
    operator Value() const { return Value::integer(2 * base + (isObject ? 1 : 0)); }
};

// Only what has been pushed since the last pause is outside the heap, so a pause costs no more than the work before it.
class ValueStack {
public:
    ValueStack(Vm& vm, JsonReader* reader) : vm_(vm), reader_(reader), savedSize_(reader->stackSize.asSize()) {
        recent_.reserve(64);
    }

    [[nodiscard]] std::size_t size() const { return savedSize_ + recent_.size(); }
    [[nodiscard]] std::size_t unsavedSize() const { return recent_.size(); }
    void push(Value value) { recent_.push_back(value); }
    void dropFrom(std::size_t index) { recent_.resize(index - savedSize_); }

    std::span<const Value> from(std::size_t index) {
        if (index >= size()) throw Refusal{Failure::BadReceiver};
        if (index < savedSize_) {
            auto missing = reader_->stack.asObject()->slots().first(savedSize_).subspan(index);
            recent_.insert(recent_.begin(), missing.begin(), missing.end());
            savedSize_ = index;
        }
        return std::span(recent_).subspan(index - savedSize_);
    }

    void save() {
        Object* saved = reader_->stack.asObject();
        if (saved->size() < size() || saved->isReadOnly()) {
            Object* larger = vm_.heap.tryAllocate(kindOf(Known::Array), 2 * size());
            if (!larger) throw Refusal{Failure::NoMemory};
            storeAll(vm_, larger, 0, saved->slots().first(savedSize_));
            vm_.heap.store(reader_, reader_->stack, saved = larger);
        }
        storeAll(vm_, saved, savedSize_, recent_);
        reader_->stackSize = Value::integer(size());
    }

private:
    Vm& vm_;
    JsonReader* reader_;
    std::size_t savedSize_;
    std::vector<Value> recent_;
};

class Builder {
public:
    Builder(Vm& vm, const Behavior* dictionaryClass) : vm_(vm), dictionaryClass_(dictionaryClass) {}

    // The caller fills all of it.
    Object* allocate(Kind kind, std::size_t size) {
        Object* object = tryAllocateToFill(vm_, kind, size);
        return object ? object : throw Refusal{Failure::NoMemory};
    }

    template <class Char> Object* narrowString(std::span<const Char> codes) {
        Object* string = allocate(kindOf(Known::String), codes.size());
        std::ranges::copy(codes, string->body<std::uint8_t>());
        return string;
    }

    // Equal keys are mostly one read-only String, whose identity hash is that of its text, as a Symbol's is.
    Object* key(std::string_view text) {
        std::size_t mix =
            text.empty() ? 0 : text.size() * 961 + text.front() * 31 + text.back() + text[text.size() / 2] * 7;
        Object*& cached = keys_[mix % keys_.size()];
        // Keys are too short for memcmp to pay.
        if (cached && std::ranges::equal(cached->chars(), text, std::equal_to{})) return cached;
        return cached = key(narrowString(asBytes(text)));
    }
    static Object* key(Object* string) {
        string->setHash(symbolHash(Text(string).hash()));
        string->beReadOnly();
        return string;
    }

    Object* array(std::span<const Value> elements) {
        Object* array = allocate(kindOf(Known::Array), elements.size());
        std::ranges::copy(elements, array->body<Value>());
        return noteStores(array);
    }

    // As HashedCollection would make it, but full. So it replaces its hash table before it would change that, and those
    // with the same keys can share one.
    Object* dictionary(std::span<const Value> pairs) {
        std::size_t size = pairs.size() / 2;
        auto* self = static_cast<Dictionary*>(
            allocate(dictionaryClass_->kindOfInstances(), dictionaryClass_->instSize.asSize()));
        std::ranges::fill(self->slots(), Value::nil());
        Object *keys = allocate(kindOf(Known::Array), size), *values = allocate(kindOf(Known::Array), size);
        std::size_t mix = size;
        for (std::size_t index = 0; index < size; ++index) {
            keys->slot(index) = pairs[2 * index];
            values->slot(index) = pairs[2 * index + 1];
            mix = mix * 31 + pairs[2 * index].bits() / wordBytes;
        }
        self->keySlots = keys;
        self->valueSlots = values;
        self->tally = Value::integer(size);
        Dictionary*& model = models_[scramble(static_cast<std::int64_t>(mix)) % models_.size()];
        if (model && std::ranges::equal(model->keySlots.asObject()->slots(), keys->slots()))
            self->hashTable = model->hashTable;
        else if (enterKeys(self))
            model = self;
        self->lastEntry = self->tally;
        self->firstEntry = Value::integer(1);
        self->nilEntry = Value::integer(0);
        noteStores(keys);
        noteStores(values);
        return self;
    }

private:
    // Makes the hash table, and answers whether the keys all differ. Of equal ones, the last gives the value.
    bool enterKeys(Dictionary* self) {
        std::span<Value> keys = self->keySlots.asObject()->slots(), values = self->valueSlots.asObject()->slots();
        std::size_t count = 0, mask = std::bit_ceil(std::max<std::size_t>((keys.size() * 4 + 2) / 3, 4)) - 1;
        Object* table = allocate(kindOf(Known::WordArray), mask + 1);
        std::span words = table->elements<std::uint32_t>();
        std::ranges::fill(words, 0);
        for (std::size_t index = 0; index < keys.size(); ++index) {
            Value key = std::exchange(keys[index], Value::nil()), value = std::exchange(values[index], Value::nil());
            if (!isA(key, Known::String)) throw Refusal{Failure::BadReceiver};
            std::size_t hash = scramble(key.asObject()->hash()), position = hash & mask, tag = hash - position;
            auto isMatch = [&](std::size_t entry) { return entry <= mask && Text(keys[entry - 1]) == Text(key); };
            for (std::size_t step = 1; words[position] != 0 && !isMatch(words[position] ^ tag); ++step)
                position = (position + step) & mask;
            if (words[position] == 0) {
                keys[count] = key;
                words[position] = static_cast<std::uint32_t>(tag + ++count);
            }
            values[(words[position] & mask) - 1] = value;
        }
        self->hashTable = table;
        self->tally = Value::integer(count);
        return count == keys.size();
    }

    Object* noteStores(Object* array) {
        if (array->isWatched()) vm_.heap.noteStores(array, array->slots());
        return array;
    }

    Vm& vm_;
    const Behavior* dictionaryClass_;
    std::array<Object*, 128> keys_{};
    std::array<Dictionary*, 32> models_{};
};

template <class Char> class Parser {
public:
    Parser(Vm& vm, JsonReader* reader, const Behavior* dictionaryClass, std::span<Char> text)
        : vm_(vm), reader_(reader), make_(vm, dictionaryClass), stack_(vm, reader), start_(text.data()),
          next_(start_ + std::min(reader->position.asSize(), text.size())), end_(start_ + text.size()),
          innermost_(reader->innermost), depth_(reader->depth.asSize()),
          isUtf8_(isA(reader->source, Known::ByteArray)) {}

    // Answers the reader itself after a pause or a syntax error. A failure leaves it as it was at the last pause.
    Value run() try {
        do {
            if (Value value; startValue(value) && finishValue(value)) return value;
        } while (!isTimeToPause());
        stack_.save();
        reader_->position = Value::integer(next_ - start_);
        reader_->innermost = innermost_;
        reader_->depth = Value::integer(depth_);
        return reader_;
    } catch (const SyntaxError& error) {
        reader_->position = Value::integer(next_ - start_);
        vm_.heap.store(reader_, reader_->problem, newString(vm_, error.problem));
        return reader_;
    } catch (const Refusal& refusal) {
        return refusal.failure;
    }

private:
    static constexpr std::size_t maxUnsaved = 1 << 16, maxDigits = 1'000'000;

    [[nodiscard]] bool isTimeToPause() const {
        return vm_.guard.isPending(Request::Collect) || stack_.unsavedSize() > maxUnsaved;
    }

    // Structure

    // Answers false if it has opened a container, whose first value comes next.
    bool startValue(Value& value) {
        switch (skipSpace()) {
        case '"': value = string(); return true;
        case '[': return open(false, value);
        case '{': return open(true, value);
        case 't': value = word("true", Value::boolean(true)); return true;
        case 'f': value = word("false", Value::boolean(false)); return true;
        case 'n': value = word("null", Value::nil()); return true;
        default: value = number(); return true;
        }
    }

    bool open(bool isObject, Value& empty) {
        if (depth_ >= maxJsonDepth) throw SyntaxError{"arrays and objects may nest only 1,000 deep"};
        ++next_;
        if (skipSpace() == (isObject ? U'}' : U']')) {
            ++next_;
            empty = isObject ? make_.dictionary({}) : make_.array({});
            return true;
        }
        ++depth_;
        stack_.push(innermost_);
        innermost_ = {stack_.size(), isObject};
        if (isObject) key();
        return false;
    }

    // Closes each container that ends here. Answers whether that was the last, which `value` then is.
    bool finishValue(Value& value) {
        for (; depth_ > 0; value = close()) {
            stack_.push(value);
            bool isObject = innermost_.isObject;
            skipSpace();
            if (skip(',')) {
                if (isObject) key();
                return false;
            }
            if (!skip(isObject ? '}' : ']')) throw SyntaxError{isObject ? "expected , or }" : "expected , or ]"};
        }
        skipSpace();
        return next_ == end_ ? true : throw SyntaxError{"expected the end of the text"};
    }

    Value close() {
        std::span<const Value> values = stack_.from(innermost_.base - 1);
        Value container = innermost_.isObject ? make_.dictionary(values.subspan(1)) : make_.array(values.subspan(1));
        stack_.dropFrom(std::exchange(innermost_, Link(values[0])).base - 1);
        --depth_;
        return container;
    }

    void key() {
        if (skipSpace() != '"') throw SyntaxError{"expected a key in double quotes"};
        if (auto plain = plainString()) {
            stack_.push(make_.key(narrowed(*plain)));
        } else {
            stack_.push(Builder::key(decodedString()));
        }
        skipSpace();
        if (!skip(':')) throw SyntaxError{"expected :"};
    }

    // Strings

    Object* string() {
        auto plain = plainString();
        return plain ? make_.narrowString(*plain) : decodedString();
    }

    [[gnu::always_inline]] static std::size_t unescapedPrefix(const Char* start, const Char* end) {
        const Char* each = start;
        for (; sizeof(Char) == 1 && end - each >= std::ptrdiff_t{wordBytes}; each += wordBytes) {
            if (std::size_t count = unescapedBytesIn(wordAt(each)); count < wordBytes) return each - start + count;
        }
        return std::find_if_not(each, end, isUnescaped) - start;
    }

    // Takes the string only if it is all ASCII, with no escapes.
    std::optional<std::span<const Char>> plainString() {
        const Char *first = next_ + 1, *last = first + unescapedPrefix(first, end_);
        if (last == end_ || *last != '"') return std::nullopt;
        next_ = last + 1;
        return std::span(first, last);
    }

    // Measures it, and then goes over it again to fill the String.
    Object* decodedString() {
        const Char* quote = next_;
        std::size_t size = 0;
        char32_t bits = 0;
        scanString([&](const Char*, std::size_t count) { size += count; },
                   [&](char32_t code) { ++size, bits |= code; });
        Object* string = make_.allocate(kindOf(Known::String, bits > maxNarrow ? Shape::Words : Shape::Bytes), size);
        next_ = quote;
        Text(string).visit([&](auto codes) {
            auto out = codes.begin();
            scanString([&](const Char* run, std::size_t count) { out = std::copy_n(run, count, out); },
                       [&](char32_t code) { *out++ = code; });
        });
        return string;
    }

    void scanString(auto&& takeRun, auto&& takeCode) {
        for (++next_;;) {
            std::size_t count = unescapedPrefix(next_, end_);
            takeRun(next_, count);
            next_ += count;
            if (skip('"')) return;
            takeCode(specialCharacter());
        }
    }

    char32_t specialCharacter() {
        if (next_ == end_) throw SyntaxError{"expected \" to end the string"};
        if (*next_ < ' ') throw SyntaxError{"expected \" or an escape"};
        if (skip('\\')) return escape();
        if constexpr (sizeof(Char) == 1) {
            if (isUtf8_) {
                auto [code, length] = decodeUtf8({next_, end_});
                next_ += length;
                return length != 0 ? code : throw SyntaxError{"expected UTF-8"};
            }
        }
        return *next_++;
    }

    // Half of a surrogate pair stays what it is.
    char32_t escape() {
        constexpr std::u32string_view letters = U"\"\\/bfnrt", meanings = U"\"\\/\b\f\n\r\t";
        if (!skip('u')) {
            std::size_t index = letters.find(peek());
            if (index == letters.npos) throw SyntaxError{"expected one of \"\\/bfnrtu after the backslash"};
            ++next_;
            return meanings[index];
        }
        char32_t high = hexDigits();
        const Char* after = next_;
        if (high >> 10 == 0xD800 >> 10 && skip('\\') && skip('u')) {
            if (char32_t low = hexDigits(); low >> 10 == 0xDC00 >> 10)
                return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
        }
        next_ = after;
        return high;
    }

    char32_t hexDigits() {
        char32_t code = 0;
        for (int count = 0; count < 4; ++count, ++next_) {
            char32_t letter = (peek() | 0x20) - 'a';
            if (!isDigit(peek()) && letter >= 6) throw SyntaxError{"expected four hexadecimal digits"};
            code = code * 16 + (isDigit(peek()) ? peek() - '0' : letter + 10);
        }
        return code;
    }

    // Numbers

    Value number() {
        const Char* first = next_;
        bool isNegative = skip('-');
        if (!isNegative && !isDigit(peek())) throw SyntaxError{"expected a value"};
        std::uint64_t magnitude = 0;
        std::size_t count = skip('0') ? 1 : digits(magnitude);
        const Char* afterInteger = next_;
        if (skip('.')) digits(magnitude);
        if (skip('e') || skip('E')) {
            if (!skip('+')) skip('-');
            digits(magnitude);
        }
        if (next_ != afterInteger) return floatFrom(first);
        if (count > 18) return largeIntegerFrom(first);
        if (!isNegative) return Value::integer(magnitude);
        return magnitude == 0 ? newFloat(vm_, -0.0) : Value::integer(-static_cast<std::int64_t>(magnitude));
    }

    std::size_t digits(std::uint64_t& magnitude) {
        const Char* first = next_;
        for (; isDigit(peek()); ++next_) magnitude = magnitude * 10 + (*next_ - '0');
        return next_ != first ? next_ - first : throw SyntaxError{"expected a digit"};
    }

    Value floatFrom(const Char* first) {
        std::string_view text = narrowed({first, next_});
        double number = 0;
        if (std::from_chars(text.begin(), text.end(), number).ec == std::errc{}) return newFloat(vm_, number);
        if (isBelowOne(text)) return newFloat(vm_, text[0] == '-' ? -0.0 : 0.0);
        next_ = first;
        throw SyntaxError{"the number is too large for a Float"};
    }

    Value largeIntegerFrom(const Char* first) {
        if (next_ - first <= std::ptrdiff_t{maxDigits})
            return checked(newInteger(vm_, mpz_class(std::string(first, next_)).get_mpz_t()));
        next_ = first;
        throw SyntaxError{"an integer may have only 1,000,000 digits"};
    }

    // Characters

    static bool isDigit(char32_t code) { return code - '0' < 10; }
    [[nodiscard]] char32_t peek() const { return next_ < end_ ? *next_ : 0; }
    bool skip(char32_t code) {
        if (peek() != code) return false;
        ++next_;
        return true;
    }
    char32_t skipSpace() {
        for (;; ++next_) {
            char32_t code = peek();
            if (code > ' ' || (code != ' ' && code != '\n' && code != '\r' && code != '\t')) return code;
        }
    }
    Value word(std::string_view spelling, Value meaning) {
        if (end_ - next_ < std::ssize(spelling) || !std::equal(spelling.begin(), spelling.end(), next_))
            throw SyntaxError{"expected a value"};
        next_ += spelling.size();
        return meaning;
    }
    // Good until the next call.
    std::string_view narrowed(std::span<const Char> ascii) {
        if constexpr (sizeof(Char) == 1) return asChars(ascii);
        return scratch_.assign(ascii.begin(), ascii.end());
    }

    Vm& vm_;
    JsonReader* reader_;
    Builder make_;
    ValueStack stack_;
    const Char *start_, *next_, *end_;
    Link innermost_;
    std::size_t depth_;
    bool isUtf8_;
    std::string scratch_;
};

Value jsonRead(Vm& vm, JsonReader* self, Behavior* dictionaryClass) {
    if (shapeOf(dictionaryClass->kindOfInstances()) != Shape::Fields || dictionaryClass->has(Behavior::madeByVm) ||
        dictionaryClass->trustedSize.asSize() != 0 || dictionaryClass->instSize.asSize() < slotsIn<Dictionary>)
        return Failure::BadArgument;
    if (!Parameter<Text>::accepts(vm, self->source) && !Parameter<ByteArray*>::accepts(vm, self->source))
        return Failure::BadReceiver;
    return Text(self->source).visit([&](auto text) { return Parser(vm, self, dictionaryClass, text).run(); });
}

} // namespace

PrimitiveGroup jsonReaderPrimitives() {
    static constexpr Primitive group[] = {primitive<jsonRead>("jsonRead", Primitive::Effect::External)};
    return group;
}

} // namespace tenure
