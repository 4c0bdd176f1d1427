#include "vm/runtime/alarms.h"

namespace tenure {

namespace {

bool isSooner(const Interrupt* one, const Interrupt* other) {
    return one->deadline.asInteger() < other->deadline.asInteger();
}

} // namespace

void Alarms::put(std::size_t position, Interrupt* alarm) {
    heap_.store(root_.asObject(), root_.asObject()->slot(position), alarm);
    alarm->position = Value::integer(position);
}

// Moves the hole up or down to where the alarm belongs.
void Alarms::settle(std::size_t hole, Interrupt* alarm) {
    for (; hole > 1 && isSooner(alarm, at(hole / 2)); hole /= 2) put(hole, at(hole / 2));
    for (std::size_t child = 2 * hole; child <= count(); hole = child, child *= 2) {
        if (child < count() && isSooner(at(child + 1), at(child))) ++child;
        if (!isSooner(at(child), alarm)) break;
        put(hole, at(child));
    }
    put(hole, alarm);
}

void Alarms::resize(std::size_t newCount) {
    if (root_.isNil() || newCount == root_.asObject()->size()) {
        Object* larger = heap_.allocate(kindOf(Known::Array), 2 * newCount + 6);
        larger->beReadOnly();
        for (std::size_t position = 1; position < newCount; ++position)
            heap_.store(larger, larger->slot(position), at(position));
        root_ = larger;
    }
    root_.asObject()->slot(0) = Value::integer(newCount);
}

void Alarms::add(Interrupt* alarm) {
    resize(count() + 1);
    settle(count(), alarm);
}

void Alarms::remove(Interrupt* alarm) {
    std::size_t hole = std::exchange(alarm->position, Value::nil()).asSize();
    auto* last = std::exchange(root_.asObject()->slot(count()), Value::nil()).as<Interrupt>();
    resize(count() - 1);
    if (last != alarm) settle(hole, last);
}

} // namespace tenure
