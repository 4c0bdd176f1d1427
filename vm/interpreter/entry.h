// Entering the VM from C++: from a program's main function, from a host, or from within a primitive.
//
// Entries stack. Each runs in a process of its own, which is the main one until it ends, while other processes take
// their turns as usual. So nothing ever unwinds through C++, and whatever goes wrong comes back as a result.
#pragma once

#include "vm/runtime/vm.h"

namespace tenure {

struct Reply {
    enum class Outcome : std::uint8_t {
        Answered, // `value`
        Failed,   // `value` is the exception that went unhandled, or nil if the process was terminated
        Exited,   // Vm::exit says how; every older entry ends too, unless the caller resets that
    };

    Outcome outcome;
    Value value; // good until the next safepoint
};

// Both may collect, so a primitive that calls one is a Safepoint, and keeps what it still needs in Handles. They throw
// only if the VM cannot go on, and it is then good only for destroying.
Reply runToEnd(Vm& vm, Process* process);
Reply sendAndReturn(Vm& vm, Value receiver, std::string_view selector, std::span<const Value> arguments = {});

} // namespace tenure
