// How activations lie in a stack.
//
// A stack is a chain of ordinary heap objects. The first chunk is tiny and doubles; past 64 KB new ones
// are linked on. So a deep stack or a crowd of processes is just more objects to the collector, and only
// the chunks in use are ever scanned again.
//
// A frame is two words of header and then its registers. A callee's frame starts right after the caller's
// live registers, and a return address looks like an immediate, so a chunk is one flat run of values:
//
//     ... | method | return address | receiver | arguments | variables | method | return address | ...
//                                     ^ frame pointer
//
// The return address is the instruction that made the call. It says how far down the caller's frame is
// and which register takes the result. Frames hold no addresses of frames, so they can move.
#pragma once

#include "vm/runtime/code.h"

namespace tenure {

inline constexpr std::size_t frameHeaderWords = 2;
inline constexpr std::ptrdiff_t methodSlot = -2, returnSlot = -1;

inline Value returnAddress(const Instruction* call) { return Value::fromBits(reinterpret_cast<std::uintptr_t>(call)); }
inline Instruction* instructionAt(Value address) { return reinterpret_cast<Instruction*>(address.bits()); }

// Return addresses that belong to no method: a call, and the instruction after it.
constexpr Instruction linkStep(Op op, std::size_t top) {
    Instruction instruction;
    instruction.op = op;
    instruction.top = static_cast<Register>(top);
    return instruction;
}
inline constexpr Instruction chunkLink[] = {linkStep(Op::Move, 0), linkStep(Op::LeaveChunk, 0)};
inline constexpr Instruction trapLink[] = {linkStep(Op::Move, frameHeaderWords),
                                           linkStep(Op::LeaveTrap, frameHeaderWords)};

struct StackChunk : Object {
    Value used;
    Value previous;
    Value depth;     // the words in all previous chunks
    Value resume;    // the next instruction to run; in a previous chunk, the call that is waiting
    Value frame;     // the index of that instruction's frame pointer
    Value coroutine; // whose oldest frame is this chunk's, if any
    Value roles;     // of all its frames together, once a search has been through them

    [[nodiscard]] Value* bottom() { return &roles + 1 + frameHeaderWords; }
    [[nodiscard]] Value* end() { return body<Value>() + size(); }
    [[nodiscard]] std::size_t indexOf(const Value* slot) { return static_cast<std::size_t>(slot - body<Value>()); }
};

// One activation, and the way to its caller.
struct Frame {
    StackChunk* chunk = nullptr;
    Value* registers = nullptr;
    Instruction* at = nullptr;

    static Frame newestIn(StackChunk* chunk) {
        return chunk ? Frame{chunk, &chunk->slot(chunk->frame.asSize()), instructionAt(chunk->resume)} : Frame{};
    }

    explicit operator bool() const { return chunk != nullptr; }
    // Both are null in a frame that the VM put in for its own purposes.
    [[nodiscard]] Method* method() const { return registers[methodSlot].asOrNull<Method>(); }
    [[nodiscard]] Code* code() const { return method() ? Code::of(method()) : nullptr; }
    [[nodiscard]] std::size_t liveCount() const { return at->top - frameHeaderWords; }
    // How many activations it stands for.
    [[nodiscard]] std::size_t depth() const { return isCompiled(at->op) ? at->d : 1; }
    [[nodiscard]] Roles roles() const {
        if (isCompiled(at->op)) return static_cast<Roles>(at->kind);
        return method() ? code()->rolesAt(at) : 0;
    }

    [[nodiscard]] bool isOldestInChunk() const { return registers == chunk->bottom(); }
    [[nodiscard]] Frame caller() const {
        if (isOldestInChunk()) return newestIn(chunk->previous.asOrNull<StackChunk>());
        Instruction* call = instructionAt(registers[returnSlot]);
        return {chunk, registers - call->top, call};
    }
};

// An interpreter's frame, off the stack.
struct FrameImage {
    Value method;
    Instruction* at;
    std::vector<Value> registers;
};

} // namespace tenure
