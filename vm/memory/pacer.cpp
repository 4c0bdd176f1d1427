#include "vm/memory/pacer.h"

#include "vm/memory/system_limits.h"

namespace tenure {

namespace {

constexpr ByteCount defaultMarkingFloor = 6 * megabyte, overdueAllowance = 64 * megabyte,
                    smallestCeiling = 4 * megabyte, tinyHeap = 12 * megabyte;
constexpr ByteCount leastOutsideGrowth = 16 * megabyte;
constexpr std::size_t defaultMarkingGrowth = 40, highestMarkingGrowth = 10'000;

constexpr unsigned patience = 5;
constexpr double fairShareOfTime = 0.03; // for marking

constexpr Marker::Budget workPerWordGained = 16;
constexpr Marker::Budget shortestStep = 32'000;

constexpr std::size_t defaultSparseOccupancy = 50, highestSparseOccupancy = 90;
constexpr std::size_t shortestPauseGoal = 50, longestPauseGoal = 60'000'000;
constexpr ByteCount leastCheckedUp = 64 * megabyte;
constexpr int timeOverCheckUp = 40;
constexpr unsigned mostCheckUpDoublings = 3;

} // namespace

ByteCount Pacer::ceiling() {
    if (maxHeap_ == 0) maxHeap_ = std::min(heapAllowedByMemory(), heapAllowedByAddressSpace());
    ByteCount nursery = largestEden_ / 2 * 3;
    return std::max(maxHeap_, nursery + smallestCeiling) - nursery;
}

const HeapThresholds& Pacer::thresholds() {
    if (!thresholds_)
        thresholds_ = {
            ceiling(), ceiling(), defaultMarkingFloor, defaultMarkingGrowth, defaultPauseGoal, defaultSparseOccupancy};
    return *thresholds_;
}

void Pacer::setThresholds(const HeapThresholds& thresholds) {
    thresholds_ = thresholds;
    thresholds_->upperBound = std::min(thresholds.upperBound, ceiling());
    thresholds_->growthLimit = std::min(thresholds.growthLimit, thresholds_->upperBound);
    thresholds_->markingFloor = std::min(thresholds.markingFloor, ceiling());
    thresholds_->markingGrowth = std::min(thresholds.markingGrowth, highestMarkingGrowth);
    thresholds_->pauseGoal = std::clamp(thresholds.pauseGoal, shortestPauseGoal, longestPauseGoal);
    thresholds_->sparseOccupancy = std::min(thresholds.sparseOccupancy, highestSparseOccupancy);
}

// Reading the machine's limits would slow start-up, and no machine has as little as this.
bool Pacer::isTiny(ByteCount extra) const {
    return !thresholds_ && maxHeap_ == 0 && spaces_.size() + extra <= tinyHeap;
}

bool Pacer::allowsGrowthBy(ByteCount bytes) {
    return isTiny(bytes) || spaces_.size() + bytes <= thresholds().growthLimit;
}

bool Pacer::raisesAlarm() {
    if (allowsGrowthBy(0)) {
        nextAlarm_ = 0;
        return false;
    }
    if (spaces_.size() <= nextAlarm_) return false;
    nextAlarm_ = spaces_.size() + Segment::bytes;
    return true;
}

bool Pacer::isExhausted() { return !isTiny(0) && spaces_.size() > ceiling() + reserve(); }

bool Pacer::isRunningAway() {
    exhaustedAt_ = !isExhausted() ? 0 : exhaustedAt_ == 0 ? spaces_.size() : exhaustedAt_;
    return exhaustedAt_ != 0 && spaces_.size() > exhaustedAt_ + 3 * reserve();
}

// What the goal for pauses keeps eden from using, old space may use: it gets the objects that would have died there.
ByteCount Pacer::unusedNursery() const { return largestEden_ - spaces_.nursery.edenSize(); }

// Near the upper bound it starts sooner, so as to end in time, but never so soon that it does nothing else.
ByteCount Pacer::markingThreshold() {
    const HeapThresholds& limits = thresholds();
    ByteCount room = limits.upperBound - std::min(limits.upperBound, live_);
    ByteCount growth = (live_ - std::min(live_, spaces_.fixed.used())) / 100 * limits.markingGrowth;
    // A heap that has grown tenfold without making garbage will probably go on that way.
    if (futileCollections_ > patience) growth *= 2;
    // To save time it waits longer, but less so the more memory is in use anyway.
    ByteCount allowance = unusedNursery() - std::min(unusedNursery(), live_ / 8 + spaces_.large.size());
    growth = std::max(growth, std::min(thriftyGrowth_, allowance));
    growth = std::min(growth, std::max(room / 2, live_ / 8));
    return std::max(limits.markingFloor, live_ + std::max(growth, Segment::bytes));
}

bool Pacer::wantsMarking() {
    bool isBelowAnyThreshold = isTiny(0) && spaces_.used() <= live_ + Segment::bytes;
    return (!isBelowAnyThreshold && spaces_.used() > markingThreshold()) || hasOutsideGrownBy(1);
}

void Pacer::setOutside(ByteCount bytes) {
    if (bytes > outside_) debt_ += static_cast<Marker::Budget>((bytes - outside_) / wordBytes) * workPerWordGained;
    outside_ = bytes;
    liveOutside_ = std::min(liveOutside_, bytes);
}

bool Pacer::hasOutsideGrownBy(std::size_t allowances) {
    ByteCount growth = (outside_ - liveOutside_) / allowances;
    return growth > leastOutsideGrowth && growth > (live_ + liveOutside_) / 100 * thresholds().markingGrowth;
}

ByteCount Pacer::headroom() {
    ByteCount threshold = markingThreshold();
    return threshold + threshold / 8 - std::min(threshold, spaces_.used());
}

void Pacer::noteMarkingBegun() {
    usedAtBegin_ = usedAtStep_ = spaces_.used();
    // An eden that is going to be tenured whole is paid for in advance.
    ByteCount expected = spaces_.nursery.tenuringAge() == 0 ? spaces_.nursery.edenSize() : 0;
    debt_ = static_cast<Marker::Budget>(expected / wordBytes) * workPerWordGained;
}

Marker::Budget Pacer::takeBudget(std::size_t steps) {
    ByteCount used = spaces_.used();
    debt_ += static_cast<Marker::Budget>((used - std::exchange(usedAtStep_, used)) / wordBytes) * workPerWordGained;
    Marker::Budget budget =
        std::max(isOverdue() ? debt_ : debt_ / static_cast<Marker::Budget>(steps + 1), shortestStep);
    debt_ -= std::min(debt_, budget);
    return budget;
}

// Huge objects can come faster than short steps can pay for them.
bool Pacer::isOverdue() {
    return spaces_.used() > usedAtBegin_ + usedAtBegin_ / 2 + std::min(overdueAllowance, thresholds().upperBound / 16);
}

bool Pacer::wantsCheckUp() {
    ByteCount used = spaces_.used();
    if (used < leastCheckedUp || used < thresholds().markingFloor) return false;
    Duration expected = timeForMegabyte_ * (used / megabyte);
    return isCheckUp_ = Clock::now() - collectedAt_ > expected * (timeOverCheckUp << futileCheckUps_);
}

bool Pacer::wantsEvacuation(ByteCount holes) { return holes > headroom() + live_ / 8 + 4 * Segment::bytes; }

void Pacer::noteCollection(std::optional<Duration> markingTime) {
    bool wasIncremental = markingTime.has_value();
    Duration cycle = Clock::now() - std::exchange(collectedAt_, Clock::now());
    if (markingTime) {
        double shareOfTime = std::chrono::duration<double>(*markingTime) / cycle;
        auto growth = static_cast<double>(usedAtBegin_ - std::min(usedAtBegin_, live_));
        thriftyGrowth_ = static_cast<ByteCount>(growth * shareOfTime / fairShareOfTime);
    }
    live_ = spaces_.used();
    if (markingTime && live_ > megabyte) timeForMegabyte_ = *markingTime / (live_ / megabyte);
    if (std::exchange(isCheckUp_, false))
        futileCheckUps_ =
            live_ > usedAtBegin_ - usedAtBegin_ / 8 ? std::min(futileCheckUps_ + 1, mostCheckUpDoublings) : 0;
    liveOutside_ = outside_;
    futileCollections_ = wasIncremental && live_ > usedAtStep_ - usedAtStep_ / 32 ? futileCollections_ + 1 : 0;
    nextAlarm_ = std::min(nextAlarm_, spaces_.size() + Segment::bytes);
}

} // namespace tenure
