#include "vm/jit/builder.h"

#include "vm/jit/folding.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/variables.h"
#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

std::size_t liveAt(const Instruction* instruction) { return instruction->top - frameHeaderWords; }

// A to:do: that has only ever counted SmallIntegers loops back to its body. Any other goes by way of its test.
bool takesShortCut(Code& code, const Instruction& count) {
    return count.literal.isInteger() && (&count + 1)->op == Op::UnlinkedSend && !code.siteOf(&count).isUnreliable() &&
           code.siteOf(count.target).disappointment < 8;
}

bool writesRegister(const Site& site) {
    return infoOf(site.opcode).operands.starts_with('w') || site.opcode == compiler::Opcode::Count;
}

bool isNamed(Code& code, const Instruction* at, std::size_t reg) {
    return std::ranges::any_of(notesOf(code.method.as<Method>()).variables, [&](const compiler::LocalVariable& each) {
        return each.reg == reg && each.from <= code.indexOf(at) && code.indexOf(at) < each.to;
    });
}

bool mayHaveWeakFields(const Behavior* behavior) {
    return behavior->has(Behavior::hasWeakened) || shapeOf(behavior->kindOfInstances()) == Shape::Ephemeron;
}

Value nameOfFailure(Vm& vm, const Value* arguments) { return vm.reasonFor(arguments[0]); }

// For a variable whose place depends on the receiver: method, name, receiver, and the value to assign, if any.
template <bool assigns> Value accessByName(Vm& vm, const Value* arguments) {
    Variable variable = findVariable(vm, arguments[0].as<Method>(), arguments[1], arguments[2]);
    if (variable.place == Variable::Place::Nowhere || (assigns && !variable.writable)) return Failure::BadReceiver;
    Object* holder = variable.binding ? variable.binding : arguments[2].asObject();
    Value& slot = holder->slot(variable.binding ? Binding::valueIndex : variable.index);
    if (assigns) vm.heap.store(holder, slot, arguments[3]);
    return slot;
}

} // namespace

void Builder::build(Code& code, Instruction* start) {
    path_.block = graph_.makeBlock();
    graph_.parameterCount = liveAt(start);
    for (std::size_t index = 0; index < graph_.parameterCount; ++index) {
        path_.registers.push_back(add(Opcode::Parameter, {}));
        path_.registers.back()->number = static_cast<std::int64_t>(index);
    }
    graph_.constant(code.method);
    Activation root{.code = &code};
    if (code.homeRegister != 0 && code.homeRegister < graph_.parameterCount) root.homeMark = reg(code.homeRegister);
    translate(root, start);
}

// Control flow

void Builder::translate(Activation& activation, Instruction* start) {
    Activation* caller = std::exchange(activation_, &activation);
    findLoops(activation);
    activation.waiting[start].push_back(std::exchange(path_, {}));
    while (!activation.waiting.empty()) {
        auto arrivals = activation.waiting.extract(activation.waiting.begin());
        activation.at = arrivals.key();
        merge(std::move(arrivals.mapped()), liveAt(activation.at));
        if (activation.loopEnds.contains(activation.at)) openLoop(activation.at);
        if (path_.block && step(*activation.at)) follow(activation.at + 1);

        // Starting inside a loop, finish this pass of it first; then build it whole, as any other.
        if (activation.waiting.empty() && !activation.enclosing.empty()) {
            activation.openLoops.clear();
            activation.waiting.insert(activation.enclosing.extract(std::prev(activation.enclosing.end())));
        }
    }
    activation_ = caller;
}

void Builder::findLoops(Activation& activation) {
    for (Instruction& instruction : activation.code->instructions()) {
        bool counts = instruction.op == Op::Count && takesShortCut(*activation.code, instruction);
        bool isBypassed = instruction.op == Op::Loop && activation.code->indexOf(&instruction) >= 2 &&
                          (&instruction - 2)->op == Op::Count && takesShortCut(*activation.code, *(&instruction - 2));
        if (counts || (instruction.op == Op::Loop && !isBypassed))
            activation.loopEnds[instruction.target] = &instruction;
    }
}

