// The stores into large objects that the barrier has yet to hear of.
//
// A large object stays watched, so every pointer stored there leaves the inline barrier. Such a store often misses the
// cache too, and all later stores queue behind it. So compiled code only logs it, which takes few stores of its own.
#pragma once

#include "vm/object/object.h"

#include <array>
#include <utility>

namespace tenure {

struct StoreLog {
    struct Entry {
        Value object;
        const Value* slot;
    };

    std::span<const Entry> take() { return {entries.data(), std::exchange(bytesUsed, 0) / sizeof(Entry)}; }

    ByteCount bytesUsed = 0;
    std::array<Entry, 128> entries{};
};

} // namespace tenure
