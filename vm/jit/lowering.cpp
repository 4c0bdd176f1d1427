#include "vm/jit/folding.h"
#include "vm/jit/passes.h"

#include <unordered_map>

namespace tenure::jit {

namespace {

using enum Opcode;

class Lowering final : Rewriter {
public:
    explicit Lowering(Graph& graph) : Rewriter(graph) {}

    void run() {
        for (Block* block : graph_.blocks) {
            guards_.clear();
            rewrite(block, [&](Node* node) {
                if (node->op == FloorDivide || node->op == FloorModulo)
                    node->replacement = divide(node);
                else if (!joinGuard(node))
                    place(node);
            });
        }
        graph_.applyReplacements();
    }

private:
    // Rounding down, the quotient of a negative number is the complement of its complement's.
    Node* divide(const Node* node) {
        Node *dividend = node->inputs[0], *divisor = node->inputs[1];
        Node* sign = node->number == naturalDividend ? graph_.word(0) : add(ShiftRight, dividend, 63);
        Node* quotient = add(BitXor, {divideNatural(add(BitXor, {dividend, sign}), divisor), sign});
        return node->op == FloorDivide ? quotient : add(Subtract, {dividend, add(Multiply, {quotient, divisor})});
    }

    // By Granlund and Montgomery. With only 63 bits to divide, the reciprocal fits a word.
    Node* divideNatural(Node* dividend, Node* divisor) {
        if (divisor->word() <= 1) return add(DivideUnsigned, {dividend, divisor});
        auto by = static_cast<std::uint64_t>(divisor->number);
        auto bits = static_cast<int>(std::bit_width(by - 1));
        auto reciprocal = static_cast<std::int64_t>((__uint128_t{1} << (63 + bits)) / by + 1);
        return add(ShiftRightUnsigned, add(MultiplyHigh, dividend, reciprocal), bits - 1);
    }

    // To unbox a number is to tell its forms apart, so that may as well do the checking.
    bool joinGuard(Node* node) {
        if (node->op == Guard && node->predicate == Predicate::HasKind && !node->negated)
            guards_[node->inputs[0]] = node;
        auto found = node->op == Unbox || node->op == UntagUnsigned ? guards_.find(node->inputs[0]) : guards_.end();
        if (found == guards_.end()) return false;
        Node* guard = found->second;
        Kind kind = guard->condition().kind;
        if (node->op == Unbox ? kind != floatKind && kind != numberKind : kind != unsignedKind) return false;
        guard->op = node->op;
        guard->representation = node->representation;
        guard->inputs.resize(1);
        node->replacement = guard;
        guards_.erase(found);
        return true;
    }

    std::unordered_map<const Node*, Node*> guards_; // in this block, by what they check
};

} // namespace

void lower(Graph& graph) { Lowering(graph).run(); }

} // namespace tenure::jit
