// The six bits of an object's header that belong to the collectors.
#pragma once

#include "vm/object/object.h"

namespace tenure {

// Two bits count the scavenges that a young object has survived.
inline constexpr std::uint64_t ageUnit = std::uint64_t{1} << Object::collectorShift, ageMask = 3 * ageUnit;
// It may be the key of an ephemeron that waits in an EphemeronTable.
inline constexpr std::uint64_t awaitedBit = ageUnit << 2;
// It has a mapping of its own.
inline constexpr std::uint64_t largeBit = ageUnit << 3;
// It is in the marker's list of weak objects.
inline constexpr std::uint64_t listedBit = ageUnit << 4;
// It is weak or an ephemeron, and wants to be told of its losses. Only this bit means anything in a copy or an image.
inline constexpr std::uint64_t mournsBit = ageUnit << 5;

inline constexpr std::uint64_t placeBits = ageMask | awaitedBit | largeBit | listedBit | Object::watchedBit;

inline bool hasBit(const Object* object, std::uint64_t bit) { return (object->header & bit) != 0; }

inline void forward(Object* object, Object* target) {
    object->header = Object::headerFor(kindOf(ClassIndex{}, Shape::Forwarded), 0);
    object->slot(0) = target;
}

inline std::size_t shortSizeOf(Object header) { return header.header >> Object::sizeShift & Object::overflowSize; }

// The collectors' inner loops deal with these objects themselves, given only a copy of the header.
inline bool isShortAndStrong(Object header) {
    static_assert(static_cast<int>(Shape::Fields) == 0 && static_cast<int>(Shape::Pointers) == 1);
    constexpr std::uint64_t otherShapes = std::uint64_t{0b1110} << classIndexBits;
    return !hasBit(&header, otherShapes | awaitedBit) && shortSizeOf(header) - 1 < Object::overflowSize - 1;
}

} // namespace tenure
