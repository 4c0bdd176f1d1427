// Questions about who keeps what alive, for the classes in st-sources/inspection.
//
// Each takes the noise to leave out (see Scope), and whether the frames that ask are among it.
#include "vm/inspection/allocation_profiler.h"
#include "vm/inspection/paths.h"
#include "vm/inspection/references.h"
#include "vm/inspection/retainers.h"
#include "vm/primitives/primitive.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/symbols.h"

#include <stdexcept>

namespace tenure {

namespace {

using Values = std::span<const Value>;

Value orNil(const Object* object) { return object ? Value(object) : Value::nil(); }

// {class. instances. bytes. bytes outside the heap} for each class that has any.
Value describe(Vm& vm, const Census& census) {
    std::vector<Value> rows;
    for (std::size_t index = 0; index < census.size(); ++index) {
        auto [instances, bytes, outsideBytes] = census[index];
        if (instances != 0)
            rows.emplace_back(newArray(vm, {vm.classes.entries()[index], Value::integer(instances),
                                            Value::integer(bytes), Value::integer(outsideBytes)}));
    }
    return newArray(vm, rows);
}

// Turns a path into Arrays, each a selector of HeapPath and its arguments.
class PathDescriber {
public:
    explicit PathDescriber(const HeapGraph& graph) : graph_(graph), vm_(graph.scope.vm) {}

    Value describe(const Path& path) {
        addRoot(path.root);
        for (std::size_t index = 0; index < path.steps.size(); ++index) {
            if (index == Path::stepsAtEachEnd && path.omitted != 0) add("omit:", {Value::integer(path.omitted)});
            addStep(path.steps[index]);
        }
        return newArray(vm_, std::exchange(parts_, {}));
    }

private:
    void add(std::string_view selector, std::initializer_list<Value> arguments) {
        parts_.emplace_back(newArray(vm_, {intern(vm_, selector), newArray(vm_, arguments)}));
    }

    void addRoot(const Root& root) {
        switch (root.kind) {
        case Root::Kind::Variable: return add("variable:of:", {root.holder, orNil(root.owner)});
        case Root::Kind::Frame: return addFrame(static_cast<Process*>(root.holder), root.object);
        case Root::Kind::Machine: return add("machine", {});
        case Root::Kind::Instances: return add("instances", {});
        case Root::Kind::Asker: return add("asker", {});
        }
    }

    void addStep(const Path::Step& step) {
        HeapGraph::Edges edges = graph_.edgesOf(step.holder);
        if (step.target->shape() == Shape::Stack) {
            if (step.holder->shape() != Shape::Stack) process_ = static_cast<Process*>(step.holder);
        } else if (step.edge >= edges.own.size()) {
            add("key:of:value:",
                {step.holder, graph_.ephemeronOf(edges.keyed[step.edge - edges.own.size()]), step.target});
        } else if (step.holder->shape() == Shape::Stack) {
            if (process_) addFrame(std::exchange(process_, nullptr), step.target);
        } else if (isA(step.holder, Known::BlockClosure) && step.edge >= slotsIn<Closure>) {
            Value name = nameOfCaptured(static_cast<Closure*>(step.holder), step.edge - slotsIn<Closure>);
            add("block:captured:value:", {step.holder, name, step.target});
        } else {
            add("object:slot:value:times:",
                {step.holder, Value::integer(step.edge + 1), step.target, Value::integer(step.repeats)});
        }
    }

    // The oldest frame that has it under a name, or else the oldest that has it.
    void addFrame(Process* process, Object* held) {
        Value method, name;
        for (const FrameImage& frame : graph_.scope.holdingFramesOf(process)) {
            for (std::size_t index = 0; index < frame.registers.size(); ++index) {
                if (frame.registers[index] != held) continue;
                Value found = nameOfRegister(frame, index);
                if (found.isNil() && !name.isNil()) continue;
                method = frame.method;
                name = found;
            }
        }
        add("process:method:variable:value:", {process, method, name, held});
    }

    Value nameOfRegister(const FrameImage& frame, std::size_t index) {
        if (index == 0) return intern(vm_, "self");
        auto* method = frame.method.as<Method>();
        std::size_t at = Code::of(method)->indexOf(frame.at);
        for (const compiler::LocalVariable& variable : notesOf(method).variables)
            if (variable.reg == index && variable.from <= at && at < variable.to) return intern(vm_, variable.name);
        return Value::nil();
    }

