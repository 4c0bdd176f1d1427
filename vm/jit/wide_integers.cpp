// Integers that do not fit a word, such as those of 64-bit hashes and generators.
//
// The low 128 bits of a sum, a product or a bitwise combination depend only on those of its operands. So the builder
// follows those bits in two words, along with a bound on the whole. The integer itself is lazy, and when a mask cuts
// it down, neither it nor its high word is ever computed.
#include "vm/jit/builder.h"

#include "vm/runtime/integers.h"
#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

using enum Predicate;

constexpr unsigned mostBits = 1024;

std::uint64_t wideRemainder(std::uint64_t low, std::uint64_t high, std::uint64_t divisor) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(high) << 64 | low) % divisor);
}

// If the constant is two to some power up to 127.
std::optional<unsigned> exponentOf(const Node* low, const Node* high) {
    if (!low->isConstant() || !high->isConstant()) return std::nullopt;
    auto lowBits = static_cast<std::uint64_t>(low->number), highBits = static_cast<std::uint64_t>(high->number);
    if (std::popcount(lowBits) + std::popcount(highBits) != 1) return std::nullopt;
    return lowBits != 0 ? std::countr_zero(lowBits) : 64 + std::countr_zero(highBits);
}

} // namespace

std::optional<Builder::WideInteger> Builder::widen(Node* integer) {
    if (auto known = wideIntegers_.find(integer); known != wideIntegers_.end()) return known->second;
    if (integer->isConstant() && isAnyInteger(integer->value())) {
        mpz_class number(IntegerView(integer->value()));
        auto wordAt = [&](unsigned bit) {
            mpz_class word;
            mpz_fdiv_r_2exp(word.get_mpz_t(), mpz_class(number >> bit).get_mpz_t(), 64);
            return graph_.word(static_cast<std::int64_t>(word.get_ui()));
        };
        std::size_t bits = mpz_sizeinbase(number.get_mpz_t(), 2);
        if (bits > mostBits) return std::nullopt;
        return WideInteger{wordAt(0), wordAt(64), static_cast<unsigned>(bits), number >= 0};
    }
    Kind kind = knownKind(integer);
    if (kind == unsignedKind || integer->op == Opcode::TagWide)
        return WideInteger{inspect(Opcode::UntagUnsigned, integer), graph_.word(0), 64, true};
    if (follows(kind, wordKind) != true) return std::nullopt;
    Node* low = inspect(Opcode::Untag, integer);
    std::int64_t mask = low->op == Opcode::BitAnd ? low->inputs[1]->word().value_or(-1) : -1;
    if (mask >= 0)
        return WideInteger{low, graph_.word(0), static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(mask))),
                           true};
    return WideInteger{low, add(Opcode::ShiftRight, low, 63), 63, false};
}

void Builder::answerWide(Send& send, const Primitive& primitive, WideInteger result) {
    if (result.bits > mostBits) return miss(send);
    if (result.isUnsignedWord()) result.high = graph_.word(0);
    if (result.fitsWord() && !result.isNatural) result.high = add(Opcode::ShiftRight, result.low, 63);
    Node* integer = nullptr;
    if (result.fitsWord()) {
        integer = add(Opcode::Tag, {result.low});
    } else if (result.bits <= 127) {
        integer = add(Opcode::TagWide, {result.low, result.high});
    } else {
        integer = graph_.make(Opcode::Compute, send.values);
        integer->function = std::bit_cast<const void*>(primitive.function);
        add(integer);
    }
    if (integer->has(lazy)) wideIntegers_.try_emplace(integer, result);
    answer(send, integer);
}

void Builder::wideArithmetic(Send& send, const Primitive& primitive, const WideInteger& left,
                             const WideInteger& right) {
    Intrinsic what = primitive.intrinsic;
    if (what >= Intrinsic::BitShift) {
        return forEachDirection(what, asWord(send, send.values[1]), [&](bool isLeftward, Node* count) {
            shiftWide(send, primitive, left, isLeftward, count);
        });
    }
    if (what == Intrinsic::Divide || (what >= Intrinsic::FloorDivide && what <= Intrinsic::Remainder))
        return divideWide(send, primitive, left, right);
    std::optional<Condition> holds = comparison(what, left.low, right.low);
    if (!holds) return answerWide(send, primitive, combine(what, left, right));

    if (left.isUnsignedWord() && right.isUnsignedWord()) {
        if (holds->predicate == LessOrEqual) holds = !Condition{Below, holds->right, holds->left};
        if (holds->predicate == Less) holds->predicate = Below;
        return answer(send, test(*holds));
    }
    // Any word with the sign of the difference will do.
    WideInteger difference = combine(Intrinsic::Subtract, left, right);
    if (!difference.isWhole()) return miss(send);
    Node* hasLowBits = graph_.makeTesting(Opcode::Test, !Condition{Equal, difference.low, graph_.word(0)});
    hasLowBits->representation = Representation::Word;
    answer(send, test(*comparison(what, add(Opcode::BitOr, {difference.high, add(hasLowBits)}), graph_.word(0))));
}

