// What a send becomes: a choice among the kinds of receiver, and for each a primitive, an inlined body or a call.
#include "vm/jit/builder.h"

#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

constexpr std::size_t maxInlinedKinds = 4;
// In instructions that have run.
constexpr std::size_t tinyCode = 14, smallCode = 70, largeCode = 400;
// In nodes made so far.
constexpr std::size_t modestGraph = 1200, fullGraph = 4000;
constexpr std::size_t maxDepth = 16;
constexpr std::size_t maxKeptValues = 200;

bool isBlockLiteral(const Node* value) {
    return value->kind == kindOf(Known::BlockClosure) &&
           (value->op == Opcode::Allocate || value->op == Opcode::Constant);
}

std::size_t weightOf(Code* code) {
    auto hasRun = [](const Instruction& each) {
        return each.op != Op::UnlinkedSend && each.op != Op::UnlinkedVariable;
    };
    return static_cast<std::size_t>(std::ranges::count_if(code->instructions(), hasRun));
}

} // namespace

void Builder::send(Instruction& instruction) {
    Site& here = site();
    bool knowsNothing = instruction.op == Op::UnlinkedSend && !here.isUnreliable();
    if (knowsNothing || (options_.givesUp && options_.givesUp())) return deoptimize();

    Send message{here, {}, here.isUnreliable()};
    if (here.hasLiteralArgument()) message.values = {reg(instruction.b), graph_.constant(instruction.literal)};
    for (Register each : here.registers) {
        if (each != noRegister) message.values.push_back(reg(each));
    }
    std::vector<Node*> registers = path_.registers;
    std::size_t olderNodes = graph_.nodeCount();
    if (!sendUnguarded(message, instruction)) dispatch(message);

    if (!message.misses.empty()) {
        merge(std::move(message.misses), registers.size());
        call(message, Opcode::Send, nullptr, message.values);
    }
    for (auto& [path, result] : message.outcomes) {
        path_ = {path.block, registers, std::move(path.facts)};
        // A program that makes an object only to drop it may be waiting for a collection.
        bool isDropped = instruction.a + frameHeaderWords >= (&instruction + 1)->top;
        if (isDropped && result->isNew() && result->id >= olderNodes) add(Opcode::Discard, {result});
        reg(instruction.a) = result;
        follow(&instruction + 1);
    }
}

bool Builder::sendUnguarded(Send& send, const Instruction& instruction) {
    Op op = instruction.op;
    Node* receiver = send.values[0];
    if (op >= Op::Identical && op <= Op::NotIdenticalLiteral) {
        answer(send, test({Predicate::Identical, receiver, send.values[1], {}, op >= Op::NotIdentical}));
    } else if (op == Op::IsNil || op == Op::NotNil) {
        Condition isNil{Predicate::Identical, receiver, nil(), {}, op == Op::NotNil};
        std::optional<bool> truth = settle(isNil);
        answer(send, truth ? graph_.constant(Value::boolean(*truth)) : test(isNil));
    } else if (op == Op::Not) {
        require(send, {Predicate::IsBoolean, receiver});
        answer(send, test(receiver->op == Opcode::Test
                              ? !receiver->condition()
                              : Condition{Predicate::Identical, receiver, graph_.constant(Value::boolean(false))}));
    } else {
        return false;
    }
    namesUsed.push_back(send.site.name);
    return true;
}

Code* Builder::lookup(Kind kind, Value selector) {
    namesUsed.push_back(selector);
    graph_.constant(vm_.classes[classIndexOf(kind)]); // so that no other class gets its index
    return vm_.code.lookup(classIndexOf(kind), selector);
}

void Builder::dispatch(Send& send) {
    Node* receiver = send.values[0];
    if (Kind known = knownKind(receiver); known != Kind{} || send.site.opcode == compiler::Opcode::SendSuper)
        return invoke(send, known);

    std::vector<Kind> kinds;
    for (const Site::Target& target : send.site.targets) {
        kinds.push_back(target.instruction.kind);
        // An instruction on Floats takes a Float receiver without noting it.
        if (isOnFloats(target.instruction.op)) kinds.push_back(floatKind);
    }
    std::ranges::sort(kinds, {}, [](Kind kind) { return std::pair(kind != floatKind, kind); });
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());

    // Kinds that share one plain method share its body.
    Code* shared = kinds.size() > 1 ? lookup(kinds.front(), send.site.name) : nullptr;
    bool sharesMethod = shared && !shared->primitive && (send.site.seen & Site::Many) == 0 &&
                        std::ranges::all_of(kinds, [&](Kind kind) { return lookup(kind, send.site.name) == shared; });
    if (sharesMethod) {
        std::vector<Path> matches;
        forEachKind(send, receiver, kinds, [&](Kind) { matches.push_back(path_); });
        if (matches.empty()) return;
        merge(std::move(matches), liveCount());
        return enter(send, shared, send.values);
    }

    if (kinds.empty() || kinds.size() > maxInlinedKinds) {
        // Too many to tell apart here, but a SmallInteger costs only a test of one bit.
        if (std::ranges::find(kinds, integerKind) != kinds.end()) {
            Path other = splitOff(hasKind(receiver, integerKind));
            invoke(send, integerKind);
            path_ = std::move(other);
        }
        return call(send, Opcode::Send, nullptr, send.values);
    }
    forEachKind(send, receiver, kinds, [&](Kind kind) { invoke(send, kind); });
}