// Each path takes jumps and returns by itself, so that a Boolean that it knows never has to be made.
void Builder::follow(Instruction* next) {
    if (!path_.block) return;
    bool passesThrough = (next->op >= Op::Jump && next->op <= Op::JumpIfNotNil) || next->op == Op::Return ||
                         next->op == Op::ReturnLiteral;
    if (!passesThrough || activation_->loopEnds.contains(next))
        return activation_->waiting[next].push_back(std::exchange(path_, {}));
    Instruction* before = std::exchange(activation_->at, next);
    step(*next);
    activation_->at = before;
}

void Builder::merge(std::vector<Path> paths, std::size_t liveCount) {
    for (Path& path : paths) path.registers.resize(liveCount, nil());
    if (paths.size() == 1) {
        path_ = std::move(paths.front());
        return;
    }
    Path merged{graph_.makeBlock(), paths.front().registers, paths.front().facts};
    merged.block->isCold = std::ranges::all_of(paths, [](const Path& path) { return path.block->isCold; });
    for (std::size_t index = 0; index < liveCount; ++index) {
        if (std::ranges::all_of(paths,
                                [&](const Path& path) { return path.registers[index] == merged.registers[index]; }))
            continue;
        merged.registers[index] = graph_.makePhi(merged.block);
        for (const Path& path : paths) merged.registers[index]->inputs.push_back(path.registers[index]);
    }
    std::vector<std::optional<Kind>> phiKinds(merged.block->phis.size());
    for (std::size_t way = 0; way < paths.size(); ++way) {
        path_ = std::move(paths[way]);
        std::erase_if(merged.facts, [&](const Fact& fact) { return knownKind(fact.value) != fact.kind; });
        for (std::size_t index = 0; index < phiKinds.size(); ++index) {
            Kind kind = knownKind(merged.block->phis[index]->inputs[way]);
            phiKinds[index] = phiKinds[index].value_or(kind) == kind ? kind : Kind{};
        }
        end(graph_.make(Opcode::Goto), {merged.block});
    }
    // Whether a phi of Floats can be unboxed is a later pass's decision.
    for (std::size_t index = 0; index < phiKinds.size(); ++index) {
        Kind kind = phiKinds[index].value_or(Kind{});
        if (kind != floatKind && shapeOf(kind) != Shape::Bytes) merged.block->phis[index]->kind = kind;
    }
    path_ = std::move(merged);
}

void Builder::openLoop(Instruction* head) {
    Code& code = *activation_->code;
    std::vector<bool> changes(liveAt(head));
    std::vector<Register> counters;
    for (Instruction* each = head; each <= activation_->loopEnds[head]; ++each) {
        if (each->op == Op::Count && each->target == head && takesShortCut(code, *each)) {
            guard(hasKind(reg(each->a), integerKind));
            guard(hasKind(reg(each->b), integerKind));
            counters.push_back(each->a);
        }
        if (!writesRegister(code.siteOf(each))) continue;
        std::size_t count = each->op == Op::LoadNils ? each->index : 1;
        for (std::size_t index = each->a; index < std::min(each->a + count, changes.size()); ++index)
            changes[index] = true;
    }
    if (!path_.block) return;

    Block* header = graph_.makeBlock();
    Path entered{header, path_.registers, path_.facts};
    end(placed(graph_.make(Opcode::Goto)), {header});
    path_ = std::move(entered);
    std::erase_if(path_.facts, [](const Fact& fact) { return shapeOf(fact.kind) == Shape::Bytes; });
    for (std::size_t index = 0; index < changes.size(); ++index) {
        if (changes[index]) reg(index) = graph_.makePhi(header, {&reg(index), 1});
    }
    for (Register counter : counters) reg(counter)->kind = integerKind;
    activation_->openLoops[head] = {header, path_.registers};
    add(placed(graph_.make(Opcode::Poll)));
}

void Builder::closeLoop(Instruction* head) {
    if (!path_.block) return;
    auto open = activation_->openLoops.find(head);
    if (open == activation_->openLoops.end()) return activation_->enclosing[head].push_back(std::exchange(path_, {}));
    const auto& [header, registers] = open->second;
    for (std::size_t index = 0; index < registers.size(); ++index) {
        if (registers[index]->op == Opcode::Phi && registers[index]->block == header)
            registers[index]->inputs.push_back(reg(index));
    }
    end(graph_.make(Opcode::Goto), {header});
}

