// A machine stack for one call of C, which the VM leaves and enters as a coroutine.
//
// A callback switches twice, and the first `return` after a switch is always mispredicted. So a switch is a plain
// function that answers what the other side passes and ends in a jump. Reached by tail calls, it goes straight back
// into C's loop or into Smalltalk's. With Boost.Context, which cannot be used so, the switches take five times as long.
#pragma once

#include "vm/foreign/scalars.h"
#include "vm/memory/mapping.h"

namespace tenure {

class CStack {
public:
    // As much as a program's main thread has. Only what is used takes memory.
    static constexpr ByteCount bytes = 8 * megabyte;

    // Throws std::bad_alloc.
    CStack();
    CStack(const CStack&) = delete;
    CStack& operator=(const CStack&) = delete;

    // What the next enter() starts. When that returns, enter() answers nil, and the stack can start another.
    void prepare(void (*body)(void*), void* argument) {
        body_ = body;
        argument_ = argument;
    }

    // Each gives the other its answer.
    Value enter(Word word);
    Word leave(Value value);

private:
    [[noreturn]] static void runBodies(CStack* self);

    Mapping memory_;
    void (*body_)(void*) = nullptr;
    void* argument_ = nullptr;
    void *inside_ = nullptr, *outside_ = nullptr; // where each side has stopped

    // For the address sanitizer.
    void *variables_ = nullptr, *outerVariables_ = nullptr;
    const void* outerBottom_ = nullptr;
    ByteCount outerSize_ = 0;
};

} // namespace tenure
