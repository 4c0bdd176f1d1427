#include "vm/runtime/stack.h"

#include "vm/runtime/vm.h"

#include <cstring>

namespace tenure {

namespace {

constexpr std::size_t firstChunkWords = 48;
// What a new chunk takes over, so that calls to and fro across the boundary do not allocate each time.
constexpr std::ptrdiff_t carriedWords = 1500;
// How much further a process may go while it handles StackOverflow.
constexpr std::size_t graceWords = std::size_t{1} << 18;
// A process gets this far only if the program has broken the library's way of ending it.
constexpr std::size_t lastGrace = 8;
// Sealing them all is part of a collection's pause.
constexpr std::size_t maxOpenChunks = 256;
constexpr std::size_t bottomIndex = slotsIn<StackChunk> + frameHeaderWords;
constexpr Value noFrames = Value::integer(slotsIn<StackChunk>);

void forEachCompiledFrame(Frame frame, const auto& visit) {
    for (Value* address = &frame.chunk->resume;; frame = frame.caller()) {
        if (Safepoint* point = frame.safepoint()) visit(frame.registers, *point, *address);
        if (frame.isOldestInChunk()) return;
        address = &frame.registers[returnSlot];
    }
}

void sealSlots(Value* slots, const Safepoint& point) {
    slots[methodSlot] = point.keeper;
    for (std::size_t index = 0; index < point.call.liveCount(); ++index) {
        if (point.slots[index] == Safepoint::Slot::Unused) slots[index] = Value::nil();
        if (point.slots[index] != Safepoint::Slot::Raw) continue;
        slots[index + 1] = Value::integer(slots[index].bits() & 1);
        slots[index] = Value::fromBits(slots[index].bits() | 1);
    }
}

void openSlots(Value* slots, const Safepoint& point) {
    for (std::size_t index = 0; index < point.call.liveCount(); ++index) {
        if (point.slots[index] == Safepoint::Slot::Raw) slots[index] = Value::fromBits(rawWordInSealed(slots + index));
    }
}

Safepoint& staleTwinOf(Safepoint& point) {
    if (!point.call.machineCode) return point;
    if (!point.stale) {
        point.stale = std::make_shared<Safepoint>(point);
        point.stale->call.machineCode = nullptr;
    }
    return *point.stale;
}

void bookmark(const Frame& frame) {
    frame.chunk->resume = returnAddress(frame.at);
    frame.chunk->frame = Value::integer(frame.chunk->indexOf(frame.registers));
}

StackChunk* newChunk(Vm& vm, std::size_t words) {
    auto* chunk = static_cast<StackChunk*>(vm.heap.allocate(kindOf(Known::StackChunk), words));
    std::fill_n(chunk->body<Value>(), slotsIn<StackChunk>, Value::nil());
    chunk->used = noFrames;
    chunk->depth = Value::integer(0);
    return chunk;
}

void stackOn(Vm& vm, StackChunk* chunk, const Frame& caller) {
    vm.heap.store(chunk, chunk->previous, caller.chunk);
    chunk->depth = Value::integer(caller.chunk->depth.asSize() + caller.chunk->indexOf(caller.registers));
}

void fill(Value* registers, Method* method, std::span<const Value> values) {
    std::memmove(static_cast<void*>(registers), values.data(), values.size_bytes());
    registers[methodSlot] = method;
}

} // namespace

// Chunks

StackChunk* Stack::create(Method* method, std::span<const Value> values) {
    Code* code = vm_.code.of(method);
    StackChunk* chunk = newChunk(vm_, std::max(firstChunkWords, bottomIndex + code->frameWords));
    fill(chunk->bottom(), method, values);
    chunk->bottom()[returnSlot] = returnAddress(chunkLink);
    seal({chunk, chunk->bottom(), code->entry()});
    return chunk;
}

void Stack::seal(const Frame& newest) {
    StackChunk* chunk = newest.chunk;
    bookmark(newest);
    forEachCompiledFrame(newest, [](Value* slots, const Safepoint& point, Value&) { sealSlots(slots, point); });
    chunk->used = Value::integer(chunk->indexOf(newest.registers) + newest.liveCount());
    chunk->epoch = epoch_;
    if (chunk->isWatched()) vm_.heap.noteStores(chunk, chunk->references());
}

// One that has no bookmark is running, or has been dropped.
void Stack::sealOpenChunks() {
    for (StackChunk* chunk : open_) {
        if (chunk->isOpen() && !chunk->resume.isNil()) seal(Frame::newestIn(chunk));
    }
    open_.clear();
}

void Stack::noteOpen(StackChunk* chunk) {
    if (open_.size() == maxOpenChunks) sealOpenChunks();
    open_.push_back(chunk);
}

[[gnu::noinline]] void Stack::open(StackChunk* chunk) {
    noteOpen(chunk);
    chunk->used = noFrames;
    forEachCompiledFrame(Frame::newestIn(chunk), [&](Value* slots, Safepoint& point, Value& address) {
        openSlots(slots, point);
        if (chunk->epoch != epoch_)
            address = returnAddress(&staleTwinOf(point).call + (instructionAt(address) - &point.call));
    });
}

// The chunk that was running has been bookmarked or dropped.
void Stack::enter(StackChunk* chunk) {
    if (!chunk->isOpen()) open(chunk);
    top = Frame::newestIn(chunk);
    chunk->resume = chunk->roles = lastFound_.chunk = Value::nil();
    vm_.guard.setLimit(chunk->end());
}

void Stack::setAside() {
    Process* process = vm_.scheduler.active();
    if (!process || process->stack.isNil()) return;
    bookmark(top);
    if (process->stack != top.chunk) vm_.heap.store(process, process->stack, top.chunk);
}

void Stack::park() {
    setAside();
    sealOpenChunks();
}

void Stack::resume() {
    Process* process = vm_.scheduler.active();
    if (!process || process->stack.isNil()) return;
    Value found = lastFound_.process == process ? lastFound_.chunk : lastFound_.process = Value::nil();
    enter(process->stack.as<StackChunk>());
    lastFound_.chunk = found;
}

[[gnu::flatten]] void Stack::switchTo(Process* process) {
    setAside();
    vm_.roots.activeProcess = process;
    ++detours;
    resume();
}

void Stack::edit(Object* owner, Value& slot, const std::function<void()>& change) {
    Frame before = top;
    enter(slot.as<StackChunk>());
    change();
    overflow_.reset();
    bookmark(top);
    vm_.heap.store(owner, slot, top.chunk);
    sealOpenChunks();
    if (owner != vm_.scheduler.active()) top = before;
}

void Stack::dropAbove(const Frame& frame) {
    if (frame.chunk == top.chunk) {
        top = frame;
        return;
    }
    Value found = lastFound_.chunk;
    for (StackChunk* chunk = top.chunk; chunk != frame.chunk; chunk = chunk->previous.asOrNull<StackChunk>()) {
        if (found == chunk) found = Value::nil();
        chunk->resume = Value::nil();
        if (auto* ended = chunk->coroutine.asOrNull<Coroutine>()) ended->stack = Value::nil();
    }
    lastFound_.chunk = Value::nil();
    if (!frame) return;
    // Opening the chunk may give the frame another return address.
    for (enter(frame.chunk); top.registers != frame.registers;) top = top.caller();
    if (found != frame.chunk) lastFound_.chunk = found;
}

// Moves the newest frames of an open chunk, or all of them, to a new one, which is open and bookmarked.
StackChunk* Stack::moveFrames(const Frame& oldest, const Frame& newest, std::size_t chunkWords) {
    StackChunk *old = oldest.chunk, *chunk = newChunk(vm_, chunkWords);
    std::copy(oldest.registers + methodSlot, newest.registers + newest.liveCount(), chunk->bottom() + methodSlot);
    chunk->bottom()[returnSlot] = returnAddress(chunkLink);
    if (oldest.isOldestInChunk()) {
        chunk->previous = old->previous;
        chunk->depth = old->depth;
        chunk->coroutine = old->coroutine;
        old->resume = Value::nil();
    } else {
        seal(oldest.caller());
        stackOn(vm_, chunk, oldest.caller());
    }
    noteOpen(chunk);
    bookmark({chunk, chunk->bottom() + (newest.registers - oldest.registers), newest.at});
    return chunk;
}

void Stack::reserve(std::size_t words) {
    if (top.chunk->indexOf(top.registers) + words > top.chunk->size()) grow(words);
}

void Stack::grow(std::size_t words) {
    StackChunk* old = top.chunk;
    std::size_t needed = old->indexOf(top.registers) + words;
    Frame oldest = top;
    if (needed <= fullChunkWords) {
        oldest.registers = old->bottom();
    } else {
        while (top.registers - oldest.registers < carriedWords || !oldest.code()) oldest = oldest.caller();
    }
    auto found = lastFound_;
    enter(moveFrames(oldest, top, std::min(std::max(2 * old->size(), needed), fullChunkWords)));
    lastFound_ = found;

    auto excess = [&](const StackChunk* each) {
        return each->depth.asSize() <= maxWords_ ? 0 : 1 + (each->depth.asSize() - maxWords_) / graceWords;
    };
    if (excess(top.chunk) > lastGrace)
        throw std::runtime_error("the stack overflows even while that is being reported");
    if (excess(top.chunk) > excess(old))
        overflow_ = excess(old) == 0 ? Selector::StackOverflow : Selector::StackExhausted;
}

void Stack::makeRoom() {
    if (const Code* code = top.code()) reserve(code->frameWords);
    if (overflow_) trap(*std::exchange(overflow_, std::nullopt));
}

// Leaving a chunk always comes by way of dropAbove(), so the frame becomes the oldest of one.
void Stack::watchExitFrom(const Frame& frame) {
    StackChunk* old = frame.chunk;
    if (frame.isOldestInChunk()) return;
    if (old == top.chunk) return enter(moveFrames(frame, top, old->size()));

    StackChunk* newer = top.chunk;
    while (newer->previous != old) newer = newer->previous.as<StackChunk>();
    if (!old->isOpen()) open(old);
    vm_.heap.store(newer, newer->previous, moveFrames(frame, Frame::newestIn(old), old->size()));
    old->roles = lastFound_.chunk = Value::nil();
}

void Stack::store(StackChunk* chunk, Value& slot, Value value) {
    chunk->isOpen() ? void(slot = value) : vm_.heap.store(chunk, slot, value);
}

void Stack::changeCode(const Frame& frame, Code& copy) {
    Frame callee = top;
    while (callee.caller().registers != frame.registers) callee = callee.caller();
    Value& place = callee.chunk == frame.chunk ? callee.registers[returnSlot] : frame.chunk->resume;
    place = returnAddress(copy.entry() + frame.code()->indexOf(frame.at));
    store(frame.chunk, frame.registers[methodSlot], copy.method);
    frame.chunk->roles = lastFound_.chunk = Value::nil();
}

// Calls

void Stack::push(const Instruction* caller, Method* method, std::span<const Value> values) {
    top.registers += caller->top;
    fill(top.registers, method, values);
    top.registers[returnSlot] = returnAddress(caller);
    top.at = vm_.code.of(method)->entry();
}

void Stack::call(Method* method, std::span<const Value> values) {
    reserve(top.at->top + values.size());
    push(top.at, method, values);
    makeRoom();
}

void Stack::replaceFrame(Method* method, std::span<const Value> values) {
    reserve(values.size());
    fill(top.registers, method, values);
    top.at = vm_.code.of(method)->entry();
    makeRoom();
}

// The frame with no method remembers which instruction is still to run.
void Stack::trapBy(const Instruction* link, Method* method, std::span<const Value> values) {
    reserve(top.at->top + frameHeaderWords + values.size());
    top.registers += top.at->top;
    top.registers[methodSlot] = Value::nil();
    top.registers[returnSlot] = returnAddress(top.at);
    push(link, method, values);
    ++detours;
    makeRoom();
}

[[gnu::noinline]] void Stack::send(Selector selector, std::initializer_list<Value> arguments, Entrance how) {
    std::array<Value, 4> values{vm_.classes[Known::VirtualMachine]};
    std::ranges::copy(arguments, values.begin() + 1);
    (this->*how)(vm_.methodFor(selector), std::span(values).first(1 + arguments.size()));
}

// While such a primitive runs, its call looks as if it had answered the receiver and were about to go on.
void Stack::runPrimitive() {
    const Instruction& call = *top.at++;
    top.registers[call.result] = top.registers[0];
    bool collects = call.primitive->effect == Primitive::Effect::Safepoint;
    if (collects) park();
    Value result = call.primitive->function(vm_, top.registers);
    if (collects) resume();
    if (vm_.exit) vm_.isLeaving = true;
    if (result.isFailure()) {
        top.registers[call.result] = vm_.reasonFor(result);
        ++top.at;
    } else if (!call.primitive->movesControl()) {
        top.registers[call.result] = result;
    }
}

// Coroutines

[[gnu::flatten]] void Stack::resumeCoroutine(Coroutine* coroutine) {
    auto *newest = coroutine->stack.as<StackChunk>(), *oldest = newest;
    while (!oldest->previous.isNil()) oldest = oldest->previous.as<StackChunk>();
    --top.at; // back to the call, which now waits for a result
    bookmark(top);
    stackOn(vm_, oldest, top);
    vm_.heap.store(coroutine, coroutine->stack, vm_.roots.activeProcess);
    ++detours;
    enter(newest);
    if (oldest->depth.asSize() > maxWords_ && top.chunk == oldest && top.isOldestInChunk())
        trap(Selector::StackOverflow);
}

[[gnu::flatten]] bool Stack::suspendCoroutine(Coroutine* coroutine) {
    StackChunk* oldest = top.chunk;
    while (oldest && oldest->coroutine != coroutine) oldest = oldest->previous.asOrNull<StackChunk>();
    if (!oldest) return false;
    auto* resumer = std::exchange(oldest->previous, Value::nil()).as<StackChunk>();
    bookmark(top);
    vm_.heap.store(coroutine, coroutine->stack, top.chunk);
    ++detours;
    enter(resumer);
    top.registers[top.at++->result] = Value::nil();
    return true;
}

// Compiled frames

std::vector<FrameImage> Stack::imagesOf(const Frame& frame) {
    if (frame.safepoint()) return vm_.optimizer->expand(frame);
    return {{frame.registers[methodSlot], frame.at, {frame.registers, frame.registers + frame.liveCount()}}};
}

void Stack::replaceWith(std::span<const FrameImage> frames) {
    for (const FrameImage& image : frames) {
        if (&image != frames.data()) {
            reserve(top.at->top);
            top.registers += top.at->top;
            top.registers[returnSlot] = returnAddress(top.at);
        }
        top.registers[methodSlot] = image.method;
        top.at = const_cast<Instruction*>(trapLink); // for now it has no registers
        reserve(image.method.isNil() ? 0 : Code::of(image.method.as<Method>())->frameWords);
        std::ranges::copy(image.registers, top.registers);
        top.at = image.at;
    }
}

// A chunk at a time, so that each coroutine and each watched frame still starts one. Newer chunks keep their depths:
// a stack that was within its limit does not overflow by this.
void Stack::deoptimize(StackChunk* newest, const Frame& oldest) {
    StackChunk *running = top.chunk, *newer = nullptr;
    while ((newer ? newer->previous : Value(running)) != newest)
        newer = newer ? newer->previous.as<StackChunk>() : running;
    std::optional<Selector> overflow = overflow_;
    bookmark(top);
    for (StackChunk* chunk = newest; chunk;) {
        Value older = chunk->previous;
        enter(chunk);
        deoptimizeRunningChunk(oldest.registers);
        bookmark(top);
        newer ? vm_.heap.store(newer, newer->previous, top.chunk) : void(running = top.chunk);
        for (newer = top.chunk; newer->previous != older;) newer = newer->previous.as<StackChunk>();
        chunk = chunk == oldest.chunk ? nullptr : older.asOrNull<StackChunk>();
    }
    overflow_ = overflow;
    enter(running);
}

void Stack::deoptimizeRunningChunk(const Value* oldest) {
    Frame oldestCompiled;
    for (Frame frame = top;; frame = frame.caller()) {
        if (frame.safepoint()) oldestCompiled = frame;
        if (frame.isOldestInChunk() || frame.registers == oldest) break;
    }
    if (!oldestCompiled) return;
    std::vector<FrameImage> images;
    for (Frame frame = top;; frame = frame.caller()) {
        std::vector<FrameImage> inlined = imagesOf(frame);
        std::move(inlined.rbegin(), inlined.rend(), std::back_inserter(images));
        if (frame.registers == oldestCompiled.registers) break;
    }
    std::ranges::reverse(images);
    top = oldestCompiled;
    replaceWith(images);
}

} // namespace tenure
