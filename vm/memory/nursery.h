// Where objects are born: eden, between the two survivor spaces.
//
//     | survivors A | eden ... slack | survivors B |
//
// Eden and either neighbour are one range of addresses, so one comparison finds what a scavenge must move. All is
// mapped at its largest, but a small eden stays in the processor's cache, so it grows only while much survives,
// and only so far that a scavenge keeps to the goal for pauses.
#pragma once

#include "vm/memory/segment.h"

namespace tenure {

struct AddressRange {
    AddressRange() = default;
    AddressRange(const std::uint64_t* first, WordCount words)
        : start(reinterpret_cast<std::uintptr_t>(first)), size(words * wordBytes) {}

    [[nodiscard]] bool contains(const Object* object) const {
        return reinterpret_cast<std::uintptr_t>(object) - start < size;
    }

    std::uintptr_t start = 0;
    ByteCount size = 0;
};

struct ScavengeResult {
    ByteCount kept = 0; // in survivor space
    ByteCount tenured = 0;
    ByteCount scanned = 0;  // of roots and old objects
    double shareOfGoal = 0; // of the time that it took
};

class Nursery {
public:
    // Eden's size adapts between the two. Only the goal for pauses takes it below a megabyte.
    Nursery(std::uint64_t*& top, ByteCount smallestEden, ByteCount largestEden);

    [[nodiscard]] AddressRange range() const { return all_; }
    [[nodiscard]] bool contains(const Object* object) const { return all_.contains(object); }
    [[nodiscard]] bool holds(Value value) const { return value.isObject() && contains(value.asObject()); }

    // May go past eden's size into the slack. Null when that is gone too.
    std::uint64_t* allocate(WordCount words) {
        return top_ + words <= edenEnd() + slackWords ? std::exchange(top_, top_ + words) : nullptr;
    }
    [[nodiscard]] std::uint64_t* edenEnd() const { return eden_ + edenSize_ / wordBytes; }
    [[nodiscard]] bool isFull() const { return top_ >= edenEnd(); }

    [[nodiscard]] Words edenObjects() const { return {eden_, top_}; }
    [[nodiscard]] Words survivors() const { return survivors_; }
    [[nodiscard]] ByteCount used() const { return edenObjects().size_bytes() + survivors_.size_bytes(); }
    [[nodiscard]] ByteCount edenSize() const { return edenSize_; }
    [[nodiscard]] ByteCount survivorSize() const { return edenSize_ / edenPerSurvivor; }
    // The most that one scavenge can tenure.
    [[nodiscard]] ByteCount capacity() const { return edenSize_ + slackWords * wordBytes + survivorSize(); }
    [[nodiscard]] unsigned tenuringAge() const { return tenuringAge_; }

    [[nodiscard]] AddressRange fromSpace() const;
    [[nodiscard]] Words toSpace() const;
    // Ends a scavenge that kept this much at the start of toSpace().
    void flip(ByteCount kept);
    // Overwrites what flip() is about to discard, so that a stale pointer fails at once.
    void poison();
    void adaptTenuring(const ScavengeResult& result, ByteCount allocated);
    // After the scavenge of a full one.
    void adaptEden(const ScavengeResult& result, ByteCount oldBytes);

private:
    static constexpr WordCount slackWords = 256 * kilobyte / wordBytes;
    static constexpr std::size_t edenPerSurvivor = 4;

    void shrinkEden();
    void useHugePages();
    [[nodiscard]] bool survivorsAreBelow() const { return survivors_.data() < eden_; }

    std::uint64_t*& top_;
    ByteCount smallestEden_, largestEden_, edenSize_;
    WordCount survivorWords_, edenWords_; // as mapped
    Mapping memory_;
    AddressRange all_;
    std::uint64_t* eden_;
    Words survivors_;
    unsigned tenuringAge_ = 2;
    unsigned quietScavenges_ = 0;
    double recentShareOfGoal_ = 0;
    double survival_ = 0;     // a running average of the share of eden that is copied
    ByteCount hugeBytes_ = 0; // at the start of eden
};

} // namespace tenure
