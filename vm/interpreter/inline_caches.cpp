#include "vm/interpreter/inline_caches.h"

#include "vm/runtime/formats.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/variables.h"

namespace tenure {

namespace {

using compiler::Opcode;

struct Operator {
    Intrinsic intrinsic;
    Op onIntegers;
    std::optional<Op> onFloats{};
};

constexpr Operator operators[] = {
    {Intrinsic::Add, Op::AddInteger, Op::AddFloat},
    {Intrinsic::Subtract, Op::SubtractInteger, Op::SubtractFloat},
    {Intrinsic::Multiply, Op::MultiplyInteger, Op::MultiplyFloat},
    {Intrinsic::Divide, Op::DivideInteger, Op::DivideFloat},
    {Intrinsic::Less, Op::LessInteger, Op::LessFloat},
    {Intrinsic::Greater, Op::GreaterInteger, Op::GreaterFloat},
    {Intrinsic::LessOrEqual, Op::LessOrEqualInteger, Op::LessOrEqualFloat},
    {Intrinsic::GreaterOrEqual, Op::GreaterOrEqualInteger, Op::GreaterOrEqualFloat},
    {Intrinsic::Equal, Op::EqualInteger, Op::EqualFloat},
    {Intrinsic::NotEqual, Op::NotEqualInteger, Op::NotEqualFloat},
    {Intrinsic::FloorDivide, Op::FloorDivide},
    {Intrinsic::FloorModulo, Op::FloorModulo},
    {Intrinsic::BitAnd, Op::BitAnd},
    {Intrinsic::BitOr, Op::BitOr},
    {Intrinsic::BitXor, Op::BitXor},
    {Intrinsic::BitShift, Op::BitShift},
    {Intrinsic::ShiftLeft, Op::ShiftLeft},
    {Intrinsic::ShiftRight, Op::ShiftRight},
};

constexpr Kind integerKind = kindOf(Known::SmallInteger);
constexpr Kind smallFloatKind = kindOf(Known::Float, Shape::Fields);

bool isWord(Value value) { return isA(value, Known::LargePositiveInteger) && value.asObject()->size() == 1; }
bool isHuge(Value value) { return isBoxedNumber(value) && !isFloat(value) && !isWord(value); }

std::uint16_t classify(Value receiver, Value argument) {
    std::uint16_t huge = isHuge(receiver) || isHuge(argument) ? Site::HugeOperand : 0;
    if (argument.isInteger()) return huge | Site::IntegerArgument | (receiver.isInteger() ? Site::BothIntegers : 0);
    return huge | (isFloat(argument)  ? Site::FloatArgument
                   : isWord(argument) ? Site::WordArgument
                                      : Site::OtherArgument);
}

Op byArity(std::size_t arity, std::initializer_list<Op> ops) { return ops.begin()[std::min(arity, ops.size() - 1)]; }

// Where control goes once a test has answered, past any branches that merely look at the answer.
std::int16_t distanceAfter(const Instruction& test, bool answer) {
    const Instruction* next = &test + 1;
    for (;;) {
        bool branches = next->op == Op::JumpIfTrue || next->op == Op::JumpIfFalse;
        if (next->op != Op::Jump && !(branches && next->operand == test.result)) break;
        const Instruction* after =
            next->op == Op::Jump || (next->op == Op::JumpIfTrue) == answer ? next->target : next + 1;
        if (after - &test > INT16_MAX) break;
        next = after;
    }
    return static_cast<std::int16_t>(next - &test);
}

bool answersSelf(const Instruction& instruction) { return instruction.op == Op::Return && instruction.operand == 0; }

// One send that has met something new.
class SendLinker {
public:
    SendLinker(Vm& vm, Code& code, Instruction& send, Value receiver)
        : vm_(vm), code_(code), send_(send), site_(code.siteOf(&send)), receiver_(receiver) {}

