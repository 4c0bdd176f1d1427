// Finds and counts what is alive, as a full collection would, but frees, clears and moves nothing.
//
// It can be carried on from further objects. What it finds then is what only they keep alive.
#pragma once

#include "vm/inspection/object_set.h"
#include "vm/inspection/scope.h"

#include <unordered_map>

namespace tenure {

struct Tally {
    void operator+=(const Tally& other) {
        instances += other.instances;
        bytes += other.bytes;
        outsideBytes += other.outsideBytes;
    }

    std::size_t instances = 0;
    ByteCount bytes = 0, outsideBytes = 0;
};

using Census = std::vector<Tally>; // by class index

class Trace {
public:
    // It does not go through `barrier` until that is lifted.
    explicit Trace(Scope& scope, Object* barrier = nullptr);

    void from(std::span<const Root> roots);
    void from(Object* object);
    void liftBarrier();

    ObjectSet reached;
    Census census;
    std::vector<Object*> liveEphemerons; // those whose keys are alive too
    std::vector<Root> orphanClasses;     // alive only because they have instances

private:
    void reach(Value value) {
        if (value.isObject() && reached.insert(value.asObject())) unscanned_.push_back(value.asObject());
    }
    void finish();
    void scanAll();
    void scanUnusual(Object* object);
    void scanSlice();
    void wake(Object* key);
    void scanEphemeron(Object* ephemeron);
    void sortEphemerons();
    void reachClasses();
    void countOutsideBytes();

    Scope& scope_;
    Object* barrier_;
    std::vector<Scope::Outside> uncounted_;
    std::vector<Object*> unscanned_;
    std::vector<std::span<Value>> slices_; // of long objects, so that `unscanned_` stays short
    std::vector<Object*> ephemerons_;      // put off until all else is scanned, when most keys have been reached
    std::unordered_multimap<Object*, Object*> waiting_; // ephemerons, by key
};

// Everything that is alive.
Census takeCensus(Scope& scope);
// The object, and all that would die with it.
Census retainedBy(Scope& scope, Object* object);

} // namespace tenure
