#include "vm/inspection/profiler.h"

#include "vm/system/processor_time.h"

namespace tenure {

namespace {

constexpr std::size_t deepestSample = 500;

// A loop may go round to the very first instruction, so being there is not enough.
bool hasJustBeenCalled(const InlineScope& activation) {
    Code& code = *activation.code;
    return activation.at == code.entry() && std::ranges::none_of(code.instructions(), [&](const Instruction& each) {
               return code.siteOf(&each).opcode == compiler::Opcode::Loop && each.target == code.entry();
           });
}

} // namespace

Profiler::Profiler(Vm& vm)
    : tree(vm), vm_(vm), lastTime_(processorTime()), lastCounts_(vm.heap.statistics().counts),
      ticker_([&vm] { vm.guard.request(Request::Sample); }) {}

void Profiler::tick() {
    CollectionCounts counts = vm_.heap.statistics().counts;
    std::chrono::nanoseconds time = processorTime() - lastTime_;
    std::span<const InlineScope> stack = tree.activationsFrom(vm_.stack.top, deepestSample);
    if (stack.size() > 1 && hasJustBeenCalled(stack.front())) stack = stack.subspan(1);
    std::size_t call = tree.add(stack);

    auto chargeApart = [&](const char* name, std::chrono::nanoseconds part) {
        time -= part = std::min(part, time);
        if (part.count() == 0) return;
        std::size_t apart = tree.callFrom(call, tree.intern(name));
        tree.calls[apart].amount += part.count();
    };
    std::chrono::nanoseconds compiling = counts.compiling - lastCounts_.compiling;
    chargeApart("(garbage collection)", counts.totalPause - lastCounts_.totalPause - compiling);
    chargeApart("(compiling)", compiling);
    tree.calls[call].amount += time.count();
    lastCounts_ = counts;
    lastTime_ = processorTime();
}

} // namespace tenure
