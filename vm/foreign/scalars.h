// C's numbers, and how they become Smalltalk's and back.
//
// Between the two, every scalar is a Word, as it would lie in a register: an integer is extended, a float takes the
// low half, and a long double is a double.
#pragma once

#include "vm/runtime/integers.h"
#include "vm/runtime/objects.h"

#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

namespace tenure {

using Word = std::uint64_t;
static_assert(sizeof(void*) == sizeof(Word) && std::endian::native == std::endian::little);

enum class CKind : std::uint8_t {
    Void,
    Bool,
    Char, // plain char, so a pointer to it may be text
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float,
    Double,
    LongDouble,
    Pointer,
    ConstPointer,
    Aggregate, // a struct, a union, an array or a function, whose parts only Smalltalk knows
};

constexpr bool isNumber(CKind kind) { return kind >= CKind::Bool && kind <= CKind::LongDouble; }
constexpr bool isFloating(CKind kind) { return kind >= CKind::Float && kind <= CKind::LongDouble; }
constexpr bool isPointer(CKind kind) { return kind == CKind::Pointer || kind == CKind::ConstPointer; }

// Calls `use` with a zero of the scalar's C++ type. A pointer is its address.
[[gnu::always_inline]] constexpr decltype(auto) withTypeOf(CKind kind, auto&& use) {
    switch (kind) {
    case CKind::Bool: return use(bool{});
    case CKind::Char: return use(std::conditional_t<std::is_signed_v<char>, std::int8_t, std::uint8_t>{});
    case CKind::Int8: return use(std::int8_t{});
    case CKind::UInt8: return use(std::uint8_t{});
    case CKind::Int16: return use(std::int16_t{});
    case CKind::UInt16: return use(std::uint16_t{});
    case CKind::Int32: return use(std::int32_t{});
    case CKind::UInt32: return use(std::uint32_t{});
    case CKind::Int64: return use(std::int64_t{});
    case CKind::Float: return use(float{});
    case CKind::Double: return use(double{});
    case CKind::LongDouble: return use(0.0L);
    default: return use(std::uint64_t{});
    }
}

constexpr ByteCount sizeOf(CKind scalar) {
    return withTypeOf(scalar, [](auto zero) { return sizeof zero; });
}

template <class Scalar> Word wordOf(Scalar scalar) {
    if constexpr (std::is_same_v<Scalar, float>) return std::bit_cast<std::uint32_t>(scalar);
    if constexpr (std::is_floating_point_v<Scalar>) return std::bit_cast<Word>(static_cast<double>(scalar));
    return static_cast<Word>(scalar);
}

// C leaves rubbish in the bits that the type does not have.
template <class Scalar> Scalar scalarIn(Word word) {
    if constexpr (std::is_same_v<Scalar, bool>) return static_cast<std::uint8_t>(word) != 0;
    if constexpr (std::is_same_v<Scalar, float>) return std::bit_cast<float>(static_cast<std::uint32_t>(word));
    if constexpr (std::is_floating_point_v<Scalar>) return static_cast<Scalar>(std::bit_cast<double>(word));
    return static_cast<Scalar>(word);
}

// Neither needs an aligned address.
template <class Scalar> Scalar readScalar(const void* address) {
    std::conditional_t<std::is_same_v<Scalar, bool>, std::uint8_t, Scalar> scalar{};
    std::memcpy(&scalar, address, sizeof scalar);
    return static_cast<Scalar>(scalar);
}
inline Word readWord(CKind kind, const void* address) {
    return withTypeOf(kind, [&]<class Scalar>(Scalar) { return wordOf(readScalar<Scalar>(address)); });
}
inline void writeWord(CKind kind, void* address, Word word) {
    withTypeOf(kind, [&]<class Scalar>(Scalar) {
        auto scalar = scalarIn<Scalar>(word);
        std::memcpy(address, &scalar, sizeof scalar);
    });
}

template <class Number> Value valueOfNumber(Vm& vm, Number number) {
    if constexpr (std::is_same_v<Number, bool>) {
        return Value::boolean(number);
    } else if constexpr (std::is_floating_point_v<Number>) {
        return newFloat(vm, static_cast<double>(number));
    } else {
        if constexpr (sizeof number == sizeof(Word)) {
            if (std::cmp_greater(number, Value::maxInteger) || std::cmp_less(number, Value::minInteger)) [[unlikely]]
                return newInteger(vm, number);
        }
        return Value::integer(number);
    }
}

// False if the value is not of that kind, or does not fit.
template <class Number> bool wordOfNumber(Value value, Word& word) {
    if constexpr (std::is_same_v<Number, bool>) {
        word = value.isTrue();
        return value.isBoolean();
    } else if constexpr (std::is_floating_point_v<Number>) {
        if (!value.isInteger() && !isFloat(value)) return false;
        double real = value.isInteger() ? static_cast<double>(value.asInteger()) : floatOf(value);
        word = wordOf(static_cast<Number>(real));
        return std::isinf(static_cast<Number>(real)) == std::isinf(real);
    } else {
        if (value.isInteger()) [[likely]] {
            word = wordOf(value.asInteger());
            return std::in_range<Number>(value.asInteger());
        }
        if (!isAnyInteger(value) || value.asObject()->size() != 1) return false;
        Word magnitude = *value.asObject()->body<Word>();
        bool isNegative = isA(value, Known::LargeNegativeInteger);
        word = isNegative ? -magnitude : magnitude;
        return isNegative ? std::is_same_v<Number, std::int64_t> && std::in_range<std::int64_t>(magnitude - 1)
                          : std::in_range<Number>(magnitude);
    }
}

} // namespace tenure
