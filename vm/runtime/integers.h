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
    explicit IntegerView(Value integer) {
        if (integer.isInteger()) {
            magnitude_ = static_cast<mp_limb_t>(std::abs(integer.asInteger()));
            view_ = {0, (integer.asInteger() > 0) - (integer.asInteger() < 0), &magnitude_};
        } else {
            auto limbs = static_cast<int>(integer.asObject()->size());
            view_ = {0, isA(integer, Known::LargeNegativeInteger) ? -limbs : limbs,
                     integer.asObject()->body<mp_limb_t>()};
        }
    }
    IntegerView(const IntegerView&) = delete;
    IntegerView& operator=(const IntegerView&) = delete;

    operator mpz_srcptr() const { return &view_; }

private:
    mp_limb_t magnitude_ = 0;
    __mpz_struct view_{}; // as MPZ_ROINIT_N makes it; mpz_roinit_n() would cost as much as an addition
};

// Where GMP writes a result. Kept from one operation to the next, since a malloc costs more than most of them.
struct IntegerScratch {
    mpz_class result;
};

// Failure::NoMemory if the heap refuses a big one.
Value newInteger(Vm& vm, mpz_srcptr number);
Value newInteger(Vm& vm, std::int64_t number);
Value newInteger(Vm& vm, std::uint64_t number);
Value newInteger(Vm& vm, std::uint64_t low, std::int64_t high); // of 128 bits

} // namespace tenure
