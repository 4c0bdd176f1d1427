#include "vm/jit/pipeline.h"

#include "vm/jit/builder.h"
#include "vm/jit/code_generator.h"
#include "vm/jit/passes.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/text.h"
#include "vm/runtime/vm.h"

#include <set>

namespace tenure::jit {

namespace {

constexpr std::size_t maxSlots = 1000;

// A node that a pass has made counts as a part of the one before it.
void lendScopes(Graph& graph) {
    const InlineScope* last = nullptr;
    graph.forEachNode([&](Node* node) { node->scope ? void(last = node->scope) : void(node->scope = last); });
}

Parameters parametersOf(const CompiledCode& compiled) {
    constexpr Roles showArguments = Role::Handler | Role::Handling | Role::Unwind | Role::Binding;
    if (compiled.isLoop()) return Parameters::InFrame;
    return (compiled.code->roles & showArguments) != 0 ? Parameters::InBoth : Parameters::InRegisters;
}

} // namespace

std::string describe(Code& code, const Instruction* at) {
    auto* method = code.method.as<Method>();
    return nameOf(method) + " (" + Text(method->sourceFile.as<SourceFile>()->name).utf8() + ':' +
           std::to_string(compiler::locate(sourceTextOf(method), code.siteOf(at).position).line) + ')';
}

Compilation::Compilation(Vm& vm, const Frame& frame, const JitOptions& options, std::function<bool()> givesUp)
    : compiled(std::make_unique<CompiledCode>()), vm_(vm), options_(options) {
    compiled->code = frame.code();
    compiled->start = frame.at;
    compiled->placesSamples = vm.allocationObserver != nullptr;
    Builder builder(vm, *graph_, *compiled, std::move(givesUp));
    builder.build(frame);
    inlined_ = std::move(builder.inlined);
    auto mayMove = [&](Value each) { return !vm.heap.isFixed(each.asObject()); };
    if (options.verifies && std::ranges::any_of(graph_->objects, mayMove))
        throw std::logic_error("code would point at an object that moves");
    compiled->keeper = newConstantArray(vm, graph_->objects);
}

void Compilation::finish(const Routines& routines) {
    try {
        optimize(*graph_, options_.verifies);
        if (compiled->placesSamples) lendScopes(*graph_);
        std::unique_ptr<Assembler> assembler = Assembler::forHost();
        Allocation allocation = allocateRegisters(*graph_, assembler->conventions(), parametersOf(*compiled));
        if (allocation.slotCount <= maxSlots) {
            CodeGenerator(vm_, routines, *assembler, allocation, *compiled).emit(*graph_);
            bytes = assembler->finish();
        }
        if (options_.graphs) listing_ = graph_->describe();
        compiled->scopes = std::move(graph_->scopes);
    } catch (const std::bad_alloc&) {
        bytes.clear();
    } catch (const std::logic_error&) {
        fault = std::current_exception();
    }
    graph_.reset();
}

std::string Compilation::report() const {
    std::string text = (compiled->isLoop() ? "jit: compiled a loop in " : "jit: compiled ") +
                       describe(*compiled->code, compiled->start) + ", " + std::to_string(bytes.size()) + " bytes\n";
    std::set<std::string> names;
    for (const Code* callee : inlined_) names.insert(nameOf(callee->method.as<Method>()));
    for (const std::string& name : names) text += "jit:     inlined " + name + '\n';
    return text + listing_;
}

} // namespace tenure::jit