void Builder::count(Instruction& instruction) {
    guard(hasKind(reg(instruction.a), integerKind));
    guard(hasKind(reg(instruction.b), integerKind));
    Node *counter = reg(instruction.a), *limit = reg(instruction.b);
    std::int64_t stride = instruction.literal.asInteger();
    auto precedes = [&](Predicate order, Node* value) {
        return stride > 0 ? Condition{order, value, limit} : Condition{order, limit, value};
    };
    Node* next = graph_.make(Opcode::Add, {counter, graph_.integer(stride)});

    // A step of one that is taken only short of the limit cannot overflow.
    bool isUnit = std::abs(stride) == 1;
    if (!isUnit) next = add(placed(next));
    Path done = splitOff(isUnit ? precedes(Predicate::Less, counter) : precedes(Predicate::LessOrEqual, next));
    reg(instruction.a) = isUnit ? add(next) : next;
    closeLoop(instruction.target);
    path_ = std::move(done);
    follow(&instruction + 3);
}

void Builder::branchOn(Instruction& jump) {
    Node* value = reg(jump.a);
    bool testsNil = jump.op == Op::JumpIfNil || jump.op == Op::JumpIfNotNil;
    Condition holds{Predicate::Identical, value, graph_.constant(testsNil ? Value::nil() : Value::boolean(true))};
    if (!testsNil) guard({Predicate::IsBoolean, value});
    if (!testsNil && value->op == Opcode::Test) holds = value->condition();
    if (jump.op == Op::JumpIfTrue || jump.op == Op::JumpIfNil) holds = !holds;

    Path jumping = splitOff(holds);
    auto go = [&](Instruction* next, bool truth) {
        if (!testsNil && path_.block) reg(jump.a) = graph_.constant(Value::boolean(truth));
        follow(next);
    };
    go(&jump + 1, jump.op == Op::JumpIfFalse);
    path_ = std::move(jumping);
    go(jump.target, jump.op == Op::JumpIfTrue);
}

void Builder::returnFrom(Activation& activation, Node* result) {
    if (!path_.block) return;
    if (activation.caller) return activation.returns.push_back({std::exchange(path_, {}), result});
    end(graph_.make(Opcode::Return, {result}));
}

// Frames with unwind blocks are never inlined, so none can stand between a block and an inlined home.
void Builder::returnFromHome(Instruction& instruction) {
    for (Activation* each = activation_; each; each = each->caller) {
        if (each->homeMark == reg(instruction.b)) return returnFrom(*each, reg(instruction.a));
    }
    end(placed(graph_.make(Opcode::ReturnFromHome, {reg(instruction.a), reg(instruction.b)})));
}

// Instructions

// Answers whether control goes on to the next instruction.
bool Builder::step(Instruction& instruction) {
    using enum compiler::Opcode;
    auto set = [&](Node* value) {
        reg(instruction.a) = value;
        return true;
    };
    switch (site().opcode) {
    case Move: return set(reg(instruction.b));
    case LoadLiteral: return set(graph_.constant(instruction.literal));
    case LoadNils:
        for (std::size_t index = 0; index < instruction.index; ++index) reg(instruction.a + index) = nil();
        return true;
    case GetVariable:
    case SetVariable: return accessVariable(instruction);
    case MakeBox: return set(allocate(kindOf(Known::VariableBox), {reg(instruction.b)}));
    case GetBox: return set(load(reg(instruction.b), 0, fieldMemory(0)));
    case SetBox: store(reg(instruction.a), 0, reg(instruction.b), fieldMemory(0)); return true;
    case MakeArray: return set(allocate(kindOf(Known::Array), std::vector(instruction.index, nil())));
    case SetElement:
        guard(hasKind(reg(instruction.a), kindOf(Known::Array)));
        guard({Predicate::InBounds, graph_.integer(static_cast<std::int64_t>(instruction.index) + 1),
               add(Opcode::Size, {reg(instruction.a)})});
        store(reg(instruction.a), instruction.index, reg(instruction.b), elementMemory);
        return true;
    case MakeClosure: {
        std::vector slots{graph_.constant(instruction.block)};
        for (const Register* each = instruction.registers; *each != noRegister; ++each) slots.push_back(reg(*each));
        return set(allocate(kindOf(Known::BlockClosure), slots));
    }
    case Unpack: unpack(instruction); return true;
    case MarkHome:
        activation_->homeMark = add(Opcode::Mark, {});
        activation_->homeMark->code = activation_->caller ? activation_->code : nullptr;
        return set(activation_->homeMark);
    case Count:
        if (!takesShortCut(*activation_->code, instruction)) return true;
        count(instruction);
        break;
    case compiler::Opcode::Send:
    case SendLiteral:
    case SendSuper: send(instruction); break;
    case Jump: follow(instruction.target); break;
    case JumpIfTrue:
    case JumpIfFalse:
    case JumpIfNil:
    case JumpIfNotNil: branchOn(instruction); break;
    case Loop: closeLoop(instruction.target); break;
    case Primitive: runPrimitive(instruction); break;
    case Return: returnFrom(*activation_, reg(instruction.a)); break;
    case ReturnLiteral: returnFrom(*activation_, graph_.constant(instruction.literal)); break;
    case ReturnFromHome: returnFromHome(instruction); break;
    }
    return false;
}

