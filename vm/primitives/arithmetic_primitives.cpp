// The operators of integers and Floats. The interpreter has its own paths for small operands, and these
// are the definitions that those must agree with. BadValue stands for a zero divisor or a negative count.
#include "vm/primitives/numbers.h"
#include "vm/primitives/primitives.h"

#include <cmath>
#include <compare>
#include <functional>

namespace tenure {
namespace {

// An integer of any size, or a Float.
struct Real {
    Value value;
};

} // namespace

template <> struct Parameter<Real> {
    static bool accepts(Vm&, Value value) { return isAnyInteger(value) || isFloat(value); }
    static Real from(Value value) { return {value}; }
};

namespace {

bool hasFloat(Real left, Real right) { return isFloat(left.value) || isFloat(right.value); }

template <class Operator, auto exactly> Value arithmetic(Vm& vm, Real left, Real right) {
    if (hasFloat(left, right)) return newFloat(vm, Operator{}(toDouble(left.value), toDouble(right.value)));
    return computeInteger(vm, exactly, IntegerView(left.value), IntegerView(right.value));
}

// With one short operand, a multiplication or a division is no slower than an addition.
bool areBothLong(mpz_srcptr left, mpz_srcptr right) {
    return std::min(bitLength(left), bitLength(right)) > slowBits / 2;
}

Value multiply(Vm& vm, Real left, Real right) {
    if (hasFloat(left, right)) return newFloat(vm, toDouble(left.value) * toDouble(right.value));
    IntegerView one(left.value), other(right.value);
    if (bitLength(one) + bitLength(other) > maxIntegerBits + 1) return Failure::TooLarge;
    return computeSlowly(vm, areBothLong(one, other), mpz_mul, one, other);
}

Value divide(Vm& vm, Real left, Real right) {
    bool isZero = isFloat(right.value) ? floatOf(right.value) == 0 : right.value == Value::integer(0);
    if (isZero) return Failure::BadValue;
    if (!hasFloat(left, right)) {
        if (lacksScratch(vm, bitLength(IntegerView(left.value)))) return Failure::NoMemory;
        if (mpz_divisible_p(IntegerView(left.value), IntegerView(right.value)) == 0) return Failure::BadValue;
    }
    return arithmetic<std::divides<>, mpz_divexact>(vm, left, right);
}

std::partial_ordering order(Value left, Value right) {
    if (!isFloat(left) && !isFloat(right)) return mpz_cmp(IntegerView(left), IntegerView(right)) <=> 0;
    if (isFloat(left) && isFloat(right)) return floatOf(left) <=> floatOf(right);
    if (std::isnan(floatOf(isFloat(left) ? left : right))) return std::partial_ordering::unordered;
    if (isFloat(left)) return 0 <=> mpz_cmp_d(IntegerView(right), floatOf(left));
    return mpz_cmp_d(IntegerView(left), floatOf(right)) <=> 0;
}

template <bool (*holds)(std::partial_ordering)> Value compare(Vm&, Real left, Real right) {
    return Value::boolean(holds(order(left.value, right.value)));
}

template <auto function> Value division(Vm& vm, const IntegerView& dividend, const IntegerView& divisor) {
    return signOf(divisor) == 0 ? Failure::BadValue
                                : computeSlowly(vm, areBothLong(dividend, divisor), function, dividend, divisor);
}

template <auto function> Value bitwise(Vm& vm, const IntegerView& left, const IntegerView& right) {
    return computeInteger(vm, function, left, right);
}

// A count's magnitude. All that are past the limit have the same effect.
std::size_t shiftDistance(mpz_srcptr count) {
    return mpz_cmpabs_ui(count, maxIntegerBits) > 0 ? maxIntegerBits + 1 : mpz_get_ui(count);
}

Value shiftLeft(Vm& vm, const IntegerView& number, const IntegerView& count) {
    if (signOf(count) < 0) return Failure::BadValue;
    std::size_t bits = signOf(number) == 0 ? 0 : bitLength(number) + shiftDistance(count);
    if (bits > maxIntegerBits) return Failure::TooLarge;
    if (lacksScratch(vm, bits / 8)) return Failure::NoMemory; // it needs only the result
    return computeInteger(vm, mpz_mul_2exp, number, shiftDistance(count));
}

Value shiftRight(Vm& vm, const IntegerView& number, const IntegerView& count) {
    return signOf(count) < 0 ? Failure::BadValue : computeInteger(vm, mpz_fdiv_q_2exp, number, shiftDistance(count));
}

Value bitShift(Vm& vm, const IntegerView& number, const IntegerView& count) {
    if (signOf(count) >= 0) return shiftLeft(vm, number, count);
    return computeInteger(vm, mpz_fdiv_q_2exp, number, shiftDistance(count));
}

} // namespace

PrimitiveGroup arithmeticPrimitives() {
    static constexpr Primitive group[] = {
        intrinsic<arithmetic<std::plus<>, mpz_add>>("add", Intrinsic::Add),
        intrinsic<arithmetic<std::minus<>, mpz_sub>>("subtract", Intrinsic::Subtract),
        intrinsic<multiply>("multiply", Intrinsic::Multiply),
        intrinsic<divide>("divide", Intrinsic::Divide),
        intrinsic<compare<std::is_lt>>("less", Intrinsic::Less),
        intrinsic<compare<std::is_gt>>("greater", Intrinsic::Greater),
        intrinsic<compare<std::is_lteq>>("lessOrEqual", Intrinsic::LessOrEqual),
        intrinsic<compare<std::is_gteq>>("greaterOrEqual", Intrinsic::GreaterOrEqual),
        intrinsic<compare<std::is_eq>>("equal", Intrinsic::Equal),
        intrinsic<compare<std::is_neq>>("notEqual", Intrinsic::NotEqual),
        intrinsic<division<mpz_fdiv_q>>("floorDivide", Intrinsic::FloorDivide),
        intrinsic<division<mpz_fdiv_r>>("floorModulo", Intrinsic::FloorModulo),
        intrinsic<division<mpz_tdiv_q>>("quotient", Intrinsic::Quotient),
        intrinsic<division<mpz_tdiv_r>>("remainder", Intrinsic::Remainder),
        intrinsic<bitwise<mpz_and>>("bitAnd", Intrinsic::BitAnd),
        intrinsic<bitwise<mpz_ior>>("bitOr", Intrinsic::BitOr),
        intrinsic<bitwise<mpz_xor>>("bitXor", Intrinsic::BitXor),
        intrinsic<bitShift>("bitShift", Intrinsic::BitShift),
        intrinsic<shiftLeft>("shiftLeft", Intrinsic::ShiftLeft),
        intrinsic<shiftRight>("shiftRight", Intrinsic::ShiftRight),
    };
    return group;
}

} // namespace tenure
