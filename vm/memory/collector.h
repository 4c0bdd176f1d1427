// Decides what collection work a safepoint does, and runs the collectors in their order.
//
// A global collection goes round three phases: marking, sweeping (which includes giving memory back) and rest.
// Outside rest, the inline allocator stops every so often in eden for a short step, apart from the scavenges.
#pragma once

#include "vm/memory/heap.h"
#include "vm/memory/heap_history.h"
#include "vm/memory/pacer.h"
#include "vm/memory/scavenger.h"

namespace tenure {

class Collector {
    HeapOptions options_; // the spaces are made from these

public:
    enum class Compaction { IfWorthwhile, IfScattered, Always };

    Collector(HeapClient& client, const HeapOptions& options, std::uint64_t*& edenTop, std::uint64_t*& edenLimit);

    void collectAsNeeded();
    void scavenge(const Scavenger::Plan& plan = {});
    void collectAll(Compaction compaction);
    // Answers whether the collection that it began or carried on has more to do.
    bool collectStep(Marker::Budget budget);
    void releaseSpareMemory();

    void requestSafepoint();
    // For growth outside a scavenge.
    void noteAllocation(ByteCount bytes);
    HeapEvents takeEvents();
    [[nodiscard]] bool hasEvents() const;
    [[nodiscard]] bool hasGrown() const;

    [[nodiscard]] const HeapOptions& options() const { return options_; }
    [[nodiscard]] bool isAtRest() const { return phase_ == Phase::Rest; }
    [[nodiscard]] const CollectionCounts& counts() const { return counts_; }

    Spaces spaces;
    Marker marker{spaces};
    Pacer pacer;
    HeapHistory history;
    bool reportsScavenges = false;

private:
    enum class Phase { Rest, Marking, Sweeping };
    class Pause;

    void runScavenger(const Scavenger::Plan& plan);
    void runFullCollection(Compaction compaction);
    void beginMarking();
    void step(Marker::Budget budget, bool hasJustScavenged);
    Marker::Budget stepBudget();
    void stress();
    void beginSweeping();
    bool sweepSome();
    [[nodiscard]] bool isFragmented() const;
    [[nodiscard]] bool isScattered() const;
    void checkSpace();
    void setEdenLimit();
    void verifyNowAndThen();
    void log(const char* what, ByteCount before, ByteCount after, std::chrono::nanoseconds time) const;

    std::uint64_t*& edenLimit_;
    Scavenger scavenger_{spaces, marker};
    Phase phase_ = Phase::Rest;
    HeapEvents events_;
    CollectionCounts counts_;
    std::chrono::nanoseconds markingTime_{};
    ByteCount growthReported_ = 0, exhaustionToldAt_ = 0;
    ByteCount verifyCredit_ = 0;
    std::size_t nextStressCompaction_ = 0;
};

} // namespace tenure
