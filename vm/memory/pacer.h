// The arithmetic of the thresholds: when marking starts, how fast it goes, and when space is low.
//
// A collection starts when the heap has grown by a fixed share of what was alive, so the total cost is linear in
// what is allocated. Each byte that old space then gains is a debt, which short steps of marking pay off.
#pragma once

#include "vm/memory/heap_statistics.h"
#include "vm/memory/marker.h"

namespace tenure {

class Pacer {
public:
    // `maxHeap` covers the nursery too. Zero stands for what the machine can bear.
    Pacer(const Spaces& spaces, ByteCount maxHeap, ByteCount largestEden)
        : spaces_(spaces), maxHeap_(maxHeap), largestEden_(largestEden) {}

    // The highest upper bound that a policy can have.
    ByteCount ceiling();
    const HeapThresholds& thresholds();
    void setThresholds(const HeapThresholds& thresholds);

    bool allowsGrowthBy(ByteCount bytes);
    // True once for each stretch of growth beyond the limit, so that a handler has room to run.
    bool raisesAlarm();
    bool isExhausted();
    // Whether the heap has stayed exhausted and gone on growing. It is to be asked at each check of the space.
    bool isRunningAway();

    bool wantsMarking(bool hasJustScavenged = true);
    void noteMarkingBegun();
    // The work for a step, when this many more will come before old space next grows.
    Marker::Budget takeBudget(std::size_t steps);
    void noteCollection(bool wasIncremental);

    // Objects hold so much outside the heap. It counts towards no limit, but its growth starts collections.
    void setOutside(ByteCount bytes);
    [[nodiscard]] ByteCount outside() const { return outside_; }
    // Whether that has grown too fast for marking in steps.
    bool isOutrun() { return hasOutsideGrownBy(3); }

    [[nodiscard]] ByteCount live() const { return live_; }
    // How much the heap will grow again before the next collection is over.
    ByteCount headroom();

private:
    ByteCount markingThreshold(bool hasJustScavenged);
    bool hasOutsideGrownBy(std::size_t allowances);
    [[nodiscard]] ByteCount reserve() const { return 2 * largestEden_ + 4 * Segment::bytes; }
    [[nodiscard]] bool isTiny(ByteCount extra) const;

    const Spaces& spaces_;
    ByteCount maxHeap_, largestEden_;
    std::optional<HeapThresholds> thresholds_;
    ByteCount live_ = 0;
    ByteCount outside_ = 0, liveOutside_ = 0; // the second is the least since a collection, whose finalizers free some
    unsigned futileCollections_ = 0;          // in a row
    bool foundMostlyGarbage_ = false;
    ByteCount nextAlarm_ = 0, exhaustedAt_ = 0;
    ByteCount usedAtBegin_ = 0, usedAtStep_ = 0;
    Marker::Budget debt_ = 0;
};

} // namespace tenure