    // A block begins by unpacking its receiver, and then the rest into registers that lie in a row.
    Value nameOfCaptured(Closure* closure, std::size_t index) {
        auto* method = closure->method.as<Method>();
        std::span<Instruction> instructions = vm_.code.of(method)->instructions();
        auto unpack = std::ranges::find(instructions, Op::Unpack, &Instruction::op);
        if (index == 0 || unpack == instructions.end()) return intern(vm_, "self");
        for (const compiler::LocalVariable& variable : notesOf(method).variables)
            if (variable.reg == unpack->result + index - 1) return intern(vm_, variable.name);
        return Value::nil();
    }

    const HeapGraph& graph_;
    Vm& vm_;
    std::vector<Value> parts_;
    Process* process_ = nullptr; // whose stack the path has entered
};

Value census(Scope& scope) { return describe(scope.vm, takeCensus(scope)); }

Value retained(Scope& scope, Value object) {
    return describe(scope.vm, object.isObject() ? retainedBy(scope, object.asObject()) : Census());
}

Value referrers(Scope& scope, Values targets) { return newArray(scope.vm, referrersOf(scope, targets)); }

Value pathTo(Scope& scope, Value object) {
    if (!object.isObject()) return Value::nil();
    HeapGraph graph(scope);
    std::optional<Path> path = ShortestPaths(graph).to(object.asObject());
    return path && path->root.kind != Root::Kind::Asker ? PathDescriber(graph).describe(*path) : Value::nil();
}

// {path. instances. bytes} for each group.
Value pathsToInstances(Scope& scope, Behavior* behavior, std::size_t limit) {
    HeapGraph graph(scope);
    std::vector<Value> groups;
    for (const auto& [example, tally] :
         ShortestPaths(graph).toInstancesOf(classIndexOf(behavior->kindOfInstances()), limit))
        groups.emplace_back(newArray(scope.vm, {PathDescriber(graph).describe(example), Value::integer(tally.instances),
                                                Value::integer(tally.bytes)}));
    return newArray(scope.vm, groups);
}

// The line that made most of it, or nil.
Value originOf(Vm& vm, const Retainer& retainer) {
    std::map<std::string_view, ByteCount> byLine;
    for (auto [site, bytes] : retainer.bySite) byLine[*AllocationProfiler::of(vm)->sites[site].first.line] += bytes;
    auto most = std::ranges::max_element(byLine, {}, [](const auto& each) { return each.second; });
    return most == byLine.end() ? Value::nil() : newString(vm, most->first);
}

// {object. path. census. line} for each.
Value retainers(Scope& scope, Values containers, std::size_t count) {
    Vm& vm = scope.vm;
    if (!std::ranges::all_of(containers, [&](Value each) { return vm.classes.isKindOf(each, Known::Behavior); }))
        return Failure::BadArgument;
    HeapGraph graph(scope);
    std::vector<Retainer> largest = largestRetainers(graph, containers, count);
    ShortestPaths paths(graph);
    std::vector<Value> found;
    for (const Retainer& each : largest) {
        if (std::optional<Path> path = paths.to(each.object))
            found.emplace_back(newArray(vm, {each.object, PathDescriber(graph).describe(*path),
                                             describe(vm, each.retained), originOf(vm, each)}));
    }
    return newArray(vm, found);
}

template <class Question> Value guarded(Question question) try { return question(); } catch (const std::bad_alloc&) {
    return Failure::NoMemory;
} catch (const std::length_error&) {
    return Failure::TooLarge;
}

template <auto question, class... Arguments>
Value inScope(Vm& vm, Value, Arguments... arguments, Values noise, bool hasAsker) {
    return guarded([&] {
        Scope scope(vm, noise, hasAsker);
        return question(scope, arguments...);
    });
}

Value freedByCuts(Vm& vm, Value, Values pairs, Values noise) {
    if (pairs.size() % 2 != 0 || !std::ranges::all_of(pairs, &Value::isObject)) return Failure::BadArgument;
    return guarded([&] { return describe(vm, freedByCutting(vm, noise, pairs)); });
}

} // namespace

PrimitiveGroup inspectionPrimitives() {
    constexpr auto readsStacks = Primitive::Effect::Safepoint;
    static constexpr Primitive group[] = {
        primitive<inScope<census>>("census", readsStacks),
        primitive<inScope<retained, Value>>("retainedBy", readsStacks),
        primitive<inScope<referrers, Values>>("referrers", readsStacks),
        primitive<inScope<pathTo, Value>>("pathTo", readsStacks),
        primitive<inScope<pathsToInstances, Behavior*, std::size_t>>("pathsToInstances", readsStacks),
        primitive<inScope<retainers, Values, std::size_t>>("largestRetainers", readsStacks),
        primitive<freedByCuts>("freedByCutting", readsStacks),
    };
    return group;
}

} // namespace tenure
