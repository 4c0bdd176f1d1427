#include "vm/jit/pipeline.h"

#include "vm/jit/builder.h"
#include "vm/jit/passes.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/text.h"
#include "vm/runtime/vm.h"

#include <set>

namespace tenure::jit {

namespace {

constexpr std::size_t maxSlots = 600;

void optimize(Graph& graph) {
    simplify(graph);
    removeDeadCode(graph, Places::AtLoops);
    // Removing an object lays bare what it held.
    while (removeAllocations(graph)) {
        simplify(graph);
        removeDeadCode(graph, Places::AtLoops);
    }
    typePhis(graph);
    simplify(graph);
    hoistInvariants(graph);
    simplify(graph);
    removeDeadCode(graph, Places::AtLoops);
    sinkBoxes(graph);
    removeDeadCode(graph, Places::Final);
}

// A block that got away may return from its home, which then needs a frame of its own.
bool findEscapedHomes(Graph& graph, std::vector<Code*>& homes) {
    std::size_t before = homes.size();
    graph.forEachNode([&](const Node* node) {
        if (node->op == Opcode::Mark && node->code) homes.push_back(node->code);
    });
    return homes.size() != before;
}

// Gives each constant its index in the answer.
Value gatherConstants(Vm& vm, Graph& graph) {
    std::vector<Value> values;
    auto gather = [&](Node* node, Value value) {
        node->slot = static_cast<int>(values.size());
        values.push_back(value);
    };
    for (Node* node : graph.constants) gather(node, node->constant);
    graph.forEachNode([&](const Node* node) {
        for (Node* value : node->kept) {
            if (value->op == Opcode::DoubleConstant && value->slot < 0)
                gather(value, newFloat(vm, std::bit_cast<double>(value->number)));
        }
    });
    return newConstantArray(vm, values);
}

std::string nameOf(Method* method) {
    if (!method->outerCode.isNil()) return "[] in " + nameOf(method->home());
    auto* owner = method->methodClass.asOrNull<Behavior>();
    if (!owner) return "top level";
    auto* named =
        owner->isMetaclass() ? static_cast<Metaclass*>(owner)->thisClass.as<Class>() : static_cast<Class*>(owner);
    return Text(named->name).utf8() + (owner->isMetaclass() ? " class>>" : ">>") + Text(method->selector).utf8();
}

void report(Graph& graph, const Builder& builder, const CompiledCode& compiled, const JitOptions& options) {
    std::string text = (compiled.isLoop() ? "jit: compiled a loop in " : "jit: compiled ") +
                       describe(*compiled.code, compiled.start) + ", " + std::to_string(compiled.machineCode.size()) +
                       " bytes\n";
    std::set<std::string> inlined;
    for (const Code* callee : builder.inlined) inlined.insert(nameOf(callee->method.as<Method>()));
    for (const std::string& name : inlined) text += "jit:     inlined " + name + '\n';
    if (options.graphs) text += graph.describe();
    std::fputs(text.c_str(), stderr);
}

} // namespace

std::string describe(Code& code, const Instruction* at) {
    auto* method = code.method.as<Method>();
    return nameOf(method) + " (" + Text(method->sourceFile.as<SourceFile>()->name).utf8() + ':' +
           std::to_string(compiler::locate(sourceTextOf(method), code.siteOf(at).position).line) + ')';
}

std::unique_ptr<CompiledCode> compile(Vm& vm, BackEnd& backEnd, Code& code, Instruction* start,
                                      const JitOptions& options, const std::function<bool()>& givesUp) try {
    for (Builder::Options building{{}, givesUp};;) {
        Graph graph;
        Builder builder(vm, graph, building);
        builder.build(code, start);
        optimize(graph);
        if (findEscapedHomes(graph, building.notInlined)) continue;
        std::size_t slotCount = allocateRegisters(graph, backEnd.registerCounts());
        if (slotCount > maxSlots) return nullptr;

        auto compiled = std::make_unique<CompiledCode>();
        compiled->code = &code;
        compiled->start = start;
        compiled->constants = gatherConstants(vm, graph);
        backEnd.emit(graph, slotCount, *compiled);
        if (!compiled->isValid()) return nullptr;
        for (Value name : builder.namesUsed) {
            vm.code.noteUse(name);
            compiled->nameHashes.insert(name.asObject()->hash());
        }
        if (options.log) report(graph, builder, *compiled, options);
        compiled->places = std::move(graph.places);
        return compiled;
    }
} catch (const std::bad_alloc&) {
    return nullptr;
}

} // namespace tenure::jit
