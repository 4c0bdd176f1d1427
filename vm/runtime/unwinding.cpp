// Searching the stack by the roles of its frames, and leaving them.
#include "vm/runtime/stack.h"
#include "vm/runtime/vm.h"

namespace tenure {

namespace {

constexpr Roles markedRoles = Role::Handler | Role::Home;

Value registerIfLive(const Frame& frame, std::size_t index) {
    return index != 0 && index < frame.liveCount() ? frame.registers[index] : Value::nil();
}

[[gnu::always_inline]] inline Value handlerMarkOf(const Frame& frame) {
    if ((frame.roles() & Role::Handler) == 0) return Value::nil();
    return registerIfLive(frame, frame.safepoint() ? frame.safepoint()->markSlot : frame.code()->arity + 1U);
}

[[gnu::always_inline]] inline bool hasInlinedMark(const Frame& frame, Value mark) {
    const Safepoint* point = frame.safepoint();
    auto isIt = [slots = frame.registers, mark](Register slot) { return slots[slot] == mark; };
    return point && !point->inlinedMarks.empty() && std::ranges::any_of(point->inlinedMarks, isIt);
}

Roles inlinedRolesOf(const Frame& frame) { return frame.safepoint() ? frame.safepoint()->inlinedRoles : 0; }

[[gnu::always_inline]] inline bool hasMark(const Frame& frame, Value mark) {
    if ((frame.roles() & markedRoles) == 0 || mark.isNil()) return false;
    if (mark.isObject()) [[unlikely]]
        return mark == frame.method();
    if (hasInlinedMark(frame, mark)) return true;
    Register home = frame.safepoint() ? frame.safepoint()->homeSlot : frame.code()->homeRegister;
    return registerIfLive(frame, home) == mark || handlerMarkOf(frame) == mark;
}

Roles rolesIn(StackChunk* chunk) {
    if (chunk->roles.isNil()) {
        Roles roles = 0;
        for (Frame frame = Frame::newestIn(chunk); frame.chunk == chunk; frame = frame.caller()) roles |= frame.roles();
        chunk->roles = Value::integer(roles);
    }
    return static_cast<Roles>(chunk->roles.asSize());
}

// The chunks below the running one do not change, so a deep stack is searched a chunk at a time.
// It is inlined so that the frame stays in registers.
[[gnu::always_inline]] inline Frame seek(Roles roles, Frame frame) {
    while (frame && (frame.roles() & roles) == 0) {
        if (!frame.isOldestInChunk()) {
            frame = frame.caller();
            continue;
        }
        auto* chunk = frame.chunk->previous.asOrNull<StackChunk>();
        while (chunk && (rolesIn(chunk) & roles) == 0) chunk = chunk->previous.asOrNull<StackChunk>();
        frame = Frame::newestIn(chunk);
    }
    return frame;
}

} // namespace

Frame Stack::find(Roles roles, Frame start) { return seek(roles, start); }

Frame Stack::findMarked(Value mark, const Frame& start) {
    if (auto* chunk = lastFound_.chunk.asOrNull<StackChunk>()) {
        Frame last{chunk, &chunk->slot(lastFound_.index), lastFound_.at};
        if (hasMark(last, mark)) return last;
    }
    Frame frame = start;
    while ((frame = seek(markedRoles, frame)) && !hasMark(frame, mark)) frame = frame.caller();
    return frame;
}

Value Stack::handlerBelow(Value startMark) {
    Frame start = startMark.isNil() ? top : findMarked(startMark);
    if (start && !startMark.isNil()) start = start.caller();
    for (Frame frame = start; (frame = seek(Role::Handler | Role::Handling, frame)); frame = frame.caller()) {
        if ((inlinedRolesOf(frame) & Role::Handler) != 0) {
            vm_.optimizer->noteSought(frame, Role::Handler);
            deoptimize(frame.chunk);
            return handlerBelow(startMark);
        }
        if (Value mark = handlerMarkOf(frame); !mark.isNil()) {
            if (frame.chunk != top.chunk)
                lastFound_ = {frame.chunk, vm_.roots.activeProcess, frame.chunk->indexOf(frame.registers), frame.at};
            return mark;
        }
        // A coroutine may have been suspended in a handler of one resumer, and be going on for another.
        if (Frame handler = (frame.roles() & Role::Handling) != 0 ? findMarked(frame.registers[1], frame) : Frame{})
            frame = handler;
    }
    return Value::nil();
}

Frame Stack::findMask(const Interrupt* interrupt, Roles masks) {
    Roles sought = masks | (interrupt->scope.isNil() ? 0 : Role::Handler);
    for (Frame frame = top; (frame = seek(sought, frame)); frame = frame.caller()) {
        if ((frame.roles() & masks) != 0) return frame;
        if (hasMark(frame, interrupt->scope)) break;
    }
    return {};
}

// When the whole process is concerned, a coroutine that has clean-up to do counts as part of it.
void Stack::spareCoroutinesFrom(const Interrupt* interrupt) {
    Frame scope = interrupt->scope.isNil() ? Frame{} : findMarked(interrupt->scope);
    Frame cleanUp = scope ? Frame{} : find(Role::Unwind, top);
    Coroutine* oldest = nullptr;
    for (StackChunk* chunk = top.chunk; chunk && chunk != scope.chunk && chunk != cleanUp.chunk;
         chunk = chunk->previous.asOrNull<StackChunk>()) {
        if (!chunk->coroutine.isNil()) oldest = chunk->coroutine.as<Coroutine>();
    }
    if (oldest) suspendCoroutine(oldest);
}

void Stack::endProcess() {
    dropAbove({});
    vm_.scheduler.endActive();
}

void Stack::leave(const Frame& frame, Value result) {
    if (frame.chunk == top.chunk && !frame.isOldestInChunk()) { // as at each return between the tiers
        Instruction* call = instructionAt(frame.registers[returnSlot]);
        top.registers = frame.registers - call->top;
        top.registers[call->result] = result;
        top.at = call + 1;
        return;
    }
    Frame caller = frame.caller();
    if (!caller) return endProcess();
    bool leavesChunk = caller.chunk != top.chunk;
    dropAbove(caller);
    top.registers[top.at++->result] = result;
    if (leavesChunk) vm_.scheduler.landOverdueInterrupts();
}

void Stack::retry(Frame frame, Value receiver) {
    if (kindOf(receiver) != kindOf(frame.registers[0])) return leave(frame, receiver);
    Method* method = frame.method();
    dropAbove(frame);
    frame.registers[0] = receiver;
    replaceFrame(method, {frame.registers, 1 + method->arity()});
    vm_.scheduler.landOverdueInterrupts();
}

// The send is an Array: a selector, the receiver and the arguments.
void Stack::sendInstead(const Frame& frame, Value send) {
    std::span<const Value> parts = isA(send, Known::Array) ? send.asObject()->slots() : std::span<Value>();
    bool isSend = parts.size() >= 2 && isA(parts[0], Known::Symbol);
    Code* code = isSend ? vm_.code.lookup(classIndexOf(kindOf(parts[1])), parts[0]) : nullptr;
    if (!code || code->arity != parts.size() - 2) return leave(frame, send);
    dropAbove(frame);
    replaceFrame(code->method.as<Method>(), parts.subspan(1));
    vm_.scheduler.landOverdueInterrupts();
}

void Stack::unwind(const Destination& destination) {
    using enum Destination::Action;
    auto [action, mark, value] = destination;
    for (Frame frame = top; (frame = seek(markedRoles | Role::Unwind | Role::Ending, frame)); frame = frame.caller()) {
        if (Roles inlined = (inlinedRolesOf(frame) & Role::Unwind) | (hasInlinedMark(frame, mark) ? Role::Home : 0)) {
            vm_.optimizer->noteSought(frame, inlined);
            dropAbove(frame);
            deoptimize(top);
            unwind({action, mark, value});
            return vm_.scheduler.landOverdueInterrupts();
        }
        if (action != EndProcess && hasMark(frame, mark)) {
            if (action == Return) return leave(frame, value);
            return mark.isObject() ? sendInstead(frame, value) : retry(frame, value);
        }
        if ((frame.roles() & Role::Ending) != 0) action = EndProcess;
        if ((frame.roles() & Role::Unwind) == 0) continue;

        Value block = frame.registers[1];
        dropAbove(frame);
        if (action == EndProcess)
            replaceFrame(Selector::UnwindThenEnd, {block});
        else
            replaceFrame(action == Return ? Selector::UnwindThenReturn : Selector::UnwindThenRetry,
                         {block, value, mark});
        return vm_.scheduler.landOverdueInterrupts();
    }
    endProcess();
}

} // namespace tenure