void Builder::unpack(Instruction& instruction) {
    Node* closure = reg(0);
    reg(0) = load(closure, slotsIn<Closure>, 0);
    for (std::size_t index = 0; index < instruction.index; ++index)
        reg(instruction.a + index) = load(closure, slotsIn<Closure> + 1 + index, 0);
}

// Only the root can have a primitive: a send does without the frame.
void Builder::runPrimitive(Instruction& instruction) {
    if (instruction.op == Op::MarkFrame) {
        reg(instruction.a) = add(Opcode::Mark, {});
        reg(instruction.a)->number = 1; // others look for it
    } else if (activation_->code->primitive->name == "new") {
        reg(instruction.a) = graph_.constant(vm_.roots[Failure::Unavailable]);
    } else {
        Node* result = callPrimitive(instruction.function, path_.registers, allMemory);
        Path failed = splitOff(!Condition{Predicate::IsFailure, result});
        returnFrom(*activation_, result);
        path_ = std::move(failed);
        reg(instruction.a) = callPrimitive(nameOfFailure, {result}, 0);
    }
    follow(&instruction + 2);
}

bool Builder::accessVariable(Instruction& instruction) {
    bool assigns = site().opcode == compiler::Opcode::SetVariable;
    auto* method = activation_->code->method.as<Method>();
    Variable variable = findVariable(vm_, method, site().name, Value::nil());
    namesUsed.push_back(site().name);
    if (instruction.op == Op::GetGuarded || instruction.op == Op::SetGuarded) {
        if (site().disappointment != 0) {
            std::vector values{graph_.constant(method), graph_.constant(site().name), reg(0),
                               assigns ? reg(instruction.a) : nil()};
            Node* result =
                callPrimitive(assigns ? accessByName<true> : accessByName<false>, values, assigns ? allMemory : 0);
            guard(!Condition{Predicate::IsFailure, result});
            if (!assigns) reg(instruction.a) = result;
            return true;
        }
        graph_.constant(vm_.classes[classIndexOf(instruction.kind)]);
        guard(hasKind(reg(0), instruction.kind));
        variable.binding = instruction.literal.asOrNull<Binding>();
        variable.index = instruction.index;
    } else if (variable.place == Variable::Place::Nowhere || (assigns && !variable.writable)) {
        deoptimize();
        return false;
    }

    Node* holder = variable.binding ? graph_.constant(variable.binding) : reg(0);
    std::size_t index = variable.binding ? Binding::valueIndex : variable.index;
    // VariableBinding's own methods reach the same slot as a field.
    bool isBinding = variable.binding || method->home()->methodClass == vm_.classes[Known::VariableBinding];
    Memory memory = isBinding ? bindingMemory : fieldMemory(index);
    if (assigns) {
        store(holder, index, reg(instruction.a), memory);
    } else {
        bool isWeak = !variable.binding && mayHaveWeakFields(method->home()->methodClass.as<Behavior>());
        reg(instruction.a) = load(holder, index, isWeak ? memory | weakMemory : memory);
    }
    return true;
}

// Nodes

Node*& Builder::reg(std::size_t index) {
    if (index >= path_.registers.size()) path_.registers.resize(index + 1, nil());
    return path_.registers[index];
}

Node* Builder::add(Node* node) {
    if (Node* same = fold(graph_, node)) return same;
    node->block = path_.block;
    if (path_.block) path_.block->nodes.push_back(node);
    if ((node->writes() & textShapeMemory) != 0) {
        std::erase_if(path_.facts, [](const Fact& fact) { return shapeOf(fact.kind) == Shape::Bytes; });
    }
    return node;
}