    MissOutcome learn() {
        Kind kind = kindOf(receiver_);
        Code* callee = lookup(kind);
        if (std::optional<Op> op = unguardedOp(callee)) {
            send_.op = *op;
            send_ = completed(send_);
            return {true, nullptr};
        }
        if (!callee) {
            site_.seen |= Site::Failure;
            if (send_.op == Op::UnlinkedSend) send_.kind = kind; // for the optimizer
            return {false, nullptr};
        }
        if (receiver_.isObject() && receiver_.asObject()->hasOverflow()) site_.seen |= Site::LongReceiver;
        if (!site_.targetFor(kind)) site_.targets.push_front({kind, 0, callee, {}});
        // What is right for one kind of number depends on which others come here.
        for (Site::Target& target : site_.targets) {
            if (target.kind == kind || target.kind == integerKind || target.kind == smallFloatKind)
                target.save(completed(specialized(target.kind, target.callee)));
        }
        send_ = site_.targetFor(kind)->instruction();
        return {true, nullptr};
    }

    Code* lookup(Kind kind) {
        if (site_.opcode != Opcode::SendSuper) return lookup(classIndexOf(kind), site_.name);
        auto* methodClass = code_.method.as<Method>()->home()->methodClass.asOrNull<Behavior>();
        if (!methodClass) return nullptr;
        code_.dependOn(vm_.code.assumptions.about(site_.name, classIndexOf(methodClass->kindOfInstances())));
        return methodClass->parent() ? lookup(classIndexOf(methodClass->parent()->kindOfInstances()), site_.name)
                                     : nullptr;
    }

private:
    Code* lookup(ClassIndex index, Value selector) { return vm_.code.lookup(index, selector, code_); }

    bool runs(Intrinsic intrinsic, ClassIndex index, Value selector) {
        const Code* found = lookup(index, selector);
        return found && found->intrinsic() == intrinsic;
    }
    bool bothRun(Intrinsic intrinsic, Known one, Known other) {
        return runs(intrinsic, indexOf(one), site_.name) && runs(intrinsic, indexOf(other), site_.name);
    }

    // These need no guard, and so never miss again.
    std::optional<Op> unguardedOp(const Code* callee) {
        if (std::optional<Op> op = identityTestFor(vm_, site_.name)) return op;
        Intrinsic intrinsic = callee ? callee->intrinsic() : Intrinsic::None;
        if ((intrinsic == Intrinsic::IsNil || intrinsic == Intrinsic::NotNil) &&
            vm_.code.isUniversal(site_.name, code_))
            return intrinsic == Intrinsic::IsNil ? Op::IsNil : Op::NotNil;
        return std::nullopt;
    }

    // Once its operation is chosen.
    [[nodiscard]] Instruction completed(const Instruction& chosen) const {
        Instruction send = chosen;
        if (isTest(send.op)) send.test = {distanceAfter(send_, true), distanceAfter(send_, false), {}};
        if (site_.hasLiteralArgument()) send.op = withLiteralArgument(send.op);
        return send;
    }

    Instruction specialized(Kind kind, Code* callee) {
        Instruction send = send_;
        send.kind = kind;
        send.mixing = 0;
        send.op = byArity(site_.arity, {Op::Send0, Op::Send1, Op::Send2, Op::Send3, Op::SendMany});
        send.callee = callee;
        if (site_.arity > 1) send.registers = code_.registersOf(site_);

        if (!callee->primitive) {
            specializeTrivial(send, callee);
        } else if (!specializeIntrinsic(send, callee->intrinsic()) && callee->primitive->isLeaf()) {
            send.op = byArity(site_.arity, {Op::Native0, Op::Native1, Op::NativeMany});
            send.function = callee->primitive->function;
        }
        return send;
    }

    void specializeTrivial(Instruction& send, Code* callee) {
        const Instruction* first = callee->entry();
        if (code_.isTwin() || first->op == Op::Break) return; // the debugger is to see the frame
        if (answersSelf(*first) || first->op == Op::ReturnLiteral) {
            send.op = first->op == Op::Return ? Op::AnswerSelf : Op::AnswerConstant;
            return;
        }
        const Site& access = callee->sites().front();
        bool gets = access.opcode == Opcode::GetVariable && first[1].op == Op::Return &&
                    first[1].operand == first->result && callee->arity == 0;
        bool sets =
            access.opcode == Opcode::SetVariable && answersSelf(first[1]) && first->operand == 1 && callee->arity == 1;
        if ((!gets && !sets) || send.kind != kindOf(receiver_)) return;
        Variable variable = findVariable(vm_, callee->method.as<Method>(), access.name, receiver_);
        if (variable.place != Variable::Place::Field || (sets && !variable.writable)) return;
        send.op = gets ? Op::Getter : Op::Setter;
        send.index = variable.index;
    }

