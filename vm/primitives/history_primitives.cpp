// What the heap has been through and how it now lies, for the report; and where time and memory go.
#include "vm/inspection/allocation_profiler.h"
#include "vm/inspection/old_space_map.h"
#include "vm/inspection/profiler.h"
#include "vm/inspection/trace.h"
#include "vm/memory/allocation_samples.h"
#include "vm/memory/heap_history.h"
#include "vm/primitives/primitive.h"
#include "vm/primitives/primitives.h"

namespace tenure {

namespace {

Value microseconds(std::chrono::nanoseconds time) { return Value::integer(time.count() / 1000); }

template <class Range, class Describe> Value arrayOf(Vm& vm, const Range& range, Describe describe) {
    std::vector<Value> values;
    values.reserve(range.size());
    for (const auto& each : range) values.emplace_back(describe(each));
    return newArray(vm, values);
}

template <class Range> Value integers(Vm& vm, const Range& range) {
    return arrayOf(vm, range, Value::integer<std::size_t>);
}

Value noteDecision(Vm& vm, Value receiver, const std::string& action, const std::string& reason) {
    vm.heap.history().noteDecision(action, reason);
    return receiver;
}

// {now. spells. decisions. the count of all decisions}
Value heapHistory(Vm& vm, Value) {
    const HeapHistory& history = vm.heap.history();
    auto use = [&](HeapHistory::Use bytes) { return integers(vm, std::array{bytes.young, bytes.old, bytes.large}); };
    Value spells = arrayOf(vm, history.spells(), [&](const HeapHistory::Spell& spell) {
        return newArray(vm, {microseconds(spell.end), microseconds(spell.longestPause),
                             Value::integer(static_cast<int>(spell.work)), use(spell.most), use(spell.least)});
    });
    Value decisions = arrayOf(vm, history.decisions(), [&](const HeapHistory::Decision& decision) {
        return newArray(vm,
                        {microseconds(decision.time), newString(vm, decision.action), newString(vm, decision.reason)});
    });
    return newArray(vm, {microseconds(history.now()), spells, decisions, Value::integer(history.decisionCount())});
}

// The members of OldSpaceMap, in order.
Value oldSpaceMap(Vm& vm, Value) try {
    Scope scope(vm, {}, false);
    OldSpaceMap map = OldSpaceMap::of(scope);
    auto bytes = [&](const std::vector<std::uint8_t>& cells) {
        return newByteArray(vm, {reinterpret_cast<const char*>(cells.data()), cells.size()});
    };
    return newArray(vm, {Value::integer(map.cellsPerSegment), bytes(map.livePercent), bytes(map.deadPercent),
                         integers(vm, map.freeChunks), Value::integer(map.live), Value::integer(map.dead),
                         Value::integer(map.free), Value::integer(map.largestChunk),
                         Value::integer(map.sizeAfterCollecting), Value::integer(map.sizeAfterCompacting),
                         microseconds(map.compactionTime)});
} catch (const std::bad_alloc&) {
    return Failure::NoMemory;
}

// A profiler goes by the identity hash of the object that starts it, since an image may outlive it.
Value startProfiler(Vm& vm, Object* self) {
    vm.tickObservers[vm.heap.identityHash(self)] = std::make_unique<Profiler>(vm);
    return self;
}

// {its caller's index, or 0. its name. its own amount} for each call.
Value describe(Vm& vm, const CallTree& tree, std::int64_t unit) {
    std::unordered_map<CallTree::Name, Value> names;
    return arrayOf(vm, std::span(tree.calls).subspan(1), [&](const CallTree::Call& call) {
        Value& name = names[call.name];
        if (name.isNil()) name = newString(vm, *call.name);
        return newArray(vm, {Value::integer(call.caller), name, Value::integer(call.amount / unit)});
    });
}

Value stopProfiler(Vm& vm, Object* self) {
    auto entry = vm.tickObservers.extract(self->hash());
    auto* profiler = entry ? dynamic_cast<Profiler*>(entry.mapped().get()) : nullptr;
    return profiler ? describe(vm, profiler->tree, 1000) : Failure::BadReceiver;
}

Value startSampling(Vm& vm, Value self, std::size_t meanGap) {
    if (meanGap >> 40 != 0) return Failure::TooLarge;
    AllocationProfiler::start(vm, meanGap);
    return self;
}

Value stopSampling(Vm& vm, Value self) {
    AllocationProfiler::stop(vm);
    return self;
}

Value isSampling(Vm& vm, Value) { return Value::boolean(AllocationProfiler::of(vm) != nullptr); }

// {the variables of each AllocationSite. calls}
Value allocationSites(Vm& vm, Value, std::span<const Value> noise, bool hasAsker) try {
    const AllocationProfiler* profiler = AllocationProfiler::of(vm);
    if (!profiler) return Failure::Unavailable;
    Scope scope(vm, noise, hasAsker);
    Trace trace(scope);
    trace.from(scope.roots);
    trace.from(scope.askers);
    std::vector<ByteCount> alive(profiler->sites.size());
    AllocationSamples& samples = vm.heap.samples();
    for (auto record = samples.records.begin(); Value object : samples.placed()) {
        if (object.isObject() && trace.reached.contains(object.asObject())) alive[record->site] += record->bytes;
        ++record;
    }
    Value sites = arrayOf(vm, profiler->sites, [&, next = alive.begin()](const auto& each) mutable {
        const auto& [line, method, className] = each.first;
        return newArray(vm, {newString(vm, *line), newString(vm, *method), newString(vm, *className),
                             Value::integer(each.second), Value::integer(*next++)});
    });
    return newArray(vm, {sites, describe(vm, profiler->tree, 1)});
} catch (const std::bad_alloc&) {
    return Failure::NoMemory;
}

} // namespace

PrimitiveGroup historyPrimitives() {
    static constexpr Primitive group[] = {
        primitive<noteDecision>("noteDecision"),
        primitive<heapHistory>("heapHistory"),
        primitive<oldSpaceMap>("oldSpaceMap", Primitive::Effect::Safepoint),
        primitive<startProfiler>("startProfiler"),
        primitive<stopProfiler>("stopProfiler"),
        primitive<startSampling>("startSampling", Primitive::Effect::Inspect),
        primitive<stopSampling>("stopSampling"),
        primitive<isSampling>("isSampling"),
        primitive<allocationSites>("allocationSites", Primitive::Effect::Safepoint),
    };
    return group;
}

} // namespace tenure
