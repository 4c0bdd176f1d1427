// SmallInteger operations on tagged words, for the interpreter's short cuts.
//
// Each stores its result and answers true, or answers false to leave the case to the primitive. Both
// operands are known to be SmallIntegers, which is to say twice their value plus one.
#pragma once

#include "vm/object/value.h"

namespace tenure::tagged {

inline std::int64_t word(Value value) { return static_cast<std::int64_t>(value.bits()); }

inline bool answer(Value& result, std::int64_t bits) {
    result = Value::fromBits(static_cast<std::uint64_t>(bits));
    return true;
}

inline bool answerInteger(Value& result, std::int64_t number) {
    return Value::fitsInteger(number) && answer(result, word(Value::integer(number)));
}

inline bool add(Value left, Value right, Value& result) {
    std::int64_t sum = 0;
    return !__builtin_add_overflow(word(left), word(right) - 1, &sum) && answer(result, sum);
}

inline bool subtract(Value left, Value right, Value& result) {
    std::int64_t difference = 0;
    return !__builtin_sub_overflow(word(left), word(right) - 1, &difference) && answer(result, difference);
}

inline bool multiply(Value left, Value right, Value& result) {
    std::int64_t product = 0;
    return !__builtin_mul_overflow(left.asInteger(), word(right) - 1, &product) && answer(result, product + 1);
}

inline bool divide(Value left, Value right, Value& result) {
    std::int64_t divisor = right.asInteger();
    return divisor != 0 && left.asInteger() % divisor == 0 && answerInteger(result, left.asInteger() / divisor);
}

inline bool floorDivide(Value left, Value right, Value& result) {
    std::int64_t divisor = right.asInteger();
    if (divisor == 0) return false;
    std::int64_t rest = left.asInteger() % divisor;
    return answerInteger(result, left.asInteger() / divisor - (rest != 0 && (rest ^ divisor) < 0 ? 1 : 0));
}

inline bool floorModulo(Value left, Value right, Value& result) {
    std::int64_t divisor = right.asInteger();
    if (divisor == 0) return false;
    std::int64_t rest = left.asInteger() % divisor;
    return answer(result, word(Value::integer(rest != 0 && (rest ^ divisor) < 0 ? rest + divisor : rest)));
}

inline bool bitAnd(Value left, Value right, Value& result) { return answer(result, word(left) & word(right)); }
inline bool bitOr(Value left, Value right, Value& result) { return answer(result, word(left) | word(right)); }
inline bool bitXor(Value left, Value right, Value& result) { return answer(result, (word(left) ^ word(right)) | 1); }

inline bool shiftLeft(Value left, Value right, Value& result) {
    if (right.asSize() >= 63) return false;
    std::int64_t shifted = (word(left) - 1) << right.asSize();
    return shifted >> right.asSize() == word(left) - 1 && answer(result, shifted + 1);
}

inline bool shiftRight(Value left, Value right, Value& result) {
    return right.asSize() < 64 && answer(result, word(left) >> right.asSize() | 1);
}

inline bool bitShift(Value left, Value right, Value& result) {
    return right.asInteger() >= 0 ? shiftLeft(left, right, result)
                                  : shiftRight(left, Value::integer(-right.asInteger()), result);
}

} // namespace tenure::tagged
