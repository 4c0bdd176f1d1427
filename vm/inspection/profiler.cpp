#include "vm/inspection/profiler.h"

#include "compiler/source_text.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/text.h"
#include "vm/runtime/variables.h"

#include <ctime>

namespace tenure {

namespace {

constexpr std::size_t deepestSample = 500;

std::chrono::nanoseconds processorTime() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::size_t globalCollectionsIn(const CollectionCounts& counts) {
    return counts.incrementalCollections + counts.fullCollections;
}

// A loop may go round to the very first instruction, so being there is not enough.
bool hasJustBeenCalled(const InlineScope& activation) {
    Code& code = *activation.code;
    return activation.at == code.entry() && std::ranges::none_of(code.instructions(), [&](const Instruction& each) {
               return code.siteOf(&each).opcode == compiler::Opcode::Loop && each.target == code.entry();
           });
}

std::string nameOfClass(Behavior* behavior) {
    if (behavior->isMetaclass())
        return nameOfClass(static_cast<Metaclass*>(behavior)->thisClass.as<Class>()) + " class";
    return Text(static_cast<Class*>(behavior)->name).utf8();
}

std::string describe(Method* method) {
    Method* home = method->home();
    std::string name = home->selector.isNil() ? "top level" : Text(home->selector).utf8();
    if (auto* owner = home->methodClass.asOrNull<Behavior>()) name = nameOfClass(owner) + ">>" + name;
    if (method != home) name = "[] in " + name;
    if (!isLibrary(method) && (method != home || home->selector.isNil())) {
        std::vector<std::uint32_t> starts = compiler::lineStarts(sourceTextOf(method));
        auto line = std::ranges::upper_bound(starts, notesOf(method).body.start) - starts.begin();
        std::string file = Text(method->sourceFile.as<SourceFile>()->name).utf8();
        name += " (" + file.substr(file.rfind('/') + 1) + ":" + std::to_string(line) + ")";
    }
    return name;
}

} // namespace

Profiler::Profiler(Vm& vm)
    : vm_(vm), lastTime_(processorTime()), lastCounts_(vm.heap.statistics().counts),
      ticker_([&vm] { vm.guard.request(Request::Sample); }) {}

void Profiler::tick() {
    CollectionCounts counts = vm_.heap.statistics().counts;
    std::chrono::nanoseconds time = processorTime() - lastTime_;
    std::chrono::nanoseconds collecting = std::min(time, counts.totalPause - lastCounts_.totalPause);
    if (globalCollectionsIn(counts) != globalCollectionsIn(lastCounts_)) namesByCode_.clear();

    std::vector<InlineScope> stack; // newest first
    Frame frame = vm_.stack.top;
    for (; frame && stack.size() < deepestSample; frame = frame.caller())
        frame.forEachActivation([&](Code* code, Instruction* at) { stack.push_back({nullptr, code, at}); });
    if (stack.size() > 1 && hasJustBeenCalled(stack.front())) stack.erase(stack.begin());

    // The library's frames below the program's own only launch it.
    auto oldest = std::find_if(stack.rbegin(), stack.rend(),
                               [](const InlineScope& each) { return !isLibrary(each.code->method.as<Method>()); });
    if (frame || oldest == stack.rend()) oldest = stack.rbegin();
    std::size_t call = frame ? callFrom(0, intern("(older frames)")) : 0;
    for (; oldest != stack.rend(); ++oldest) call = callFrom(call, nameOf(oldest->code));
    calls_[call].ownTime += time - collecting;
    if (collecting.count() > 0) {
        call = callFrom(call, intern("(garbage collection)"));
        calls_[call].ownTime += collecting;
    }
    lastCounts_ = counts;
    lastTime_ = processorTime();
}

const std::string* Profiler::nameOf(const Code* code) {
    const std::string*& name = namesByCode_[code];
    if (!name) name = intern(describe(code->method.as<Method>()));
    return name;
}

// A method that calls itself stays one call.
std::size_t Profiler::callFrom(std::size_t caller, const std::string* name) {
    if (calls_[caller].name == name) return caller;
    auto [entry, isNew] = callees_.try_emplace({caller, name}, calls_.size());
    if (isNew) calls_.push_back({caller, name, {}});
    return entry->second;
}

} // namespace tenure
