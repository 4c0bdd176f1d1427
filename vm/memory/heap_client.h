// What the heap needs to know from the rest of the VM.
#pragma once

#include "vm/object/object.h"

#include <functional>

namespace tenure {

using RootVisitor = std::function<void(std::span<Value>)>;

class HeapClient {
public:
    virtual ~HeapClient() = default;

    // Asks for a call of Heap::collectAsNeeded() at the next safepoint. It may come from another thread.
    virtual void requestSafepoint() = 0;

    virtual void visitRoots(const RootVisitor& visit) = 0;

    // The classes by index, with nil in unused entries. Classes are born old. The table is weak: a class
    // lives while something refers to it or an instance of it lives, and the heap clears a dead one's entry.
    // The known classes always live. No slot may be shown twice among this and the roots.
    virtual std::span<Value> classTable() = 0;

    // How many named slots an instance has. Asked about WeakElements objects, and never while old ones move.
    virtual std::size_t namedSlotsOf(ClassIndex index) = 0;

    // The VM's caches point at fixed objects without keeping them alive. Once marking is over they hear of each class
    // that has died, and are then swept, so many entries at a time, until they answer that they are done.
    virtual void forgetClass(ClassIndex index) = 0;
    virtual void beginSweeping(const std::function<bool(Object*)>& isDead) = 0;
    virtual bool sweep(const std::function<bool(Object*)>& isDead, std::size_t count) = 0;
};

} // namespace tenure
