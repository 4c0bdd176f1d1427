// What a send becomes: a choice among the kinds of receiver, and for each a primitive, an inlined body or a call.
#include "vm/jit/builder.h"

#include "vm/runtime/variables.h"
#include "vm/runtime/vm.h"

#include <numeric>

namespace tenure::jit {

namespace {

// In instructions that have run.
constexpr std::size_t tinyCode = 14, smallCode = 30, mediumCode = 70, largeCode = 160, hugeCode = 400;
// Of its own machine code, which shows how much more it would bring with it.
constexpr std::size_t mostCompiledBytes = 2000;
// In nodes made so far.
constexpr std::size_t modestGraph = 1500, fullGraph = 5000;
constexpr std::size_t maxDepth = 16, maxKeptValues = 200;
// The library's sites have met whatever any caller has sent them. One that has changed its kind no more often than this
// is taken to have settled on the present one.
constexpr std::uint32_t fewSwitches = 24;

// Others look for these frames by their arguments, too often for them to be taken apart on demand.
constexpr Roles rolesThatNeedFrames = Role::Handling | Role::Ending | Role::Binding;
constexpr Roles rolesThatAreSought = Role::Handler | Role::Unwind | Role::Home;

bool isBlockLiteral(const Node* value) {
    return value->kind == closureKind && (value->op == Opcode::Allocate || value->isConstant());
}

std::size_t weightOf(Code* code) {
    auto hasRun = [](const Instruction& each) { return !isUnlinked(each.op); };
    return static_cast<std::size_t>(std::ranges::count_if(code->instructions(), hasRun));
}

} // namespace

void Builder::send(Instruction& instruction) {
    const Site& here = site();
    bool knowsNothing = instruction.op == Op::UnlinkedSend && !here.has(Site::Failure);
    if (knowsNothing || (givesUp_ && givesUp_())) return deoptimize(knowsNothing);

    // Trouble that the interpreter has seen may have been some other caller's, so it counts as just one failure.
    std::size_t troubles = failuresHere() + (here.has(Site::Failure | Site::HugeOperand | Site::OtherArgument) ? 1 : 0);
    Send message{here, here.name, {}, troubles >= 2};
    if (here.hasLiteralArgument()) {
        message.values = {reg(instruction.operand), graph_.constant(instruction.literal)};
    } else {
        for (const Register* each = activation_->code->registersOf(here); *each != noRegister; ++each)
            message.values.push_back(reg(*each));
    }
    Path before = path_;
    float frequency = path_.block->frequency;
    std::size_t olderNodes = graph_.nodeCount();
    if (!sendUnguarded(message, instruction)) dispatch(message);
    merge(std::move(message.misses), liveCount());
    call(message, Opcode::Send, nullptr, message.values);
    finish(message, instruction, before, frequency, olderNodes);
}

void Builder::finish(Send& send, Instruction& instruction, const Path& before, float frequency,
                     std::size_t olderNodes) {
    float total = 0;
    for (const Answer& each : send.answers) total += each.path.block->frequency;
    for (auto& [path, result] : send.answers) {
        // Whatever loops there were inside, it answers about as often as it is sent.
        if (path.block != before.block) path.block->frequency *= frequency / total;
        path_ = {path.block, before.registers, path.facts, path.checkpoint};
        // A program that makes an object only to drop it may be waiting for a collection.
        bool isDropped = instruction.result >= (&instruction + 1)->liveCount();
        if (isDropped && result->isNew() && result->id >= olderNodes) add(Opcode::Discard, {result});
        assign(instruction.result, result);
        follow(&instruction + 1);
    }
}

bool Builder::sendUnguarded(Send& send, const Instruction& instruction) {
    Node* receiver = send.values[0];
    bool isIdentical = send.selector == vm_.roots[Selector::Identical];
    if (isIdentical || send.selector == vm_.roots[Selector::NotIdentical]) {
        answer(send, test({Predicate::Identical, receiver, send.values[1], {}, !isIdentical}));
    } else if (instruction.op == Op::IsNil || instruction.op == Op::NotNil) {
        dependent_.dependOn(vm_.code.assumptions.about(send.selector, anyClass));
        answer(send, test({Predicate::Equal, receiver, graph_.nil(), {}, instruction.op == Op::NotNil}));
    } else if (instruction.op == Op::Not) {
        lookup(kindOf(Known::True), send.selector);
        lookup(kindOf(Known::False), send.selector);
        require(send, {Predicate::IsBoolean, receiver});
        answer(send, test({Predicate::Equal, receiver, graph_.boolean(false)}));
    } else {
        return false;
    }
    return true;
}

// For a union: the method that all its classes run, or one of several that have the same arithmetic.
Code* Builder::lookup(Kind kind, Value selector) {
    if (!isUnion(kind)) return vm_.code.lookup(classIndexOf(kind), selector, dependent_);
    Code* first = lookup(smallIntegerKind, selector);
    auto agrees = [&](Known known) {
        const Code* other = lookup(kindOf(known), selector);
        return other == first ||
               (other && isArithmetic(first->intrinsic()) && other->intrinsic() == first->intrinsic());
    };
    return first && std::ranges::all_of(classesIn(kind), agrees) ? first : nullptr;
}

// Receivers

void Builder::dispatch(Send& send) {
    Node* receiver = send.values[0];
    if (receiver == reg(0)) learnOfSelf(receiver);
    Kind known = knownKind(receiver);
    if (send.site.opcode == compiler::Opcode::SendSuper) {
        auto* owner = activation_->code->method.as<Method>()->home()->methodClass.asOrNull<Behavior>();
        if (owner) lookup(owner->kindOfInstances(), send.selector); // its superclass may change
        Code* callee = owner && owner->parent() ? lookup(owner->parent()->kindOfInstances(), send.selector) : nullptr;
        if (!callee) return deoptimize();
        if (callee->primitive && known == unknownKind && failuresHere() == 0 && !send.site.targets.empty()) {
            known = receiversAt(send).front().kind;
            guard(hasKind(receiver, known));
        }
        return invoke(send, known, callee);
    }
    if (Code* callee = known != unknownKind && known != numberKind ? lookup(known, send.selector) : nullptr)
        return invoke(send, known, callee);

    Choices choices = receiversAt(send);
    if (choices.empty()) return dispatchAmongMany(send);
    mergeNumbers(send, choices);

    // Kinds that share one plain method share its body.
    Code* shared = choices.size() > 1 ? lookup(choices.front().kind, send.selector) : nullptr;
    auto runsShared = [&](const Choice& each) { return lookup(each.kind, send.selector) == shared; };
    if (!shared || shared->primitive || !std::ranges::all_of(choices, runsShared))
        return forEachKind(send, receiver, choices,
                           [&](Kind kind) { invoke(send, kind, lookup(kind, send.selector)); });
    std::vector<Path> matches;
    forEachKind(send, receiver, choices, [&](Kind) { matches.push_back(path_); });
    merge(std::move(matches), liveCount());
    if (path_.block && knownKind(receiver) == unknownKind) learn(receiver, unknownKind, graph_.anchorOf(path_.block));
    enter(send, shared, send.values);
}

// The likeliest first; none if there are too many to tell.
Builder::Choices Builder::receiversAt(const Send& send) {
    bool hasLapsed = false;
    const Fact* fact = factAbout(send.values[0], path_.facts, &hasLapsed);
    if (hasLapsed && failuresHere() == 0) return {{fact->kind}};
    if (send.site.has(Site::Megamorphic) && send.site.opcode != compiler::Opcode::SendSuper) return {};

    const Instruction& present = *activation_->at;
    if (present.op == Op::UnlinkedSend && present.kind != unknownKind && failuresHere() == 0)
        return {{kindToTest(present.kind)}};
    std::uint32_t switches = 0;
    for (const Site::Target& target : send.site.targets) switches += target.switches;
    bool isShared = isLibrary(activation_->code->method.as<Method>());
    bool hasSettled =
        isShared && switches <= fewSwitches && failuresHere() == 0 && std::ranges::distance(root_->failures) < 3;
    Choices choices;
    auto note = [&](Kind kind, float weight) {
        if (follows(knownKind(send.values[0]), kind) == false) return;
        auto found = std::ranges::find(choices, kind, &Choice::kind);
        (found == choices.end() ? choices.emplace_back(Choice{kind, 0}) : *found).weight += weight;
    };
    for (const Site::Target& target : send.site.targets) {
        // An instruction that mixes numbers takes any of them without a word.
        bool mixes = target.instruction().mixing != 0;
        bool isPresent = target.kind == present.kind || (mixes && present.mixing != 0);
        if (!isPresent && hasSettled) continue;
        note(kindToTest(target.kind), static_cast<float>(target.switches + (isPresent ? fewSwitches : 1)));
        if (mixes) note(floatKind, fewSwitches);
    }
    std::ranges::stable_sort(choices, std::greater{}, &Choice::weight);
    return choices;
}

// Numbers that would run the same code are better not told apart.
void Builder::mergeNumbers(const Send& send, Choices& choices) {
    auto unite = [&](Kind one, Kind other, Kind both) {
        auto first = std::ranges::find(choices, one, &Choice::kind),
             second = std::ranges::find(choices, other, &Choice::kind);
        if (first == choices.end() || second == choices.end()) return;
        if (second < first) std::swap(first, second);
        *first = {both, first->weight + second->weight};
        if (second != first) choices.erase(second);
    };
    auto isNumeric = [](const Choice& each) { return follows(anyIntegerKind, each.kind) != false; };
    const Code* onIntegers = std::ranges::any_of(choices, isNumeric) ? lookup(wordKind, send.selector) : nullptr;
    if (!onIntegers) return;
    unite(smallIntegerKind, smallIntegerKind, wordKind);
    if (!isArithmetic(onIntegers->intrinsic())) return;

    constexpr Kind largeKind = kindOf(Known::LargePositiveInteger);
    bool seesWords = send.site.has(Site::WordArgument) || send.site.targetFor(largeKind);
    if (seesWords && !send.site.has(Site::HugeOperand) && failuresHere() == 0) {
        unite(wordKind, largeKind, unsignedKind);
        if (send.site.targetFor(largeKind)) unite(wordKind, wordKind, unsignedKind);
        unite(largeKind, largeKind, unsignedKind);
    }
    if (takesFloats(onIntegers->intrinsic()) && lookup(numberKind, send.selector))
        unite(wordKind, floatKind, numberKind);
}

void Builder::dispatchAmongMany(Send& send) {
    if (vm_.code.isUniversal(send.selector, dependent_)) {
        Code* callee = lookup(kindOf(Known::UndefinedObject), send.selector);
        if (callee) return invoke(send, unknownKind, callee);
    }
    // A SmallInteger costs only a test of one bit.
    if (send.site.targetFor(smallIntegerKind) || isUnion(knownKind(send.values[0]))) {
        Path other = splitOff(hasKind(send.values[0], smallIntegerKind));
        invoke(send, smallIntegerKind, lookup(smallIntegerKind, send.selector));
        path_ = std::move(other);
    }
    call(send, Opcode::Send, nullptr, send.values);
}

void Builder::forEachKind(Send& send, Node* value, const Choices& choices, const std::function<void(Kind)>& handle) {
    auto isObject = [](const Choice& each) {
        return !isUnion(each.kind) && each.kind != floatKind && !isImmediate(each.kind);
    };
    bool readsKindOnce = std::ranges::count_if(choices, isObject) > 1;
    Node* kindOfValue = nullptr;
    float weightLeft =
        std::transform_reduce(choices.begin(), choices.end(), 0.0F, std::plus{}, std::mem_fn(&Choice::weight));
    for (const Choice& choice : choices) {
        Condition matches = hasKind(value, choice.kind);
        if (readsKindOnce && isObject(choice)) {
            if (!kindOfValue) {
                kindOfValue = graph_.make(Opcode::KindOf, {value});
                for (const Choice& each : choices) kindOfValue->memory |= hasKind(value, each.kind).memory;
                add(kindOfValue);
            }
            matches.right = kindOfValue;
        }
        Path other;
        if (&choice != &choices.back()) {
            other = splitOff(matches, choice.weight / weightLeft);
        } else if (choice.kind != numberKind) { // arithmetic has to look closer anyway
            require(send, matches);
        }
        weightLeft -= choice.weight;
        if (path_.block) handle(choice.kind);
        path_ = std::move(other);
    }
}

// Callees

void Builder::invoke(Send& send, Kind kind, Code* callee) {
    if (!path_.block) return;
    if (!callee) return notUnderstood(send, kind);
    if (!callee->primitive) return enter(send, callee, send.values);

    // Where a primitive does not apply, its method runs in the ordinary way.
    Send attempt{send.site, send.selector, send.values, send.isCautious};
    primitive(attempt, kind, callee);
    std::ranges::move(attempt.answers, std::back_inserter(send.answers));
    merge(std::move(attempt.misses), liveCount());
    bool isCalleeSure = !isUnion(kind) || send.site.opcode == compiler::Opcode::SendSuper;
    call(send, isCalleeSure ? Opcode::Call : Opcode::Send, callee, send.values);
}

// The lookup for a union also fails where its classes have different methods.
void Builder::notUnderstood(Send& send, Kind kind) {
    Code* handler = isUnion(kind) ? nullptr : lookup(kind, vm_.roots[Selector::DoesNotUnderstand]);
    if (!handler || handler->primitive) return void(call(send, Opcode::Send, nullptr, send.values));
    Node* arguments = allocate(kindOf(Known::Array), {send.values.begin() + 1, send.values.end()});
    enter(send, handler,
          {send.values[0], allocate(kindOf(Known::Message), {graph_.constant(send.selector), arguments})});
}

void Builder::invokeBlock(Send& send, Code* valueMethod) {
    Node* closure = send.values[0];
    auto fits = [&](const Code* block) { return block && block->arity + 1U == send.values.size(); };
    auto isOf = [&](const Code* block) {
        return Condition{Predicate::IsClosureOf, closure, graph_.constant(block->method)};
    };
    const Instruction& seen = *activation_->at;
    bool callsBlocks = seen.op >= Op::Value0 && seen.op <= Op::Value2;
    if (isBlockLiteral(closure)) {
        Code* block = vm_.code.of(load(closure, 0, 0)->value().as<Method>());
        if (fits(block)) return enter(send, block, send.values);
    } else if (callsBlocks && send.site.blocks.empty() && fits(seen.callee) && failuresHere() == 0) {
        guard(isOf(seen.callee));
        return enter(send, seen.callee, send.values);
    } else if (callsBlocks) {
        std::vector blocks(send.site.blocks.begin(), send.site.blocks.end());
        std::ranges::stable_sort(blocks, std::greater{}, &Site::SeenBlock::switches);
        float switchesLeft = 0.1F; // for blocks that are yet to come
        for (const Site::SeenBlock& each : blocks) switchesLeft += static_cast<float>(each.switches);
        for (auto [block, switches] : blocks) {
            if (!fits(block)) continue;
            Path other = splitOff(isOf(block), std::min(static_cast<float>(switches) / switchesLeft, 0.95F));
            switchesLeft -= static_cast<float>(switches);
            enter(send, block, send.values);
            path_ = std::move(other);
        }
    }
    call(send, Opcode::CallBlock, valueMethod, send.values);
}

bool Builder::isWorthInlining(Code* callee, std::span<Node* const> values) const {
    if (callee->primitive || (callee->roles & rolesThatNeedFrames) != 0 || !callee->isCompilable) return false;
    if ((callee->roles & rolesThatAreSought) != 0 && failuresHere() >= 2) return false;
    if (activation_->depth >= maxDepth || activation_->callerValues.size() > maxKeptValues) return false;
    if (graph_.nodeCount() >= fullGraph) return false;
    std::size_t recursions = 0;
    for (const Activation* each = activation_; each; each = each->caller) recursions += each->code == callee ? 1 : 0;

    // Inlining as far as a block's use is what saves making the block, and all that it has captured.
    std::size_t weight = weightOf(callee);
    float frequency = path_.block->isCold ? 0 : path_.block->frequency;
    if (std::ranges::any_of(values, isBlockLiteral))
        return recursions < 3 && weight <= (frequency > 0 ? hugeCode : mediumCode);
    if (recursions >= (frequency >= 0.3F ? 2 : 1)) return false;
    if (callee->compiledBytes > (frequency >= 3 ? 3 : 1) * mostCompiledBytes) return false;
    if (weight <= tinyCode) return true;

    auto isNew = [](const Node* value) { return value->op == Opcode::Allocate; };
    bool promisesMore = std::ranges::any_of(values, isNew) || std::ranges::all_of(values, &Node::isConstant);
    float worth = promisesMore ? 4 * frequency : frequency;
    if (worth >= 3) return weight <= largeCode && graph_.nodeCount() < 2 * modestGraph;
    return weight <= (worth >= 0.25F ? mediumCode : worth >= 0.08F ? smallCode : 0) && graph_.nodeCount() < modestGraph;
}

void Builder::enter(Send& send, Code* callee, std::vector<Node*> values) {
    if (!path_.block) return;
    if (!isWorthInlining(callee, values)) return void(call(send, Opcode::Call, callee, values));
    const Node* callSite = checkpointAfterCall();
    Activation activation{activation_, callee, callSite->scope, callSite->inputs, activation_->depth + 1};
    inlineBody(activation, std::move(values));
    std::ranges::move(activation.returns, std::back_inserter(send.answers));
}

void Builder::inlineBody(Activation& activation, std::vector<Node*> values) {
    inlined.push_back(activation.code);
    graph_.constant(activation.code->method);
    if (values.size() > 1) activation.firstArgument = values[1];
    path_.registers = std::move(values);
    findLoops(activation);
    translate(activation, activation.code->entry());
}

// Answers the node, if control comes to it.
Node* Builder::call(Send& send, Opcode op, Code* callee, const std::vector<Node*>& values) {
    if (op == Opcode::Send && send.site.opcode == compiler::Opcode::SendSuper) deoptimize();
    if (!path_.block) return nullptr;
    Node* node = graph_.make(op, values);
    node->checkpoint = place(checkpointAfterCall());
    node->memory = allMemory;
    node->code = callee;
    if (op == Opcode::Send) node->number = graph_.constant(send.selector)->number;
    if (callee) graph_.constant(callee->method);
    if (op == Opcode::Switch) node->number = std::bit_cast<std::int64_t>(callee->primitive->function);
    add(node);
    noteWrites(allMemory);
    answer(send, node);
    return node;
}

// Outcomes

// Answers the proof.
Node* Builder::require(Send& send, const Condition& condition) {
    std::optional<bool> truth = settle(condition);
    if (!send.isCautious && truth != false) return guard(condition);
    send.misses.push_back(splitOff(condition, 0.97F));
    if (send.misses.back().block && !truth) send.misses.back().block->isCold = true;
    return path_.block && !truth ? graph_.anchorOf(path_.block) : nullptr;
}

void Builder::miss(Send& send) {
    if (!send.isCautious) return deoptimize();
    send.misses.push_back(std::exchange(path_, {}));
}

void Builder::answer(Send& send, Node* result) {
    if (path_.block) send.answers.push_back({path_, result});
    path_.block = nullptr;
}

void Builder::answerFalseUnless(Send& send, const Condition& condition, float likelihood) {
    Path other = splitOff(condition, likelihood);
    if (other.block) send.answers.push_back({std::move(other), graph_.boolean(false)});
}

} // namespace tenure::jit
