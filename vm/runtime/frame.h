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
inline constexpr Instruction trapLink[] = {
    linkStep(Op::Move, frameHeaderWords), linkStep(Op::LeaveTrap, frameHeaderWords),
    linkStep(Op::Move, frameHeaderWords), linkStep(Op::LeaveBreak, frameHeaderWords)};
inline constexpr const Instruction* breakLink = trapLink + 2;

struct StackChunk : Object {
    Value used;
    Value previous;
    Value depth;     // the words in all previous chunks
    Value resume;    // the next instruction to run; in a previous chunk, the call that is waiting
    Value frame;     // the index of that instruction's frame pointer
    Value coroutine; // whose oldest frame is this chunk's, if any
    Value roles;     // of all its frames together, once a search has been through them
    Value epoch;     // of the objects that its compiled frames know; see Stack::distrustCompiledFrames

    [[nodiscard]] Value* bottom() { return &epoch + 1 + frameHeaderWords; }
    [[nodiscard]] Value* end() { return body<Value>() + size(); }
    [[nodiscard]] std::size_t indexOf(const Value* slot) { return static_cast<std::size_t>(slot - body<Value>()); }
    // See stack.h.
    [[nodiscard]] bool isOpen() const { return used == Value::integer(slotsIn<StackChunk>); }
};

// Where one of the methods that a compiled frame stands for has got to.
struct InlineScope {
    const InlineScope* caller;
    Code* code;
    Instruction* at;
};

// A point where a compiled frame waits, with all that it needs in its slots. Its address is the frame's return address.
//
// The collector must take every slot for a Value. So while the chunk is sealed, those that hold nothing are nil, and a
// raw word has its lowest bit set, and has lent that bit to the slot after it.
struct Safepoint {
    enum class Slot : std::uint8_t { Unused, Tagged, Raw, Lent };

    static Safepoint& of(Instruction* at) {
        return *reinterpret_cast<Safepoint*>(at->op == Op::CompiledCall ? at : at - 1);
    }

    Instruction call, resume; // the result of the call waits just past the slots
    const InlineScope* scope = nullptr;
    const void* recipe = nullptr; // the optimizer's way back to the interpreter's frames
    std::vector<Slot> slots;
    std::vector<Register> inlinedMarks;  // the slots of those that other code may have seen
    Value keeper;                        // stands for its method while it is sealed, and keeps the code's records alive
    std::shared_ptr<Safepoint> stale;    // the same, but for a frame that cannot go on in machine code
    Register homeSlot = 0, markSlot = 0; // of the oldest scope's marks, if it has any
    Roles roles = 0, inlinedRoles = 0;   // of all its scopes; of all but the oldest
    bool hasRemovedObjects = false;
};

inline std::uint64_t rawWordInSealed(const Value* slots) { return slots[0].bits() - 1 + slots[1].asSize(); }

// One activation, or in compiled code several, and the way to the caller.
struct Frame {
    StackChunk* chunk = nullptr;
    Value* registers = nullptr;
    Instruction* at = nullptr;

    static Frame newestIn(StackChunk* chunk) {
        return chunk ? Frame{chunk, &chunk->slot(chunk->frame.asSize()), instructionAt(chunk->resume)} : Frame{};
    }

    explicit operator bool() const { return chunk != nullptr; }
    // Null unless it is compiled.
    [[nodiscard]] Safepoint* safepoint() const { return isCompiled(at->op) ? &Safepoint::of(at) : nullptr; }
    // Of its oldest activation. Both are null in a frame that the VM put in for its own purposes.
    [[nodiscard]] Code* code() const {
        Code* oldest = nullptr;
        forEachActivation([&](Code* each, Instruction*) { oldest = each; });
        return oldest;
    }
    [[nodiscard]] Method* method() const { return code() ? code()->method.as<Method>() : nullptr; }
    [[nodiscard]] std::size_t liveCount() const { return at->liveCount(); }
    [[nodiscard]] Roles roles() const {
        if (const Safepoint* point = safepoint()) return point->roles;
        return registers[methodSlot].isNil() ? 0 : Code::of(registers[methodSlot].as<Method>())->rolesAt(at);
    }

    // Newest first.
    void forEachActivation(const auto& visit) const {
        if (const Safepoint* point = safepoint()) {
            for (const InlineScope* scope = point->scope; scope; scope = scope->caller) visit(scope->code, scope->at);
        } else if (!registers[methodSlot].isNil()) {
            visit(Code::of(registers[methodSlot].as<Method>()), at);
        }
    }
    [[nodiscard]] std::size_t depth() const {
        std::size_t count = 0;
        forEachActivation([&](Code*, Instruction*) { ++count; });
        return count;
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
