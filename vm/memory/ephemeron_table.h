// Ephemerons that wait for a collector to reach their keys.
//
// A bit in the key's header sends the collector here when it does, so each ephemeron is looked at twice at most,
// and a chain of them takes linear time. A stale bit only costs a look.
//
// An ephemeron that mourns fires when its key is dead, which brings the key back for one last message. Any other
// is simply cleared, after all firing: weak tables free their entries in one collection and run no Smalltalk.
//
// To rehash a large table would be a long pause. It gets a further set of buckets instead, for the entries to come.
#pragma once

#include "vm/memory/collector_bits.h"
#include "vm/memory/page_helper.h"
#include "vm/memory/work_list.h"

namespace tenure {

class EphemeronTable {
public:
    struct Entry {
        // False once it has been woken, or the program has changed it.
        [[nodiscard]] bool isCurrent() const {
            return ephemeron && ephemeron->shape() == Shape::Ephemeron && ephemeron->slot(0) == key;
        }

        Object* key;
        Object* ephemeron; // null once woken
        std::size_t next;  // in its bucket, counting from 1
    };

    void add(Object* ephemeron, Object* key);

    template <class Visitor> void wake(Object* key, Visitor visit) {
        if (waiting_ == 0) return;
        for (std::size_t count = firstCount_; count <= lastCount_; count *= growth) {
            for (std::size_t next = bucketOf(key, count); next != 0; next = entries_[next - 1].next) {
                Entry& entry = entries_[next - 1];
                if (entry.key != key || !entry.isCurrent()) continue;
                --waiting_;
                visit(std::exchange(entry.ephemeron, nullptr));
            }
        }
    }

    [[nodiscard]] bool empty() const { return waiting_ == 0; }
    // Empties the table into an empty list.
    void moveTo(WorkList<Entry>& list, PageHelper& helper);

    void clear(PageHelper& helper);
    [[nodiscard]] const WorkList<Entry>& entries() const { return entries_; }

private:
    static constexpr std::size_t growth = 4;

    // In the set that has so many buckets.
    std::uint32_t& bucketOf(const Object* key, std::size_t count);
    void link(std::size_t index);
    void grow();

    WorkList<Entry> entries_;
    Mapping buckets_; // a set of n lies from n to 2n
    std::size_t firstCount_ = 0, lastCount_ = 0;
    std::size_t waiting_ = 0;
};

class WaitingEphemerons {
public:
    explicit WaitingEphemerons(PageHelper& helper) : helper_(helper) {}

    void add(Object* ephemeron) {
        (hasBit(ephemeron, mournsBit) ? mourning_ : silent_).add(ephemeron, ephemeron->slot(0).asObject());
    }

    template <class Visitor> void wake(Object* key, Visitor visit) {
        key->header &= ~awaitedBit;
        mourning_.wake(key, visit);
        silent_.wake(key, visit);
    }

    // For when nothing more can be reached. Fills an empty list with those that must fire if they are current,
    // and be traced in any case. Answers whether there are any.
    bool doom(WorkList<EphemeronTable::Entry>& doomed);

    // Goes on through so many more of the others, and answers whether that was all.
    // One whose key the program replaced by an immediate, which no barrier reports, loses only what is dead.
    template <class Predicate> bool clearSilent(Predicate isDead, std::size_t count) {
        constexpr std::size_t lookAhead = 16;
        const WorkList<EphemeronTable::Entry>& entries = silent_.entries();
        for (; cleared_ < entries.size() && count > 0; ++cleared_, --count) {
            if (cleared_ + lookAhead < entries.size()) __builtin_prefetch(entries[cleared_ + lookAhead].ephemeron);
            const EphemeronTable::Entry& entry = entries[cleared_];
            if (!entry.ephemeron) continue;
            bool isCurrent = entry.isCurrent();
            for (Value& slot : entry.ephemeron->slots())
                if (isCurrent || isDead(slot)) slot = Value::nil();
        }
        return cleared_ == entries.size();
    }
    void forget();

private:
    PageHelper& helper_;
    EphemeronTable mourning_, silent_;
    std::size_t cleared_ = 0;
};

} // namespace tenure
