// Floats: their functions, their bits, and their conversions, all of which round correctly.
// BadValue stands for an operand outside the function's domain.
#include "vm/primitives/numbers.h"
#include "vm/primitives/primitives.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace tenure {
namespace {

constexpr long precision = std::numeric_limits<double>::digits;
constexpr long lowestPlace = std::numeric_limits<double>::min_exponent - precision; // of the least subnormal

// Any power beyond these makes every Float zero or infinite.
int clampPower(double power) { return static_cast<int>(std::clamp(power, -4096.0, 4096.0)); }

// bits * 2^place, rounded once. There are at least two bits more than a double holds.
double roundBits(std::uint64_t bits, long place) {
    long width = static_cast<long>(std::bit_width(bits));
    long dropped = std::max(width - precision, lowestPlace - place);
    if (dropped > width) return 0;
    std::uint64_t kept = bits >> dropped, rest = bits - (kept << dropped), half = std::uint64_t{1} << (dropped - 1);
    if (rest > half || (rest == half && kept % 2 == 1)) ++kept;
    return std::ldexp(static_cast<double>(kept), clampPower(static_cast<double>(place + dropped)));
}

Value asFloat(Vm& vm, Value number) {
    return isAnyInteger(number) ? newFloat(vm, toDouble(number)) : Failure::BadReceiver;
}

Value ratioAsFloat(Vm& vm, const IntegerView& numerator, const IntegerView& denominator) {
    if (lacksScratch(vm, bitLength(numerator) + bitLength(denominator))) return Failure::NoMemory;
    return signOf(denominator) > 0 ? newFloat(vm, nearestDouble(numerator, denominator)) : Failure::BadValue;
}

Value truncated(Vm& vm, double number) {
    if (std::abs(number) < 0x1p62) return Value::integer(static_cast<std::int64_t>(number));
    return std::isfinite(number) ? computeInteger(vm, mpz_set_d, number) : Failure::BadValue;
}

template <double (*function)(double)> Value apply(Vm& vm, double number) {
    double result = function(number);
    return std::isnan(result) && !std::isnan(number) ? Failure::BadValue : newFloat(vm, result);
}

template <double (*function)(double)> constexpr Primitive mathFunction(std::string_view name) {
    Primitive described = intrinsic<apply<function>>(name, Intrinsic::MathFunction);
    described.onDouble = function;
    return described;
}

template <double (*function)(double, double)> Value combine(Vm& vm, double left, double right) {
    return newFloat(vm, function(left, right));
}

Value negated(Vm& vm, double number) { return newFloat(vm, -number); }

Value power(Vm& vm, double base, double exponent) {
    bool isComplex = base < 0 && std::isfinite(exponent) && std::trunc(exponent) != exponent;
    return isComplex || (base == 0 && exponent < 0) ? Failure::BadValue : newFloat(vm, std::pow(base, exponent));
}

// Exact, with the sign of the dividend unless it is zero.
Value truncatedRemainder(Vm& vm, double dividend, double divisor) {
    double rest = std::fmod(dividend, divisor);
    return std::isnan(rest) ? Failure::BadValue : newFloat(vm, rest == 0 ? 0 : rest);
}

Value exponentOf(Vm&, double number) {
    return std::isfinite(number) ? Value::integer(number == 0 ? -1 : std::ilogb(number)) : Failure::BadValue;
}

Value timesTwoPower(Vm& vm, double number, Value exponent) {
    if (!isAnyInteger(exponent)) return Failure::BadArgument;
    return newFloat(vm, std::ldexp(number, clampPower(toDouble(exponent))));
}

Value floatBits(Vm& vm, double number) { return newInteger(vm, std::bit_cast<std::uint64_t>(number)); }

Value floatFromBits(Vm& vm, Value, const IntegerView& bits) {
    return mpz_fits_ulong_p(bits) != 0 ? newFloat(vm, std::bit_cast<double>(mpz_get_ui(bits))) : Failure::BadValue;
}

// Always with a decimal point, so that it reads back as a Float: 100.0, 1.0e16, 2.5e-7.
Value printFloat(Vm& vm, double number) {
    if (!std::isfinite(number)) return Failure::BadValue;
    bool isPlain = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
    auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
    char buffer[32];
    std::string_view all(buffer, std::to_chars(buffer, std::end(buffer), number, format).ptr);
    if (isPlain && number != std::trunc(number)) return newString(vm, all);
    std::string text(all.substr(0, all.find('e')));
    std::string_view exponent = all.substr(text.size());
    if (text.find('.') == std::string::npos) text += ".0";
    if (!isPlain) text.append(exponent[1] == '-' ? "e-" : "e").append(exponent.substr(exponent[2] == '0' ? 3 : 2));
    return newString(vm, text);
}

// As printf does, by one of its letters e, f and g in either case.
Value formatFloat(Vm& vm, Value, double number, char32_t letter, std::size_t places) {
    constexpr std::size_t maxPlaces = 9999, longestWholePart = 320;
    if (places > maxPlaces) return Failure::TooLarge;
    char32_t small = letter | ('a' - 'A');
    auto format = small == 'f'   ? std::chars_format::fixed
                  : small == 'e' ? std::chars_format::scientific
                                 : std::chars_format::general;
    std::string text(longestWholePart + places, '\0');
    text.resize(std::to_chars(text.data(), text.data() + text.size(), number, format, static_cast<int>(places)).ptr -
                text.data());
    if (letter != small) std::ranges::replace(text, 'e', 'E');
    return newString(vm, text);
}

// The common case of NumberParser: all of the text is a decimal Float, with a digit after its point.
Value textAsFloat(Vm& vm, const std::string& text) {
    std::size_t point = text.find('.');
    if (point == std::string::npos || text[point + 1] < '0' || text[point + 1] > '9') return Failure::BadValue;
    double number = 0;
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? newFloat(vm, number) : Failure::BadValue;
}

} // namespace

