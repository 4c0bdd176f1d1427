// The stack of the active process.
//
// The interpreter keeps the frame and the next instruction in machine registers, and leaves them in `top` whenever
// other code may look. Frames are written without the barrier, so a chunk that has run since the last collection is
// *open*: it tells the heap that it has no frames. park() seals all the open ones. That way a switch between stacks
// only moves a few pointers, and the heap finds nothing stale in a chunk that has been abandoned.
//
// stack.cpp has chunks, calls and coroutines; unwinding.cpp searches for frames and leaves them.
#pragma once

#include "vm/memory/heap_client.h"
#include "vm/runtime/frame.h"
#include "vm/runtime/roots.h"

#include <optional>

namespace tenure {

// Where an unwinding leads.
struct Destination {
    enum class Action : std::uint8_t {
        Return,     // `value`, from the frame with the mark
        Retry,      // that frame, an on:do:, with `value` as its receiver; for a twin's, see sendInstead()
        EndProcess, // all frames go
    };

    Action action;
    Value mark{}, value{};
};

class Stack {
public:
    static constexpr std::size_t fullChunkWords = 8000;

    Stack(Vm& vm, ByteCount maxBytes) : vm_(vm), maxWords_(maxBytes / wordBytes) {}

    // A stack that is about to run `method` on the receiver and arguments in `values`.
    StackChunk* create(Method* method, std::span<const Value> values);

    // Lets the heap see every stack as it is; and takes up the active process's again.
    void park();
    void resume();
    // Leaves the active process's stack for another to be resumed.
    void setAside();
    // Both, with another process made the active one in between.
    void switchTo(Process* process);

    // Gives the newest frame the room that its code asks for. Starts a trap if the stack is too deep.
    void makeRoom();

    // Calls `method` from the current instruction, which takes the result.
    void call(Method* method, std::span<const Value> values);
    // The same, sending to VirtualMachine.
    void call(Selector selector, std::initializer_list<Value> arguments) { send(selector, arguments, &Stack::call); }
    // Replaces the newest frame with an activation of `method`.
    void replaceFrame(Method* method, std::span<const Value> values);
    void replaceFrame(Selector selector, std::initializer_list<Value> arguments) {
        send(selector, arguments, &Stack::replaceFrame);
    }
    // Calls before the current instruction, which runs afterwards as if nothing had happened.
    void trap(Method* method, std::span<const Value> values) { trapBy(trapLink, method, values); }
    void trap(Selector selector, std::initializer_list<Value> arguments = {}) {
        send(selector, arguments, &Stack::trap);
    }
    // The same for a break, which afterwards does what it hides.
    void trapAtBreak() { send(Selector::AtBreak, {Value::boolean(true)}, &Stack::trapAtBreak); }

    // Runs the Primitive instruction that `top` is at, for one that is not a leaf.
    void runPrimitive();

    // From within a Switch primitive that has stayed in its frame: has it answer this, and not its receiver.
    Value answer(Value result) { return top.registers[top.at[-1].result] = result; }
    // From within a Switch primitive, whose call goes on once the coroutine suspends itself or ends.
    void resumeCoroutine(Coroutine* coroutine);
    // Goes back to whoever resumed it. False if it is no part of this stack.
    bool suspendCoroutine(Coroutine* coroutine);

    // The activations that a frame stands for, oldest first.
    std::vector<FrameImage> imagesOf(const Frame& frame);
    // Replaces the newest frame with these, oldest first.
    void replaceWith(std::span<const FrameImage> frames);
    // Runs `change` as if the stack in `slot`, which belongs to `owner`, were the active one. All must be parked.
    void edit(Object* owner, Value& slot, const std::function<void()>& change);
    // Turns compiled frames into the interpreter's, down to this one or else all of them.
    void deoptimize(const Frame& oldest = {}) { deoptimize(top.chunk, oldest); }
    // The same, for those of one chunk.
    void deoptimize(StackChunk* chunk) { deoptimize(chunk, {chunk}); }
    // For when objects have changed their kinds or sizes: every compiled frame of every stack will turn into the
    // interpreter's as it is returned to, and the code stays. All must be parked.
    void distrustCompiledFrames() { epoch_ = Value::integer(epoch_.asInteger() + 1); }
    // Makes `frame` the newest, and drops the others without a word to them.
    void dropAbove(const Frame& frame);
    // Has the scheduler look for interrupts as soon as this frame is left, however that happens.
    void watchExitFrom(const Frame& frame);
    // Has a frame of the interpreter's, other than the newest, go on at the same place in a copy of its code.
    void changeCode(const Frame& frame, Code& copy);
    void store(StackChunk* chunk, Value& slot, Value value);

    // Returns from a frame, dropping all that are newer. Leaving the last ends the process.
    void leave(const Frame& frame, Value result);
    // The same, with care. An unwind block on the way is given to VirtualMachine to run, in place of its frame.
    void unwind(const Destination& destination);

    // The newest frame with one of these roles, from `start` down.
    Frame find(Roles roles, Frame start);
    // Frames are named by marks, which grow with every frame that takes one. A twin is a mark too.
    Frame findMarked(Value mark) { return findMarked(mark, top); }
    // The mark of the newest on:do: frame that applies below the one with this mark, or if that is nil, below the top.
    Value handlerBelow(Value startMark);
    // The frame that keeps the interrupt from landing now, if there is one.
    Frame findMask(const Interrupt* interrupt, Roles masks);
    // Suspends the coroutines that an interrupt is not meant for, so that they can go on some other time.
    void spareCoroutinesFrom(const Interrupt* interrupt);

    void visitRoots(const RootVisitor& visit) { visit({&lastFound_.chunk, 2}); }

    // For compiled code, which enters open chunks by itself.
    [[nodiscard]] const void* lastFoundChunkAddress() const { return &lastFound_.chunk; }
    [[nodiscard]] std::size_t maxWords() const { return maxWords_; }

    Frame top;
    std::uint64_t detours = 0; // traps, process switches and signals: all change objects behind a loop's back

private:
    using Entrance = void (Stack::*)(Method*, std::span<const Value>);

    void send(Selector selector, std::initializer_list<Value> arguments, Entrance how);
    Frame findMarked(Value mark, const Frame& start);
    void retry(Frame frame, Value receiver);
    void sendInstead(const Frame& frame, Value send);
    void trapAtBreak(Method* method, std::span<const Value> values) { trapBy(breakLink, method, values); }
    void trapBy(const Instruction* link, Method* method, std::span<const Value> values);
    void enter(StackChunk* chunk);
    void open(StackChunk* chunk);
    void noteOpen(StackChunk* chunk);
    void seal(const Frame& newest);
    void sealOpenChunks();
    void deoptimize(StackChunk* newest, const Frame& oldest);
    void deoptimizeRunningChunk(const Value* oldest);
    void endProcess();
    void reserve(std::size_t words);
    void grow(std::size_t words);
    StackChunk* moveFrames(const Frame& oldest, const Frame& newest, std::size_t chunkWords);
    void push(const Instruction* caller, Method* method, std::span<const Value> values);

    Vm& vm_;
    std::size_t maxWords_;
    std::optional<Selector> overflow_; // a trap that growth has earned
    std::vector<StackChunk*> open_;
    Value epoch_ = Value::integer(0);
    // Spares a search through many handlers from starting over at each. It is in a chunk that is not running.
    struct {
        Value chunk, process;
        std::size_t index;
        Instruction* at;
    } lastFound_{};
};

} // namespace tenure
