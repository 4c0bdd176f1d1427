#include "vm/jit/folding.h"

#include "vm/runtime/objects.h"

#include <cmath>

namespace tenure::jit {

namespace {

using enum Opcode;
using enum Predicate;

constexpr std::int64_t exactLimit = std::int64_t{1} << 53;

double doubleIn(const Node* constant) { return std::bit_cast<double>(constant->number); }
bool isConstantInteger(const Node* node) { return node->isConstant() && node->kind == smallIntegerKind; }
bool isBooleanKind(Kind kind) { return kind == kindOf(Known::True) || kind == kindOf(Known::False); }

bool isCommutative(Opcode op) {
    return op == Add || op == Multiply || op == BitAnd || op == BitOr || op == BitXor || op == MultiplyHigh;
}

bool mayBeBoxed(const Node* value) {
    if (value->op == Test || value->op == Mark || (value->isConstant() && !value->value().isObject())) return false;
    return mayBeBoxedNumber(value->kind);
}

// Before it is cut down to a word.
std::optional<__int128_t> evaluate(Opcode op, __int128_t left, __int128_t right) {
    auto one = static_cast<std::uint64_t>(left), other = static_cast<std::uint64_t>(right);
    auto count = static_cast<int>(right & 63);
    switch (op) {
    case Add: return left + right;
    case Subtract: return left - right;
    case Multiply: return left * right;
    case ShiftLeft: return left << count;
    case ShiftRight: return left >> count;
    case ShiftRightUnsigned: return one >> count;
    case BitAnd: return left & right;
    case BitOr: return left | right;
    case BitXor: return left ^ right;
    case MultiplyHigh: return static_cast<__uint128_t>(one) * other >> 64;
    case FloorDivide: return right > 0 ? std::optional(left / right - (left % right < 0 ? 1 : 0)) : std::nullopt;
    case FloorModulo: return right > 0 ? std::optional((left % right + right) % right) : std::nullopt;
    default: return std::nullopt;
    }
}

std::optional<double> evaluate(Opcode op, double left, double right) {
    switch (op) {
    case DoubleAdd: return left + right;
    case DoubleSubtract: return left - right;
    case DoubleMultiply: return left * right;
    case DoubleDivide: return left / right;
    case Magnitude: return std::fabs(left);
    case Negate: return -left;
    default: return std::nullopt;
    }
}

std::optional<bool> decideEquality(const Node* left, const Node* right) {
    if (left == right) return true;
    if (left->isConstant() && right->isConstant()) return false;
    // One object may be known by two shapes: before and after it is made weak, say.
    bool areOfOneClass = classIndexOf(left->kind) == classIndexOf(right->kind);
    if (right->kind != unknownKind && !areOfOneClass && follows(left->kind, right->kind) == false) return false;
    auto isApart = [](const Node* one, const Node* other) {
        return one->isNew() && (other->isConstant() || other->op == Parameter || other->isNew());
    };
    if (isApart(left, right) || isApart(right, left)) return false;
    return std::nullopt;
}

std::optional<bool> decideOnConstants(Predicate predicate, const Node* left, const Node* right) {
    auto one = static_cast<std::uint64_t>(left->number), other = static_cast<std::uint64_t>(right->number);
    switch (predicate) {
    case Less: return left->number < right->number;
    case LessOrEqual: return left->number <= right->number;
    case Below: return one < other;
    case InBounds: return one - 1 < other;
    case DoubleLess: return doubleIn(left) < doubleIn(right);
    case DoubleLessOrEqual: return doubleIn(left) <= doubleIn(right);
    case DoubleEqual: return doubleIn(left) == doubleIn(right);
    default: return std::nullopt;
    }
}

std::optional<bool> decideIgnoringNegation(const Condition& condition) {
    const Node *left = condition.left, *right = condition.right;
    auto onlyIf = [](bool isCertain, bool answer) { return isCertain ? std::optional(answer) : std::nullopt; };
    switch (condition.predicate) {
    case HasKind:
        if (condition.kind == unsignedKind && isConstantInteger(left)) return left->value().asInteger() >= 0;
        return follows(left->kind, condition.kind);
    case IsBoolean: return left->op == Test ? true : onlyIf(left->kind != unknownKind, isBooleanKind(left->kind));
    case IsFailure: return std::nullopt;
    case IsWritable: return onlyIf(left->isNew(), true);
    case FitsSmall: return onlyIf(left->isConstant(), Value::fitsInteger(left->number));
    case IsExact:
        if (isConstantInteger(left)) return std::abs(left->value().asInteger()) <= exactLimit;
        return onlyIf(left->kind == floatKind, true);
    case IsClosureOf: return left->op == Allocate ? decideEquality(left->inputs[0], right) : std::nullopt;
    case Identical: return onlyIf(left == right, true);
    case Equal: return decideEquality(left, right);
    case Less:
    case LessOrEqual:
    case Below:
        if (left == right) return condition.predicate == LessOrEqual;
        [[fallthrough]];
    default:
        return left->isConstant() && right->isConstant() ? decideOnConstants(condition.predicate, left, right)
                                                         : std::nullopt;
    }
}

} // namespace

std::optional<bool> decide(const Condition& condition) {
    std::optional<bool> truth = decideIgnoringNegation(condition);
    return truth ? std::optional(*truth != condition.negated) : std::nullopt;
}

// Conditions

Condition Folder::simplest(Condition condition) {
    Node* left = condition.left;
    bool looksAtKind =
        condition.predicate == HasKind || condition.predicate == IsExact || condition.predicate == IsBoolean;
    if (looksAtKind && left->op == Mixed) {
        condition.left = left->inputs[0];
        condition.right = nullptr;
        return simplest(condition);
    }
    Condition plain = condition.negated ? !condition : condition, simpler = plain;
    if (condition.predicate == HasKind) simpler = simplestKindTest(plain);
    if (condition.predicate == LessOrEqual) simpler = !Condition{Less, condition.right, left};
    if (condition.predicate == Identical || condition.predicate == Equal) simpler = simplestEquality(plain);
    if (condition.predicate == IsExact && (left->op == Tag || left->op == TagWide))
        simpler = {Below, add(Add, left->inputs[0], exactLimit), graph_.word(2 * exactLimit + 1)};
    return condition.negated ? !simpler : simpler;
}

Condition Folder::simplestKindTest(const Condition& condition) {
    Kind kind = condition.kind;
    if (condition.left->op != Tag && condition.left->op != TagWide) return condition;
    Node *low = condition.left->inputs.front(), *high = condition.left->inputs.back(), *zero = graph_.word(0);
    if (condition.left->op == Tag) {
        if (kind == smallIntegerKind && condition.left->kind != kind) return {FitsSmall, low};
        return kind == unsignedKind ? !Condition{Less, low, zero} : condition;
    }
    auto excessOver = [&](int bits) { return add(BitXor, {add(ShiftRight, low, bits), high}); };
    if (kind == unsignedKind) return {Equal, high, zero};
    if (kind == wordKind || kind == numberKind) return {Equal, excessOver(63), zero};
    return kind == smallIntegerKind ? Condition{Equal, add(BitOr, {excessOver(62), excessOver(63)}), zero} : condition;
}

Condition Folder::simplestEquality(const Condition& condition) {
    Node *left = condition.left, *right = condition.right;
    if (left->isConstant()) std::swap(left, right);
    if (!left->is(Representation::Tagged)) return {Equal, left, right};
    if (left->op == Tag && (right->op == Tag || isConstantInteger(right)))
        return {Equal, left->inputs[0], add(Untag, {right})};
    if (left->op == ToCharacter && right->kind == characterKind && (right->op == ToCharacter || right->isConstant()))
        return {Equal, left->inputs[0], add(CodePoint, {right})};
    if (left->op == Mixed && right->isConstant() && right->kind != floatKind)
        return simplestEquality({condition.predicate, left->inputs[0], right});
    if (left->op == Test && right->isConstant() && right->value().isBoolean() && left->memory == 0)
        return right->value().isTrue() ? left->condition() : !left->condition();
    return {mayBeBoxed(left) && mayBeBoxed(right) ? condition.predicate : Equal, left, right};
}

// Nodes

Node* Folder::fold(Node* node) {
    if (node->hasCondition()) {
        node->setCondition(simplest(node->condition()));
        std::optional<bool> truth = node->op == Test ? decide(node->condition()) : std::nullopt;
        if (!truth) return nullptr;
        return node->is(Representation::Word) ? graph_.word(*truth ? 1 : 0) : graph_.boolean(*truth);
    }
    if (node->inputs.empty()) return nullptr;
    if (node->op >= Add && node->op <= FloorModulo) return foldWords(node);
    if (node->has(lazy)) return foldToValue(node);

    Node *first = node->inputs.front(), *last = node->inputs.back();
    if (first->isConstant() && last->isConstant()) {
        if (auto result = evaluate(node->op, doubleIn(first), doubleIn(last))) return graph_.real(*result);
        if (node->op == ToDouble) return graph_.real(static_cast<double>(first->number));
    }
    // The reciprocal of a power of two is exact.
    int exponent = 0;
    if (node->op == DoubleDivide && last->isConstant() && std::frexp(doubleIn(last), &exponent) == 0.5 &&
        std::abs(exponent) < 1000)
        return add(DoubleMultiply, {first, graph_.real(1 / doubleIn(last))});
    return foldAccess(node);
}

Node* Folder::foldAccess(Node* node) {
    Node* first = node->inputs.front();
    bool isElement =
        (node->op == LoadElement || node->op == StoreElement) && static_cast<Element>(node->number) == Element::Value;
    if (isElement && node->inputs[1]->word() > 0 && node->inputs[1]->word() < 1'000'000) {
        node->op = node->op == LoadElement ? Load : Store;
        node->number = node->inputs[1]->number - 1;
        node->inputs.erase(node->inputs.begin() + 1);
    }
    if (node->op == Size && first->isNew())
        return first->op == Allocate ? graph_.word(std::ssize(first->inputs)) : first->inputs[0];
    bool readsCapture =
        node->op == Load && node->memory == 0 && first->op == Allocate && first->number != finishedLater;
    if (readsCapture && node->number < std::ssize(first->inputs))
        return first->inputs[static_cast<std::size_t>(node->number)];
    return foldFromValue(node);
}

Node* Folder::foldWords(Node* node) {
    if (isCommutative(node->op) && node->inputs[0]->isConstant()) std::swap(node->inputs[0], node->inputs[1]);
    Node *left = node->inputs[0], *right = node->inputs[1];
    if (left->isConstant() && right->isConstant()) {
        std::optional<__int128_t> exact = evaluate(node->op, __int128_t{left->number}, __int128_t{right->number});
        auto result = static_cast<std::int64_t>(exact.value_or(0));
        return exact && (result == exact || !node->checkpoint) ? graph_.word(result) : nullptr;
    }
    if (left == right && (node->op == BitXor || node->op == Subtract)) return graph_.word(0);
    if (left->word() == 0 && node->op != Subtract) return left;
    if (node->op == BitOr) {
        auto [leftward, rightward] = left->op == ShiftLeft ? std::pair(left, right) : std::pair(right, left);
        bool rotates = leftward->op == ShiftLeft && rightward->op == ShiftRightUnsigned &&
                       leftward->inputs[0] == rightward->inputs[0] &&
                       leftward->inputs[1]->word() == 64 - rightward->inputs[1]->word().value_or(0);
        if (rotates) return add(RotateRight, {rightward->inputs[0], rightward->inputs[1]});
    }
    return right->isConstant() ? foldWithConstant(node, right->number) : nullptr;
}

Node* Folder::foldWithConstant(Node* node, std::int64_t right) {
    Node* left = node->inputs[0];
    std::optional<std::int64_t> earlier = left->op == node->op ? left->inputs[1]->word() : std::nullopt;
    auto bits = static_cast<std::uint64_t>(right);
    switch (node->op) {
    case Subtract:
        if (right == INT64_MIN) return nullptr;
        node->op = Add;
        node->inputs[1] = graph_.word(-right);
        return foldWithConstant(node, -right);
    case Add:
        if (earlier && !node->checkpoint && !left->checkpoint)
            return add(Add, left->inputs[0], static_cast<std::int64_t>(static_cast<std::uint64_t>(*earlier) + bits));
        break;
    case Multiply:
        if (std::has_single_bit(bits) && (!node->checkpoint || right == 1))
            return add(ShiftLeft, left, std::countr_zero(bits));
        [[fallthrough]];
    case MultiplyHigh: return right == 0 ? graph_.word(0) : nullptr;
    case BitAnd:
        if (earlier) return add(BitAnd, left->inputs[0], *earlier & right);
        return right == 0 ? graph_.word(0) : right == -1 ? left : nullptr;
    case ShiftRight:
        if (earlier) return add(ShiftRight, left->inputs[0], std::min<std::int64_t>(*earlier + right, 63));
        break;
    case FloorDivide:
        return right > 0 && std::has_single_bit(bits) ? add(ShiftRight, left, std::countr_zero(bits)) : nullptr;
    case FloorModulo: return right > 0 && std::has_single_bit(bits) ? add(BitAnd, left, right - 1) : nullptr;
    case DivideUnsigned: return nullptr;
    default: break;
    }
    return right == 0 ? left : nullptr;
}

Node* Folder::foldFromValue(Node* node) {
    Node* from = node->inputs[0];
    bool isInteger = from->op == Tag || from->op == TagWide;
    switch (node->op) {
    case Untag:
    case UntagUnsigned:
        if (isInteger) return from->inputs[0];
        if (isConstantInteger(from)) return graph_.word(from->value().asInteger());
        break;
    case CodePoint:
        if (from->op == ToCharacter) return from->inputs[0];
        if (from->isConstant()) return graph_.word(from->value().asCharacter());
        break;
    case Unbox:
        if (from->op == Box || from->op == Mixed) return from->inputs.back();
        if (isInteger || isConstantInteger(from)) return add(ToDouble, {add(Untag, {from})});
        if (!from->isConstant()) return nullptr;
        if (from->kind != floatKind) return graph_.real(0);
        return graph_.real(floatOf(from->value()));
    default: return nullptr;
    }
    if (from->op != Mixed) return nullptr;
    node->inputs[0] = from->inputs[0];
    return foldFromValue(node);
}

Node* Folder::foldToValue(Node* node) {
    Node *first = node->inputs.front(), *last = node->inputs.back();
    switch (node->op) {
    case Tag:
        if (first->isConstant() && Value::fitsInteger(first->number))
            return graph_.constant(Value::integer(first->number));
        return first->op == Untag ? first->inputs[0] : nullptr;
    case TagWide:
        if (first->op == UntagUnsigned && last->word() == 0) return first->inputs[0];
        return first->isConstant() && last->word() == first->number >> 63 ? add(Tag, {first}) : nullptr;
    case ToCharacter:
        if (first->isConstant()) return graph_.constant(Value::character(static_cast<char32_t>(first->number)));
        return first->op == CodePoint ? first->inputs[0] : nullptr;
    case Box:
        if (first->isConstant() && Value::smallFloat(doubleIn(first)).isSmallFloat())
            return graph_.constant(Value::smallFloat(doubleIn(first)));
        return first->op == Unbox && static_cast<Kind>(first->number) == floatKind ? first->inputs[0] : nullptr;
    case Mixed:
        if (std::optional<bool> isFloat = follows(first->kind, floatKind)) return *isFloat ? add(Box, {last}) : first;
        return nullptr;
    default: return nullptr;
    }
}

} // namespace tenure::jit
