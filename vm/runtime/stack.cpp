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
constexpr std::size_t bottomIndex = slotsIn<StackChunk> + frameHeaderWords;

std::size_t indexIn(StackChunk* chunk, const Value* slot) {
    return static_cast<std::size_t>(slot - chunk->body<Value>());
}

StackChunk* newChunk(Vm& vm, std::size_t words) {
    auto* chunk = static_cast<StackChunk*>(vm.heap.allocate(kindOf(Known::StackChunk), words));
    chunk->used = Value::integer(slotsIn<StackChunk>);
    chunk->depth = Value::integer(0);
    return chunk;
}

// A compiled frame leaves stale words in the slots that it is not using.
void clearUnusedSlots(Frame frame) {
    for (;; frame = frame.caller()) {
        if (isCompiled(frame.at->op)) {
            for (const Register* slot = frame.at->registers; *slot != noRegister; ++slot)
                frame.registers[*slot] = Value::nil();
        }
        if (frame.registers == frame.chunk->bottom()) return;
    }
}

void bookmark(const Frame& frame) {
    frame.chunk->resume = returnAddress(frame.at);
    frame.chunk->frame = Value::integer(indexIn(frame.chunk, frame.registers));
}

void record(Vm& vm, const Frame& frame) {
    StackChunk* chunk = frame.chunk;
    if (vm.optimizer) clearUnusedSlots(frame);
    bookmark(frame);
    chunk->used = Value::integer(indexIn(chunk, frame.registers) + frame.liveCount());
    if (chunk->isWatched()) vm.heap.noteStores(chunk, chunk->references());
}

// Frames are written without the barrier, so the heap must not see them again before record(). That way it
// finds nothing stale in a chunk that is abandoned.
void hideFrames(StackChunk* chunk) { chunk->used = Value::integer(slotsIn<StackChunk>); }

void fill(Value* registers, Method* method, std::span<const Value> values) {
    std::memmove(static_cast<void*>(registers), values.data(), values.size_bytes());
    registers[methodSlot] = method;
}

const Code* codeOf(const Frame& frame) { return frame.method() ? Code::of(frame.method()) : nullptr; }

Value registerIfLive(const Frame& frame, std::size_t index) {
    return index != 0 && index < frame.liveCount() ? frame.registers[index] : Value::nil();
}

Value handlerMarkOf(const Frame& frame, const Code* code) {
    if (code->role != FrameRole::Handler) return Value::nil();
    return registerIfLive(frame, isCompiled(frame.at->op) ? frame.at->c : code->arity + 1U);
}

bool hasMark(const Frame& frame, const Code* code, Value mark) {
    if (!code) return false;
    Register home = isCompiled(frame.at->op) ? frame.at->b : code->homeRegister;
    return registerIfLive(frame, home) == mark || handlerMarkOf(frame, code) == mark;
}

} // namespace

StackChunk* Stack::create(Method* method, std::span<const Value> values) {
    Code* code = vm_.code.of(method);
    StackChunk* chunk = newChunk(vm_, std::max(firstChunkWords, bottomIndex + code->frameWords));
    fill(chunk->bottom(), method, values);
    chunk->bottom()[returnSlot] = returnAddress(chunkLink);
    record(vm_, {chunk, chunk->bottom(), code->entry()});
    return chunk;
}

void Stack::park() {
    record(vm_, top);
    for (const Process* process : setAside_) {
        auto* chunk = process->stack.asOrNull<StackChunk>();
        if (chunk && chunk->used.asSize() == slotsIn<StackChunk>) record(vm_, Frame::newestIn(chunk));
    }
    setAside_.clear();
}

void Stack::setAside() {
    constexpr std::size_t maxSetAside = 256;
    bookmark(top);
    setAside_.push_back(vm_.scheduler.active());
    if (setAside_.size() == maxSetAside) park();
}

void Stack::resume() {
    top = Frame::newestIn(vm_.scheduler.active()->stack.as<StackChunk>());
    hideFrames(top.chunk);
    lastFound_ = {};
    vm_.interrupts.setLimit(top.chunk->end());
}

void Stack::changeChunk(StackChunk* chunk) {
    Process* process = vm_.scheduler.active();
    vm_.heap.store(process, process->stack, chunk);
    hideFrames(chunk);
    vm_.interrupts.setLimit(chunk->end());
    lastFound_ = {};
}

void Stack::reserve(std::size_t words) {
    if (indexIn(top.chunk, top.registers) + words > top.chunk->size()) grow(words);
}