Builder::WideInteger Builder::combine(Intrinsic what, const WideInteger& left, const WideInteger& right) {
    auto each = [&](Opcode op, unsigned bits, bool isNatural) {
        return WideInteger{add(op, {left.low, right.low}), add(op, {left.high, right.high}), bits, isNatural};
    };
    auto carry = [&](Node* one, Node* other) {
        Node* isBelow = graph_.makeTesting(Opcode::Test, {Below, one, other});
        isBelow->representation = Representation::Word;
        return add(isBelow);
    };
    unsigned wider = std::max(left.bits, right.bits);
    bool areNatural = left.isNatural && right.isNatural;
    switch (what) {
    case Intrinsic::Add: {
        WideInteger sum = each(Opcode::Add, wider + 1, areNatural);
        sum.high = add(Opcode::Add, {sum.high, carry(sum.low, left.low)});
        return sum;
    }
    case Intrinsic::Subtract: {
        WideInteger difference = each(Opcode::Subtract, areNatural ? wider : wider + 1, false);
        difference.high = add(Opcode::Subtract, {difference.high, carry(left.low, right.low)});
        return difference;
    }
    case Intrinsic::Multiply: {
        Node* crossed = add(Opcode::Add, {add(Opcode::Multiply, {left.low, right.high}),
                                          add(Opcode::Multiply, {left.high, right.low})});
        return {add(Opcode::Multiply, {left.low, right.low}),
                add(Opcode::Add, {add(Opcode::MultiplyHigh, {left.low, right.low}), crossed}),
                left.bits + right.bits + (left.isNatural || right.isNatural ? 0 : 1), areNatural};
    }
    case Intrinsic::BitAnd: {
        unsigned bits = std::min(left.isNatural ? left.bits : wider, right.isNatural ? right.bits : wider);
        WideInteger common = each(Opcode::BitAnd, bits, left.isNatural || right.isNatural);
        if (right.isNatural && right.fitsWord() && right.low->isConstant())
            common.low = masked(left.low, right.low->number);
        else if (common.isUnsignedWord())
            common.low = add(Opcode::BitAnd, {wrapped(left.low), wrapped(right.low)});
        return common;
    }
    default: return each(what == Intrinsic::BitOr ? Opcode::BitOr : Opcode::BitXor, wider, areNatural);
    }
}

void Builder::shiftWide(Send& send, const Primitive& primitive, const WideInteger& value, bool isLeftward,
                        Node* count) {
    if (!isLeftward && !value.isWhole()) return miss(send);
    Opcode rightward = value.isNatural ? Opcode::ShiftRightUnsigned : Opcode::ShiftRight;
    WideInteger result = value;
    if (count->word() >= 64 && count->word() < 128) {
        Node* rest = graph_.word(count->number - 64);
        result.low = isLeftward ? graph_.word(0) : add(rightward, {value.high, rest});
        result.high = isLeftward        ? add(Opcode::ShiftLeft, {value.low, rest})
                      : value.isNatural ? graph_.word(0)
                                        : add(rightward, value.high, 63);
    } else {
        require(send, {Below, count, graph_.word(64)});
        // What crosses from one word to the other goes in two steps, since a count of 64 would be taken for 0.
        Node* rest = add(Opcode::BitXor, count, 63);
        auto across = [&](Opcode op, Node* word) { return add(op, {add(op, word, 1), rest}); };
        if (isLeftward) {
            result.low = add(Opcode::ShiftLeft, {value.low, count});
            result.high = add(Opcode::BitOr, {add(Opcode::ShiftLeft, {value.high, count}),
                                              across(Opcode::ShiftRightUnsigned, value.low)});
        } else {
            result.low = value.fitsWord() ? add(rightward, {value.low, count})
                                          : add(Opcode::BitOr, {add(Opcode::ShiftRightUnsigned, {value.low, count}),
                                                                across(Opcode::ShiftLeft, value.high)});
            result.high = add(rightward, {value.high, count});
        }
    }
    auto distance = static_cast<unsigned>(count->word().value_or(isLeftward ? 63 : 0) & 127);
    result.bits = isLeftward ? value.bits + distance : value.bits - std::min(value.bits, distance);
    answerWide(send, primitive, result);
}

void Builder::divideWide(Send& send, const Primitive& primitive, const WideInteger& left, const WideInteger& right) {
    Intrinsic what = primitive.intrinsic;
    if (left.fitsWord() && right.fitsWord()) return divideWords(send, what, left.low, right.low);
    std::optional<unsigned> exponent =
        right.isNatural && right.isWhole() ? exponentOf(right.low, right.high) : std::nullopt;
    if (exponent && what == Intrinsic::FloorDivide)
        return shiftWide(send, primitive, left, false, graph_.word(*exponent));
    if (exponent && what == Intrinsic::FloorModulo) {
        __uint128_t mask = (__uint128_t{1} << *exponent) - 1;
        WideInteger lowBits{graph_.word(static_cast<std::int64_t>(mask)),
                            graph_.word(static_cast<std::int64_t>(mask >> 64)), *exponent, true};
        return answerWide(send, primitive, combine(Intrinsic::BitAnd, left, lowBits));
    }

    bool wantsRemainder = what == Intrinsic::FloorModulo || what == Intrinsic::Remainder;
    if (what == Intrinsic::Divide || !left.isWhole() || !right.isWhole()) return miss(send);
    Node* zero = graph_.word(0);
    if (!wantsRemainder) require(send, {Equal, left.high, zero});
    if (!left.isNatural) require(send, {LessOrEqual, zero, left.high});
    require(send, {Equal, right.high, zero});
    Node* proof = require(send, !Condition{Equal, right.low, zero});
    bool isShort = left.isUnsignedWord() || !wantsRemainder;
    Node* result = isShort ? graph_.make(Opcode::DivideUnsigned, {left.low, right.low})
                           : graph_.make(Opcode::CallC, {left.low, left.high, right.low});
    if (!isShort) result->function = std::bit_cast<const void*>(&wideRemainder);
    result->guard = proof;
    result = add(result);
    if (isShort && wantsRemainder)
        result = add(Opcode::Subtract, {left.low, add(Opcode::Multiply, {result, right.low})});
    answerWide(send, primitive, {result, zero, std::min(wantsRemainder ? right.bits : left.bits, 64U), true});
}

} // namespace tenure::jit
