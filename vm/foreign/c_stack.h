// A machine stack for one call of C, which the VM leaves and enters as a coroutine.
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
    ~CStack();

    // What the next enter() starts. What it answers leaves the stack, which can then start another.
    void prepare(Word (*body)(void*), void* argument) {
        body_ = body;
        argument_ = argument;
    }

    // Each gives the other its answer.
    Word enter(Word word);
    Word leave(Word word);

private:
    Mapping memory_;
    Word (*body_)(void*) = nullptr;
    void* argument_ = nullptr;
    void *inside_ = nullptr, *outside_ = nullptr; // where each side has stopped
};

} // namespace tenure