void Builder::forEachKind(Send& send, Node* value, std::span<const Kind> kinds,
                          const std::function<void(Kind)>& handle) {
    for (Kind kind : kinds) {
        Path other;
        if (kind == kinds.back()) {
            require(send, hasKind(value, kind));
        } else {
            other = splitOff(hasKind(value, kind));
        }
        if (path_.block) handle(kind);
        path_ = std::move(other);
    }
}

void Builder::invoke(Send& send, Kind kind) {
    if (!path_.block) return;
    bool isSuper = send.site.opcode == compiler::Opcode::SendSuper;
    Code* callee = nullptr;
    if (!isSuper) {
        callee = lookup(kind, send.site.name);
    } else if (auto* owner = activation_->code->method.as<Method>()->home()->methodClass.asOrNull<Behavior>();
               owner && owner->parent()) {
        callee = lookup(owner->parent()->kindOfInstances(), send.site.name);
    }
    if (!callee) return isSuper ? deoptimize() : call(send, Opcode::Send, nullptr, send.values);
    if (!callee->primitive) return enter(send, callee, send.values);

    // Where a primitive does not apply, its method runs in the ordinary way.
    Send attempt{send.site, send.values, send.isCautious};
    if (kind == Kind{} && send.site.targets.size() == 1 && !send.isCautious) {
        kind = send.site.targets.front().instruction.kind;
        guard(hasKind(send.values[0], kind));
    }
    primitive(attempt, kind, callee);
    std::ranges::move(attempt.outcomes, std::back_inserter(send.outcomes));
    if (attempt.misses.empty()) return;
    merge(std::move(attempt.misses), liveCount());
    call(send, Opcode::Call, callee, send.values);
}

void Builder::invokeBlock(Send& send) {
    Node* closure = send.values[0];
    const Instruction& seen = *activation_->at;
    bool sawOneBlock =
        seen.op >= Op::Value0 && seen.op <= Op::Value2 && seen.kind != Kind{} && !send.site.isUnreliable();
    Code* block = nullptr;
    if (isBlockLiteral(closure)) {
        Value method = closure->isConstant() ? closure->constant.as<Closure>()->method : closure->inputs[0]->constant;
        block = vm_.code.of(method.as<Method>());
    } else if (sawOneBlock) {
        block = seen.callee;
        guard({Predicate::Identical, load(closure, 0, 0), graph_.constant(block->method)});
    }
    if (block && block->arity + 1U == send.values.size()) return enter(send, block, send.values);
    call(send, Opcode::CallBlock, nullptr, send.values);
}

bool Builder::isWorthInlining(Code* callee, std::span<Node* const> values) const {
    if (callee->primitive || (callee->roles & ~Role::Home) != 0 || !callee->isCompilable) return false;
    if (std::ranges::find(options_.notInlined, callee) != options_.notInlined.end()) return false;
    if (activation_->depth >= maxDepth || activation_->callerValues.size() > maxKeptValues) return false;
    std::size_t recursions = 0;
    for (const Activation* each = activation_; each; each = each->caller) recursions += each->code == callee ? 1 : 0;

    // Inlining as far as a block's use is what saves making the block.
    std::size_t weight = weightOf(callee);
    if (std::ranges::any_of(values, isBlockLiteral))
        return recursions < 3 && weight <= largeCode && graph_.nodeCount() < fullGraph;
    if (weight <= tinyCode) return recursions < 2 && graph_.nodeCount() < fullGraph;
    return recursions < 2 && weight <= smallCode && graph_.nodeCount() < modestGraph && !path_.block->isCold;
}

void Builder::enter(Send& send, Code* callee, std::vector<Node*> values) {
    if (!path_.block) return;
    if (!isWorthInlining(callee, values)) return call(send, Opcode::Call, callee, values);
    inlined.push_back(callee);
    graph_.constant(callee->method);
    Node* callSite = placedAfterCall(graph_.make(Opcode::Call));
    Activation activation{activation_, callee, callSite->place, callSite->kept};
    activation.depth = activation_->depth + 1;
    path_.registers = std::move(values);
    translate(activation, callee->entry());
    std::ranges::move(activation.returns, std::back_inserter(send.outcomes));
}

void Builder::call(Send& send, Opcode op, Code* callee, const std::vector<Node*>& values) {
    if (!path_.block) return;
    if (op == Opcode::Send && send.site.opcode == compiler::Opcode::SendSuper) return deoptimize();
    Node* node = placedAfterCall(graph_.make(op, values));
    node->code = callee;
    node->constant = send.site.name;
    node->memory = allMemory;
    graph_.constant(callee ? callee->method : send.site.name); // keeps it alive
    answer(send, add(node));
}

void Builder::require(Send& send, const Condition& condition) {
    if (!send.isCautious && settle(condition) != false) return guard(condition);
    bool isCertain = settle(condition).has_value();
    Path missed = splitOff(condition);
    if (!missed.block) return;
    missed.block->isCold |= !isCertain;
    send.misses.push_back(std::move(missed));
}

void Builder::answer(Send& send, Node* result) {
    if (path_.block) send.outcomes.push_back({path_, result});
    path_.block = nullptr;
}

} // namespace tenure::jit