void Stack::grow(std::size_t words) {
    StackChunk* old = top.chunk;
    std::size_t needed = indexIn(old, top.registers) + words;
    StackChunk* chunk = newChunk(vm_, std::min(std::max(2 * old->size(), needed), fullChunkWords));
    Frame first = top;
    if (needed <= fullChunkWords) {
        first.registers = old->bottom();
        chunk->previous = old->previous;
        chunk->depth = old->depth;
    } else {
        while (top.registers - first.registers < carriedWords || !first.method()) first = first.caller();
        record(vm_, first.caller());
        chunk->previous = old;
        chunk->depth = Value::integer(old->depth.asSize() + old->used.asSize());
    }
    std::copy(first.registers + methodSlot, top.registers + top.liveCount(), chunk->bottom() + methodSlot);
    chunk->bottom()[returnSlot] = returnAddress(chunkLink);
    runOn({chunk, chunk->bottom() + (top.registers - first.registers), top.at});

    auto excess = [&](const StackChunk* each) {
        return each->depth.asSize() <= maxWords_ ? 0 : 1 + (each->depth.asSize() - maxWords_) / graceWords;
    };
    if (excess(chunk) > lastGrace) throw std::runtime_error("the stack overflows even while that is being reported");
    if (excess(chunk) > excess(old)) overflow_ = excess(old) == 0 ? Selector::StackOverflow : Selector::StackExhausted;
}

void Stack::makeRoom() {
    if (const Code* code = codeOf(top)) reserve(code->frameWords);
    if (overflow_) trap(*std::exchange(overflow_, std::nullopt));
}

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
void Stack::pushTrap(Method* method, std::span<const Value> values) {
    reserve(top.at->top + frameHeaderWords + values.size());
    top.registers += top.at->top;
    top.registers[methodSlot] = Value::nil();
    top.registers[returnSlot] = returnAddress(top.at);
    push(trapLink, method, values);
    ++detours;
    makeRoom();
}

void Stack::send(Selector selector, std::initializer_list<Value> arguments, Entrance enter) {
    std::array<Value, 4> values{vm_.classes[Known::VirtualMachine]};
    std::ranges::copy(arguments, values.begin() + 1);
    (this->*enter)(vm_.methodFor(selector), std::span(values).first(1 + arguments.size()));
}

void Stack::visit(Process* process, const std::function<void()>& action) {
    Value running = vm_.roots.activeProcess;
    auto switchTo = [&](Value other) {
        park();
        vm_.roots.activeProcess = other;
        resume();
    };
    switchTo(process);
    action();
    switchTo(running);
}

void Stack::trap(Process* process, Method* method, std::span<const Value> values) {
    visit(process, [&] { pushTrap(method, values); });
}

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
    lastFound_ = {};
}

void Stack::deoptimize(Process* process) {
    Frame newest = Frame::newestIn(process->stack.as<StackChunk>()), oldestCompiled;
    for (Frame frame = newest; frame; frame = frame.caller()) {
        if (isCompiled(frame.at->op)) oldestCompiled = frame;
    }
    if (!oldestCompiled) return;
    std::vector<FrameImage> images;
    for (Frame frame = newest;; frame = frame.caller()) {
        std::vector<FrameImage> inlined = imagesOf(frame);
        std::move(inlined.rbegin(), inlined.rend(), std::back_inserter(images));
        if (frame.registers == oldestCompiled.registers) break;
    }
    std::ranges::reverse(images);
    visit(process, [&] {
        runOn(oldestCompiled);
        replaceWith(images);
        overflow_.reset(); // these are the same calls as before
    });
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
    if (result.isFailure()) {
        top.registers[primitive.a] = vm_.reasonFor(result);
        ++top.at;
    } else if (effect != Primitive::Effect::Control) {
        top.registers[primitive.a] = result;
    }
}

void Stack::endProcess() { vm_.scheduler.endActive(); }

Frame Stack::find(Value mark, Frame frame) {
    // Frames come and go unseen only in the running chunk.
    bool stillThere = lastFound_ && lastFound_.chunk != top.chunk;
    if (stillThere && hasMark(lastFound_, codeOf(lastFound_), mark)) return lastFound_;
    while (frame && !hasMark(frame, codeOf(frame), mark)) frame = frame.caller();
    return frame;
}

Value Stack::handlerBelow(Frame frame) {
    while ((frame = frame.caller())) {
        const Code* code = codeOf(frame);
        if (!code || code->role == FrameRole::None) continue;
        if (Value mark = handlerMarkOf(frame, code); !mark.isNil()) {
            lastFound_ = frame;
            return mark;
        }
        if (code->role != FrameRole::Handling || !frame.registers[1].isInteger()) continue;
        frame = find(frame.registers[1], frame);
        if (!frame) break;
    }
    return Value::nil();
}

void Stack::restart(Frame frame, Value receiver) {
    Method* method = frame.method();
    if (kindOf(receiver) != kindOf(frame.registers[0])) return leave(frame, receiver);
    runOn(frame);
    frame.registers[0] = receiver;
    replaceFrame(method, {frame.registers, 1 + method->arity()});
}

void Stack::returnFrom(Value mark, Value result) {
    for (Frame frame = top; frame; frame = frame.caller()) {
        const Code* code = codeOf(frame);
        if (hasMark(frame, code, mark)) return leave(frame, result);
        if (code && handlerMarkOf(frame, code) == Value::integer(-mark.asInteger())) return restart(frame, result);
        if (!code || code->role != FrameRole::Unwind) continue;
        runOn(frame);
        return send(Selector::Unwind, {frame.registers[1], result, mark}, &Stack::replaceFrame);
    }
    endProcess();
}

} // namespace tenure
