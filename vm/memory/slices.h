// Long arrays are looked at a slice at a time. They are often all numbers, or mostly unused.
#pragma once

#include "vm/object/object.h"

namespace tenure {

inline constexpr std::size_t sliceSlots = 256;

// Looks only at a whole slice, with no branches, so that it runs on vectors.
inline bool mayHavePointers(std::span<const Value> slice) {
    if (slice.size() != sliceSlots) return true;
    std::uint64_t tags = 0;
    for (Value each : slice.first<sliceSlots>()) tags |= each.bits() & ~(each.bits() << 1) & ~(each.bits() << 2);
    return (tags & Value::objectTag) != 0;
}

} // namespace tenure
