#include "vm/runtime/integers.h"

#include "vm/runtime/vm.h"

namespace tenure {

static_assert(sizeof(mp_limb_t) == wordBytes);

Value newInteger(Vm& vm, mpz_srcptr number) {
    std::size_t limbs = mpz_size(number);
    if (limbs <= 1 && mpz_getlimbn(number, 0) <= Value::maxInteger + mp_limb_t{mpz_sgn(number) < 0})
        return Value::integer(mpz_sgn(number) * static_cast<std::int64_t>(mpz_getlimbn(number, 0)));
    Kind kind = kindOf(mpz_sgn(number) < 0 ? Known::LargeNegativeInteger : Known::LargePositiveInteger);
    bool big = limbs * wordBytes >= Heap::largeObjectBytes;
    std::uint64_t* uncleared = big ? nullptr : vm.heap.bump(Object::wordsFor(Shape::Longs, limbs));
    Object* integer = uncleared ? Object::format(uncleared, kind, limbs) : vm.heap.tryAllocate(kind, limbs);
    if (!integer) return Failure::NoMemory;
    std::copy_n(mpz_limbs_read(number), limbs, integer->body<mp_limb_t>());
    return integer;
}

namespace {

Value oneLimb(Vm& vm, Known sign, std::uint64_t magnitude) {
    Object* integer = vm.heap.allocate(kindOf(sign), 1);
    *integer->body<mp_limb_t>() = magnitude;
    return integer;
}

} // namespace

Value newInteger(Vm& vm, std::int64_t number) {
    if (Value::fitsInteger(number)) return Value::integer(number);
    auto bits = static_cast<std::uint64_t>(number);
    return number < 0 ? oneLimb(vm, Known::LargeNegativeInteger, -bits)
                      : oneLimb(vm, Known::LargePositiveInteger, bits);
}

Value newInteger(Vm& vm, std::uint64_t number) {
    return number <= Value::maxInteger ? Value::integer(number) : oneLimb(vm, Known::LargePositiveInteger, number);
}

Value newInteger(Vm& vm, std::uint64_t low, std::int64_t high) {
    __uint128_t bits = static_cast<__uint128_t>(high) << 64 | low, magnitude = high < 0 ? -bits : bits;
    std::array limbs{static_cast<mp_limb_t>(magnitude), static_cast<mp_limb_t>(magnitude >> 64)};
    mpz_t number;
    return newInteger(vm, mpz_roinit_n(number, limbs.data(), high < 0 ? -2 : 2));
}

} // namespace tenure
