// A heap with a stand-in for the rest of the VM.
#pragma once

#include "vm/memory/heap.h"

#include <atomic>
#include <vector>

namespace tenure {

class TestHeap final : public HeapClient {
public:
    static constexpr ClassIndex plainClass{1}, spareClass{100};
    static constexpr std::size_t namedSlots = 1;

    explicit TestHeap(const HeapOptions& options = {.verify = true}) : heap(*this, options) {
        classes[1] = heap.allocateOld(kindOf(plainClass, Shape::Fields), 0);
    }

    Object* make(Shape shape, std::size_t size) { return heap.allocate(kindOf(plainClass, shape), size); }
    Object* makeOld(Shape shape, std::size_t size) { return heap.allocateOld(kindOf(plainClass, shape), size); }
    Object* pair(Value first, Value second, Shape shape = Shape::Fields) {
        Object* object = make(shape, 2);
        object->slot(0) = first;
        object->slot(1) = second;
        return object;
    }
    void store(Value holder, std::size_t slot, Value value) {
        heap.store(holder.asObject(), holder.asObject()->slot(slot), value);
    }

    void safepoint() {
        if (wantsSafepoint.exchange(false)) heap.collectAsNeeded();
    }
    void collectIncrementally() {
        while (heap.collectStep()) {
        }
    }
    std::size_t drainMourners() {
        std::size_t count = 0;
        while (heap.nextMourner()) ++count;
        return count;
    }

    void requestSafepoint() override { wantsSafepoint = true; }
    void visitRoots(const RootVisitor& visit) override { visit(roots); }
    std::span<Value> classTable() override { return classes; }
    std::size_t namedSlotsOf(ClassIndex /*index*/) override { return namedSlots; }
    void forgetClass(ClassIndex /*index*/) override {}
    void beginSweeping(const std::function<bool(Object*)>& /*isDead*/) override {}
    bool sweep(const std::function<bool(Object*)>& isDead, std::size_t /*count*/) override {
        if (cache.isObject() && isDead(cache.asObject())) cache = Value::nil();
        return true;
    }

    std::vector<Value> roots = std::vector<Value>(16);
    std::vector<Value> classes = std::vector<Value>(128);
    Value cache;
    std::atomic<bool> wantsSafepoint = false;
    Heap heap;
};

} // namespace tenure
