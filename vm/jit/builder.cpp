#include "vm/jit/builder.h"

#include "vm/runtime/formats.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/variables.h"
#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

constexpr float passesPerLoop = 8;
constexpr std::ptrdiff_t longestPeeled = 100; // in instructions
constexpr std::size_t longestUnrolled = 8, mostUnrolledNodes = 500;

bool writesRegister(const Site& site) { return infoOf(site.opcode).operands.starts_with('w'); }

// Which of the registers that are live at a loop's head it writes.
std::vector<bool> changesIn(Code& code, Instruction* head, const Instruction* last) {
    std::vector<bool> changes(head->liveCount());
    for (const Instruction* each = head; each <= last; ++each) {
        if (each->op == Op::Count && each->operand < changes.size()) changes[each->operand] = true;
        if (!writesRegister(code.siteOf(each))) continue;
        std::size_t end = each->result + (each->op == Op::LoadNils ? each->index : 1);
        for (std::size_t index = each->result; index < std::min(end, changes.size()); ++index) changes[index] = true;
    }
    return changes;
}

// A loop can do without the objects that it carries from pass to pass only if it has made the first itself.
bool carriesObjects(const Frame& frame, const Instruction* last) {
    std::vector<bool> changes = changesIn(*frame.code(), frame.at, last);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        Value held = frame.registers[index];
        if (changes[index] && held.isObject() && held.asObject()->shape() <= Shape::Pointers) return true;
    }
    return false;
}

bool mayHaveWeakFields(const Behavior* behavior) {
    return behavior->has(Behavior::hasWeakened) || shapeOf(behavior->kindOfInstances()) == Shape::Ephemeron;
}

Value nameOfFailure(Vm& vm, const Value* arguments) { return vm.reasonFor(arguments[0]); }

// For a variable whose place depends on the receiver: method, name, receiver, and the value to assign, if any.
template <bool assigns> Value accessVariableNamed(Vm& vm, const Value* arguments) {
    Variable variable = findVariable(vm, arguments[0].as<Method>(), arguments[1], arguments[2]);
    bool mayBeConstant = variable.binding && !variable.binding->varies.isTrue();
    if (variable.place == Variable::Place::Nowhere || (assigns && (!variable.writable || mayBeConstant)))
        return Failure::BadReceiver;
    Object* holder = variable.binding ? variable.binding : arguments[2].asObject();
    Value& slot = holder->slot(variable.binding ? Binding::valueIndex : variable.index);
    if (assigns) vm.heap.store(holder, slot, arguments[3]);
    return slot;
}

// The value, or an equal one, in a form that code may point at; or nil.
Value asConstant(Vm& vm, Value value) {
    constexpr std::size_t mostLimbs = 4;
    if (!value.isObject()) return value;
    Object* object = value.asObject();
    if (isBoxedNumber(value) && object->size() <= mostLimbs) return constantCopy(vm, value);
    bool isForGood = object->isReadOnly() || !hasOrdinaryInstances(vm.classes.of(value)); // become: refuses it
    return isForGood && vm.heap.isFixed(object) ? value : Value::nil();
}

} // namespace

void Builder::build(const Frame& frame) {
    root_ = frame.code();
    rootRegisters_ = frame.registers;
    Activation root{.code = root_, .at = frame.at};
    activation_ = &root;
    start_ = path_.block = graph_.makeBlock();
    graph_.parameterCount = frame.liveCount();
    for (std::size_t index = 0; index < graph_.parameterCount; ++index) {
        path_.registers.push_back(add(Opcode::Parameter, {}));
        path_.registers.back()->number = static_cast<std::int64_t>(index);
    }
    graph_.constant(root_->method);
    learn(reg(0), unknownKind, graph_.anchorOf(start_));
    if (root_->isTwin()) dependent_.dependOn(vm_.code.assumptions.about(root_->method, anyClass)); // for its breaks
    if (root_->homeRegister != 0 && root_->homeRegister < graph_.parameterCount)
        root.homeMark = reg(root_->homeRegister);
    findLoops(root);
    if (auto loop = root.loopEnds.find(frame.at); loop != root.loopEnds.end() && frame.at != root_->entry()) {
        if (loop->second - frame.at <= longestPeeled && carriesObjects(frame, loop->second)) root.peeled = frame.at;
    }
    translate(root, frame.at);
    activation_ = nullptr;
}

