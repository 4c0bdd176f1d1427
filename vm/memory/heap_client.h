// What the heap needs to know from the rest of the VM.
#pragma once

#include "vm/object/object.h"

#include <functional>

namespace tenure {

using RootVisitor = std::function<void(std::span<Value>)>;

class HeapClient {
public:
    virtual ~HeapClient() = default;

    // Asks for a call of Heap::collectAsNeeded() at the next safepoint.
    virtual void requestSafepoint() = 0;

    virtual void visitRoots(const RootVisitor& visit) = 0;

    // The classes by index, with nil in unused entries. Classes are born old. The table is weak: a class
    // lives while something refers to it or an instance of it lives, and the heap clears a dead one's entry.
    // The known classes always live. No slot may be shown twice among this, the roots and the caches.
    virtual std::span<Value> classTable() = 0;

    // How many named slots an instance has. Asked about WeakElements objects, and never while old ones move.
    virtual std::size_t namedSlotsOf(ClassIndex index) = 0;

    // The VM's caches point at old objects without keeping them alive. This says which are about to be freed.
    virtual void forgetDead(const std::function<bool(Object*)>& isDead) = 0;

    // Visits those same pointers, all to live objects, when old objects move.
    virtual void visitCaches(const RootVisitor& visit) = 0;
};

} // namespace tenure
