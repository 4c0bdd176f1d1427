#include "vm/runtime/stack.h"

#include "vm/runtime/vm.h"

#include <cstring>

namespace tenure {

namespace {

constexpr std::size_t firstChunkWords = 48;
constexpr std::size_t fullChunkWords = 8000;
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

// A compiled frame leaves stale words in the slots that it is not using.
void clearUnusedSlots(Frame frame) {
    for (;; frame = frame.caller()) {
        if (isCompiled(frame.at->op)) {
            for (const Register* slot = frame.at->registers; *slot != noRegister; ++slot)
                frame.registers[*slot] = Value::nil();
        }
        if (frame.isOldestInChunk()) return;
    }
}

void bookmark(const Frame& frame) {
    frame.chunk->resume = returnAddress(frame.at);
    frame.chunk->frame = Value::integer(frame.chunk->indexOf(frame.registers));
}

void seal(Vm& vm, const Frame& newest) {
    StackChunk* chunk = newest.chunk;
    if (vm.optimizer) clearUnusedSlots(newest);
    bookmark(newest);
    chunk->used = Value::integer(chunk->indexOf(newest.registers) + newest.liveCount());
    if (chunk->isWatched()) vm.heap.noteStores(chunk, chunk->references());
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
    seal(vm_, {chunk, chunk->bottom(), code->entry()});
    return chunk;
}

// One that has no bookmark is running, or has been dropped.
void Stack::sealOpenChunks() {
    for (StackChunk* chunk : open_) {
        if (chunk->used == noFrames && !chunk->resume.isNil()) seal(vm_, Frame::newestIn(chunk));
    }
    open_.clear();
}

void Stack::open(StackChunk* chunk) {
    if (open_.size() == maxOpenChunks) sealOpenChunks();
    open_.push_back(chunk);
    chunk->used = noFrames;
}

// The chunk that was running has been bookmarked or dropped.
void Stack::enter(const Frame& frame) {
    StackChunk* chunk = frame.chunk;
    if (chunk->used != noFrames) open(chunk);
    chunk->resume = chunk->roles = Value::nil();
    lastFound_.chunk = Value::nil();
    vm_.guard.setLimit(chunk->end());
    top = frame;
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
    if (Process* process = vm_.scheduler.active(); process && !process->stack.isNil())
        enter(Frame::newestIn(process->stack.as<StackChunk>()));
}

void Stack::edit(Object* owner, Value& slot, const std::function<void()>& change) {
    Frame before = top;
    enter(Frame::newestIn(slot.as<StackChunk>()));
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
    for (StackChunk* chunk = top.chunk; chunk != frame.chunk; chunk = chunk->previous.asOrNull<StackChunk>()) {
        chunk->resume = Value::nil();
        if (auto* ended = chunk->coroutine.asOrNull<Coroutine>()) ended->stack = Value::nil();
    }
    if (frame) enter(frame);
}

// Moves the newest frames of a chunk, or all of them, to a new one, which is open. Answers the newest of them there.
Frame Stack::moveFrames(const Frame& oldest, const Frame& newest, std::size_t chunkWords) {
    StackChunk *old = oldest.chunk, *chunk = newChunk(vm_, chunkWords);
    std::copy(oldest.registers + methodSlot, newest.registers + newest.liveCount(), chunk->bottom() + methodSlot);
    chunk->bottom()[returnSlot] = returnAddress(chunkLink);
    if (oldest.isOldestInChunk()) {
        chunk->previous = old->previous;
        chunk->depth = old->depth;
        chunk->coroutine = old->coroutine;
        old->resume = Value::nil();
    } else {
        seal(vm_, oldest.caller());
        stackOn(vm_, chunk, oldest.caller());
    }
    open(chunk);
    return {chunk, chunk->bottom() + (newest.registers - oldest.registers), newest.at};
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
        while (top.registers - oldest.registers < carriedWords || !oldest.method()) oldest = oldest.caller();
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
    Frame oldest = frame;
    if (oldest.isOldestInChunk()) return;
    if (oldest.chunk == top.chunk) return enter(moveFrames(oldest, top, top.chunk->size()));

    StackChunk* newer = top.chunk;
    while (newer->previous != oldest.chunk) newer = newer->previous.as<StackChunk>();
    Frame moved = moveFrames(oldest, Frame::newestIn(oldest.chunk), oldest.chunk->size());
    bookmark(moved);
    vm_.heap.store(newer, newer->previous, moved.chunk);
    lastFound_.chunk = Value::nil();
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
void Stack::trap(Method* method, std::span<const Value> values) {
    reserve(top.at->top + frameHeaderWords + values.size());
    top.registers += top.at->top;
    top.registers[methodSlot] = Value::nil();
    top.registers[returnSlot] = returnAddress(top.at);
    push(trapLink, method, values);
    ++detours;
    makeRoom();
}

void Stack::send(Selector selector, std::initializer_list<Value> arguments, Entrance how) {
    std::array<Value, 4> values{vm_.classes[Known::VirtualMachine]};
    std::ranges::copy(arguments, values.begin() + 1);
    (this->*how)(vm_.methodFor(selector), std::span(values).first(1 + arguments.size()));
}

// While such a primitive runs, its frame looks as if it had answered the receiver and were about to return.
void Stack::runPrimitive() {
    const Instruction& primitive = *top.at++;
    top.registers[primitive.a] = top.registers[0];
    auto effect = static_cast<Primitive::Effect>(primitive.b);
    bool collects = effect == Primitive::Effect::Safepoint;
    if (collects) park();
    Value result = primitive.function(vm_, top.registers);
    if (collects) resume();
    if (vm_.exit) vm_.isLeaving = true;
    if (result.isFailure()) {
        top.registers[primitive.a] = vm_.reasonFor(result);
        ++top.at;
    } else if (effect != Primitive::Effect::Control) {
        top.registers[primitive.a] = result;
    }
}

// Coroutines

void Stack::resumeCoroutine(Coroutine* coroutine) {
    auto *newest = coroutine->stack.as<StackChunk>(), *oldest = newest;
    while (!oldest->previous.isNil()) oldest = oldest->previous.as<StackChunk>();
    --top.at; // back to the call, which now waits for a result
    bookmark(top);
    stackOn(vm_, oldest, top);
    vm_.heap.store(coroutine, coroutine->stack, vm_.roots.activeProcess);
    ++detours;
    enter(Frame::newestIn(newest));
    if (oldest->depth.asSize() > maxWords_ && top.chunk == oldest && top.isOldestInChunk())
        trap(Selector::StackOverflow);
}

bool Stack::suspendCoroutine(Coroutine* coroutine) {
    StackChunk* oldest = top.chunk;
    while (oldest && oldest->coroutine != coroutine) oldest = oldest->previous.asOrNull<StackChunk>();
    if (!oldest) return false;
    Frame resumer = Frame::newestIn(std::exchange(oldest->previous, Value::nil()).as<StackChunk>());
    bookmark(top);
    vm_.heap.store(coroutine, coroutine->stack, top.chunk);
    ++detours;
    enter({resumer.chunk, resumer.registers, resumer.at + 1});
    top.registers[resumer.at->a] = Value::nil();
    return true;
}

// Compiled frames

std::vector<FrameImage> Stack::imagesOf(const Frame& frame) {
    if (isCompiled(frame.at->op)) return vm_.optimizer->expand(frame);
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

// A chunk at a time, so that each coroutine and each watched frame still starts one.
void Stack::deoptimize() {
    std::vector<StackChunk*> chunks;
    for (StackChunk* chunk = top.chunk; chunk; chunk = chunk->previous.asOrNull<StackChunk>()) chunks.push_back(chunk);
    bookmark(top);
    for (auto chunk = chunks.rbegin(); chunk != chunks.rend(); ++chunk) {
        if (chunk != chunks.rbegin()) {
            bookmark(top);
            stackOn(vm_, *chunk, top);
        }
        enter(Frame::newestIn(*chunk));
        Frame oldestCompiled;
        for (Frame frame = top; frame.chunk == *chunk; frame = frame.caller()) {
            if (isCompiled(frame.at->op)) oldestCompiled = frame;
        }
        if (!oldestCompiled) continue;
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
}

} // namespace tenure
