#include "vm/jit/folding.h"

#include "vm/interpreter/arithmetic.h"
#include "vm/runtime/objects.h"

namespace tenure::jit {

namespace {

using TaggedOperation = bool (*)(Value, Value, Value&);

TaggedOperation operationOf(Opcode op) {
    switch (op) {
    case Opcode::Add: return tagged::add;
    case Opcode::Subtract: return tagged::subtract;
    case Opcode::Multiply: return tagged::multiply;
    case Opcode::FloorDivide: return tagged::floorDivide;
    case Opcode::FloorModulo: return tagged::floorModulo;
    case Opcode::BitAnd: return tagged::bitAnd;
    case Opcode::BitOr: return tagged::bitOr;
    case Opcode::BitXor: return tagged::bitXor;
    case Opcode::ShiftLeft: return tagged::shiftLeft;
    case Opcode::ShiftRight: return tagged::shiftRight;
    default: return nullptr;
    }
}

bool isBooleanKind(Kind kind) { return kind == kindOf(Known::True) || kind == kindOf(Known::False); }
double doubleIn(const Node* node) { return std::bit_cast<double>(node->number); }

std::optional<bool> decideIdentity(const Node* left, const Node* right) {
    if (left == right) return true;
    if (left->isConstant() && right->isConstant()) return false;
    // One object may be known by two shapes: before and after it is made weak, say.
    if (left->kind != Kind{} && right->kind != Kind{} && classIndexOf(left->kind) != classIndexOf(right->kind))
        return false;
    auto isApart = [](const Node* one, const Node* other) {
        return one->isNew() && (other->isConstant() || other->op == Opcode::Parameter || other->isNew());
    };
    if (isApart(left, right) || isApart(right, left)) return false;
    return std::nullopt;
}

std::optional<bool> decideOnIntegers(Predicate predicate, std::int64_t left, std::int64_t right) {
    Value result;
    switch (predicate) {
    case Predicate::SumFits: return Value::fitsInteger(left + right);
    case Predicate::DifferenceFits: return Value::fitsInteger(left - right);
    case Predicate::ProductFits: return tagged::multiply(Value::integer(left), Value::integer(right), result);
    case Predicate::Less: return left < right;
    case Predicate::LessOrEqual: return left <= right;
    case Predicate::Below: return Value::integer(left).bits() < Value::integer(right).bits();
    case Predicate::InBounds: return left >= 1 && left <= right;
    default: return std::nullopt;
    }
}

std::optional<bool> decidePlain(const Condition& condition) {
    const Node *left = condition.left, *right = condition.right;
    bool kindIsKnown = left->kind != Kind{};
    switch (condition.predicate) {
    case Predicate::HasKind:
        if (kindIsKnown) return left->kind == condition.kind;
        if (left->op == Opcode::Test && !isBooleanKind(condition.kind)) return false;
        return std::nullopt;
    case Predicate::IsBoolean:
        if (kindIsKnown || left->op == Opcode::Test) return !kindIsKnown || isBooleanKind(left->kind);
        return std::nullopt;
    case Predicate::IsWritable: return left->isNew() ? std::optional(true) : std::nullopt;
    case Predicate::Identical: return decideIdentity(left, right);
    case Predicate::DoubleEqual:
        if (left->isConstant() && right->isConstant()) return doubleIn(left) == doubleIn(right);
        return std::nullopt;
    default: break;
    }
    auto first = left->integer(), second = right ? right->integer() : std::nullopt;
    return first && second ? decideOnIntegers(condition.predicate, *first, *second) : std::nullopt;
}

Node* foldArithmetic(Graph& graph, const Node* node, TaggedOperation operation) {
    Node *left = node->inputs[0], *right = node->inputs[1];
    Value result;
    if (left->integer() && right->integer() && operation(left->constant, right->constant, result))
        return graph.constant(result);
    bool addsNothing = (node->op == Opcode::Add || node->op == Opcode::Subtract) && right->integer() == 0;
    return addsNothing ? left : nullptr;
}

} // namespace

std::optional<bool> decide(const Condition& condition) {
    auto truth = decidePlain(condition);
    return truth ? std::optional(*truth != condition.negated) : std::nullopt;
}

Node* fold(Graph& graph, Node* node) {
    if (node->inputs.empty()) return nullptr;
    Node* first = node->inputs[0];
    if (TaggedOperation operation = operationOf(node->op)) return foldArithmetic(graph, node, operation);
    switch (node->op) {
    case Opcode::Test:
        if (auto truth = decide(node->condition())) return graph.constant(Value::boolean(*truth));
        return nullptr;
    case Opcode::Unbox:
        if (first->op == Opcode::Box) return first->inputs[0];
        return first->isConstant() && isFloat(first->constant) ? graph.doubleConstant(floatOf(first->constant))
                                                               : nullptr;
    case Opcode::ToDouble:
        if (auto number = first->integer()) return graph.doubleConstant(static_cast<double>(*number));
        return nullptr;
    case Opcode::CodePoint:
        if (first->op == Opcode::ToCharacter) return first->inputs[0];
        return first->isConstant() ? graph.integer(first->constant.asCharacter()) : nullptr;
    case Opcode::Size:
        if (first->op == Opcode::Allocate) return graph.integer(std::ssize(first->inputs));
        if (first->op == Opcode::AllocateArray) return first->inputs[0];
        return first->isConstant() && first->constant.isObject()
                   ? graph.constant(Value::integer(first->constant.asObject()->size()))
                   : nullptr;
    case Opcode::Load: // of a slot that never changes
        if (node->memory != 0) return nullptr;
        return first->op == Opcode::Allocate && node->number < std::ssize(first->inputs)
                   ? first->inputs[static_cast<std::size_t>(node->number)]
                   : nullptr;
    default: return nullptr;
    }
}

} // namespace tenure::jit