double nearestDouble(mpz_srcptr numerator, mpz_srcptr denominator) {
    auto topBits = static_cast<long>(bitLength(numerator)), bottomBits = static_cast<long>(bitLength(denominator));
    if (topBits == 0) return 0;
    if (topBits - bottomBits > std::numeric_limits<double>::max_exponent) return signOf(numerator) * HUGE_VAL;
    if (topBits <= precision && bottomBits <= precision) return mpz_get_d(numerator) / mpz_get_d(denominator);
    // Scale for a quotient with a few bits to spare, and let the lowest tell of any remainder.
    long place = topBits - bottomBits - (precision + 3);
    mpz_class top = abs(mpz_class(numerator)), bottom(denominator), rest;
    (place < 0 ? top : bottom) <<= std::abs(place);
    mpz_tdiv_qr(top.get_mpz_t(), rest.get_mpz_t(), top.get_mpz_t(), bottom.get_mpz_t());
    return signOf(numerator) * roundBits(top.get_ui() | (rest == 0 ? 0 : 1), place);
}

double toDouble(Value number) {
    if (number.isInteger()) return static_cast<double>(number.asInteger());
    return isFloat(number) ? floatOf(number) : nearestDouble(IntegerView(number), IntegerView(Value::integer(1)));
}

PrimitiveGroup floatPrimitives() {
    static constexpr Primitive group[] = {
        intrinsic<asFloat>("asFloat", Intrinsic::AsFloat),
        pure<ratioAsFloat>("ratioAsFloat"),
        intrinsic<truncated>("truncated", Intrinsic::Truncate),
        intrinsic<negated>("floatNegated", Intrinsic::Negate),
        intrinsic<apply<::fabs>>("floatAbs", Intrinsic::Magnitude),
        intrinsic<apply<::sqrt>>("sqrt", Intrinsic::SquareRoot),
        mathFunction<::exp>("exp"),
        mathFunction<::log>("ln"),
        mathFunction<::log2>("log2"),
        mathFunction<::log10>("log10"),
        mathFunction<::sin>("sin"),
        mathFunction<::cos>("cos"),
        mathFunction<::tan>("tan"),
        mathFunction<::asin>("arcSin"),
        mathFunction<::acos>("arcCos"),
        mathFunction<::atan>("arcTan"),
        mathFunction<::sinh>("sinh"),
        mathFunction<::cosh>("cosh"),
        mathFunction<::tanh>("tanh"),
        mathFunction<::asinh>("arcSinh"),
        mathFunction<::acosh>("arcCosh"),
        mathFunction<::atanh>("arcTanh"),
        pure<combine<::atan2>>("arcTan2"),
        pure<combine<::nextafter>>("nextFloat"),
        pure<power>("floatPower"),
        pure<truncatedRemainder>("floatRemainder"),
        pure<exponentOf>("floatExponent"),
        pure<timesTwoPower>("timesTwoPower"),
        pure<floatBits>("floatBits"),
        pure<floatFromBits>("floatFromBits"),
        reading<printFloat>("printFloat"),
        reading<textAsFloat>("textAsFloat"),
        reading<formatFloat>("formatFloat"),
    };
    return group;
}

} // namespace tenure
