// What both collectors know about weak slots and ephemerons, and the queue in which they leave news for Smalltalk.
#pragma once

#include "vm/memory/collector_bits.h"
#include "vm/memory/heap_client.h"
#include "vm/memory/work_list.h"

#include <optional>

namespace tenure {

constexpr bool hasWeakSlots(Shape shape) { return shape == Shape::Weak || shape == Shape::WeakElements; }
constexpr bool isAllStrong(Shape shape) { return !hasWeakSlots(shape) && shape != Shape::Ephemeron; }

// How many of an object's references come before its weak ones.
template <class NamedSlots> std::size_t strongSlotCount(Object* object, NamedSlots namedSlots) {
    if (object->shape() == Shape::Weak) return 0;
    std::size_t all = object->references().size();
    return object->shape() == Shape::WeakElements ? std::min(all, namedSlots()) : all;
}
inline std::size_t strongSlotsOf(Object* object, HeapClient& client) {
    return strongSlotCount(object, [&] { return client.namedSlotsOf(object->classIndex()); });
}

// The objects that have lost something, in order. The queue keeps them alive.
class MournerQueue {
public:
    void add(Object* object, std::size_t index) {
        values_.push(object);
        values_.push(Value::integer(index));
        hasNews_ = true;
    }

    // Its key is dead. It becomes an ordinary object, so it fires once, and the caller must trace it.
    void fire(Object* ephemeron) {
        ephemeron->setShape(Shape::Fields);
        add(ephemeron, 0);
    }

    void clearSlot(Object* weak, std::size_t slot, std::size_t strongSlots) {
        weak->slot(slot) = Value::nil();
        ++slotsCleared_;
        if (hasBit(weak, mournsBit)) add(weak, slot - strongSlots + 1);
    }

    [[nodiscard]] std::size_t slotsCleared() const { return slotsCleared_; }

    [[nodiscard]] bool empty() const { return first_ == values_.size(); }

    std::optional<std::pair<Object*, std::size_t>> take() {
        if (empty()) return {};
        std::pair mourner{values_[first_].asObject(), values_[first_ + 1].asSize()};
        first_ += 2;
        if (empty()) {
            values_.reset();
            first_ = settled_ = 0;
        }
        return mourner;
    }

    [[nodiscard]] std::span<Value> all() const { return {values_.begin() + first_, values_.end()}; }

    // A long queue must not slow every scavenge, so each is shown only what may be young or unmarked.
    [[nodiscard]] std::span<Value> unsettled() const {
        return {values_.begin() + std::max(first_, settled_), values_.end()};
    }
    template <class Predicate> void settleUntil(Predicate isYoung) {
        std::span<Value> rest = unsettled();
        settled_ = values_.size() - static_cast<std::size_t>(rest.end() - std::ranges::find_if(rest, isYoung));
    }
    void unsettle() { settled_ = 0; }

    // Whether any were added since the last time of asking.
    [[nodiscard]] bool hasNews() const { return hasNews_; }
    bool takeNews() { return std::exchange(hasNews_, false); }

private:
    WorkList<Value> values_; // objects and indexes in turn
    std::size_t first_ = 0;
    std::size_t settled_ = 0;
    std::size_t slotsCleared_ = 0;
    bool hasNews_ = false;
};

} // namespace tenure
