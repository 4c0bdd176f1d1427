// How the VM calls a primitive. vm/primitives/primitive.h is how to write one.
#pragma once

#include "vm/object/value.h"

#include <span>
#include <string_view>

namespace tenure {

class Vm;

// Takes the receiver and the arguments. Answers the result, or a Failure after changing nothing.
using NativeFunction = Value (*)(Vm&, const Value* arguments);

struct Primitive {
    enum class Effect : std::uint8_t {
        Leaf,      // may allocate, but neither collects nor looks at frames, so it needs none
        External,  // a leaf that acts outside the VM. It gets a frame, so that a failure does not run it again
        Inspect,   // may read the stack, and change classes and variables, and so the code that is running
        Safepoint, // may collect, which moves the objects that it was given, and may read the stack
        Control,   // may read the stack, call, return or switch process; the method answers its receiver
    };

    std::string_view name;
    std::size_t arity;
    NativeFunction function;
    Effect effect;
};

using PrimitiveGroup = std::span<const Primitive>;

} // namespace tenure
