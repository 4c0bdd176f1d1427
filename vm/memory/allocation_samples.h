// A few of all the objects that are made, each standing for the bytes around it, and followed until it dies.
//
// Eden's limit stops the inline allocator at the next byte to be sampled, so the others cost nothing. The gaps are
// random, or a loop could hide between them. Unless their mean is pinned, it follows the rate of allocation, so that
// sampling takes a steady share of the time.
#pragma once

#include "vm/object/object.h"

#include <chrono>
#include <random>
#include <vector>

namespace tenure {

class AllocationSamples {
public:
    struct Record {
        ByteCount bytes;
        std::size_t site = 0; // for the client to fill in
    };

    // `allocated` counts all bytes since the heap was made. A gap of 0 adapts.
    void start(ByteCount allocated, ByteCount meanGap);
    void stop() { *this = {}; }
    [[nodiscard]] bool isOn() const { return next_ != SIZE_MAX; }
    // The count of allocated bytes that is to be sampled next.
    [[nodiscard]] ByteCount next() const { return next_; }
    // Of an object that has taken the count past that.
    void take(Object* object, ByteCount allocated);

    // The newest keep their objects alive until the client has said where they were made.
    [[nodiscard]] std::span<Value> unplaced() { return std::span(objects).subspan(placed_); }
    void notePlaced();

    // The collectors change an entry to where its object has gone, or to nil.
    [[nodiscard]] std::span<Value> placed() { return std::span(objects).first(placed_); }
    [[nodiscard]] std::span<Value> mayBeYoung() { return placed().subspan(old_); }
    void unsettle() { old_ = 0; }
    template <class Predicate> void noteScavenge(Predicate isYoung) {
        dropDeadFrom(old_);
        while (old_ < placed_ && !isYoung(objects[old_])) ++old_;
    }

    std::vector<Value> objects;
    std::vector<Record> records; // one for each of those

private:
    ByteCount gap() { return meanGap_ / 2 + random_() % meanGap_; }
    void adapt();
    void dropDeadFrom(std::size_t first);
    void thin();

    ByteCount next_ = SIZE_MAX, meanGap_ = 0;
    bool adapts_ = false;
    std::size_t old_ = 0, placed_ = 0, sinceAdapting_ = 0;
    std::chrono::steady_clock::time_point adaptedAt_;
    std::minstd_rand random_; // NOLINT(cert-msc32-c,cert-msc51-cpp): the same each run
};

} // namespace tenure
