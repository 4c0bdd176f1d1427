// What the primitives on numbers share.
//
// GMP aborts when it cannot have the memory that it wants, so each primitive works out how large its
// result can be and how much memory the work takes, and refuses before it calls GMP.
#pragma once

#include "vm/primitives/primitive.h"
#include "vm/runtime/integers.h"

namespace tenure {

inline constexpr std::size_t maxIntegerBits = std::size_t{1} << 28;

template <> struct Parameter<const IntegerView&> {
    static bool accepts(Vm&, Value value) { return isAnyInteger(value); }
    static IntegerView from(Value value) { return IntegerView(value); }
};

inline int signOf(mpz_srcptr number) { return mpz_sgn(number); }

// Of the magnitude.
inline std::size_t bitLength(mpz_srcptr number) { return signOf(number) == 0 ? 0 : mpz_sizeinbase(number, 2); }

// GMP works in up to eight times the size of its numbers, which is a byte for each bit.
inline bool lacksScratch(Vm& vm, std::size_t bits) { return bits >= (1 << 20) && !vm.heap.hasScratchFor(bits); }

// The integer that a GMP function writes to its first parameter.
template <class... Operands> Value computeInteger(Vm& vm, auto function, const Operands&... operands) {
    auto limbsIn = []<class Operand>(const Operand& operand) -> std::size_t {
        if constexpr (std::is_arithmetic_v<Operand>)
            return 0;
        else
            return mpz_size(operand);
    };
    if (lacksScratch(vm, (limbsIn(operands) + ...) * GMP_LIMB_BITS)) return Failure::NoMemory;
    mpz_class result;
    function(result.get_mpz_t(), operands...);
    return bitLength(result.get_mpz_t()) > maxIntegerBits ? Failure::TooLarge : newInteger(vm, result.get_mpz_t());
}

// The nearest double, with ties to even. The denominator is positive.
double nearestDouble(mpz_srcptr numerator, mpz_srcptr denominator);

// The nearest double to an integer of any size or a Float.
double toDouble(Value number);

} // namespace tenure
