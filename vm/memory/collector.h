// Decides what collection work a safepoint does, and runs the collectors in their order.
//
// A global collection goes round its phases: marking; forgetting, in which the VM's caches drop the dead; sweeping;
// evacuating, if old space is sparse; giving memory back; and rest. Outside rest, the inline allocator stops every so
// often in eden for a step, apart from the scavenges; a program that allocates little is stopped by the clock instead.
// A step is short pieces of work until its time is up.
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

    // Brackets the time for which the program stands still.
    class Pause {
    public:
        explicit Pause(Collector& collector);
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause();

    private:
        [[nodiscard]] HeapHistory::Work work() const;

        Collector& collector_;
        CollectionCounts countsBefore_;
        HeapHistory::Use useBefore_;
    };

    Collector(HeapClient& client, const HeapOptions& options, std::uint64_t*& edenTop, std::uint64_t*& edenLimit,
              StoreLog& storeLog);

    void collectAsNeeded();
    void scavenge(const Scavenger::Plan& plan = {});
    void collectAll(Compaction compaction);
    // Answers whether the collection that it began or carried on has more to do.
    bool collectStep(Marker::Budget budget);
    void releaseSpareMemory();

    void setThresholds(const HeapThresholds& thresholds);
    // For one who would walk the heap, and must find no weak slot half way to being cleared and no forgotten class.
    void finishForgetting();
    void prepareToRedirect(std::span<Object* const> targets);
    void noteCompiling(std::chrono::nanoseconds time);

    void noteStore(Object* object, const Value& slot, Value value);
    void noteLoggedStores();

    void requestSafepoint();
    [[nodiscard]] bool hasRoomBeforeSafepoint(WordCount words) const;
    void stopAtNextSample();
    // All the bytes of all the objects that have been made.
    [[nodiscard]] ByteCount allocated() const {
        return scavenged_ + spaces.nursery.edenObjects().size_bytes() + counts_.bornOld;
    }
    // For growth outside a scavenge.
    void noteAllocation(ByteCount bytes);
    HeapEvents takeEvents();
    [[nodiscard]] bool hasEvents() const;
    [[nodiscard]] bool hasGrown() const;

    [[nodiscard]] const HeapOptions& options() const { return options_; }
    [[nodiscard]] bool isAtRest() const { return phase_ == Phase::Rest; }
    [[nodiscard]] bool followsOldPointers() const { return marker.isActive() || evacuator.isActive(); }
    [[nodiscard]] const CollectionCounts& counts() const { return counts_; }

    Spaces spaces;
    Marker marker{spaces};
    Evacuator evacuator{spaces};
    Pacer pacer;
    HeapHistory history;
    bool reportsScavenges = false;

private:
    using Clock = std::chrono::steady_clock;
    enum class Phase { Rest, Marking, Forgetting, Sweeping, Searching, Evacuating, Releasing };

    void noteStoreInLarge(Object* object, const Value& slot, Object* stored);
    void runScavenger(const Scavenger::Plan& plan);
    void runFullCollection(Compaction compaction);
    void beginMarking();
    void step(Marker::Budget budget, bool hasJustScavenged);
    Marker::Budget stepBudget();
    void stress();
    [[nodiscard]] WordCount stepWords() const;
    [[nodiscard]] bool hasTime(int eighthsOfGoal) const;
    bool repeatInTime(const std::function<bool()>& piece);
    void mark(Marker::Budget budget, bool hasJustScavenged);
    void beginForgetting();
    bool forgetSome(std::size_t count);
    void beginSweeping();
    bool sweepSome(std::size_t count);
    void planEvacuation();
    void evacuateSome();
    bool releaseSome();
    void notePause(std::chrono::nanoseconds length, HeapHistory::Work work, HeapHistory::Use before);
    [[nodiscard]] HeapHistory::Use use() const;
    [[nodiscard]] bool isFragmented() const;
    [[nodiscard]] bool isScattered() const;
    void checkSpace();
    void setEdenLimit();
    void verifyNowAndThen();
    void log(const char* what, ByteCount before, ByteCount after, std::chrono::nanoseconds time) const;

    std::uint64_t*& edenLimit_;
    StoreLog& storeLog_;
    std::uint64_t* safepointAt_ = nullptr; // in eden; null while one is wanted
    Scavenger scavenger_{spaces, marker, evacuator};
    Phase phase_ = Phase::Rest;
    HeapEvents events_;
    CollectionCounts counts_;
    Clock::time_point pauseStart_;
    std::chrono::nanoseconds markingTime_{};
    ByteCount scavenged_ = 0;
    bool hasEvacuated_ = false; // in this collection
    ByteCount growthReported_ = 0, exhaustionToldAt_ = 0;
    ByteCount verifyCredit_ = 0;
    std::size_t nextStressCompaction_ = 0;
};

} // namespace tenure
