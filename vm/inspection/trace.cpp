#include "vm/inspection/trace.h"

namespace tenure {

namespace {

constexpr std::size_t sliceSlots = 128;
constexpr WordCount lookAhead = 128;

} // namespace

Trace::Trace(Scope& scope, Object* barrier)
    : census(scope.vm.classes.entries().size()), scope_(scope), barrier_(barrier), uncounted_(scope.outside) {
    if (barrier) reached.insert(barrier);
    scope.progress.begin("Tracing the heap");
}

void Trace::from(std::span<const Root> roots) {
    for (const Root& root : roots) reach(root.object);
    finish();
}

void Trace::from(Object* object) {
    reach(object);
    finish();
}

void Trace::liftBarrier() {
    unscanned_.push_back(std::exchange(barrier_, nullptr));
    finish();
}

void Trace::finish() {
    do {
        scanAll();
        sortEphemerons();
        if (unscanned_.empty()) reachClasses();
    } while (!unscanned_.empty());
    countOutsideBytes();
}

void Trace::countOutsideBytes() {
    std::erase_if(uncounted_, [this](Scope::Outside each) {
        if (each.owner == barrier_ || !reached.contains(each.owner)) return false;
        census[static_cast<std::size_t>(each.owner->classIndex())].outsideBytes += each.bytes;
        return true;
    });
}

void Trace::scanAll() {
    while (!unscanned_.empty() || !slices_.empty()) {
        if (unscanned_.empty()) {
            scanSlice();
            continue;
        }
        Object* object = unscanned_.back();
        unscanned_.pop_back();
        __builtin_prefetch(object + lookAhead); // what was tenured next is likely to be scanned next
        scope_.progress.advance();
        if (!waiting_.empty()) [[unlikely]]
            wake(object);
        if (scope_.ignores(object)) [[unlikely]]
            continue;
        Object header = *object;
        Tally& tally = census[static_cast<std::size_t>(header.classIndex())];
        ++tally.instances;
        if (!isShortAndStrong(header)) {
            tally.bytes += Scope::bytesOf(object);
            scanUnusual(object);
            continue;
        }
        std::size_t size = shortSizeOf(header);
        tally.bytes += (size + 1) * wordBytes;
        for (Value value : std::span(object->body<Value>(), size)) {
            if (!value.isObject() || !reached.insert(value.asObject())) continue;
            __builtin_prefetch(value.asObject());
            unscanned_.push_back(value.asObject());
        }
    }
}

void Trace::scanUnusual(Object* object) {
    if (holdsBits(object->shape())) return;
    if (object->shape() == Shape::Indirect) reached.insert(object->contents());
    if (Scope::dependsOnKey(object)) ephemerons_.push_back(object);
    if (std::span<Value> slots = scope_.strongSlotsOf(object); !slots.empty()) slices_.push_back(slots);
}

// Backwards, so that they are scanned forwards.
void Trace::scanSlice() {
    std::span<Value> slice = slices_.back().first(std::min(sliceSlots, slices_.back().size()));
    slices_.back() = slices_.back().subspan(slice.size());
    if (slices_.back().empty()) slices_.pop_back();
    std::for_each(slice.rbegin(), slice.rend(), [this](Value value) {
        if (value.isObject()) __builtin_prefetch(value.asObject());
        reach(value);
    });
}

void Trace::wake(Object* key) {
    auto [first, last] = waiting_.equal_range(key);
    std::for_each(first, last, [this](const auto& entry) { scanEphemeron(entry.second); });
    waiting_.erase(first, last);
}

void Trace::scanEphemeron(Object* ephemeron) {
    liveEphemerons.push_back(ephemeron);
    for (Value value : ephemeron->slots()) reach(value);
}

void Trace::sortEphemerons() {
    for (Object* ephemeron : ephemerons_) {
        Object* key = ephemeron->slot(0).asObject();
        if (key != barrier_ && reached.contains(key))
            scanEphemeron(ephemeron);
        else
            waiting_.emplace(key, ephemeron);
    }
    ephemerons_.clear();
}

void Trace::reachClasses() {
    for (std::size_t index = 0; index < census.size(); ++index) {
        Value behavior = scope_.vm.classes.entries()[index];
        if (census[index].instances == 0 || reached.contains(behavior.asObject())) continue;
        orphanClasses.push_back({Root::Kind::Instances, behavior.asObject()});
        reach(behavior);
    }
}

Census takeCensus(Scope& scope) {
    Trace trace(scope);
    trace.from(scope.roots);
    trace.from(scope.askers);
    return std::move(trace.census);
}

Census retainedBy(Scope& scope, Object* object) {
    Trace trace(scope, object);
    trace.from(scope.roots);
    std::ranges::fill(trace.census, Tally{});
    trace.liftBarrier();
    return std::move(trace.census);
}

} // namespace tenure
