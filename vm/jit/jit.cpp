#include "vm/jit/jit.h"

#include "vm/jit/pipeline.h"
#include "vm/runtime/safepoint.h"
#include "vm/runtime/vm.h"

#include <fstream>
#include <unistd.h>

namespace tenure::jit {

namespace {

// In calls, or passes through a loop.
constexpr std::int32_t hotBudget = 12000, stressBudget = 1;
constexpr Register loopPeriod = 1000, stressLoopPeriod = 2;
constexpr std::size_t maxInstructions = 3000;
constexpr std::uint8_t hopeless = 24; // a site that disappoints so often is in error, time after time
constexpr ByteCount maxFootprint = ByteCount{48} << 20;

Code& codeOf(const Frame& frame) { return *Code::of(frame.method()); }

bool needsStack(const Code& code) { return code.primitive && code.primitive->effect > Primitive::Effect::External; }
bool isSuitable(const Code& code) {
    return code.isCompilable && code.sites.size() <= maxInstructions && !needsStack(code);
}

} // namespace

Jit::Jit(Vm& vm, const JitOptions& options)
    : vm_(vm), options_(options), footprintLimit_(options.stress ? maxFootprint / 32 : maxFootprint) {
    vm.optimizer = this;
    vm.code.firstBudget = options.stress ? stressBudget : hotBudget;
    vm.code.loopPeriod = options.stress ? stressLoopPeriod : loopPeriod;
}

Jit::~Jit() { vm_.optimizer = nullptr; }

// Code that has been compiled in vain waits longer each time.
std::int32_t Jit::budgetFor(const Code& code) const {
    if (options_.stress) return stressBudget + code.compilations;
    std::int32_t tries = std::min<std::int32_t>(code.compilations, 300);
    return hotBudget / 8 * (4 + tries * tries);
}

// Entering

bool Jit::runMethod() {
    Code& code = codeOf(vm_.stack.top);
    if (!backEnd_ || code.machineCode == backEnd_->interpreterEntry()) {
        if (!compile(code, code.entry())) return false;
        code.budget = 0;
        reclaimIfFull();
        return true; // the interpreter makes room for the new frame, and comes back
    }
    code.budget = 0;
    run(code.machineCode, vm_.stack.top.registers, Value::nil());
    return true;
}

// A loop first makes its method hot. Only one that still runs on after that is compiled where it stands.
bool Jit::runLoop(Instruction& backEdge) {
    Stack& stack = vm_.stack;
    Code& code = codeOf(stack.top);
    Instruction* head = stack.top.at;
    auto known = loops_.find(head);
    if (known == loops_.end()) {
        if (code.budget > 0) {
            if (code.budget != INT32_MAX) code.budget = std::max(0, code.budget - backEdge.d);
            return false;
        }
        if (head == code.entry()) return true; // which is the same as calling the method
        if (!compile(code, head)) return false;
        backEdge.d = 1;
        reclaimIfFull();
        return true;
    }
    backEdge.d = 1;
    stack.makeRoom();
    if (stack.top.at == head) run(known->second->machineCode.start(), stack.top.registers, Value::nil());
    return true;
}

void Jit::resume() {
    Frame& top = vm_.stack.top;
    Safepoint& point = Safepoint::of(top.at);
    // A loop has kept what it loaded before it stopped, which holds only if nothing else has run since.
    bool wasDisturbed =
        top.at == &point.call && (top.at != std::exchange(polling_, nullptr) || vm_.stack.detours != detoursAtPoll_);
    if (point.call.index == 0 || wasDisturbed) return replaceTop(expand(top));
    run(reinterpret_cast<const void*>(point.call.index), top.registers + point.call.top,
        top.at == &point.call ? Value::nil() : top.registers[point.call.a]);
}

// Leaving

// Goes straight back in after a primitive, a process switch or a non-local return, if that ends up in compiled code.
void Jit::run(const void* address, Value* frame, Value result) {
    const Frame& top = vm_.stack.top;
    do {
        isRunning_ = true;
        const Departure& departure = backEnd_->run(address, frame, result);
        isRunning_ = false;
        depart(departure);
        if (vm_.isLeaving) return;

        if (Code* code = top.method() ? &codeOf(top) : nullptr; code && top.at == code->entry()) {
            bool isReady = code->machineCode != backEnd_->interpreterEntry() &&
                           !vm_.guard.reached(top.registers + code->frameWords);
            address = isReady ? code->machineCode : nullptr;
            frame = top.registers;
            continue;
        }
        if (top.at->op == Op::Return && instructionAt(top.registers[returnSlot])->op == Op::CompiledCall) {
            vm_.stack.leave(top, top.registers[top.at->a]);
        }
        if (top.at->op != Op::ResumeCompiled) return;
        const Instruction& call = Safepoint::of(top.at).call;
        address = reinterpret_cast<const void*>(call.index);
        frame = top.registers + call.top;
        result = top.registers[call.a];
    } while (address);
}

void Jit::depart(const Departure& departure) {
    const auto& [reason, where, subject, saved] = departure;
    Stack& stack = vm_.stack;
    stack.top.registers = where;
    switch (reason) {
    case Departure::Reason::Return: return stack.leave(stack.top, saved.tagged[0]);
    case Departure::Reason::Call: {
        Code& callee = *static_cast<Code*>(subject);
        where[methodSlot] = callee.method;
        stack.top.at = callee.entry();
        if (needsStack(callee) && !vm_.guard.reached(where + callee.frameWords)) stack.runPrimitive();
        return;
    }
    case Departure::Reason::Poll:
        polling_ = stack.top.at = &static_cast<Safepoint*>(subject)->call;
        detoursAtPoll_ = stack.detours;
        return attendToRequests(vm_);
    case Departure::Reason::ReturnFromHome:
        // If the home is gone, the frame deoptimizes and the interpreter says so.
        stack.top.at = &static_cast<Safepoint*>(subject)->call;
        if (stack.findMarked(saved.tagged[1]))
            stack.unwind({Destination::Action::Return, saved.tagged[1], saved.tagged[0]});
        return;
    case Departure::Reason::Deoptimize: return giveUp(*static_cast<const Recipe*>(subject), saved);
    }
}

void Jit::giveUp(const Recipe& exit, const SavedRegisters& saved) {
    const auto& [caller, code, at] = *exit.place;
    bool hadNeverRun = at->op == Op::UnlinkedSend || at->op == Op::UnlinkedVariable;
    Site& site = code->siteOf(at);
    site.disappointment = std::min<std::uint8_t>(site.disappointment + (hadNeverRun ? 1 : 2), hopeless);
    if (site.disappointment == hopeless) code->isCompilable = false;
    std::string why =
        options_.log ? (hadNeverRun ? "it reached new code in " : "a guard failed in ") + describe(*code, at) : "";
    invalidate(*exit.owner, why.c_str());
    replaceTop(exit.rebuild(vm_, vm_.stack.top.registers, saved));
}

std::vector<FrameImage> Jit::expand(const Frame& frame) {
    const Safepoint& point = Safepoint::of(frame.at);
    std::vector<FrameImage> images = point.recipe.rebuild(vm_, frame.registers, {});
    if (frame.at == &point.resume) {
        FrameImage& newest = images.back();
        newest.registers.resize(newest.at->top - frameHeaderWords + 1U);
        newest.registers[newest.at->a] = frame.registers[point.call.a];
        newest.registers.resize((++newest.at)->top - frameHeaderWords);
    }
    return images;
}

void Jit::listActivations(const Frame& frame, std::vector<Whereabouts>& list) {
    for (const Place* place = Safepoint::of(frame.at).recipe.place; place; place = place->caller)
        list.push_back({place->code, place->at});
}

void Jit::replaceTop(std::span<const FrameImage> frames) {
    vm_.stack.replaceWith(frames);
    vm_.stack.makeRoom();
}

void Jit::rebuildAllFrames() {
    if (all_.empty()) return;
    vm_.stack.park();
    std::vector<std::pair<Object*, Value*>> stacks;
    vm_.heap.forEachObject([&](Object* object) {
        Value* stack = isA(object, Known::Process)                      ? &static_cast<Process*>(object)->stack
                       : vm_.classes.isKindOf(object, Known::Coroutine) ? &static_cast<Coroutine*>(object)->stack
                                                                        : nullptr;
        if (stack && isA(*stack, Known::StackChunk)) stacks.emplace_back(object, stack);
    });
    for (auto [owner, stack] : stacks) vm_.stack.edit(owner, *stack, [&] { vm_.stack.deoptimize(); });
}

void Jit::deoptimizeAll() {
    rebuildAllFrames();
    forgetAll();
    all_.clear();
    footprint_ = 0;
    holdsOutdated_ = false;
}

void Jit::releaseOutdated() {
    if (holdsOutdated_) deoptimizeAll();
}

void Jit::revealObjects() {
    releaseOutdated();
    rebuildAllFrames();
}

// The code cache

CompiledCode* Jit::compile(Code& code, Instruction* start) {
    if (!std::exchange(triedBackEnd_, true)) {
        backEnd_ = BackEnd::create(vm_);
        if (backEnd_) vm_.code.setInterpreterEntry(backEnd_->interpreterEntry());
    }
    std::function<bool()> givesUp;
    if (options_.stress && code.compilations < 3) givesUp = [this] { return random_() % 24 == 0; };
    if (options_.stress && random_() % (256 + all_.size() * 4) == 0) forgetAll();

    auto compiled =
        backEnd_ && isSuitable(code) ? jit::compile(vm_, *backEnd_, code, start, options_, givesUp) : nullptr;
    if (!compiled) {
        code.budget = INT32_MAX;
        return nullptr;
    }
    install(std::move(compiled));
    return all_.back().get();
}

void Jit::install(std::unique_ptr<CompiledCode> compiled) {
    Code& code = *compiled->code;
    code.frameWords = std::max(code.frameWords, static_cast<std::uint32_t>(compiled->frameWords));
    if (compiled->isLoop()) {
        loops_[compiled->start] = compiled.get();
    } else {
        code.machineCode = compiled->machineCode.start();
    }
    if (options_.perfMap) {
        std::ofstream("/tmp/perf-" + std::to_string(getpid()) + ".map", std::ios::app)
            << std::hex << reinterpret_cast<std::uintptr_t>(compiled->machineCode.start()) << ' '
            << compiled->machineCode.size() << ' ' << describe(code, compiled->start) << '\n';
    }
    footprint_ += compiled->footprint();
    all_.push_back(std::move(compiled));
}

void Jit::reclaimIfFull() {
    if (footprint_ < footprintLimit_) return;
    footprintLimit_ = std::min(2 * footprintLimit_, maxFootprint); // stress eases off, so that large programs end
    deoptimizeAll();
    vm_.stack.resume();
}

void Jit::invalidate(CompiledCode& compiled, const char* why) {
    assert(!isRunning_ && "a leaf primitive must not change what code relies on");
    if (!compiled.isValid()) return;
    Code& code = *compiled.code;
    if (options_.log) std::fprintf(stderr, "jit: discarded %s: %s\n", describe(code, compiled.start).c_str(), why);
    if (compiled.isLoop()) {
        loops_.erase(compiled.start);
    } else {
        code.machineCode = backEnd_->interpreterEntry();
    }
    if (code.compilations < UINT16_MAX) ++code.compilations;
    if (code.machineCode == backEnd_->interpreterEntry()) code.budget = budgetFor(code);
    compiled.invalidate();
}

void Jit::forget(Value name) {
    holdsOutdated_ = !all_.empty();
    for (const auto& compiled : all_) {
        if (compiled->nameHashes.contains(name.asObject()->hash()))
            invalidate(*compiled, "a method or variable that it used has changed");
    }
}

void Jit::forgetAll() {
    for (const auto& compiled : all_) invalidate(*compiled, "classes or objects have changed, or moved");
}

void Jit::visitRoots(const RootVisitor& visit) {
    for (const auto& compiled : all_) visit({&compiled->constants, 1});
}

} // namespace tenure::jit
