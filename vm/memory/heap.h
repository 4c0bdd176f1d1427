// The object memory.
//
// Allocation never collects. When eden is full it carries on in a reserve and asks for a safepoint, and
// objects move only there, or in a call below that says so. C++ code therefore holds plain pointers.
#pragma once

#include "vm/memory/heap_client.h"
#include "vm/memory/heap_statistics.h"
#include "vm/memory/store_log.h"

#include <memory>
#include <optional>
#include <vector>

namespace tenure {

struct HeapOptions {
    ByteCount maxHeap = 0; // 0: from physical memory, the cgroup and the address space limit
    ByteCount eden = 0;    // 0: adapts
    bool stress = false;   // collects at nearly every safepoint after an allocation
    bool verify = false;   // checks the heap around collections
    bool log = false;
};

// Work for Smalltalk that a collection leaves behind.
struct HeapEvents {
    bool mourners = false;  // nextMourner() has something
    bool scavenged = false; // only if Smalltalk asked to be told
    bool grown = false;     // by enough that idle time might be worth spending on a collection
    bool lowSpace = false;  // the policy must make room or signal OutOfMemory
    bool exhausted = false; // it did neither, and the reserve is nearly gone too
};

struct Mourner {
    Object* object;
    std::size_t index; // of the weak slot that was cleared, from 1; or 0 for an ephemeron that fired
};

enum class Place : std::uint32_t { Old, Fixed, Large };

// Objects that lie back to back. A large one is alone.
struct ObjectRun {
    Place place;
    std::span<std::uint64_t> words;
};

class AllocationSamples;
class Collector;
class HeapHistory;
class Mapping;

class Heap {
public:
    static constexpr ByteCount largeObjectBytes = 85'000;

    Heap(HeapClient& client, const HeapOptions& options);
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    // Bodies are zero, which is nil. Until the next safepoint, stores into a new object that is not
    // large need no barrier.

    // For what the VM cannot do without. Draws on the reserve; throws std::bad_alloc only if the system refuses.
    Object* allocate(Kind kind, std::size_t size);
    // The same, in old space.
    Object* allocateOld(Kind kind, std::size_t size);
    // The same, where no collection will move it.
    Object* allocateFixed(Kind kind, std::size_t size);
    // For what a program asks for. Null if the policy must make room first.
    Object* tryAllocate(Kind kind, std::size_t size);
    // How much tryAllocate() last refused; and whether the thresholds and the system would now allow so much.
    [[nodiscard]] ByteCount bytesRefused() const { return bytesRefused_; }
    bool hasRoomFor(ByteCount bytes);
    // The same, of the thresholds alone.
    bool allowsGrowthBy(ByteCount bytes);
    // Whether the system has so much to lend outside the heap. If not, it counts as a refusal.
    bool hasScratchFor(ByteCount bytes);

    // The inline path for a few words, which are not cleared. Null if the caller must use allocate().
    std::uint64_t* bump(WordCount words) {
        std::uint64_t* start = edenTop_;
        if (start + words > edenLimit_) [[unlikely]]
            return nullptr;
        edenTop_ = start + words;
        return start;
    }

    // For compiled code, which does the same.
    [[nodiscard]] const void* edenTopAddress() const { return &edenTop_; }
    [[nodiscard]] const void* edenLimitAddress() const { return &edenLimit_; }

    void store(Object* object, Value& slot, Value value) {
        slot = value;
        if (object->isWatched() && value.isObject()) [[unlikely]]
            noteStore(object, slot, value);
    }
    void noteStore(Object* object, const Value& slot, Value value);
    // Compiled code calls this when it has filled the log.
    void noteLoggedStores();
    [[nodiscard]] const StoreLog& storeLog() const { return storeLog_; }
    // The barrier for slots of a watched object that were written directly.
    void noteStores(Object* object, std::span<Value> slots);
    // Copies some of a watched object's slots to another place in it.
    void shift(Object* object, std::span<const Value> slots, Value* to);

    // Primitives call this before they read slots that may be weak, which a collection may not have cleared yet.
    void beforeReading(Object* object, std::size_t first, std::size_t count);

