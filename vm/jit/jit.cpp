// Into compiled code and out of it.
#include "vm/jit/jit.h"

#include "vm/jit/machinery.h"
#include "vm/runtime/safepoint.h"
#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

// In calls, or passes through a loop.
constexpr std::int32_t hotBudget = 6000, stressBudget = 1;
constexpr Register loopPeriod = 500, stressLoopPeriod = 2;
// A site that fails so often is in error, time after time.
constexpr std::ptrdiff_t hopeless = 12;

const Recipe& recipeOf(const Safepoint& point) { return *static_cast<const Recipe*>(point.recipe); }

} // namespace

Jit::Jit(Vm& vm, const JitOptions& options) : vm_(vm), options_(options) {
    options_.verifies |= options.stress;
    options_.waits |= options.stress;
    vm.optimizer = this;
    vm.code.firstBudget = options.stress ? stressBudget : hotBudget;
    vm.code.loopPeriod = options.stress ? stressLoopPeriod : loopPeriod;
}

Jit::~Jit() { vm_.optimizer = nullptr; }

// Code that has been compiled in vain waits longer each time.
std::int32_t Jit::budgetFor(const Code& code) const {
    if (options_.stress) return stressBudget + code.compilations;
    std::int32_t tries = std::min<std::int32_t>(code.compilations, 300);
    return hotBudget / 8 * (2 + tries * tries);
}

// Entering

bool Jit::runMethod() {
    Code& code = *vm_.stack.top.code();
    if (!isCompiled(code)) return compile(); // then the interpreter makes room for the new frame, and comes back
    code.budget = 0;
    run(code.machineCode, vm_.stack.top.registers, Value::nil());
    return true;
}

// A loop first makes its method hot. Only one that still runs on after that is compiled where it stands.
bool Jit::runLoop(Instruction& backEdge) {
    Stack& stack = vm_.stack;
    Code& code = *stack.top.code();
    Instruction* head = stack.top.at;
    if (auto known = loops_.find(head); known != loops_.end()) {
        backEdge.passesLeft = 1;
        stack.makeRoom();
        if (stack.top.at == head) run(known->second->machineCode.get(), stack.top.registers, Value::nil());
        return true;
    }
    bool isWarming = code.budget > 0;
    if (isWarming) code.budget = std::max(0, code.budget - backEdge.passesLeft);
    if (isWarming || !code.isCompilable) return false;
    if (head == code.entry()) return true; // which is the same as calling the method
    return compile();
}

void Jit::resume() {
    Frame& top = vm_.stack.top;
    Safepoint& point = Safepoint::of(top.at);
    // A loop has kept what it loaded before it stopped, which holds only if nothing else has run since.
    bool wasDisturbed =
        top.at == &point.call && (top.at != std::exchange(polling_, nullptr) || vm_.stack.detours != detoursAtPoll_);
    if (!point.call.machineCode || wasDisturbed) return replaceTop(expand(top));
    run(point.call.machineCode, top.registers + point.call.top,
        top.at == &point.call ? Value::nil() : top.registers[point.call.result]);
}

// Leaving

// Goes straight back in after a primitive or a non-local return, if that ends up in compiled code.
void Jit::run(const void* address, Value* frame, Value result) {
    const Frame& top = vm_.stack.top;
    do {
        depart(machinery_->routines.run(address, frame, result));
        if (vm_.isLeaving) return;
        if (Code* code = top.safepoint() ? nullptr : top.code(); code && top.at == code->entry()) {
            address =
                isCompiled(*code) && !vm_.guard.reached(top.registers + code->frameWords) ? code->machineCode : nullptr;
            frame = top.registers;
            continue;
        }
        if (top.at->op == Op::Return && instructionAt(top.registers[returnSlot])->op == Op::CompiledCall)
            vm_.stack.leave(top, top.registers[top.at->operand]);
        address = Routines::resumptionOf(top);
        if (!address) return;
        frame = top.registers + top.at[-1].top;
        result = frame[methodSlot];
    } while (address);
}

