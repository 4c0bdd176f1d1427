// Making and reading the everyday objects from C++.
#pragma once

#include "vm/object/layouts.h"

#include <initializer_list>

namespace tenure {

class Vm;

// These cannot fail. A size that a program chooses goes through Heap::tryAllocate instead.
Object* newInstance(Vm& vm, Known known);
Object* newArray(Vm& vm, std::size_t size);
Object* newArray(Vm& vm, std::span<const Value> elements);
Object* newArray(Vm& vm, std::initializer_list<Value> elements);
Object* newByteArray(Vm& vm, std::string_view bytes);
// For the VM's own structures and for literals: fixed, so that code may point at it, and read-only.
Object* newConstantArray(Vm& vm, std::span<const Value> elements);
Object* newConstantBytes(Vm& vm, std::string_view bytes);
// A fixed, read-only copy of an object that points to no others. Immediates are answered as they are.
Value constantCopy(Vm& vm, Value value);

// Stores values into an object's slots from `first` on, with the barrier.
void storeAll(Vm& vm, Object* object, std::size_t first, std::span<const Value> values);

// Spreads hashes that differ little, or only in their high bits, over 32 bits.
inline constexpr std::uint64_t scrambleFactor = 0x9E3779B97F4A7C15;
constexpr std::uint64_t scramble(std::int64_t hash) {
    auto mixed = static_cast<std::uint64_t>(hash) * scrambleFactor;
    return (mixed ^ mixed >> 32) * scrambleFactor >> 32;
}

Value boxFloat(Vm& vm, double number);

inline Value newFloat(Vm& vm, double number) {
    Value small = Value::smallFloat(number);
    return small.isSmallFloat() ? small : boxFloat(vm, number);
}

inline bool isFloat(Value value) { return value.isSmallFloat() || kindOf(value) == kindOf(Known::Float); }

inline double floatOf(Value value) {
    return value.isSmallFloat() ? value.asSmallFloat() : *value.asObject()->body<double>();
}

} // namespace tenure
