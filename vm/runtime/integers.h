// Integers of any size, as GMP sees them.
//
// A large integer's body is the limbs of its magnitude and its class gives the sign, so GMP reads it in
// place. An integer that fits a SmallInteger always is one.
#pragma once

#include "vm/object/layouts.h"

#include <gmpxx.h>

namespace tenure {

class Vm;

inline bool isAnyInteger(Value value) {
    return value.isInteger() || isA(value, Known::LargePositiveInteger) || isA(value, Known::LargeNegativeInteger);
}

// A read-only mpz over a small or large integer, good until the next safepoint.
class IntegerView {
public:
    explicit IntegerView(Value integer);
    IntegerView(const IntegerView&) = delete;
    IntegerView& operator=(const IntegerView&) = delete;

    operator mpz_srcptr() const { return view_; }

private:
    mp_limb_t magnitude_ = 0;
    mpz_t view_{};
};

// Failure::NoMemory if the heap refuses a big one.
Value newInteger(Vm& vm, mpz_srcptr number);
Value newInteger(Vm& vm, std::int64_t number);
Value newInteger(Vm& vm, std::uint64_t number);

} // namespace tenure