void Jit::depart(const Departure& departure) {
    using enum Departure::Reason;
    Stack& stack = vm_.stack;
    if (departure.reason == Switch) return;
    Value* frame = stack.top.registers = departure.frame;
    if (departure.reason == Return) return stack.leave(stack.top, departure.result);
    if (departure.reason == Deoptimize) return giveUp(departure);
    if (departure.reason == Call) {
        Code& callee = *static_cast<Code*>(departure.subject);
        frame[methodSlot] = callee.method;
        stack.top.at = callee.entry();
        if (callee.primitive && callee.primitive->needsStack() && !vm_.guard.reached(frame + callee.frameWords))
            stack.runPrimitive();
        return;
    }
    stack.top.at = &static_cast<Safepoint*>(departure.subject)->call;
    if (departure.reason == Poll) {
        polling_ = stack.top.at;
        detoursAtPoll_ = stack.detours;
        return attendToRequests(vm_);
    }
    // If the home is gone, the frame deoptimizes and the interpreter says so.
    Value result = frame[stack.top.at->top], mark = frame[stack.top.at->top + 1];
    if (stack.findMarked(mark)) stack.unwind({Destination::Action::Return, mark, result});
}

void Jit::giveUp(const Departure& departure) {
    CompiledCode& compiled = *static_cast<CompiledCode*>(departure.subject);
    const Exit& exit = compiled.exits[departure.result.bits()];
    const auto& [caller, code, at] = *exit.blamed;
    // Code that is new again and again is in error.
    if (!exit.isForNewCode || compiled.code->compilations >= hopeless) compiled.code->failures.push_front(at);
    if (std::ranges::count(compiled.code->failures, at) >= hopeless) code->isCompilable = false;
    std::string why = options_.log
                          ? (exit.isForNewCode ? "it reached new code in " : "a guard failed in ") + describe(*code, at)
                          : "";
    invalidate(compiled, why);
    replaceTop(exit.recipe->rebuild(vm_, vm_.stack.top, &departure.saved));
}

// Frames

std::vector<FrameImage> Jit::expand(const Frame& frame) {
    const Safepoint& point = Safepoint::of(frame.at);
    std::vector<FrameImage> images = recipeOf(point).rebuild(vm_, frame);
    if (frame.at == &point.resume) {
        FrameImage& newest = images.back();
        newest.registers.resize(newest.at->liveCount() + 1);
        newest.registers[newest.at->result] = frame.registers[point.call.result];
        newest.registers.resize((++newest.at)->liveCount());
    }
    return images;
}

// Twice counts as enough failures to keep the callee from being inlined again.
void Jit::noteSought(const Frame& frame, Roles roles) {
    CompiledCode& compiled = *recipeOf(*frame.safepoint()).owner;
    if (!compiled.isValid) return;
    for (const InlineScope* scope = frame.safepoint()->scope; scope->caller; scope = scope->caller) {
        if ((scope->code->rolesAt(scope->at) & roles) != 0)
            compiled.code->failures.insert_after(compiled.code->failures.before_begin(), 2, scope->caller->at);
    }
    invalidate(compiled, "a frame that it had inlined was looked for");
}

void Jit::replaceTop(std::span<const FrameImage> frames) {
    vm_.stack.replaceWith(frames);
    vm_.stack.makeRoom();
}

void Jit::deoptimizeFrames() {
    if (!machinery_) return;
    vm_.stack.park();
    std::vector<std::pair<Object*, Value*>> stacks;
    vm_.heap.forEachObject([&](Object* object) {
        if (!holdsValues(object->shape()) || object->size() == 0) return;
        bool isProcess = isA(object, Known::Process);
        Value& stack = isProcess ? static_cast<Process*>(object)->stack : static_cast<Coroutine*>(object)->stack;
        if (isA(stack, Known::StackChunk) && (isProcess || vm_.classes.isKindOf(object, Known::Coroutine)))
            stacks.emplace_back(object, &stack);
    });
    for (auto [owner, stack] : stacks) vm_.stack.edit(owner, *stack, [&] { vm_.stack.deoptimize(); });
}

} // namespace tenure::jit
