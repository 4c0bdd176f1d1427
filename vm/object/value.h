// A value is one 64-bit word, and its low bits say what it is:
//
//       ...1  SmallInteger, 63 bits
//      ...10  Float
//     ...100  pointer to an Object
//     ...000  nil (all zero, so fresh memory is full of nils), false, true, a Character,
//             and two kinds of word that programs never see: Failure and a frame's return address
//
// Floats tag themselves. Adding a bias and rotating brings two bits of the exponent to the bottom,
// and they are 10 for zero, the infinities, NaN and all magnitudes from about 1e-38 to 1e38. Other
// Floats live on the heap.
#pragma once

#include <bit>
#include <cassert>
#include <concepts>
#include <cstdint>

namespace tenure {

class Object;

// Why a primitive failed. The method's body sees the reason as a Symbol.
enum class Failure : std::uint8_t {
    Unavailable,
    BadReceiver,
    BadArgument,
    BadIndex,
    BadValue,
    ReadOnly,
    NotIndexable,
    NegativeSize,
    NoMemory,
    TooLarge,
    Protected,
    Interrupted, // by a signal; it may be tried again
    SystemCall,  // comes with an errno, whose name is the reason
};

class Value {
public:
    static constexpr std::int64_t maxInteger = (std::int64_t{1} << 62) - 1;
    static constexpr std::int64_t minInteger = -maxInteger - 1;
    static constexpr char32_t maxCharacter = 0x10FFFF;

    static constexpr std::uint64_t integerTag = 1, floatTag = 2, objectTag = 4;
    static constexpr std::uint64_t falseBits = 0x08, trueBits = 0x10, characterTag = 0x18, failureTag = 0x28;
    static constexpr std::uint64_t floatBias = (std::uint64_t{1} << 59) + (floatTag << 60);
    static constexpr int floatRotation = 4;

    constexpr Value() = default;
    Value(const Object* object) : bits_(reinterpret_cast<std::uintptr_t>(object) + objectTag) { assert(object); }
    constexpr Value(Failure failure) : bits_(static_cast<std::uint64_t>(failure) << 8 | failureTag) {}

    static constexpr Value fromBits(std::uint64_t bits) { return std::bit_cast<Value>(bits); }
    static constexpr Value nil() { return {}; }
    static constexpr Value boolean(bool truth) { return fromBits(truth ? trueBits : falseBits); }
    static constexpr Value character(char32_t code) { return fromBits(std::uint64_t{code} << 8 | characterTag); }

    static constexpr Value systemFailure(int error) {
        return fromBits(Value(Failure::SystemCall).bits_ | static_cast<std::uint64_t>(error) << 16);
    }

    static constexpr bool fitsInteger(std::int64_t number) { return number >= minInteger && number <= maxInteger; }
    static constexpr Value integer(std::integral auto number) {
        return fromBits(static_cast<std::uint64_t>(number) << 1 | integerTag);
    }

    // Meaningful only if the result isSmallFloat().
    static constexpr Value smallFloat(double number) {
        return fromBits(std::rotl(std::bit_cast<std::uint64_t>(number) + floatBias, floatRotation));
    }

    [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
    [[nodiscard]] constexpr bool isNil() const { return bits_ == 0; }
    [[nodiscard]] constexpr bool isTrue() const { return bits_ == trueBits; }
    [[nodiscard]] constexpr bool isFalse() const { return bits_ == falseBits; }
    [[nodiscard]] constexpr bool isBoolean() const { return isTrue() || isFalse(); }
    [[nodiscard]] constexpr bool isInteger() const { return (bits_ & integerTag) != 0; }
    [[nodiscard]] constexpr bool isSmallFloat() const { return ((bits_ - floatTag) & 3) == 0; }
    [[nodiscard]] constexpr bool isObject() const { return ((bits_ - objectTag) & 7) == 0; }
    [[nodiscard]] constexpr bool isCharacter() const { return (bits_ & 0xFF) == characterTag; }
    [[nodiscard]] constexpr bool isFailure() const { return (bits_ & 0xFF) == failureTag; }
    [[nodiscard]] constexpr bool isReturnAddress() const { return (bits_ & 0x1F) == 0 && bits_ != 0; }

    [[nodiscard]] constexpr std::int64_t asInteger() const { return static_cast<std::int64_t>(bits_) >> 1; }
    [[nodiscard]] constexpr std::size_t asSize() const { return static_cast<std::size_t>(asInteger()); }
    [[nodiscard]] constexpr char32_t asCharacter() const { return static_cast<char32_t>(bits_ >> 8); }
    [[nodiscard]] constexpr Failure asFailure() const { return static_cast<Failure>(bits_ >> 8); }
    [[nodiscard]] constexpr int asErrno() const { return static_cast<int>(bits_ >> 16); }
    [[nodiscard]] constexpr double asSmallFloat() const {
        return std::bit_cast<double>(std::rotr(bits_, floatRotation) - floatBias);
    }
    [[nodiscard]] Object* asObject() const { return as<Object>(); }

    // The object, seen through one of the layouts in layouts.h.
    template <class Layout> [[nodiscard]] Layout* as() const {
        assert(isObject());
        return reinterpret_cast<Layout*>(bits_ - objectTag);
    }
    template <class Layout> [[nodiscard]] Layout* asOrNull() const {
        if (bits_ == objectTag) __builtin_unreachable(); // or each caller would test for null a second time
        return isNil() ? nullptr : as<Layout>();
    }

    constexpr bool operator==(const Value&) const = default;

private:
    std::uint64_t bits_ = 0;
};

} // namespace tenure
