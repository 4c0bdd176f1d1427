// Number theory, digits and random bits. BadValue stands for an operand outside the function's domain.
#include "vm/primitives/numbers.h"
#include "vm/primitives/primitives.h"

#include <sys/random.h>
#include <xxhash.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <future>
#include <numbers>
#include <numeric>
#include <thread>

namespace tenure {
namespace {

// Why a result of about so many bits cannot be had.
std::optional<Failure> refusalOf(Vm& vm, double bits) {
    if (bits > static_cast<double>(maxIntegerBits)) return Failure::TooLarge;
    if (bits > 0 && lacksScratch(vm, static_cast<std::size_t>(bits))) return Failure::NoMemory;
    return std::nullopt;
}

double log2OfMagnitude(mpz_srcptr number) {
    long exponent = 0;
    double fraction = mpz_get_d_2exp(&exponent, number);
    return static_cast<double>(exponent) + std::log2(std::abs(fraction));
}

double log2OfFactorial(double number) {
    int sign = 0;
    return lgamma_r(number + 1, &sign) / std::numbers::ln2;
}

Value maxBits(Vm&, Value) { return Value::integer(maxIntegerBits); }

Value bitLengthOf(Vm&, const IntegerView& number) { return Value::integer(bitLength(number)); }

Value bitCount(Vm&, const IntegerView& number) {
    return signOf(number) < 0 ? Failure::BadValue : Value::integer(mpz_popcount(number));
}

Value gcd(Vm& vm, Value left, Value right) {
    if (left.isInteger() && right.isInteger()) return newInteger(vm, std::gcd(left.asInteger(), right.asInteger()));
    if (!isAnyInteger(left) || !isAnyInteger(right)) return Failure::BadArgument;
    IntegerView one(left), other(right);
    return computeSlowly(vm, std::min(bitLength(one), bitLength(other)) > slowBits / 8, mpz_gcd, one, other);
}

Value factorial(Vm& vm, const IntegerView& number) {
    if (signOf(number) < 0) return Failure::BadValue;
    if (mpz_fits_uint_p(number) == 0) return Failure::TooLarge;
    double bits = log2OfFactorial(mpz_get_d(number));
    if (auto why = refusalOf(vm, bits)) return *why;
    return computeSlowly(vm, bits > slowBits, mpz_fac_ui, mpz_get_ui(number));
}

Value binomial(Vm& vm, const IntegerView& total, const IntegerView& chosen) {
    if (signOf(chosen) < 0 || mpz_cmp(chosen, total) > 0) return Failure::BadValue;
    if (lacksScratch(vm, bitLength(total))) return Failure::NoMemory;
    mpz_class fewer = std::min<mpz_class>(mpz_class(chosen), mpz_class(total) - mpz_class(chosen));
    if (!fewer.fits_uint_p()) return Failure::TooLarge;
    if (auto why = refusalOf(vm, fewer.get_d() * log2OfMagnitude(total) - log2OfFactorial(fewer.get_d()))) return *why;
    if (lacksScratch(vm, fewer.get_ui() * bitLength(total))) return Failure::NoMemory; // it multiplies first
    return computeSlowly(vm, fewer.get_ui() * bitLength(total) > slowBits, mpz_bin_ui, total, fewer.get_ui());
}

Value integerPower(Vm& vm, const IntegerView& base, const IntegerView& exponent) {
    if (signOf(exponent) < 0) return Failure::BadValue;
    // 0, 1 and -1 stay small under any exponent, and only its parity matters.
    if (bitLength(base) <= 1 && signOf(exponent) > 0)
        return computeInteger(vm, mpz_pow_ui, base, 2UL - mpz_tstbit(exponent, 0));
    if (mpz_fits_uint_p(exponent) == 0) return Failure::TooLarge;
    if (std::size_t times = mpz_get_ui(exponent); bitLength(base) * times < 64) {
        std::int64_t power = 1;
        for (std::int64_t factor = mpz_get_si(base); times > 0; --times) power *= factor;
        return newInteger(vm, power);
    }
    double bits = log2OfMagnitude(base) * mpz_get_d(exponent);
    if (auto why = refusalOf(vm, bits)) return *why;
    return computeSlowly(vm, bits > slowBits, mpz_pow_ui, base, mpz_get_ui(exponent));
}

// The longer the exponent, the more powers of the base GMP keeps in a table.
std::size_t scratchForPower(mpz_srcptr exponent, mpz_srcptr modulus) {
    return bitLength(modulus) * (4 + std::min<std::size_t>(bitLength(exponent) / 64, 64));
}

Value modularPower(Vm& vm, const IntegerView& base, const IntegerView& exponent, const IntegerView& modulus) {
    if (lacksScratch(vm, bitLength(base) + scratchForPower(exponent, modulus))) return Failure::NoMemory;
    mpz_class inverse;
    if (signOf(modulus) == 0 || (signOf(exponent) < 0 && mpz_invert(inverse.get_mpz_t(), base, modulus) == 0))
        return Failure::BadValue;
    auto compute = [](mpz_ptr result, mpz_srcptr number, mpz_srcptr times, mpz_srcptr divisor) {
        mpz_powm(result, number, times, divisor);
        mpz_fdiv_r(result, result, divisor);
    };
    bool isLong = bitLength(modulus) > slowModulusBits || bitLength(exponent) > 8 * slowModulusBits;
    return computeSlowly(vm, isLong, compute, base, exponent, modulus);
}

Value integerRoot(Vm& vm, const IntegerView& number, const IntegerView& degree) {
    if (signOf(degree) <= 0 || (signOf(number) < 0 && mpz_tstbit(degree, 0) == 0)) return Failure::BadValue;
    if (mpz_get_d(degree) >= static_cast<double>(bitLength(number))) return Value::integer(signOf(number));
    return computeSlowly(vm, bitLength(number) > slowBits, mpz_root, number, mpz_get_ui(degree));
}

Value isPrime(Vm& vm, const IntegerView& number) {
    if (lacksScratch(vm, scratchForPower(number, number))) return Failure::NoMemory;
    auto test = [](mpz_ptr result, mpz_srcptr candidate) {
        constexpr int rounds = 25; // the first 24 are one Baillie-PSW test
        mpz_set_ui(result, signOf(candidate) > 0 ? mpz_probab_prime_p(candidate, rounds) : 0);
    };
    Value verdict = computeSlowly(vm, bitLength(number) > slowModulusBits, test, number);
    return verdict.isFailure() ? verdict : Value::boolean(verdict != Value::integer(0));
}

// For large integers and Floats.
Value numberHash(Vm&, Value number) {
    auto hashOf = [](const void* bytes, std::size_t size, bool negative) {
        return Value::integer(XXH3_64bits_withSeed(bytes, size, negative ? 1 : 0) >> 2);
    };
    if (number.isInteger()) return number;
    if (isFloat(number)) {
        double real = floatOf(number);
        return hashOf(&real, sizeof real, false);
    }
    if (!isAnyInteger(number)) return Failure::BadReceiver;
    std::span<std::uint8_t> limbs = number.asObject()->bytes();
    return hashOf(limbs.data(), limbs.size(), isA(number, Known::LargeNegativeInteger));
}

bool isRadix(std::int64_t radix) { return radix >= 2 && radix <= 36; }

Value printInteger(Vm& vm, Value number, std::int64_t radix) {
    if (!isAnyInteger(number)) return Failure::BadReceiver;
    if (!isRadix(radix)) return Failure::BadValue;
    auto asString = [&](std::string_view digits) -> Value {
        Object* string = vm.heap.tryAllocate(kindOf(Known::String), digits.size());
        if (string == nullptr) return Failure::NoMemory;
        std::ranges::copy(digits, string->body<char>());
        return string;
    };
    if (number.isInteger() && radix == 10) {
        char digits[24];
        return asString({digits, std::to_chars(digits, std::end(digits), number.asInteger()).ptr});
    }
    if (lacksScratch(vm, 3 * bitLength(IntegerView(number)))) return Failure::NoMemory; // the digits too, twice
    // A negative base asks GMP for capitals.
    auto digits = std::make_shared<std::string>();
    auto print = [digits, radix, copy = mpz_class(IntegerView(number))] {
        *digits = copy.get_str(static_cast<int>(-radix));
    };
    if (bitLength(IntegerView(number)) <= slowBits)
        print();
    else if (!runUnlessSignalled(vm, print))
        return Failure::Interrupted;
    return asString(*digits);
}

Value parseInteger(Vm& vm, Value, const std::string& digits, std::int64_t radix) {
    if (!isRadix(radix) || std::strlen(digits.c_str()) != digits.size()) return Failure::BadValue;
    if (auto why = refusalOf(vm, (static_cast<double>(digits.size()) - 1) * std::log2(radix))) return *why;
    if (lacksScratch(vm, digits.size() * (1 + std::bit_width(static_cast<std::size_t>(radix)))))
        return Failure::NoMemory; // it copies the digits too
    mpz_class number;
    if (number.set_str(digits, static_cast<int>(radix)) != 0) return Failure::BadValue;
    return newInteger(vm, number.get_mpz_t());
}

// The common case of NumberParser: all of the text is a decimal integer that fits a word.
Value textAsInteger(Vm& vm, const std::string& text) {
    std::int64_t number = 0;
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? newInteger(vm, number) : Failure::BadValue;
}

Value systemSeed(Vm&, Value) {
    std::uint64_t bits = 0;
    return getentropy(&bits, sizeof bits) == 0 ? Value::integer(bits >> 2) : Value::systemFailure(errno);
}

// Steele, Lea and Flood's SplitMix64, over eight bytes of state.
Value splitMix(Vm&, Value, Object* state) {
    if (state->kind() != kindOf(Known::ByteArray) || state->size() != sizeof(std::uint64_t))
        return Failure::BadArgument;
    if (state->isReadOnly()) return Failure::ReadOnly;
    std::uint64_t bits = *state->body<std::uint64_t>() += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return Value::integer((bits ^ bits >> 31) >> 2);
}

} // namespace

bool runUnlessSignalled(Vm& vm, std::function<void()> work) {
    if (vm.guard.isPending(Request::Signal)) return false;
    std::packaged_task<void()> task(std::move(work));
    std::future<void> done = task.get_future();
    std::thread(std::move(task)).detach();
    while (done.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
        if (vm.guard.isPending(Request::Signal)) return false;
    }
    done.get();
    return true;
}

PrimitiveGroup integerPrimitives() {
    static constexpr Primitive group[] = {
        pure<maxBits>("maxIntegerBits"),
        pure<bitLengthOf>("bitLength"),
        pure<bitCount>("bitCount"),
        pure<gcd>("gcd"),
        pure<factorial>("factorial"),
        pure<binomial>("binomial"),
        pure<integerPower>("integerPower"),
        pure<modularPower>("modularPower"),
        pure<integerRoot>("integerRoot"),
        pure<isPrime>("isPrime"),
        pure<numberHash>("numberHash"),
        reading<printInteger>("printInteger"),
        reading<parseInteger>("parseInteger"),
        reading<textAsInteger>("textAsInteger"),
        reading<systemSeed>("systemSeed"),
        primitive<splitMix>("splitMix", Primitive::Effect::Filling),
    };
    return group;
}

} // namespace tenure
