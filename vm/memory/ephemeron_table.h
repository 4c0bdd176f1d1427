// Ephemerons that wait for a collector to reach their keys.
//
// A bit in the key's header sends the collector here when it does, so each ephemeron is looked at twice at most,
// and a chain of them takes linear time. A stale bit only costs a look.
#pragma once

#include "vm/memory/collector_bits.h"
#include "vm/memory/work_list.h"

namespace tenure {

class EphemeronTable {
public:
    struct Entry {
        Object* key;
        Object* ephemeron; // null once woken
        std::size_t next;  // in its bucket, counting from 1
    };

    void add(Object* ephemeron, Object* key);

    template <class Visitor> void wake(Object* key, Visitor visit) {
        key->header &= ~awaitedBit;
        if (waiting_ == 0) return;
        for (std::size_t next = bucketOf(key); next != 0; next = entries_[next - 1].next) {
            Entry& entry = entries_[next - 1];
            if (entry.key != key || !entry.ephemeron) continue;
            --waiting_;
            visit(std::exchange(entry.ephemeron, nullptr));
        }
    }

    [[nodiscard]] bool empty() const { return waiting_ == 0; }
    // Empties the table into an empty list.
    void moveTo(WorkList<Entry>& list);
    void clear();

private:
    std::size_t& bucketOf(const Object* key);
    void link(std::size_t index);
    void rehash();

    WorkList<Entry> entries_;
    WorkList<std::size_t> buckets_; // a power of two of them
    std::size_t waiting_ = 0;
};

} // namespace tenure
