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
inline std::size_t bitLength(mpz_srcptr number) {
    std::size_t limbs = mpz_size(number);
    return limbs == 0
               ? 0
               : limbs * GMP_LIMB_BITS - std::countl_zero(mpz_getlimbn(number, static_cast<mp_size_t>(limbs - 1)));
}

// GMP works in up to eight times the size of its numbers, which is a byte for each bit.
inline bool lacksScratch(Vm& vm, std::size_t bits) { return bits >= (1 << 20) && !vm.heap.hasScratchFor(bits); }

template <class... Operands> std::size_t bitsIn(const Operands&... operands) {
    auto limbsIn = []<class Operand>(const Operand& operand) -> std::size_t {
        if constexpr (std::is_arithmetic_v<Operand>)
            return 0;
        else
            return mpz_size(operand);
    };
    return (limbsIn(operands) + ...) * GMP_LIMB_BITS;
}

inline Value integerIfSmallEnough(Vm& vm, mpz_srcptr result) {
    return bitLength(result) > maxIntegerBits ? Failure::TooLarge : newInteger(vm, result);
}

// The integer that a GMP function writes to its first parameter.
template <class... Operands> Value computeInteger(Vm& vm, auto function, const Operands&... operands) {
    if (lacksScratch(vm, bitsIn(operands...))) return Failure::NoMemory;
    if (!vm.integers) vm.integers = std::make_shared<IntegerScratch>();
    mpz_ptr result = vm.integers->result.get_mpz_t();
    function(result, operands...);
    Value integer = integerIfSmallEnough(vm, result);
    constexpr int mostLimbsKept = 8192;
    if (result->_mp_alloc > mostLimbsKept) vm.integers.reset();
    return integer;
}

// From about so many bits on, a multiplication takes long enough to notice; and a modular power from the second.
inline constexpr std::size_t slowBits = 1 << 22, slowModulusBits = 1 << 12;

// GMP cannot be stopped. So the work gets a thread, and if a signal comes it is left to finish for nothing: it must
// own all that it uses. Answers whether it is done.
bool runUnlessSignalled(Vm& vm, std::function<void()> work);

// As computeInteger, for what may take long.
template <class... Operands> Value computeSlowly(Vm& vm, bool isLong, auto function, const Operands&... operands) {
    if (!isLong) return computeInteger(vm, function, operands...);
    if (lacksScratch(vm, bitsIn(operands...))) return Failure::NoMemory;
    auto copyOf = []<class Operand>(const Operand& operand) {
        if constexpr (std::is_arithmetic_v<Operand>)
            return [operand] { return operand; };
        else
            return [copy = mpz_class(operand)] { return copy.get_mpz_t(); };
    };
    auto result = std::make_shared<mpz_class>();
    auto work = [function, result, ... copies = copyOf(operands)] { function(result->get_mpz_t(), copies()...); };
    return runUnlessSignalled(vm, std::move(work)) ? integerIfSmallEnough(vm, result->get_mpz_t())
                                                   : Failure::Interrupted;
}

// The nearest double, with ties to even. The denominator is positive.
double nearestDouble(mpz_srcptr numerator, mpz_srcptr denominator);

// The nearest double to an integer of any size or a Float.
double toDouble(Value number);

} // namespace tenure
