// All the places where objects are, and what the collectors share.
#pragma once

#include "vm/memory/allocation_samples.h"
#include "vm/memory/base_objects.h"
#include "vm/memory/nursery.h"
#include "vm/memory/old_space.h"
#include "vm/memory/remembered_set.h"
#include "vm/memory/weakness.h"

namespace tenure {

struct Spaces {
    Spaces(HeapClient& owner, std::uint64_t*& edenTop, ByteCount smallestEden, ByteCount largestEden)
        : client(owner), nursery(edenTop, smallestEden, largestEden) {}

    // Both leave out the nursery.
    [[nodiscard]] ByteCount size() const { return old.size() + fixed.size() + large.size(); }
    [[nodiscard]] ByteCount used() const { return old.used() + fixed.used() + large.size(); }

    void visitRoots(const RootVisitor& visit) {
        client.visitRoots(visit);
        visit(samples.unplaced());
        visit(mourners.all());
    }

    // Every pointer from outside the heap, whether or not it keeps its object alive.
    void visitOutsidePointers(const RootVisitor& visit) {
        visitRoots(visit);
        visit(client.classTable());
        visit(samples.placed());
    }

    template <class Visitor> void forEachObject(Visitor&& visit) {
        old.forEachObject(visit);
        fixed.forEachObject(visit);
        large.forEachObject(visit);
        forEachObjectIn(nursery.survivors(), visit);
        forEachObjectIn(nursery.edenObjects(), visit);
    }

    HeapClient& client;
    Nursery nursery;
    PageHelper helper{client};
    SegmentPool pool{helper};
    OldSpace old{pool, false};
    OldSpace fixed{pool, true};
    BaseObjects base;
    LargeSpace large{helper};
    RememberedSet remembered;
    MournerQueue mourners;
    AllocationSamples samples;
};

} // namespace tenure
