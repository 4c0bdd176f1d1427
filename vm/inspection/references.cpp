#include "vm/inspection/references.h"

namespace tenure {

namespace {

// Visits the frames of a process, a chunk at a time. Other objects have none.
template <class Visitor> void forEachFrameRunOf(Vm& vm, Object* object, Visitor visit) {
    if (!vm.classes.isKindOf(object, Known::Process)) return;
    for (Value chunk = static_cast<Process*>(object)->stack; chunk.isObject(); chunk = chunk.as<StackChunk>()->previous)
        visit(chunk.asObject()->references().subspan(slotsIn<StackChunk>));
}

} // namespace

std::vector<Value> referrersOf(Scope& scope, std::span<const Value> targets) {
    Trace trace(scope);
    trace.from(scope.roots);
    trace.from(scope.askers);

    ObjectSet wanted, listed;
    for (Value target : targets)
        if (target.isObject()) wanted.insert(target.asObject());
    std::vector<Value> referrers;
    auto check = [&](Object* holder, std::span<const Value> slots) {
        auto isWanted = [&](Value value) { return value.isObject() && wanted.contains(value.asObject()); };
        if (std::ranges::any_of(slots, isWanted) && listed.insert(holder)) referrers.emplace_back(holder);
    };

    for (const Root& root : scope.roots)
        if (root.holder) check(root.holder, std::array{Value(root.object)});
    for (Object* ephemeron : trace.liveEphemerons) check(ephemeron, ephemeron->slots().subspan(1));
    scope.progress.begin("Finding referrers");
    scope.vm.heap.forEachObject([&](Object* object) {
        scope.progress.advance();
        if (object->shape() == Shape::Stack || !trace.reached.contains(object)) return;
        check(object, scope.strongSlotsOf(object));
        forEachFrameRunOf(scope.vm, object, [&](std::span<Value> slots) { check(object, slots); });
    });
    return referrers;
}

Census freedByCutting(Vm& vm, std::span<const Value> noise, std::span<const Value> pairs) {
    // A holder that only the asker has is taken to stay.
    std::vector<Object*> loose;
    Census freed;
    {
        Scope scope(vm, noise, true);
        Trace trace(scope);
        trace.from(scope.roots);
        for (std::size_t index = 0; index < pairs.size(); index += 2) {
            Object* holder = pairs[index].asObject();
            if (isA(holder, Known::VariableBinding) || trace.reached.contains(holder)) continue;
            loose.push_back(holder);
            trace.from(holder);
        }
        freed = std::move(trace.census);
    }

    Cuts cuts;
    for (std::size_t index = 0; index < pairs.size(); index += 2) {
        Object* holder = pairs[index].asObject();
        auto cut = [&](std::span<Value> slots) {
            for (Value& slot : slots)
                if (slot == pairs[index + 1] && !isA(slot, Known::CompiledMethod)) cuts.cut(slot);
        };
        std::span<Value> slots = holder->references();
        bool isBinding = isA(holder, Known::VariableBinding);
        cut(slots.subspan(
            std::min(slots.size(), isBinding ? Binding::valueIndex : vm.classes.of(holder)->trustedSize.asSize())));
        forEachFrameRunOf(vm, holder, cut);
    }
    Scope scope(vm, noise, true);
    Trace trace(scope);
    trace.from(scope.roots);
    for (Object* holder : loose) trace.from(holder);
    for (std::size_t index = 0; index < freed.size(); ++index) {
        freed[index].instances -= std::min(freed[index].instances, trace.census[index].instances);
        freed[index].bytes -= std::min(freed[index].bytes, trace.census[index].bytes);
        freed[index].outsideBytes -= std::min(freed[index].outsideBytes, trace.census[index].outsideBytes);
    }
    return freed;
}

} // namespace tenure