    // Answers false to leave it to the primitive's function.
    bool specializeIntrinsic(Instruction& send, Intrinsic intrinsic) {
        switch (intrinsic) {
        case Intrinsic::Identical: send.op = Op::Same; return true;
        case Intrinsic::Not:
            if (!bothRun(intrinsic, Known::True, Known::False)) return false;
            send.op = Op::Not;
            return true;
        case Intrinsic::New: specializeNew(send, true); return true;
        case Intrinsic::BasicNew: return specializeNew(send, false);
        case Intrinsic::BlockValue: return specializeValue(send);
        case Intrinsic::Size:
        case Intrinsic::At:
        case Intrinsic::AtPut: return specializeIndexing(send, intrinsic);
        default: return specializeNumeric(send, intrinsic);
        }
    }

    bool specializeNumeric(Instruction& send, Intrinsic intrinsic) {
        const auto* found = std::ranges::find(operators, intrinsic, &Operator::intrinsic);
        if (found == std::end(operators) || (send.kind != integerKind && send.kind != smallFloatKind)) return false;
        bool meetsFloats = site_.targetFor(smallFloatKind) || site_.has(Site::FloatArgument);
        if (meetsFloats && found->onFloats && bothRun(intrinsic, Known::Float, Known::SmallInteger)) {
            send.op = *found->onFloats;
            send.mixing = (site_.targetFor(integerKind) ? Instruction::IntegerReceiver : 0) |
                          (site_.has(Site::IntegerArgument) ? Instruction::IntegerArgument : 0) |
                          (site_.has(Site::BothIntegers) ? Instruction::BothIntegers : 0);
            return true;
        }
        if (send.kind != integerKind || !site_.has(Site::IntegerArgument)) return false;
        send.op = found->onIntegers;
        return true;
    }

    bool specializeIndexing(Instruction& send, Intrinsic intrinsic) {
        Indexing indexing(vm_.classes[classIndexOf(send.kind)], shapeOf(send.kind));
        bool holdsValues = indexing.element == Indexing::Element::Value && !indexing.isWeak;
        bool holdsBytes = indexing.element != Indexing::Element::None && indexing.widthShift == 0;
        bool isText = indexing.element == Indexing::Element::Character;
        if ((!holdsValues && !holdsBytes) || indexing.first != 0) return false;
        if (intrinsic == Intrinsic::AtPut && !indexing.isWritable) return false;
        if (intrinsic == Intrinsic::Size) send.op = Op::Size;
        if (intrinsic == Intrinsic::At) send.op = holdsValues ? Op::At : isText ? Op::CharacterAt : Op::ByteAt;
        if (intrinsic == Intrinsic::AtPut)
            send.op = holdsValues ? Op::AtPut : isText ? Op::CharacterAtPut : Op::ByteAtPut;
        return true;
    }

    bool specializeNew(Instruction& send, bool initializes) {
        const Behavior* made = plainClassOf(vm_.classes[classIndexOf(send.kind)]);
        if (!made || site_.arity != 0) return false;
        Code* initialize = nullptr;
        if (initializes) {
            if (!runs(Intrinsic::BasicNew, made->classIndex(), vm_.roots[Selector::BasicNew])) return false;
            initialize = lookup(classIndexOf(made->kindOfInstances()), vm_.roots[Selector::Initialize]);
            if (!initialize) return false;
        }
        send.op = !initialize || answersSelf(*initialize->entry()) ? Op::New : Op::NewInitialized;
        send.header = Object::headerFor(made->kindOfInstances(), made->instSize.asSize());
        send.callee = initialize;
        return true;
    }

    bool specializeValue(Instruction& send) {
        if (site_.arity > 2 || send.kind != kindOf(Known::BlockClosure) || send.kind != kindOf(receiver_)) return false;
        Code* block = vm_.code.of(receiver_.as<Closure>()->method.as<Method>());
        if (block->arity != site_.arity) return false;
        send.op = byArity(site_.arity, {Op::Value0, Op::Value1, Op::Value2});
        send.callee = block;
        if (block != &code_) code_.dependOn(block->existence);
        return true;
    }

