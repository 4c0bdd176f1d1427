// An object is a header word and a body of at least one word.
//
//     63       58 57        32 31    24    23        22      21   18 17      0
//     | collector |   hash    |  size  | watched | read-only | shape |  class  |
//
// The size counts elements, whatever their width. At 255 it has overflowed into a word just before the
// header, whose own size field is 255 too, so a walk over memory can tell which of the two it has met.
#pragma once

#include "vm/object/value.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

namespace tenure {

using WordCount = std::size_t;
using ByteCount = std::size_t;
inline constexpr ByteCount wordBytes = 8;

enum class ClassIndex : std::uint32_t {};

enum class Shape : std::uint8_t {
    Fields,       // named slots only
    Pointers,     // named slots, then indexed ones
    WeakElements, // as Pointers, but the indexed slots are weak
    Weak,         // every slot is weak
    Ephemeron,    // slot 0 is a key; no slot keeps anything alive until something else holds the key
    Stack,        // slot 0 says how many of the slots are in use
    Longs,
    Words,
    Shorts,
    Bytes,
    Indirect,  // was Bytes and keeps that size, but now slot 0 points to Words with the contents
    Free,      // not an object: unused memory
    Forwarded, // not an object any more: slot 0 has the new address
};

constexpr bool holdsValues(Shape shape) { return shape <= Shape::Stack; }
constexpr bool holdsBits(Shape shape) { return shape >= Shape::Longs && shape <= Shape::Bytes; }

// The base 2 logarithm of an element's bytes.
constexpr unsigned elementShift(Shape shape) {
    if (shape <= Shape::Longs || shape > Shape::Indirect) return 3;
    return shape == Shape::Words ? 2 : shape == Shape::Shorts ? 1 : 0;
}

// A class and a shape, as they stand in a header. Inline caches compare these, so that one check
// settles both which method runs and how the receiver's elements are stored.
enum class Kind : std::uint32_t {};

inline constexpr unsigned classIndexBits = 18;
inline constexpr std::size_t maxClasses = std::size_t{1} << classIndexBits;

constexpr Kind kindOf(ClassIndex index, Shape shape) {
    return Kind{static_cast<std::uint32_t>(index) | static_cast<std::uint32_t>(shape) << classIndexBits};
}
constexpr ClassIndex classIndexOf(Kind kind) {
    return ClassIndex{static_cast<std::uint32_t>(static_cast<std::uint32_t>(kind) % maxClasses)};
}
constexpr Shape shapeOf(Kind kind) { return static_cast<Shape>(static_cast<std::uint32_t>(kind) >> classIndexBits); }

class Object {
public:
    static constexpr std::uint64_t kindMask = (1U << 22) - 1;
    static constexpr std::uint64_t readOnlyBit = 1U << 22;
    static constexpr std::uint64_t watchedBit = 1U << 23; // the heap must hear of a pointer stored here
    static constexpr unsigned sizeShift = 24, hashShift = 32, hashBits = 26, collectorShift = 58;
    static constexpr std::uint64_t hashMask = (std::uint64_t{1} << hashBits) - 1;
    static constexpr std::size_t overflowSize = 255;
    static constexpr std::size_t maxSize = (std::size_t{1} << 48) - 1;

    // All the words that an object takes, with its header and overflow word.
    static constexpr WordCount wordsFor(Shape shape, std::size_t size) {
        WordCount body = ((size << elementShift(shape)) + wordBytes - 1) / wordBytes;
        return std::max<WordCount>(body, 1) + (size >= overflowSize ? 2 : 1);
    }

    static constexpr std::uint64_t headerFor(Kind kind, std::size_t size) {
        return static_cast<std::uint64_t>(kind) | std::min(size, overflowSize) << sizeShift;
    }

    // Makes an object of the memory at `start`, and leaves its body as it was.
    static Object* format(std::uint64_t* start, Kind kind, std::size_t size) {
        // The overflow word is the size and the mark 255, rotated so that the mark is in the size field.
        if (size >= overflowSize) *start++ = std::rotl(size << 8 | overflowSize, sizeShift);
        *start = headerFor(kind, size);
        return reinterpret_cast<Object*>(start);
    }

    static Object* startingAt(std::uint64_t* start) {
        auto* first = reinterpret_cast<Object*>(start);
        return first->hasOverflow() ? first + 1 : first;
    }

    [[nodiscard]] Kind kind() const { return Kind{static_cast<std::uint32_t>(header & kindMask)}; }
    [[nodiscard]] ClassIndex classIndex() const { return classIndexOf(kind()); }
    [[nodiscard]] Shape shape() const { return shapeOf(kind()); }
    void setKind(Kind kind) { header = (header & ~kindMask) | static_cast<std::uint64_t>(kind); }
    void setShape(Shape shape) { setKind(kindOf(classIndex(), shape)); }

    [[nodiscard]] bool isReadOnly() const { return (header & readOnlyBit) != 0; }
    void beReadOnly() { header |= readOnlyBit; }
    [[nodiscard]] bool isWatched() const { return (header & watchedBit) != 0; }

    // Zero until one is assigned.
    [[nodiscard]] std::uint32_t hash() const { return static_cast<std::uint32_t>(header >> hashShift & hashMask); }
    void setHash(std::uint64_t hash) { header = (header & ~(hashMask << hashShift)) | (hash & hashMask) << hashShift; }

    [[nodiscard]] bool hasOverflow() const { return smallSize() == overflowSize; }
    [[nodiscard]] std::size_t size() const {
        return hasOverflow() ? std::rotr(this[-1].header, sizeShift) >> 8 : smallSize();
    }
    [[nodiscard]] WordCount words() const { return wordsFor(shape(), size()); }
    [[nodiscard]] std::uint64_t* start() { return &header - (hasOverflow() ? 1 : 0); }

    template <class Element> [[nodiscard]] Element* body() { return reinterpret_cast<Element*>(this + 1); }
    template <class Element> [[nodiscard]] std::span<Element> elements() { return {body<Element>(), size()}; }
    [[nodiscard]] Value& slot(std::size_t index) { return body<Value>()[index]; }
    [[nodiscard]] std::span<Value> slots() { return elements<Value>(); }
    [[nodiscard]] std::span<std::uint8_t> bytes() { return {body<std::uint8_t>(), size() << elementShift(shape())}; }
    [[nodiscard]] std::string_view chars() { return {body<char>(), size()}; }

    // The object that has this one's elements: itself, unless it is Indirect.
    [[nodiscard]] Object* contents() { return shape() == Shape::Indirect ? slot(0).asObject() : this; }

    // Every slot that can point to an object, strongly or not. All who trace the heap start here.
    [[nodiscard]] std::span<Value> references() {
        if (shape() < Shape::Stack) return slots();
        if (shape() == Shape::Stack) return {body<Value>(), slot(0).asSize()};
        return {body<Value>(), shape() == Shape::Indirect ? 1U : 0U};
    }

    std::uint64_t header;

private:
    [[nodiscard]] std::size_t smallSize() const { return header >> sizeShift & 0xFF; }
};

} // namespace tenure
