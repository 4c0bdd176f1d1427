#include "vm/inspection/allocation_profiler.h"

#include "vm/memory/allocation_samples.h"
#include "vm/runtime/methods.h"

namespace tenure {

namespace {

constexpr std::size_t deepestSample = 48;

} // namespace

// Only code that is compiled from now on tells where it allocates.
void AllocationProfiler::start(Vm& vm, ByteCount meanGap) {
    stop(vm);
    vm.allocationObserver = std::make_unique<AllocationProfiler>(vm);
    vm.heap.startSampling(meanGap);
    if (vm.optimizer) vm.optimizer->discardAll();
}

void AllocationProfiler::stop(Vm& vm) {
    vm.heap.stopSampling();
    vm.allocationObserver.reset();
}

void AllocationProfiler::placeSamples(const Frame& frame) {
    std::span<const InlineScope> stack = tree.activationsFrom(frame, deepestSample);
    if (stack.empty()) return;
    auto own = std::ranges::find_if(stack, [&](const InlineScope& each) { return !tree.positionOf(each).isLibrary; });
    CallTree::Position position = tree.positionOf(own == stack.end() ? stack.front() : *own);
    std::size_t call = tree.add(stack);

    AllocationSamples& samples = vm_.heap.samples();
    for (std::size_t index = samples.placed().size(); index < samples.objects.size(); ++index) {
        AllocationSamples::Record& record = samples.records[index];
        Site site{position.line, position.method, tree.intern(nameOf(vm_.classes.of(samples.objects[index])))};
        auto [entry, isNew] = indexes_.try_emplace(site, sites.size());
        if (isNew) sites.emplace_back(site, 0);
        sites[record.site = entry->second].second += record.bytes;
        std::size_t leaf = tree.callFrom(call, tree.intern(*site.className + " at " + *site.line));
        tree.calls[leaf].amount += static_cast<std::int64_t>(record.bytes);
    }
    samples.notePlaced();
    vm_.heap.hasUnplacedSamples = false;
}

} // namespace tenure
