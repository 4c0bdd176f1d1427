// The arithmetic of the thresholds: when marking starts, how fast it goes, and when space is low.
//
// A collection starts when the heap has grown by a fixed share of what was alive, so the total cost is linear in
// what is allocated. Each byte that old space then gains is a debt, which short steps of marking pay off.
// A large heap that does not grow may still be dying, so it is looked at whenever that costs a small share of the time.
#pragma once

#include "vm/memory/heap_statistics.h"
#include "vm/memory/marker.h"

namespace tenure {

class Pacer {
public:
    using Clock = std::chrono::steady_clock;
    using Duration = std::chrono::nanoseconds;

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

    bool wantsMarking();
    void noteMarkingBegun();
    // The work for a step, when this many more will come before old space next grows.
    Marker::Budget takeBudget(std::size_t steps);
    void giveBack(Marker::Budget unspent) { debt_ += std::max<Marker::Budget>(unspent, 0); }
    // Whether the heap has run so far ahead of marking that a long pause is the lesser evil.
    bool isOverdue();
    // With the time that its steps took, if it was incremental.
    void noteCollection(std::optional<Duration> markingTime);
    bool wantsCheckUp();
    // Whether, by the marks, old space has many more holes than it will fill before the next collection.
    bool wantsEvacuation(ByteCount holes);

    [[nodiscard]] Duration pauseGoal() const {
        return std::chrono::microseconds(thresholds_ ? thresholds_->pauseGoal : defaultPauseGoal);
    }

    // Objects hold so much outside the heap. It counts towards no limit, but its growth starts collections.
    void setOutside(ByteCount bytes);
    [[nodiscard]] ByteCount outside() const { return outside_; }
    // Whether that has grown too fast for marking in steps.
    bool isOutrun() { return hasOutsideGrownBy(3); }

    [[nodiscard]] ByteCount live() const { return live_; }
    // How much the heap will grow again before the next collection is over.
    ByteCount headroom();

private:
    static constexpr std::size_t defaultPauseGoal = 1000;

    ByteCount markingThreshold();
    [[nodiscard]] ByteCount unusedNursery() const;
    bool hasOutsideGrownBy(std::size_t allowances);
    [[nodiscard]] ByteCount reserve() const { return 2 * largestEden_ + 4 * Segment::bytes; }
    [[nodiscard]] bool isTiny(ByteCount extra) const;

    const Spaces& spaces_;
    ByteCount maxHeap_, largestEden_;
    std::optional<HeapThresholds> thresholds_;
    ByteCount live_ = 0;
    ByteCount thriftyGrowth_ = 0; // between collections, that would have kept the last to a small share of the time
    ByteCount outside_ = 0, liveOutside_ = 0; // the second is the least since a collection, whose finalizers free some
    unsigned futileCollections_ = 0;          // in a row
    ByteCount nextAlarm_ = 0, exhaustedAt_ = 0;
    ByteCount usedAtBegin_ = 0, usedAtStep_ = 0;
    Marker::Budget debt_ = 0;
    Clock::time_point collectedAt_ = Clock::now();
    Duration timeForMegabyte_ = std::chrono::microseconds(300); // of marking
    unsigned futileCheckUps_ = 0;
    bool isCheckUp_ = false;
};

} // namespace tenure
