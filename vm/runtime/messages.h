// Messages as objects, and what runs when one is not understood.
#pragma once

#include "vm/object/layouts.h"

namespace tenure {

class Vm;

Message* newMessage(Vm& vm, Value selector, std::span<const Value> arguments);

struct Call {
    Method* method;
    std::array<Value, 2> values; // its receiver, and the Message
};

// The receiver's doesNotUnderstand:, or if it has none, VirtualMachine's way of saying so.
Call notUnderstood(Vm& vm, Value receiver, Value selector, std::span<const Value> arguments);

} // namespace tenure
