// All that depends on the processor.
//
// Compiled code calls and returns with the machine's own instructions, but the machine's stack is only a
// cache of return addresses: each frame has its own as well. So leaving for the interpreter, at any depth,
// just drops that stack, and a frame whose machine return address is gone is resumed through its Safepoint.
#pragma once

#include "vm/jit/compiled_code.h"
#include "vm/jit/register_allocator.h"

namespace tenure::jit {

// Why compiled code stopped, and where.
struct Departure {
    enum class Reason : std::uint64_t {
        Return,         // `frame` returns saved.tagged[0] to a caller that is not compiled
        Call,           // `frame` is about to start the Code in `subject`
        Poll,           // `subject` is a Safepoint
        ReturnFromHome, // `subject` is a Safepoint; saved.tagged has the result and the mark
        Deoptimize,     // `subject` is a Recipe
    };

    Reason reason{};
    Value* frame = nullptr;
    void* subject = nullptr;
    SavedRegisters saved{};
};

class BackEnd {
public:
    // Null on another processor, or if the system refuses executable memory.
    static std::unique_ptr<BackEnd> create(Vm& vm);
    virtual ~BackEnd() = default;

    [[nodiscard]] virtual RegisterCounts registerCounts() const = 0;
    [[nodiscard]] virtual const void* interpreterEntry() const = 0;

    // Fills in the machine code, its frame's size, its exits and its safepoints, whose `call.index` is where to resume.
    virtual void emit(Graph& graph, std::size_t slotCount, CompiledCode& compiled) = 0;

    // To resume a safepoint, `frame` is where its callee's would be. Not virtual, because a C++ return just after
    // the machine's stack has been dropped is always mispredicted.
    const Departure& run(const void* address, Value* frame, Value result) {
        enter_(address, frame, result);
        return departure_;
    }

protected:
    void (*enter_)(const void* address, Value* frame, Value result) = nullptr;
    Departure departure_;
};

} // namespace tenure::jit
