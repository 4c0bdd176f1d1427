// The object memory.
//
// Allocation never collects. When eden is full it carries on in a reserve and asks for a safepoint, and
// objects move only there, or in a call below that says so. C++ code therefore holds plain pointers.
#pragma once

#include "vm/memory/heap_client.h"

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
    bool lowSpace = false;  // the policy must make room or signal OutOfMemory
    bool exhausted = false; // it did neither, and the reserve is nearly gone too
};

class Heap {
public:
    static constexpr ByteCount largeObjectBytes = 85'000;

    Heap(HeapClient& client, const HeapOptions& options);

    // Bodies are zero, which is nil. Until the next safepoint, stores into a new object that is not
    // large need no barrier.

    // For what the VM cannot do without. Draws on the reserve; throws std::bad_alloc only if the system refuses.
    Object* allocate(Kind kind, std::size_t size);
    // The same, in old space.
    Object* allocateOld(Kind kind, std::size_t size);
    // For what a program asks for. Null if the policy must make room first.
    Object* tryAllocate(Kind kind, std::size_t size);

    // The inline path for a few words, which are not cleared. Null if the caller must use allocate().
    std::uint64_t* bump(WordCount words) {
        std::uint64_t* start = edenTop_;
        if (start + words > edenLimit_) [[unlikely]]
            return nullptr;
        edenTop_ = start + words;
        return start;
    }

    void store(Object* object, Value& slot, Value value) {
        slot = value;
        if (object->isWatched() && value.isObject()) [[unlikely]]
            noteStores(object, {&slot, 1});
    }
    // The barrier for slots of a watched object that were written directly.
    void noteStores(Object* object, std::span<Value> slots);

    std::uint32_t identityHash(Object* object);

    // These move objects, and so need a safepoint.
    void collectAsNeeded();
    void scavenge();
    void collectAll();
    void compact();
    // Makes every reference to from[i] one to to[i]; a swap lists each pair both ways. Leaves hashes alone.
    void redirect(std::span<Object* const> from, std::span<Object* const> to);

    // Answers and clears what has happened.
    HeapEvents takeEvents();

    // Visits dead objects too, unless it follows collectAll(), but none that points to freed memory.
    // The visitor must not allocate.
    void forEachObject(const std::function<void(Object*)>& visit);

    // Adds objects that lie back to back in `words` to old space. Their pointers are byte offsets from its start.
    // Answers the address that offset 0 now has.
    std::uint64_t* adopt(std::span<const std::uint64_t> words);

private:
    std::uint64_t* edenTop_ = nullptr;
    std::uint64_t* edenLimit_ = nullptr;
};

} // namespace tenure