// Control flow

void Builder::translate(Activation& activation, Instruction* start) {
    Activation* caller = std::exchange(activation_, &activation);
    activation.waiting[start].push_back(std::exchange(path_, {}));
    while (!activation.waiting.empty()) {
        auto arrivals = activation.waiting.extract(activation.waiting.begin());
        activation.at = arrivals.key();
        merge(std::move(arrivals.mapped()), liveCount());
        // However a loop is left, that happens as often as it is entered.
        for (auto& [head, loop] : activation.openLoops) {
            if (!loop.header || activation.at <= activation.loopEnds[head]) continue;
            if (!path_.block->isCold) path_.block->frequency = loop.header->predecessors.front()->frequency;
            loop.header = nullptr;
        }
        bool startsPass =
            activation.loopEnds.contains(activation.at) && activation.at != std::exchange(activation.peeled, nullptr);
        if (startsPass && !unrollsPass(activation.at)) openLoop(activation.at);
        if (path_.block && step(*activation.at)) follow(activation.at + 1);

        // Starting inside a loop, finish this pass of it first; then build it whole, as any other.
        if (activation.waiting.empty() && !activation.enclosing.empty()) {
            activation.openLoops.clear();
            activation.waiting.insert(activation.enclosing.extract(std::prev(activation.enclosing.end())));
        }
    }
    activation_ = caller;
}

// A to:do: that has only ever counted SmallIntegers loops back to its body. Any other goes by way of its test.
bool Builder::takesShortCut(const Instruction& count) const {
    return count.literal.isInteger() && (&count + 1)->op == Op::UnlinkedSend && failuresAt(&count) < 2;
}

