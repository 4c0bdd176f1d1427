// The buffers of a BufferedStream, for the primitives that fill, parse and drain them.
//
// Each primitive updates its buffer itself, which keeps the buffer whole when processes share a stream.
#pragma once

#include "vm/primitives/system_calls.h"

namespace tenure {

// The bytes from `start` up to `end` are waiting: to be read by the program, or to be written out.
struct Buffer : Object {
    Value storage;
    Value start;
    Value end;

    [[nodiscard]] std::span<std::uint8_t> all() const { return storage.asObject()->bytes(); }
    [[nodiscard]] std::span<std::uint8_t> waiting() const { return all().first(end.asSize()).subspan(start.asSize()); }
    [[nodiscard]] std::string_view chars() const { return asChars(waiting()); }
    [[nodiscard]] std::span<std::uint8_t> room() const { return all().subspan(end.asSize()); }
    void consume(std::size_t count) { start = Value::integer(start.asSize() + count); }
    void extend(std::size_t count) { end = Value::integer(end.asSize() + count); }

    // These take what a system call answered. They answer the count, or nil if the caller must wait for the descriptor.
    Value noteRead(ssize_t count) {
        if (count < 0) return transferFailure();
        extend(static_cast<std::size_t>(count));
        return Value::integer(count);
    }
    Value noteWritten(ssize_t count) {
        if (count < 0) return transferFailure();
        consume(static_cast<std::size_t>(count));
        if (start == end) start = end = Value::integer(0);
        return Value::integer(count);
    }
};

struct InputBuffer : Buffer {
    Value ended; // the source has no more
    Value found; // the last text stopped at its delimiter
    Value line;  // nil if unknown

    void countLines(std::size_t count) {
        if (line.isInteger()) line = Value::integer(line.asSize() + count);
    }
};

struct OutputBuffer : Buffer {
    Value isDue; // it will be flushed when the program is idle
};

// How many leading bytes stand for themselves: ASCII, and neither a line end nor `stop`.
inline std::size_t plainPrefix(std::span<const std::uint8_t> bytes, std::uint8_t stop) {
    constexpr std::uint64_t ones = 0x0101010101010101, highBits = ones << 7;
    static_assert(std::endian::native == std::endian::little);
    std::size_t count = 0;
    for (; count + wordBytes <= bytes.size(); count += wordBytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[count], wordBytes);
        // Among ASCII bytes, the first whose high bit this sets is the first that equals `byte`.
        auto mark = [&](std::uint8_t byte) { return (word ^ ones * byte) - ones; };
        std::uint64_t special = (word | mark('\n') | mark('\r') | mark(stop)) & highBits;
        if (special != 0) return count + static_cast<std::size_t>(std::countr_zero(special)) / 8;
    }
    auto isPlain = [&](std::uint8_t byte) { return byte <= maxAscii && byte != '\n' && byte != '\r' && byte != stop; };
    while (count < bytes.size() && isPlain(bytes[count])) ++count;
    return count;
}

template <class Layout> struct BufferParameter : FieldsParameter<Layout> {
    static bool accepts(Vm& vm, Value value) {
        if (!FieldsParameter<Layout>::accepts(vm, value)) return false;
        const Layout* buffer = value.as<Layout>();
        return kindOf(buffer->storage) == kindOf(Known::ByteArray) && !buffer->storage.asObject()->isReadOnly() &&
               buffer->start.isInteger() && buffer->end.isInteger() && buffer->start.asSize() <= buffer->end.asSize() &&
               buffer->end.asSize() <= buffer->all().size();
    }
};

template <> struct Parameter<Buffer*> : BufferParameter<Buffer> {};
template <> struct Parameter<InputBuffer*> : BufferParameter<InputBuffer> {};

// One that is not due takes nothing, so the first write after a flush reaches Smalltalk, which makes it due.
template <> struct Parameter<OutputBuffer*> : BufferParameter<OutputBuffer> {
    static bool accepts(Vm& vm, Value value) {
        return BufferParameter::accepts(vm, value) && from(value)->isDue.isTrue();
    }
};

} // namespace tenure
