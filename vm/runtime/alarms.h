// The Interrupts that are set for later, soonest first.
//
// They are a binary heap in an Array, after its count. So a collection looks only at those that have moved, and an
// image keeps them like any other objects.
#pragma once

#include "vm/memory/heap.h"
#include "vm/object/layouts.h"

namespace tenure {

class Alarms {
public:
    Alarms(Heap& heap, Value& root) : heap_(heap), root_(root) {}

    [[nodiscard]] Interrupt* soonest() const { return count() == 0 ? nullptr : at(1); }
    void add(Interrupt* alarm);
    void remove(Interrupt* alarm);

private:
    [[nodiscard]] std::size_t count() const { return root_.isNil() ? 0 : root_.asObject()->slot(0).asSize(); }
    [[nodiscard]] Interrupt* at(std::size_t position) const { return root_.asObject()->slot(position).as<Interrupt>(); }
    void put(std::size_t position, Interrupt* alarm);
    void settle(std::size_t hole, Interrupt* alarm);
    void resize(std::size_t newCount);

    Heap& heap_;
    Value& root_;
};

} // namespace tenure