Node* Builder::load(Node* object, std::size_t index, Memory memory) {
    Node* node = graph_.make(Opcode::Load, {object});
    node->number = static_cast<std::int64_t>(index);
    node->memory = memory;
    return add(node);
}

void Builder::store(Node* object, std::size_t index, Node* value, Memory memory) {
    Node* node = graph_.make(Opcode::Store, {object, value});
    node->number = static_cast<std::int64_t>(index);
    node->memory = memory;
    add(node);
}

Node* Builder::allocate(Kind kind, const std::vector<Node*>& slots) {
    Node* node = graph_.make(Opcode::Allocate, slots);
    node->kind = kind;
    return add(node);
}

Node* Builder::callPrimitive(NativeFunction function, const std::vector<Node*>& values, Memory writes) {
    Node* node = graph_.make(Opcode::CallPrimitive, values);
    node->function = function;
    node->memory = writes;
    return add(node);
}

// The interpreter would run the current instruction again.
Node* Builder::placed(Node* node) {
    node->place = &graph_.places.emplace_back(Place{activation_->callerPlace, activation_->code, activation_->at});
    node->kept.reserve(activation_->callerValues.size() + liveCount());
    node->kept.assign(activation_->callerValues.begin(), activation_->callerValues.end());
    for (std::size_t index = 0; index < liveAt(activation_->at); ++index) node->kept.push_back(reg(index));
    return node;
}

// The interpreter would carry on after the current send, so its operands and its result's register do not matter,
// unless that is a named variable.
Node* Builder::placedAfterCall(Node* node) {
    placed(node);
    const Instruction* at = activation_->at;
    std::span<Node*> own = std::span(node->kept).last(liveAt(at));
    for (std::size_t index = 1 + activation_->code->arity; index < own.size(); ++index) {
        bool isMark = index == activation_->code->homeRegister ||
                      (index == 1U + activation_->code->arity && (activation_->code->roles & Role::Handler) != 0);
        if (!isMark && (index >= liveAt(at + 1) || (index == at->a && !isNamed(*activation_->code, at, index))))
            own[index] = nil();
    }
    return node;
}

void Builder::end(Node* last, std::initializer_list<Block*> successors) {
    Block* block = path_.block;
    if (!block) return;
    add(last);
    block->successors = successors;
    for (Block* successor : successors) successor->predecessors.push_back(block);
    graph_.blocks.push_back(block);
    path_.block = nullptr;
}

void Builder::deoptimize() {
    if (path_.block) path_.block->isCold = true;
    end(placed(graph_.make(Opcode::Deoptimize)));
}

// Conditions

Kind Builder::knownKind(const Node* value) const {
    if (value->kind != Kind{}) return value->kind;
    auto fact = std::ranges::find(path_.facts, value, &Fact::value);
    return fact == path_.facts.end() ? Kind{} : fact->kind;
}

std::optional<bool> Builder::settle(const Condition& condition) const {
    Kind known = knownKind(condition.left);
    if (known == Kind{}) return decide(condition);
    if (condition.predicate == Predicate::HasKind) return (known == condition.kind) != condition.negated;
    if (condition.predicate == Predicate::Identical && condition.right->isConstant() &&
        known != condition.right->kind && known != heapFloatKind) {
        return condition.negated;
    }
    return decide(condition);
}

void Builder::learn(const Condition& condition) {
    if (condition.predicate == Predicate::HasKind && !condition.negated)
        path_.facts.push_back({condition.left, condition.kind});
}

void Builder::guard(const Condition& condition) {
    std::optional<bool> truth = settle(condition);
    if (truth == false) return deoptimize();
    if (truth == true) return;
    add(placed(graph_.makeTesting(Opcode::Guard, condition)));
    learn(condition);
}

// Carries on where the condition holds, and answers the path where it does not.
Builder::Path Builder::splitOff(const Condition& condition) {
    std::optional<bool> truth = settle(condition);
    if (!path_.block || truth == true) return {};
    Path other = path_;
    if (truth == false) {
        path_.block = nullptr;
        return other;
    }
    Block* taken = graph_.makeBlock();
    other.block = graph_.makeBlock();
    taken->isCold = other.block->isCold = path_.block->isCold;
    end(graph_.makeTesting(Opcode::Branch, condition), {taken, other.block});
    path_.block = taken;
    learn(condition);
    return other;
}

} // namespace tenure::jit
