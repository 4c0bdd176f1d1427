// The machine code for each predicate. It may jump to either outcome, and then ends in one comparison.
#include "vm/jit/code_generator.h"

#include "vm/runtime/formats.h"

namespace tenure::jit {

using enum Relation;

namespace {

// For a predicate whose jumps have left nothing to compare.
constexpr Comparison certainty{Equal, std::int64_t{0}, std::int64_t{0}};

} // namespace

void CodeGenerator::jumpOn(const Node* node, Label whenTrue, Label whenFalse, Label next) {
    if (node->negated) std::swap(whenTrue, whenFalse);
    Comparison holds = whenTrue == whenFalse ? certainty : evaluate(node, whenTrue, whenFalse);
    if (holds.left == certainty.left && holds.right == certainty.right) {
        if (Label target = holds.negated ? whenFalse : whenTrue; target != next) a.jump(target);
        return;
    }
    if (whenTrue == next) return a.jumpIf(!holds, whenFalse);
    a.jumpIf(holds, whenTrue);
    if (whenFalse != next) a.jump(whenFalse);
}

void CodeGenerator::test(const Node* node) {
    auto bitsFor = [&](bool truth) {
        return constant(node->is(Representation::Word) ? truth : Value::boolean(truth).bits());
    };
    if (node->predicate >= Predicate::Equal && node->predicate <= Predicate::InBounds)
        return a.choose(evaluate(node, {}, {}), resultOf(node), bitsFor(!node->negated), bitsFor(node->negated));
    Label yes = a.newLabel(), no = a.newLabel(), done = a.newLabel();
    jumpOn(node, yes, no, no);
    a.bind(no);
    a.move(resultOf(node), bitsFor(false));
    a.jump(done);
    a.bind(yes);
    a.move(resultOf(node), bitsFor(true));
    a.bind(done);
}

Comparison CodeGenerator::evaluate(const Node* node, Label whenTrue, Label whenFalse) {
    Reg value = reg(node, 0);
    auto between = [&](Relation relation) { return Comparison{relation, input(node, 0), input(node, 1)}; };
    switch (node->predicate) {
    case Predicate::HasKind: return evaluateKind(node, whenTrue, whenFalse);
    case Predicate::IsBoolean:
        a.operate(Operation::Add, is.scratch, value, -constant(Value::falseBits));
        return {ShareNoBits, is.scratch, ~constant(Value::trueBits - Value::falseBits)};
    case Predicate::IsFailure: return {Equal, value, constant(Value::failureTag), 1};
    case Predicate::IsWritable: return {ShareNoBits, wordOf(value, -1, 2), constant(Object::readOnlyBit >> 16), 1};
    case Predicate::FitsSmall:
        a.operate(Operation::Add, is.scratch, value, -Value::minInteger);
        return !Comparison{Less, is.scratch, constant(0)};
    case Predicate::IsExact: {
        constexpr std::int64_t taggedLimit = std::int64_t{1} << 54;
        a.jumpIf(!hasTag(value, Value::integerTag), whenTrue);
        a.operate(Operation::Add, is.scratch, value, taggedLimit);
        return {Below, is.scratch, 2 * taggedLimit};
    }
    case Predicate::IsClosureOf: a.move(is.scratch, wordOf(value, 0)); return {Equal, is.scratch, input(node, 1)};
    case Predicate::HasIndex: return evaluateIndex(node, whenTrue, whenFalse);
    case Predicate::Identical: return evaluateIdentity(node, whenTrue, whenFalse);
    case Predicate::Equal:
    case Predicate::DoubleEqual: return between(Equal);
    case Predicate::Less:
    case Predicate::DoubleLess: return between(Less);
    case Predicate::LessOrEqual: return !Comparison{Less, input(node, 1), input(node, 0)};
    case Predicate::Below:
    case Predicate::DoubleLessOrEqual: return between(Below);
    case Predicate::InBounds: break;
    }
    if (value == Reg::None) return !Comparison{Less, input(node, 1), input(node, 0)};
    if (node->offset == 1) return between(Below);
    a.operate(Operation::Add, is.scratch, value, constant(node->offset - 1));
    return {Below, is.scratch, input(node, 1)};
}

// Of a SmallInteger, an immediate Float or an object.
Comparison CodeGenerator::hasTag(Reg value, std::uint64_t tag) {
    if (tag == Value::integerTag) return !Comparison{ShareNoBits, value, constant(tag), 1};
    a.operate(Operation::Add, is.scratch, value, -constant(tag));
    return {ShareNoBits, is.scratch, constant(2 * tag - 1), 1};
}

Comparison CodeGenerator::isObjectOf(Reg value, Kind kind, Label ifImmediate) {
    a.jumpIf(!hasTag(value, Value::objectTag), ifImmediate);
    a.move(is.scratch, wordOf(value, -1), 4);
    a.operate(Operation::BitAnd, is.scratch, is.scratch, constant(Object::kindMask));
    return {Equal, is.scratch, constant(kind), 4};
}

// Whether it is a large integer that fits an unsigned word.
Comparison CodeGenerator::isOneLimb(Reg value, Label ifNot) {
    a.jumpIf(!isObjectOf(value, kindOf(Known::LargePositiveInteger), ifNot), ifNot);
    return {Equal, wordOf(value, -1, Object::sizeShift / 8), constant(1), 1};
}

void CodeGenerator::loadKind(Reg result, Reg value, std::uint64_t mask) {
    Label loaded = a.newLabel();
    Label ifImmediate = later([=, this] {
        a.operate(Operation::BitAnd, is.scratch, value, constant(immediateKinds.size() - 1));
        a.move(is.secondScratch, bitsOf(immediateKinds.data()));
        a.move(result, Address{is.secondScratch, 0, is.scratch, 2}, sizeof(Kind));
        a.jump(loaded);
    });
    a.jumpIf(!hasTag(value, Value::objectTag), ifImmediate);
    a.move(result, wordOf(value, -1), 4);
    a.bind(loaded);
    a.operate(Operation::BitAnd, result, result, constant(mask));
}

Comparison CodeGenerator::evaluateKind(const Node* node, Label whenTrue, Label whenFalse) {
    Kind kind = node->condition().kind;
    if (node->inputs.size() == 2) return {Equal, reg(node, 1), constant(kind), 4};
    Reg value = reg(node, 0);
    if (kind == smallIntegerKind || kind == wordKind) return hasTag(value, Value::integerTag);
    if (kind == characterKind) return {Equal, value, constant(Value::characterTag), 1};
    if (kind == floatKind || kind == numberKind) {
        if (kind == floatKind) a.jumpIf(hasTag(value, Value::integerTag), whenFalse);
        Comparison isImmediateNumber =
            !Comparison{ShareNoBits, value, constant(Value::integerTag | Value::floatTag), 1};
        Label mayBeBoxed = later([=, this] {
            a.jumpIf(isObjectOf(value, kindOf(Known::Float), whenFalse), whenTrue);
            a.jump(whenFalse);
        });
        a.jumpIf(!isImmediateNumber, mayBeBoxed);
        return certainty;
    }
    if (kind == unsignedKind) {
        Label small = a.newLabel();
        a.jumpIf(hasTag(value, Value::integerTag), small);
        a.jumpIf(isOneLimb(value, whenFalse), whenTrue);
        a.jump(whenFalse);
        a.bind(small);
        return !Comparison{Less, value, constant(0)};
    }
    if (const auto* found = std::ranges::find(immediateKinds, kind); found != immediateKinds.end())
        return {Equal, value, found - immediateKinds.begin()}; // nil, false or true
    if (!node->isShort) return isObjectOf(value, kind, whenFalse);
    a.jumpIf(!hasTag(value, Value::objectTag), whenFalse);
    return {Equal, wordOf(value, -1), constant(classIndexOf(kind)), 2};
}

// A size that has overflowed reads as one that is too small, so only an index past that needs a second look.
Comparison CodeGenerator::evaluateIndex(const Node* node, Label whenTrue, Label whenFalse) {
    Reg index = reg(node, 0), object = reg(node, 1), size = is.secondScratch;
    Address shortSize = wordOf(object, -1, Object::sizeShift / 8);
    if (index == Reg::None) return !Comparison{Below, shortSize, input(node, 0), 1};
    a.move(size, shortSize, 1);
    Reg fromZero = node->offset == 1 ? index : is.scratch;
    if (fromZero != index) a.operate(Operation::Add, fromZero, index, constant(node->offset - 1));
    Label isPast = later([=, this] {
        a.jumpIf(!Comparison{Equal, size, constant(Object::overflowSize), 4}, whenFalse);
        loadOverflowedSize(size, object);
        a.jumpIf({Below, fromZero, size}, whenTrue);
        a.jump(whenFalse);
    });
    a.jumpIf(!Comparison{Below, fromZero, size}, isPast);
    return certainty;
}

// It looks inside the older of the two, which is the more likely to be in the cache.
Comparison CodeGenerator::evaluateIdentity(const Node* node, Label whenTrue, Label whenFalse) {
    Reg older = reg(node, node->inputs[0]->id < node->inputs[1]->id ? 0 : 1);
    a.jumpIf({Equal, reg(node, 0), reg(node, 1)}, whenTrue);
    a.jumpIf(!hasTag(older, Value::objectTag), whenFalse);
    a.move(is.scratch, wordOf(older, -1), 4);
    a.operate(Operation::BitAnd, is.scratch, is.scratch, constant(maxClasses - 1));
    a.operate(Operation::Add, is.scratch, is.scratch, -constant(Known::Float));
    Label isBoxed = later([=, this] {
        a.move(is.scratch, reg(node, 0));
        a.move(is.secondScratch, reg(node, 1));
        help(node, Helper::AreIdentical);
        a.jumpIf({Equal, is.scratch, constant(0)}, whenFalse);
        a.jump(whenTrue);
    });
    a.jumpIf({Below, is.scratch, constant(boxedNumberClasses)}, isBoxed);
    return !certainty;
}

} // namespace tenure::jit
