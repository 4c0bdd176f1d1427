// What the optimizer can know of a value's class: one Kind, or one of a few unions that numbers call for.
#pragma once

#include "vm/object/layouts.h"

#include <optional>
#include <span>

namespace tenure::jit {

inline constexpr Kind unknownKind{};
inline constexpr Kind smallIntegerKind = kindOf(Known::SmallInteger), characterKind = kindOf(Known::Character);
inline constexpr Kind closureKind = kindOf(Known::BlockClosure);

// No object has these. The first two are loose: they also take in any integer that the graph can see to fit 64 bits,
// since the graph has no need to look at its box.
inline constexpr Kind wordKind = kindOf(Known::SmallInteger, Shape::Free);             // a SmallInteger
inline constexpr Kind numberKind = kindOf(Known::Fraction, Shape::Free);               // that, or any Float
inline constexpr Kind unsignedKind = kindOf(Known::LargePositiveInteger, Shape::Free); // from 0 to 2^64 - 1
inline constexpr Kind anyIntegerKind = kindOf(Known::LargeNegativeInteger, Shape::Free);
// Immediate or not.
inline constexpr Kind floatKind = kindOf(Known::Float, Shape::Fields);

constexpr bool isUnion(Kind kind) { return shapeOf(kind) == Shape::Free; }

// The kind that the optimizer would give a value.
inline Kind kindToTest(Kind actual) { return actual == kindOf(Known::Float) ? floatKind : actual; }

// The classes that a union's values can have.
std::span<const Known> classesIn(Kind unionKind);

// Whether a value that is known to be of one kind has another, if that follows.
std::optional<bool> follows(Kind known, Kind tested);

bool mayBeBoxedNumber(Kind kind);
bool isImmediate(Kind kind);

} // namespace tenure::jit
