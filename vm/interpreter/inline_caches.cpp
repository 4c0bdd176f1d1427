#include "vm/interpreter/inline_caches.h"

#include "vm/runtime/variables.h"

namespace tenure {

using compiler::Opcode;

struct InlineCaches::Occasion {
    Code& code;
    Instruction& send;
    Site& site;
    Value receiver;
};

namespace {

struct Operator {
    std::string_view primitive;
    Op onIntegers;
    std::optional<Op> onFloats;
};

constexpr Operator operators[] = {
    {"add", Op::AddInteger, Op::AddFloat},
    {"subtract", Op::SubtractInteger, Op::SubtractFloat},
    {"multiply", Op::MultiplyInteger, Op::MultiplyFloat},
    {"divide", Op::DivideInteger, Op::DivideFloat},
    {"less", Op::LessInteger, Op::LessFloat},
    {"greater", Op::GreaterInteger, Op::GreaterFloat},
    {"lessOrEqual", Op::LessOrEqualInteger, Op::LessOrEqualFloat},
    {"greaterOrEqual", Op::GreaterOrEqualInteger, Op::GreaterOrEqualFloat},
    {"equal", Op::EqualInteger, Op::EqualFloat},
    {"notEqual", Op::NotEqualInteger, Op::NotEqualFloat},
    {"floorDivide", Op::FloorDivide, {}},
    {"floorModulo", Op::FloorModulo, {}},
    {"bitAnd", Op::BitAnd, {}},
    {"bitOr", Op::BitOr, {}},
    {"bitXor", Op::BitXor, {}},
    {"bitShift", Op::BitShift, {}},
    {"shiftLeft", Op::ShiftLeft, {}},
    {"shiftRight", Op::ShiftRight, {}},
};

constexpr Kind integerKind = kindOf(Known::SmallInteger);
constexpr Kind smallFloatKind = kindOf(Known::Float, Shape::Fields);

Site::Seen classify(Value argument) {
    if (argument.isInteger()) return Site::IntegerArgument;
    if (argument.isSmallFloat()) return Site::FloatArgument;
    return isA(argument, Known::Float) ? Site::HeapFloatArgument : Site::OtherArgument;
}

Site::Target* targetFor(Site& site, Kind kind) {
    for (Site::Target& target : site.targets) {
        if (target.instruction.kind == kind) return &target;
    }
    return nullptr;
}

Op byArity(std::size_t arity, std::initializer_list<Op> ops) { return ops.begin()[std::min(arity, ops.size() - 1)]; }

void beOrdinary(Instruction& send, const Site& site, Code* callee) {
    send.op = byArity(site.arity(), {Op::Send0, Op::Send1, Op::Send2, Op::Send3, Op::SendMany});
    send.callee = callee;
    if (site.arity() > 1) send.registers = site.registers.data();
}

// Where control goes once a test has answered, past any branches that merely look at the answer.
std::int32_t distanceAfter(const Instruction& test, bool answer) {
    const Instruction* next = &test + 1;
    for (;;) {
        bool branches = next->op == Op::JumpIfTrue || next->op == Op::JumpIfFalse;
        if (next->op != Op::Jump && !(branches && next->a == test.a)) break;
        next = next->op == Op::Jump || (next->op == Op::JumpIfTrue) == answer ? next->target : next + 1;
    }
    return static_cast<std::int32_t>((next - &test) * std::ptrdiff_t{sizeof(Instruction)});
}

// Completes `send`, a copy of the instruction at `place`, once its operation is chosen.
void finish(Instruction& send, const Instruction& place, const Site& site) {
    if (isTest(send.op)) send.next = {distanceAfter(place, true), distanceAfter(place, false)};
    bool readsArgument = send.op != Op::AnswerSelf && send.op != Op::AnswerConstant;
    if (site.hasLiteralArgument() && readsArgument) send.op = static_cast<Op>(static_cast<int>(send.op) + 1);
}

std::string_view primitiveOf(const Code* code) { return code && code->primitive ? code->primitive->name : ""; }

bool answersSelf(const Instruction& instruction) { return instruction.op == Op::Return && instruction.a == 0; }

} // namespace

InlineCaches::Outcome InlineCaches::missed(Code& code, Instruction& send, const Value* frame) {
    Site& site = code.siteOf(&send);
    Value receiver = frame[send.b];
    Kind kind = kindOf(receiver);
    Site::Target* target = targetFor(site, kind);
    if (target && send.kind != kind) {
        send = target->instruction;
        return {true, nullptr};
    }

    Occasion occasion{code, send, site, receiver};
    std::uint8_t before = site.seen;
    if (site.arity() == 1) site.seen |= classify(site.hasLiteralArgument() ? send.literal : frame[send.c]);
    if (target && site.seen == before) {
        site.seen |= Site::Trouble;
        return {false, target->callee};
    }
    if (target || site.targets.size() < Site::maxTargets) return learn(occasion);

    site.seen |= Site::Many;
    Code* callee = lookup(occasion, kind);
    if (!callee) return {false, nullptr};
    send.kind = kind;
    beOrdinary(send, site, callee);
    finish(send, send, site);
    return {true, nullptr};
}

Code* InlineCaches::lookup(const Occasion& occasion, Kind kind) {
    if (occasion.site.opcode != Opcode::SendSuper) return vm_.code.lookup(classIndexOf(kind), occasion.site.name);
    auto* methodClass = occasion.code.method.as<Method>()->home()->methodClass.asOrNull<Behavior>();
    if (!methodClass || !methodClass->parent()) return nullptr;
    return vm_.code.lookup(classIndexOf(methodClass->parent()->kindOfInstances()), occasion.site.name);
}

InlineCaches::Outcome InlineCaches::learn(const Occasion& occasion) {
    const auto& [code, send, site, receiver] = occasion;
    Kind kind = kindOf(receiver);
    Code* callee = lookup(occasion, kind);

    // These need no guard, and so never come back here.
    std::optional<Op> unguarded;
    if (site.name == vm_.roots[Selector::Identical]) unguarded = Op::Identical;
    if (site.name == vm_.roots[Selector::NotIdentical]) unguarded = Op::NotIdentical;
    if (std::string_view name = primitiveOf(callee);
        (name == "isNil" || name == "notNil") && vm_.code.isUniversal(site.name)) {
        unguarded = name == "isNil" ? Op::IsNil : Op::NotNil;
    }
    if (unguarded) {
        send.op = *unguarded;
        finish(send, send, site);
        return {true, nullptr};
    }

    if (!callee) {
        site.seen |= Site::Trouble;
        return {false, nullptr};
    }
    if (!targetFor(site, kind)) {
        site.targets.push_back({send, callee});
        site.targets.back().instruction.kind = kind;
    }
    // What is right for one kind of number depends on which others come here.
    for (Site::Target& target : site.targets) {
        Kind each = target.instruction.kind;
        if (each == kind || each == integerKind || each == smallFloatKind)
            target.instruction = specialize(occasion, each, target.callee);
    }
    send = targetFor(site, kind)->instruction;
    return {true, nullptr};
}

Instruction InlineCaches::specialize(const Occasion& occasion, Kind kind, Code* callee) {
    const Site& site = occasion.site;
    Instruction send = occasion.send;
    send.kind = kind;
    beOrdinary(send, site, callee);

    std::string_view primitive = primitiveOf(callee);
    if (primitive.empty()) {
        specializeTrivial(occasion, send, callee);
    } else if (primitive == "identical") {
        send.op = Op::Same;
    } else if (primitive == "not" && runsPrimitive(Known::True, site.name, "not") &&
               runsPrimitive(Known::False, site.name, "not")) {
        send.op = Op::Not;
    } else if (primitive == "new") {
        specializeNew(occasion, send, true);
    } else if (primitive.starts_with("value")) {
        if (primitive.size() == std::size("value")) specializeValue(occasion, send);
    } else if (!(primitive == "basicNew" && specializeNew(occasion, send, false)) &&
               !specializeNumeric(occasion, send, primitive) && !specializeIndexing(send, primitive) &&
               callee->primitive->effect == Primitive::Effect::Leaf) {
        send.op = byArity(site.arity(), {Op::Native0, Op::Native1, Op::NativeMany});
        send.function = callee->primitive->function;
    }
    finish(send, occasion.send, site);
    return send;
}

bool InlineCaches::runsPrimitive(Known known, Value selector, std::string_view primitive) {
    return primitiveOf(vm_.code.lookup(indexOf(known), selector)) == primitive;
}

bool InlineCaches::specializeTrivial(const Occasion& occasion, Instruction& send, Code* callee) {
    const Instruction* first = callee->entry();
    if (answersSelf(*first) || first->op == Op::ReturnLiteral) {
        send.op = first->op == Op::Return ? Op::AnswerSelf : Op::AnswerConstant;
        return true;
    }
    const Site& access = callee->sites.front();
    bool gets = access.opcode == Opcode::GetVariable && first[1].op == Op::Return && first[1].a == first->a &&
                callee->arity == 0;
    bool sets = access.opcode == Opcode::SetVariable && answersSelf(first[1]) && first->a == 1 && callee->arity == 1;
    if ((!gets && !sets) || send.kind != kindOf(occasion.receiver)) return false;
    Variable variable = findVariable(vm_, callee->method.as<Method>(), access.name, occasion.receiver);
    if (variable.place != Variable::Place::Field || (sets && !variable.writable)) return false;
    send.op = gets ? Op::Getter : Op::Setter;
    send.index = variable.index;
    return true;
}

bool InlineCaches::specializeNumeric(const Occasion& occasion, Instruction& send, std::string_view primitive) {
    const auto* found = std::ranges::find(operators, primitive, &Operator::primitive);
    if (found == std::end(operators) || (send.kind != integerKind && send.kind != smallFloatKind)) return false;
    Site& site = occasion.site;
    bool meetsFloats = targetFor(site, smallFloatKind) || (site.seen & Site::FloatArgument) != 0;
    if (meetsFloats && found->onFloats && runsPrimitive(Known::Float, site.name, primitive) &&
        runsPrimitive(Known::SmallInteger, site.name, primitive)) {
        send.op = *found->onFloats;
        send.d = (targetFor(site, integerKind) ? Instruction::integerReceiver : 0) |
                 ((site.seen & Site::IntegerArgument) != 0 ? Instruction::integerArgument : 0);
        return true;
    }
    if (send.kind != integerKind || (site.seen & Site::IntegerArgument) == 0) return false;
    send.op = found->onIntegers;
    return true;
}

bool InlineCaches::specializeIndexing(Instruction& send, std::string_view primitive) {
    const Behavior* behavior = vm_.classes[classIndexOf(send.kind)];
    Shape shape = shapeOf(send.kind);
    if ((shape != Shape::Pointers && shape != Shape::Bytes) || behavior->instSize.asSize() != 0) return false;
    bool isText = behavior->has(Behavior::isText);
    if (primitive == "size") {
        send.op = Op::Size;
    } else if (primitive == "at") {
        send.op = shape == Shape::Pointers ? Op::At : isText ? Op::CharacterAt : Op::ByteAt;
    } else if (primitive == "atPut" && !behavior->has(Behavior::madeByVm)) {
        send.op = shape == Shape::Pointers ? Op::AtPut : isText ? Op::CharacterAtPut : Op::ByteAtPut;
    } else {
        return false;
    }
    return true;
}

bool InlineCaches::specializeNew(const Occasion& occasion, Instruction& send, bool initializes) {
    // Only a class is the one object of its kind.
    if (send.kind != kindOf(occasion.receiver) || !vm_.classes.of(occasion.receiver)->isMetaclass()) return false;
    const auto* made = occasion.receiver.as<Class>();
    std::size_t size = made->instSize.asSize();
    if (made->has(Behavior::madeByVm) || shapeOf(made->kindOfInstances()) != Shape::Fields ||
        size >= Object::overflowSize)
        return false;
    Code* initialize = nullptr;
    if (initializes) {
        if (primitiveOf(vm_.code.lookup(made->classIndex(), vm_.roots[Selector::BasicNew])) != "basicNew") return false;
        initialize = vm_.code.lookup(classIndexOf(made->kindOfInstances()), vm_.roots[Selector::Initialize]);
        if (!initialize) return false;
    }
    send.op = !initialize || answersSelf(*initialize->entry()) ? Op::New : Op::NewInitialized;
    send.header = Object::headerFor(made->kindOfInstances(), size);
    send.callee = initialize;
    return true;
}

bool InlineCaches::specializeValue(const Occasion& occasion, Instruction& send) {
    std::size_t arity = occasion.site.arity();
    if (arity > 2 || send.kind != kindOf(Known::BlockClosure)) return false;
    Code* block = vm_.code.of(occasion.receiver.as<Closure>()->method.as<Method>());
    if (block->arity != arity) return false;
    send.op = byArity(arity, {Op::Value0, Op::Value1, Op::Value2});
    send.callee = block;
    return true;
}

bool InlineCaches::linkVariable(Code& code, Instruction& access, Value receiver) {
    const Site& site = code.siteOf(&access);
    bool assigns = site.opcode == Opcode::SetVariable;
    Variable variable =
        (assigns ? findVariableToAssign : findVariable)(vm_, code.method.as<Method>(), site.name, receiver);
    if (variable.place == Variable::Place::Nowhere || (assigns && !variable.writable)) return false;
    vm_.code.noteUse(site.name);

    bool isField = variable.place == Variable::Place::Field;
    access.literal = isField ? Value::nil() : variable.binding;
    access.index = isField ? variable.index : Binding::valueIndex;
    if (variable.dependsOnReceiver) {
        access.op = assigns ? Op::SetGuarded : Op::GetGuarded;
        access.kind = kindOf(receiver);
    } else if (isField) {
        access.op = assigns ? Op::SetField : Op::GetField;
    } else {
        access.op = assigns ? Op::SetBinding : Op::GetBinding;
    }
    return true;
}

} // namespace tenure
