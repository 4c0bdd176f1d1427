// A number is [-] [radix r [-]] digits [. digits] [e|d|q [-|+] digits] [s [digits]].
// A letter that can be a digit in the radix is one, so 16r1e2 has no exponent. An underscore may part two digits.
#include "compiler/arena.h"
#include "compiler/literals.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tenure::compiler {
namespace {

constexpr int maxRadix = 36;
constexpr int maxExponent = 100'000;          // and scale; the VM works out such powers in full
constexpr std::size_t maxDigits = 50'000'000; // so that it fits an Integer in any radix
constexpr std::int64_t integerLimit = std::int64_t{1} << 62;

constexpr int digitValue(char digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    if (digit >= 'A' && digit <= 'Z') return digit - 'A' + 10;
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 10;
    return maxRadix;
}

class NumberReader {
public:
    NumberReader(std::string_view source, std::uint32_t start) : source_(source), start_(start), at_(start) {
        negative_ = skip('-');
        whole_ = digits(10);
        if (peek() == 'r' && valueAt(peek(1) == '-' ? 2 : 1) < maxRadix) readRadix();
        readFraction();
        if (whole_.size() + fraction_.size() > maxDigits)
            throw SyntaxError("a number can have at most " + std::to_string(maxDigits) + " digits", start_);
        readExponent();
        readScale();
    }

    [[nodiscard]] std::uint32_t end() const { return at_; }

    [[nodiscard]] Literal literal(Arena& arena) const {
        if (!scale_ && (saysFloat_ || !fraction_.empty()))
            return {.kind = Literal::Kind::Float, .real = negative_ ? -magnitude() : magnitude()};
        if (const auto value = smallInteger()) return integerLiteral(negative_ ? -*value : *value);
        return {.kind = Literal::Kind::Exact,
                .radix = static_cast<std::uint8_t>(radix_),
                .exponent = exponent_ - static_cast<int>(fraction_.size()),
                .scale = scale_,
                .text = keepText(arena, (negative_ ? "-" : "") + allDigits())};
    }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
    }
    [[nodiscard]] int valueAt(std::size_t ahead) const { return digitValue(peek(ahead)); }
    [[nodiscard]] bool wordEndsAt(std::size_t ahead) const { return valueAt(ahead) == maxRadix && peek(ahead) != ':'; }
    [[nodiscard]] std::string allDigits() const { return whole_ + fraction_; }

    bool skip(char wanted) {
        if (peek() != wanted) return false;
        ++at_;
        return true;
    }

    std::string digits(int radix) {
        std::string text;
        while (valueAt(0) < radix) {
            text += source_[at_++];
            if (peek() == '_' && valueAt(1) < radix) ++at_;
        }
        return text;
    }

    [[nodiscard]] int boundedValue(std::string_view text, int least, int most, const char* what) const {
        int value = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc() || value < least ||
            value > most)
            throw SyntaxError(what + (" must be from " + std::to_string(least)) + " to " + std::to_string(most),
                              start_);
        return value;
    }

    // A lower-case letter may start a unary message, but nothing else can touch the digits.
    std::string radixDigits() {
        std::string text = digits(radix_);
        if (text.empty() || (valueAt(0) < maxRadix && peek() < 'a'))
            throw SyntaxError(peek() + (" is not a digit in radix " + std::to_string(radix_)), at_);
        return text;
    }

    void readRadix() {
        radix_ = boundedValue(whole_, 2, maxRadix, "a radix");
        ++at_;
        negative_ = negative_ != skip('-');
        whole_ = radixDigits();
    }

    // In `16rFF.Date today` the period ends a statement.
    void readFraction() {
        if (peek() != '.') return;
        std::size_t after = 1;
        while (valueAt(after) < radix_) ++after;
        if (valueAt(1) >= 10 && (after == 1 || !wordEndsAt(after))) return;
        ++at_;
        fraction_ = radix_ == 10 ? digits(10) : radixDigits();
    }

    void readExponent() {
        const char letter = peek();
        if (letter != 'e' && letter != 'd' && letter != 'q') return;
        const char sign = peek(1);
        const std::uint32_t firstDigit = sign == '-' || sign == '+' ? 2 : 1;
        if (valueAt(firstDigit) < 10) {
            at_ += firstDigit;
            exponent_ = boundedValue(digits(10), 0, maxExponent, "the size of an exponent") * (sign == '-' ? -1 : 1);
            saysFloat_ = letter != 'e';
        } else if ((!fraction_.empty() || letter != 'e') && wordEndsAt(1)) {
            ++at_;
            saysFloat_ = true;
        }
    }

    void readScale() {
        if (peek() != 's' || (valueAt(1) >= 10 && !wordEndsAt(1))) return;
        ++at_;
        if (fraction_.size() > maxExponent) throw SyntaxError("this number has too many digits", start_);
        const std::string text = digits(10);
        scale_ = text.empty() ? static_cast<int>(fraction_.size()) : boundedValue(text, 0, maxExponent, "a scale");
    }

    [[nodiscard]] std::optional<std::int64_t> smallInteger() const {
        std::int64_t value = 0;
        if (scale_ || exponent_ < 0 ||
            std::from_chars(whole_.data(), whole_.data() + whole_.size(), value, radix_).ec != std::errc())
            return std::nullopt;
        for (int power = 0; power < exponent_ && value != 0; ++power)
            if (__builtin_mul_overflow(value, radix_, &value)) return std::nullopt;
        return value < integerLimit ? std::optional(value) : std::nullopt;
    }

    // Exact where the radix is a power of two and the digits fit a long double, and otherwise within its precision.
    [[nodiscard]] long double estimate() const {
        long double value = 0;
        auto power = static_cast<long double>(exponent_) - static_cast<long double>(fraction_.size());
        for (const char digit : allDigits()) {
            if (value < 1e40L)
                value = value * radix_ + digitValue(digit);
            else
                ++power;
        }
        if (value == 0) return 0;
        const long double factor = std::pow(static_cast<long double>(radix_), std::abs(power));
        return power < 0 ? value / factor : value * factor;
    }

    [[nodiscard]] double magnitude() const {
        double value = 0;
        if (radix_ == 10) {
            const std::string text = allDigits() + "e" + std::to_string(exponent_ - std::ssize(fraction_));
            if (std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc()) return value;
        }
        value = static_cast<double>(estimate());
        if (std::isinf(value)) throw SyntaxError("this number is too large for a Float", start_);
        return value;
    }

    std::string_view source_;
    std::uint32_t start_, at_;
    bool negative_ = false, saysFloat_ = false;
    int radix_ = 10, exponent_ = 0;
    std::string whole_, fraction_;
    std::optional<std::uint32_t> scale_;
};

} // namespace

Literal readNumber(Lexer& lexer, Arena& arena) {
    const NumberReader reader(lexer.source(), lexer.start());
    const Literal number = reader.literal(arena);
    lexer.resumeAt(reader.end());
    return number;
}

} // namespace tenure::compiler
