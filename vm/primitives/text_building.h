// Making Strings whose size a program chooses, for the primitives of text, files and patterns.
//
// A new String is narrow whenever its characters allow, so one wide character in a file or a buffer
// does not make every piece that is cut from it four times the size.
#pragma once

#include "vm/primitives/primitive.h"

#include <utf8proc.h>

namespace tenure {

inline constexpr char32_t maxNarrow = 0xFF, maxAscii = 0x7F;
inline constexpr std::size_t maxUtf8Length = 4;

// A ByteArray, not of a subclass.
struct ByteArray : Object {};

template <> struct Parameter<ByteArray*> {
    static bool accepts(Vm&, Value value) { return kindOf(value) == kindOf(Known::ByteArray); }
    static ByteArray* from(Value value) { return value.as<ByteArray>(); }
};

template <class Element> bool needsWide(std::span<Element> characters) {
    return sizeof(Element) > 1 && std::ranges::any_of(characters, [](char32_t code) { return code > maxNarrow; });
}

// As Heap::tryAllocate, but quicker for a small object, since the caller fills all of it.
[[gnu::always_inline]] inline Object* tryAllocateToFill(Vm& vm, Kind kind, std::size_t size) {
    WordCount words = Object::wordsFor(shapeOf(kind), size);
    std::uint64_t* start = size < Object::overflowSize ? vm.heap.bump(words) : nullptr;
    if (!start) return vm.heap.tryAllocate(kind, size);
    start[words - 1] = 0;
    return Object::format(start, kind, size);
}

// `fill` is given a pointer to the first of the new String's narrow or wide elements.
Value makeString(Vm& vm, std::size_t size, bool wide, auto&& fill) {
    Object* string = tryAllocateToFill(vm, kindOf(Known::String, wide ? Shape::Words : Shape::Bytes), size);
    if (string == nullptr) return Failure::NoMemory;
    if (wide)
        fill(string->body<char32_t>());
    else
        fill(string->body<std::uint8_t>());
    return string;
}

template <class Element> Value makeString(Vm& vm, std::span<Element> characters) {
    return makeString(vm, characters.size(), needsWide(characters),
                      [&](auto* out) { std::ranges::copy(characters, out); });
}

inline Value makeBytes(Vm& vm, std::span<const std::uint8_t> bytes) {
    Object* copy = vm.heap.tryAllocate(kindOf(Known::ByteArray), bytes.size());
    if (copy == nullptr) return Failure::NoMemory;
    std::ranges::copy(bytes, copy->body<std::uint8_t>());
    return copy;
}

inline std::span<const std::uint8_t> asBytes(std::string_view chars) {
    return {reinterpret_cast<const std::uint8_t*>(chars.data()), chars.size()};
}
inline std::string_view asChars(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

struct Decoded {
    char32_t code;
    std::size_t length; // 0 if the bytes do not start with a whole, valid character
};

inline Decoded decodeUtf8(std::span<const std::uint8_t> bytes) {
    if (bytes[0] <= maxAscii) return {bytes[0], 1};
    utf8proc_int32_t code = 0;
    auto length = utf8proc_iterate(bytes.data(), std::ssize(bytes), &code);
    return {static_cast<char32_t>(code), length > 0 ? static_cast<std::size_t>(length) : 0};
}

// BadValue unless the bytes are UTF-8.
Value decodeString(Vm& vm, std::span<const std::uint8_t> utf8);

// The system's names are bytes. One that is no part of a UTF-8 character stands in a String as the surrogate that is
// this much more, as in Python, and is written as that byte again.
inline constexpr char32_t strayByteBase = 0xDC00;

// Answers how many bytes it wrote: none for any other surrogate, which UTF-8 cannot hold.
inline std::size_t encodeUtf8(char32_t code, std::uint8_t* out) {
    if (code <= maxAscii || (code > strayByteBase + maxAscii && code <= strayByteBase + maxNarrow)) {
        *out = static_cast<std::uint8_t>(code);
        return 1;
    }
    auto point = static_cast<utf8proc_int32_t>(code);
    return utf8proc_codepoint_valid(point) ? static_cast<std::size_t>(utf8proc_encode_char(point, out)) : 0;
}

} // namespace tenure