    std::uint32_t identityHash(Object* object);
    // Gives an object another class, or another shape with elements of the same width.
    void changeKind(Object* object, Kind kind);
    // Whether a weak object or an ephemeron becomes a Mourner, or is cleared in silence.
    static void setMourns(Object* object, bool mourns);
    // Gives a new object the hash of one that it replaces, and makes it read-only or mourning if that one is.
    static void copyIdentity(const Object* original, Object* replacement);

    [[nodiscard]] bool verifies() const;
    [[nodiscard]] bool isYoung(const Object* object) const;
    [[nodiscard]] bool isFixed(const Object* object) const;

    // These move objects, and so need a safepoint.
    void collectAsNeeded();
    void scavenge();
    void collectAll();
    void compact();
    // A piece of a global collection, which it begins if need be. Answers whether there is more to do.
    bool collectStep(std::size_t slotsToMark = 100'000);
    // Moves the object to where no collection will move it again, and answers it there.
    Object* makeFixed(Object* object);
    // Makes every reference to from[i] one to to[i]; a swap lists each pair both ways. Leaves hashes alone.
    void redirect(std::span<Object* const> from, std::span<Object* const> to);

    // Answers and clears what has happened.
    HeapEvents takeEvents();
    [[nodiscard]] bool hasEvents() const;
    [[nodiscard]] bool isExhausted() const;
    std::optional<Mourner> nextMourner();
    // Changes whenever a weak slot is cleared.
    [[nodiscard]] std::size_t weakSlotsCleared() const;
    void reportScavenges(bool reports);

    // The highest upper bound that the options and the machine allow.
    ByteCount ceiling();
    HeapThresholds thresholds();
    void setThresholds(const HeapThresholds& thresholds);
    // How much all objects hold outside the heap, which only their death may give back.
    void setOutsideBytes(ByteCount bytes);
    void releaseSpareMemory();
    [[nodiscard]] HeapStatistics statistics() const;
    FreeSpace freeSpace();
    HeapHistory& history();

    // While one of these lasts, the optimizer has stopped the program. It counts among the pauses.
    class Stop {
    public:
        explicit Stop(Heap& heap) : heap_(heap) {}
        Stop(const Stop&) = delete;
        Stop& operator=(const Stop&) = delete;
        ~Stop();

    private:
        Heap& heap_;
        std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    };

    // See allocation_samples.h.
    void startSampling(ByteCount meanGap);
    void stopSampling();
    AllocationSamples& samples();
    bool hasUnplacedSamples = false;

    // Visits dead objects too, unless it follows collectAll(), but none that points to freed memory.
    // The visitor must not allocate.
    void forEachObject(const std::function<void(Object*)>& visit);

    // For saving an image. Collects, and answers where all objects are until the next allocation: in few runs.
    std::vector<ObjectRun> collectIntoRuns();
    // What nextMourner() has yet to answer: objects and indexes in turn.
    std::span<const Value> mourners();

    // For loading one. The caller fills the words with a run of objects, whose headers have these bits.
    static std::uint64_t headerBitsIn(Place place);
    static bool canAdopt(Place place, WordCount words);
    std::span<std::uint64_t> adopt(Place place, WordCount words);
    // Or it brings memory that is aligned as a segment, and holds the run as the footprint says, among zeros.
    struct Footprint {
        ByteCount start, size;
    };
    static Footprint footprintOf(Place place, WordCount words);
    void adopt(Place place, WordCount words, Mapping memory);
    void finishAdopting(std::span<const Value> mourners, bool isBaseImage = false);

    // An image keeps it, or each run would give out the same identity hashes again.
    std::uint64_t hashState = 0;

private:
    Object* allocateLarge(Kind kind, std::size_t size);
    Object* allocateAtLimit(Kind kind, std::size_t size);
    Object* bornOld(Object* object);
    Object* sampleIfDue(Object* object);
    void redirectEverywhere(std::span<Object* const> from, std::span<Object* const> to);

    std::uint64_t* edenTop_ = nullptr;
    std::uint64_t* edenLimit_ = nullptr; // null while a safepoint is wanted
    ByteCount bytesRefused_ = 0;
    StoreLog storeLog_;
    std::unique_ptr<Collector> collector_;
};

} // namespace tenure