    Vm& vm_;
    Code& code_;
    Instruction& send_;
    Site& site_;
    Value receiver_;
};

} // namespace

std::optional<Op> identityTestFor(Vm& vm, Value selector) {
    if (selector == vm.roots[Selector::Identical]) return Op::Identical;
    if (selector == vm.roots[Selector::NotIdentical]) return Op::NotIdentical;
    return std::nullopt;
}

MissOutcome handleMiss(Vm& vm, Code& code, Instruction& send, const Value* frame) {
    Site& site = code.siteOf(&send);
    Value receiver = frame[send.operand];
    Kind kind = kindOf(receiver);
    Site::Target* target = site.targetFor(kind);
    if (target && send.kind != kind) {
        if (Site::Target* current = site.targetFor(send.kind)) current->save(send); // with what it has counted
        ++target->switches;
        send = target->instruction();
        return {true, nullptr};
    }

    std::uint16_t before = site.seen;
    if (site.arity == 1)
        site.seen |= classify(receiver, site.hasLiteralArgument() ? send.literal : frame[send.argument]);
    if (target && site.seen == before) {
        site.seen |= Site::Failure;
        return {false, target->callee};
    }
    bool isFull = std::ranges::distance(site.targets) == Site::maxTargets;
    if (target || !isFull) return SendLinker(vm, code, send, receiver).learn();

    // A send to super finds the same method for every receiver.
    site.seen |= Site::Megamorphic;
    if (site.opcode == Opcode::SendSuper) return {false, site.targets.front().callee};
    send.op = Op::Megamorphic;
    return {true, nullptr};
}

void noteOtherBlock(Code& code, Instruction& send, Code* block) {
    constexpr std::uint32_t enoughSwitches = 1000;
    std::forward_list<Site::SeenBlock>& blocks = code.siteOf(&send).blocks;
    if (blocks.empty()) blocks.push_front({send.callee, 1});
    auto seen = std::ranges::find(blocks, block, &Site::SeenBlock::code);
    if (seen != blocks.end()) {
        send.callee = ++seen->switches < enoughSwitches ? block : nullptr;
    } else if (std::ranges::distance(blocks) < std::ptrdiff_t{Site::maxBlocks}) {
        blocks.push_front({send.callee = block, 1});
        if (block != &code) code.dependOn(block->existence);
    } else {
        blocks.clear();
        send.callee = nullptr;
    }
}

VariableOutcome linkVariable(Vm& vm, Code& code, Instruction& access, const Value* frame) {
    Site& site = code.siteOf(&access);
    auto* method = code.method.as<Method>();
    bool assigns = site.opcode == Opcode::SetVariable;
    Variable variable = (assigns ? findVariableToAssign : findVariable)(vm, method, site.name, frame[0]);
    if (variable.place == Variable::Place::Nowhere || (assigns && !variable.writable))
        return VariableOutcome::Undefined;

    // The first time, this may be the only assignment that the variable ever has.
    if (assigns && variable.binding && !variable.binding->varies.isTrue()) {
        if (site.has(Site::Assignment)) vm.code.makeVarying(variable.binding);
        site.seen |= Site::Assignment;
        vm.code.assign(variable.binding, frame[access.operand]);
        return VariableOutcome::Assigned;
    }

    // A guarded one comes back here for each new kind of receiver.
    if (access.op == Op::UnlinkedVariable) code.dependOn(vm.code.aboutVariable(method, site.name));
    if (variable.dependsOnReceiver && !site.targetFor(kindOf(frame[0]))) {
        site.targets.push_front({kindOf(frame[0]), 0, nullptr, {}});
        code.dependOn(vm.code.assumptions.about(site.name, classIndexOf(kindOf(frame[0]))));
    }
    access.literal = variable.binding ? variable.binding : Value::nil();
    access.index = variable.binding ? Binding::valueIndex : variable.index;
    if (variable.dependsOnReceiver) {
        access.op = assigns ? Op::SetGuarded : Op::GetGuarded;
        access.kind = kindOf(frame[0]);
    } else if (variable.binding) {
        access.op = assigns ? Op::SetBinding : Op::GetBinding;
    } else {
        access.op = assigns ? Op::SetField : Op::GetField;
    }
    return VariableOutcome::Linked;
}

} // namespace tenure