void Builder::findLoops(Activation& activation) {
    std::span<Instruction> instructions = activation.code->instructions();
    for (std::size_t index = 0; index < instructions.size(); ++index) {
        Instruction& instruction = instructions[index];
        bool counts = instruction.op == Op::Count && takesShortCut(instruction);
        if (counts || instruction.op == Op::Loop) activation.loopEnds[instruction.target] = &instruction;
        if (counts) index += 2;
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

// Going through a short array that the graph has made, as in {a. b. c} min, need not be a loop. With constant indexes
// it need not be an array either.
bool Builder::unrollsPass(Instruction* head) {
    const Instruction* last = activation_->loopEnds[head];
    bool isOfNewArray = path_.block && reg(0)->op == Opcode::Allocate && shapeOf(reg(0)->kind) == Shape::Pointers;
    if (last->op != Op::Count || !isOfNewArray) return false;
    auto isIndex = [&](const Node* bound) {
        return bound->isConstant() && bound->kind == smallIntegerKind && bound->value().asSize() <= longestUnrolled;
    };
    std::size_t nodesBefore = activation_->unrolled.try_emplace(head, graph_.nodeCount()).first->second;
    if (isIndex(reg(last->operand)) && isIndex(reg(last->argument)) &&
        graph_.nodeCount() - nodesBefore < mostUnrolledNodes)
        return true;
    activation_->unrolled.erase(head);
    return false;
}

void Builder::openLoop(Instruction* head) {
    Instruction* last = activation_->loopEnds[head];
    path_.checkpoint = nullptr;
    checkpoint();
    Node* counter = nullptr;
    if (last->op == Op::Count) {
        activation_->at = last; // which is to blame
        guard(hasKind(reg(last->operand), wordKind));
        guard(hasKind(reg(last->argument), wordKind));
        counter = inspect(Opcode::Untag, reg(last->operand));
        activation_->at = head;
    }
    if (!path_.block) return;

    Block* header = graph_.makeBlock(path_.block->frequency * passesPerLoop);
    header->isCold = path_.block->isCold;
    Path entered{header, path_.registers, path_.facts};
    Node* entrance = graph_.make(Opcode::Goto);
    entrance->checkpoint = checkpoint();
    end(entrance, {header});
    path_ = std::move(entered);
    noteWrites(textShapeMemory);
    std::vector<bool> changes = changesIn(*activation_->code, head, last);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        if (!changes[index]) continue;
        bool isCounter = counter && index == last->operand;
        Node* first = isCounter ? counter : reg(index);
        Node* phi = graph_.makePhi(header, first->representation, {&first, 1});
        reg(index) = isCounter ? add(Opcode::Tag, {phi}) : phi;
    }
    activation_->openLoops[head] = {header, path_.registers};
    Node* poll = graph_.make(Opcode::Poll);
    poll->checkpoint = checkpoint();
    add(poll);
}

void Builder::closeLoop(Instruction* head) {
    if (!path_.block) return;
    if (activation_->unrolled.contains(head)) return activation_->waiting[head].push_back(std::exchange(path_, {}));
    auto open = activation_->openLoops.find(head);
    if (open == activation_->openLoops.end()) return activation_->enclosing[head].push_back(std::exchange(path_, {}));
    const auto& [header, registers] = open->second;
    for (std::size_t index = 0; index < registers.size(); ++index) {
        bool isCounter = registers[index]->op == Opcode::Tag && registers[index]->block == header;
        Node* phi = isCounter ? registers[index]->inputs[0] : registers[index];
        if (phi->op != Opcode::Phi || phi->block != header) continue;
        phi->inputs.push_back(isCounter ? add(Opcode::Untag, {reg(index)}) : reg(index));
    }
    end(graph_.make(Opcode::Goto), {header});
}

void Builder::count(Instruction& instruction) {
    guard(hasKind(reg(instruction.operand), wordKind));
    guard(hasKind(reg(instruction.argument), wordKind));
    Node *counter = inspect(Opcode::Untag, reg(instruction.operand)),
         *limit = inspect(Opcode::Untag, reg(instruction.argument));
    std::int64_t stride = instruction.literal.asInteger();
    auto precedes = [&](Predicate order, Node* value) {
        return stride > 0 ? Condition{order, value, limit} : Condition{order, limit, value};
    };
    Node* next = graph_.make(Opcode::Add, {counter, graph_.word(stride)});

    // A step of one that is taken only short of the limit cannot overflow.
    bool isUnit = std::abs(stride) == 1;
    if (!isUnit) next = checked(next);
    Path done = splitOff(isUnit ? precedes(Predicate::Less, counter) : precedes(Predicate::LessOrEqual, next),
                         1 - 1 / passesPerLoop);
    reg(instruction.operand) = add(Opcode::Tag, {isUnit ? add(next) : next});
    closeLoop(instruction.target);
    path_ = std::move(done);
    follow(&instruction + 3);
}

void Builder::branchOn(Instruction& jump) {
    Node* value = reg(jump.operand);
    bool testsNil = jump.op == Op::JumpIfNil || jump.op == Op::JumpIfNotNil;
    bool jumpsIfEqual = jump.op == Op::JumpIfTrue || jump.op == Op::JumpIfNil;
    Condition isEqual{Predicate::Equal, value, testsNil ? graph_.nil() : graph_.boolean(true)};
    if (!testsNil && value->op == Opcode::Test) isEqual = value->condition();

    // A test that takes the branch itself also does the counting.
    float ofTrue = value->op == Opcode::Test ? value->likelihood : 0.5F;
    float ofStaying = likelihoodOf({jump.jumps.falses, jump.jumps.trues}, jumpsIfEqual ? 1 - ofTrue : ofTrue);
    // If the value may be no Boolean, the likelier outcome takes one comparison, and the other a guard too.
    bool needsGuard = !testsNil && value->op != Opcode::Test, expectsTrue = (ofStaying > 0.5F) != jumpsIfEqual;
    if (needsGuard && !expectsTrue) isEqual = !Condition{Predicate::Equal, value, graph_.boolean(false)};
    Path jumping = splitOff(jumpsIfEqual ? !isEqual : isEqual, ofStaying);
    auto go = [&](Instruction* next, bool wasEqual) {
        if (needsGuard && wasEqual != expectsTrue) guard({Predicate::Equal, value, graph_.boolean(wasEqual)});
        if (!testsNil && path_.block) reg(jump.operand) = graph_.boolean(wasEqual);
        follow(next);
    };
    go(&jump + 1, !jumpsIfEqual);
    path_ = std::move(jumping);
    go(jump.target, jumpsIfEqual);
}

void Builder::returnFrom(Activation& activation, Node* result) {
    if (!path_.block) return;
    if (activation.caller) return activation.returns.push_back({std::exchange(path_, {}), result});
    end(graph_.make(Opcode::Return, {result}));
}

// Answers false if the mark's frame is none of those that the graph has. An unwind block on the way is given to
// VirtualMachine in place of its frame, as Stack::unwind would give it.
bool Builder::returnWithinGraph(Node* result, Node* mark) {
    Activation *home = activation_, *unwinding = nullptr;
    for (; home && home->homeMark != mark; home = home->caller) {
        if (!unwinding && (home->code->rolesAt(home->at) & Role::Unwind) != 0) unwinding = home;
    }
    if (!home) return false;
    if (!unwinding) {
        returnFrom(*home, result);
        return true;
    }
    Behavior* machine = vm_.classes[Known::VirtualMachine];
    Code* code = lookup(machine->kind(), vm_.roots[Selector::UnwindThenReturn]);
    if (!code) return false;
    Activation instead{unwinding->caller, code, unwinding->callerScope, unwinding->callerValues, unwinding->depth};
    inlineBody(instead, {graph_.constant(machine), unwinding->firstArgument, result, mark});
    std::ranges::move(instead.returns, std::back_inserter(unwinding->returns));
    return true;
}

// Instructions

// Answers whether control goes on to the next instruction.
bool Builder::step(Instruction& instruction) {
    using enum compiler::Opcode;
    auto set = [&](Node* value) {
        assign(instruction.result, value);
        return true;
    };
    auto operand = [&] { return reg(instruction.operand); };
    if (instruction.op == Op::Break) {
        deoptimize(true);
        return false;
    }
    switch (site().opcode) {
    case Move: return set(operand());
    case LoadLiteral: return set(graph_.constant(instruction.literal));
    case LoadNils:
        for (std::size_t index = 0; index < instruction.index; ++index) reg(instruction.result + index) = graph_.nil();
        return true;
    case GetVariable:
    case SetVariable: return accessVariable(instruction);
    case MakeBox: return set(allocate(kindOf(Known::VariableBox), {operand()}));
    case GetBox: return set(load(operand(), 0, boxMemory));
    case SetBox: store(operand(), 0, reg(instruction.argument), boxMemory); return true;
    case MakeArray: return set(allocate(kindOf(Known::Array), std::vector(instruction.index, graph_.nil())));
    case SetElement:
        guard(hasKind(operand(), kindOf(Known::Array)));
        guard({Predicate::InBounds, graph_.word(static_cast<std::int64_t>(instruction.index) + 1),
               inspect(Opcode::Size, operand())});
        store(operand(), instruction.index, reg(instruction.argument), elementMemory);
        return true;
    case MakeClosure: {
        std::vector slots{graph_.constant(instruction.block)};
        for (const Register* each = instruction.registers; *each != noRegister; ++each) slots.push_back(reg(*each));
        return set(allocate(closureKind, slots));
    }
    case Unpack: unpack(instruction); return true;
    case MarkHome: return set(activation_->homeMark = add(Opcode::Mark, {}));
    case Count:
        if (!takesShortCut(instruction)) return true;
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
    case Return: returnFrom(*activation_, operand()); break;
    case ReturnLiteral: returnFrom(*activation_, graph_.constant(instruction.literal)); break;
    case ReturnFromHome:
        if (returnWithinGraph(operand(), reg(instruction.argument))) break;
        Node* node = graph_.make(Opcode::ReturnFromHome, {operand(), reg(instruction.argument)});
        path_.checkpoint = nullptr; // the frame waits right here
        node->checkpoint = checkpoint();
        end(node);
    }
    return false;
}

void Builder::unpack(Instruction& instruction) {
    Node* closure = reg(0);
    Node* self = reg(0) = load(closure, slotsIn<Closure>, 0);
    if (self->op == Opcode::Load && self->inputs[0] == closure) learn(self, unknownKind, self->guard);
    for (std::size_t index = 0; index < instruction.index; ++index)
        reg(instruction.result + index) = load(closure, slotsIn<Closure> + 1 + index, 0);
}

// Only the root can have a true primitive: a send does without the frame.
void Builder::runPrimitive(Instruction& instruction) {
    Node* result = nullptr;
    if (instruction.op == Op::MarkFrame) {
        result = graph_.make(Opcode::Mark);
        result->number = !activation_->caller && (activation_->code->roles & Role::Handler) != 0 ? sought : 0;
        add(result);
    } else if (instruction.primitive->intrinsic == Intrinsic::New) {
        result = graph_.constant(vm_.roots[Failure::Unavailable]);
    } else {
        result = callPrimitive(instruction.primitive->function, path_.registers, allMemory);
        noteWrites(allMemory);
        Path failed = splitOff(!Condition{Predicate::IsFailure, result}, 0.9F);
        returnFrom(*activation_, result);
        path_ = std::move(failed);
        result = callPrimitive(nameOfFailure, {result}, 0);
    }
    reg(instruction.result) = result;
    follow(&instruction + 2);
}

// Variables

bool Builder::accessVariable(Instruction& instruction) {
    bool assigns = site().opcode == compiler::Opcode::SetVariable;
    auto* method = activation_->code->method.as<Method>();
    Variable variable = findVariable(vm_, method, site().name, Value::nil());
    dependent_.dependOn(vm_.code.aboutVariable(method, site().name));
    if (instruction.op == Op::GetGuarded || instruction.op == Op::SetGuarded) {
        if (failuresHere() != 0 || follows(knownKind(reg(0)), instruction.kind) == false) {
            accessByName(instruction, assigns);
            return true;
        }
        dependent_.dependOn(vm_.code.assumptions.about(site().name, classIndexOf(instruction.kind)));
        guard(hasKind(reg(0), instruction.kind));
        variable.binding = instruction.literal.asOrNull<Binding>();
        variable.index = instruction.index;
    } else if (variable.place == Variable::Place::Nowhere || (assigns && !variable.writable)) {
        deoptimize(true);
        return false;
    }
    if (variable.binding) {
        accessBinding(instruction, variable.binding, assigns);
        return true;
    }

    const auto* owner = method->home()->methodClass.as<Behavior>();
    Memory memory = memoryOfField(owner, variable.index);
    if (assigns)
        store(reg(0), variable.index, reg(instruction.operand), memory);
    else
        assign(instruction.result,
               load(reg(0), variable.index, mayHaveWeakFields(owner) ? memory | weakMemory : memory));
    return true;
}

void Builder::accessByName(Instruction& instruction, bool assigns) {
    std::vector values{graph_.constant(activation_->code->method), graph_.constant(site().name), reg(0),
                       assigns ? reg(instruction.operand) : graph_.nil()};
    Memory writes = assigns ? allMemory : 0;
    Node* result = callPrimitive(assigns ? accessVariableNamed<true> : accessVariableNamed<false>, values, writes);
    guard(!Condition{Predicate::IsFailure, result});
    noteWrites(writes);
    if (!assigns) assign(instruction.result, result);
}

void Builder::accessBinding(Instruction& instruction, Binding* binding, bool assigns) {
    bool mayBeConstant = !binding->varies.isTrue();
    if (assigns && mayBeConstant) return deoptimize(true);
    if (Value constant = mayBeConstant ? asConstant(vm_, binding->value) : Value::nil(); !constant.isNil()) {
        graph_.constant(binding);
        dependent_.dependOn(vm_.code.assumptions.about(binding, anyClass));
        return assign(instruction.result, graph_.constant(constant));
    }
    Node* holder = graph_.constant(binding);
    Memory memory = memoryOfBinding(binding);
    if (assigns) return store(holder, Binding::valueIndex, reg(instruction.operand), memory);
    assign(instruction.result, load(holder, Binding::valueIndex, memory));
}

Node*& Builder::reg(std::size_t index) {
    if (index >= path_.registers.size()) path_.registers.resize(index + 1, graph_.nil());
    return path_.registers[index];
}

// An older checkpoint would keep a variable's old value alive beside the new.
void Builder::assign(std::size_t index, Node* value) {
    if (path_.checkpoint && index < liveCount() && !reg(index)->isConstant() && isNamed(index))
        path_.checkpoint = nullptr;
    reg(index) = value;
}

bool Builder::isNamed(std::size_t index) {
    Code* code = activation_->code;
    auto [known, isNew] = variables_.try_emplace(code);
    if (isNew) known->second = notesOf(code->method.as<Method>()).variables;
    std::size_t at = code->indexOf(activation_->at);
    return std::ranges::any_of(known->second, [&](const compiler::LocalVariable& each) {
        return each.reg == index && each.from <= at && at < each.to;
    });
}

} // namespace tenure::jit
