// Process stacks.
//
// A stack is a chain of ordinary heap objects. The first chunk is tiny and doubles; past 64 KB new ones
// are linked on. So a deep stack or a crowd of processes is just more objects to the collector, and only
// the chunk in use is ever scanned again.
//
// A frame is two words of header and then its registers. A callee's frame starts right after the caller's
// live registers, and a return address looks like an immediate, so a chunk is one flat run of values:
//
//     ... | method | return address | receiver | arguments | variables | method | return address | ...
//                                     ^ frame pointer
//
// The return address is the instruction that made the call. It says how far down the caller's frame is
// and which register takes the result. Frames hold no addresses of frames, so a chunk can move.
#pragma once

#include "vm/runtime/instruction.h"
#include "vm/runtime/roots.h"

#include <functional>
#include <optional>
#include <vector>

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
    Value depth;  // the words in all previous chunks
    Value resume; // the next instruction to run; in a previous chunk, the call that is waiting
    Value frame;  // the index of that instruction's frame pointer

    [[nodiscard]] Value* bottom() { return &frame + 1 + frameHeaderWords; }
    [[nodiscard]] Value* end() { return body<Value>() + size(); }
};

// One activation, and the way to its caller.
struct Frame {
    StackChunk* chunk = nullptr;
    Value* registers = nullptr;
    Instruction* at = nullptr;

    static Frame newestIn(StackChunk* chunk) {
        return {chunk, &chunk->slot(chunk->frame.asSize()), instructionAt(chunk->resume)};
    }

    explicit operator bool() const { return chunk != nullptr; }
    // Null in a frame that the VM put in for its own purposes.
    [[nodiscard]] Method* method() const { return registers[methodSlot].asOrNull<Method>(); }
    [[nodiscard]] std::size_t liveCount() const { return at->top - frameHeaderWords; }
    // How many activations it stands for.
    [[nodiscard]] std::size_t depth() const { return isCompiled(at->op) ? at->d : 1; }

    [[nodiscard]] Frame caller() const {
        if (registers == chunk->bottom())
            return chunk->previous.isNil() ? Frame{} : newestIn(chunk->previous.as<StackChunk>());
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

// The stack of the active process. The interpreter keeps the frame and the next instruction in machine
// registers and leaves them in `top` whenever other code may look.
class Stack {
public:
    Stack(Vm& vm, ByteCount maxBytes) : vm_(vm), maxWords_(maxBytes / wordBytes) {}

    // A stack that is about to run `method` on the receiver and arguments in `values`.
    StackChunk* create(Method* method, std::span<const Value> values);

    // Writes `top` into the chunk, so that the heap sees the stack as it is; and reads it back.
    void park();
    void resume();
    // Enough for a process switch. The heap sees the stack again at the next park().
    void setAside();

    // Gives the newest frame the room that its code asks for. Starts a trap if the stack is too deep.
    void makeRoom();

    // Calls `method` from the current instruction, which takes the result.
    void call(Method* method, std::span<const Value> values);
    // The same, sending to VirtualMachine.
    void call(Selector selector, std::initializer_list<Value> arguments) { send(selector, arguments, &Stack::call); }
    // Replaces the newest frame with an activation of `method`.
    void replaceFrame(Method* method, std::span<const Value> values);
    // Sends to VirtualMachine before the current instruction, which runs afterwards as if nothing had happened.
    void trap(Selector selector, std::initializer_list<Value> arguments = {}) {
        send(selector, arguments, &Stack::pushTrap);
    }
    // The same for any method, and in any process that has not ended.
    void trap(Process* process, Method* method, std::span<const Value> values);

    // Runs the Primitive instruction that `top` is at, for one that is not a leaf.
    void runPrimitive();

    // The activations that a frame stands for, oldest first.
    std::vector<FrameImage> imagesOf(const Frame& frame);
    // Replaces the newest frame with these, oldest first.
    void replaceWith(std::span<const FrameImage> frames);
    // Turns a process's compiled frames into the interpreter's.
    void deoptimize(Process* process);

    // Returns from a frame, dropping all that are newer. Leaving the last ends the process.
    void leave(const Frame& frame, Value result) {
        Frame caller = frame.caller();
        if (!caller) return endProcess();
        caller.registers[caller.at->a] = result;
        runOn({caller.chunk, caller.registers, caller.at + 1});
    }

    // Frames are named by marks, which grow with every frame that takes one. Zero names the whole process.
    [[nodiscard]] Frame find(Value mark) { return find(mark, top); }
    // The mark of the newest on:do: frame that applies below `frame`, or nil.
    Value handlerBelow(Frame frame);
    // Returns from the frame with that mark. If it meets an unwind block first, it calls
    // `VirtualMachine unwind:thenReturn:from:` in place of that block's frame. The negated mark of
    // an on:do: frame starts that frame again instead, with `result` as its receiver.
    void returnFrom(Value mark, Value result);

    Frame top;
    std::uint64_t detours = 0; // traps, process switches and signals: all change objects behind a loop's back

private:
    using Entrance = void (Stack::*)(Method*, std::span<const Value>);

    void send(Selector selector, std::initializer_list<Value> arguments, Entrance enter);
    Frame find(Value mark, Frame frame);
    void restart(Frame frame, Value receiver);
    void visit(Process* process, const std::function<void()>& action);
    void runOn(const Frame& frame) {
        if (frame.chunk != top.chunk) changeChunk(frame.chunk);
        top = frame;
    }
    void changeChunk(StackChunk* chunk);
    void endProcess();
    void reserve(std::size_t words);
    void grow(std::size_t words);
    void push(const Instruction* caller, Method* method, std::span<const Value> values);
    void pushTrap(Method* method, std::span<const Value> values);

    Vm& vm_;
    std::size_t maxWords_;
    std::optional<Selector> overflow_; // a trap that growth has earned
    std::vector<const Process*> setAside_;
    Frame lastFound_; // spares a search through many handlers from starting over at each
};

} // namespace tenure
