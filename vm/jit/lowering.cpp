#include "vm/jit/folding.h"
#include "vm/jit/passes.h"

#include <unordered_map>

namespace tenure::jit {

namespace {

using enum Opcode;

class Lowering final : Rewriter {
public:
    explicit Lowering(Graph& graph) : Rewriter(graph), uses_(graph.nodeCount()) {}

    void selectInstructions() {
        graph_.forEachNode([&](const Node* node) { noteUses(node); });
        for (Block* block : graph_.blocks) {
            rewrite(block, [&](Node* node) {
                if (node->op == FloorDivide || node->op == FloorModulo) return void(node->replacement = divide(node));
                if (node->op == Tag) addWhileTagged(node);
                if (isComparison(node)) compareWhileTagged(node);
                if (Node** index = indexOf(node)) addInAddress(node, *index);
                if (node->op == Guard && node->predicate == Predicate::InBounds) compareWithHeader(node, block);
                place(node);
            });
        }
        graph_.applyReplacements();
    }

    void joinGuards() {
        for (Block* block : graph_.blocks) {
            guards_.clear();
            rewrite(block, [&](Node* node) {
                if (!joinGuard(node)) place(node);
            });
        }
        graph_.applyReplacements();
    }

private:
    struct Uses {
        int all = 0, inComparisons = 0, asIndex = 0;
    };

    static bool isComparison(const Node* node) {
        return node->hasCondition() && (node->predicate == Predicate::Less || node->predicate == Predicate::Equal);
    }
    static Node** indexOf(const Node* node) {
        auto** inputs = const_cast<Node**>(node->inputs.data());
        if (node->hasCondition()) return node->predicate == Predicate::InBounds ? inputs : nullptr;
        return node->op == LoadElement || node->op == StoreElement ? inputs + 1 : nullptr;
    }

    void noteUses(const Node* node) {
        for (const Node* input : node->inputs) {
            ++uses_[input->id].all;
            if (isComparison(node)) ++uses_[input->id].inComparisons;
        }
        if (Node** index = indexOf(node)) ++uses_[(*index)->id].asIndex;
    }

    [[nodiscard]] bool isOnlyUsed(const Node* node, int Uses::*how) const {
        return node->id < uses_.size() && uses_[node->id].all == uses_[node->id].*how;
    }

    static bool addsLittle(const Node* node) {
        constexpr std::int64_t most = 1 << 20;
        return node->op == Add && node->inputs[1]->word() > -most && node->inputs[1]->word() < most;
    }

    void addWhileTagged(Node* tag) {
        const Node* sum = tag->inputs[0];
        if ((sum->op != Add && sum->op != Subtract) || sum->id >= uses_.size() || uses_[sum->id].all != 1) return;
        const Node *left = sum->inputs[0], *right = sum->inputs[1];
        if (left->op != Untag || (right->op != Untag && !addsLittle(sum))) return;
        tag->op = sum->op == Add ? AddTagged : SubtractTagged;
        tag->inputs = {left->inputs[0],
                       right->op == Untag ? right->inputs[0] : graph_.constant(Value::integer(right->number))};
    }

    // Tagging keeps the order.
    void compareWhileTagged(Node* node) {
        auto canDo = [&](const Node* word) {
            return word->op == Untag ? isOnlyUsed(word, &Uses::inComparisons)
                                     : word->word() && Value::fitsInteger(word->number);
        };
        if (!std::ranges::all_of(node->inputs, canDo)) return;
        for (Node*& word : node->inputs)
            word = word->op == Untag ? word->inputs[0] : graph_.constant(Value::integer(word->number));
    }

    // If the sum overflows, it is out of bounds anyway.
    void addInAddress(Node* node, Node*& index) {
        if (!addsLittle(index) || index->inputs[0]->isConstant() || !isOnlyUsed(index, &Uses::asIndex)) return;
        node->offset = static_cast<std::int32_t>(index->inputs[1]->number);
        index = index->inputs[0];
    }

    void compareWithHeader(Node* check, const Block* block) {
        const Node* size = check->inputs[1];
        if (size->op != Size || size->id >= uses_.size()) return;
        bool isShortIndex = check->inputs[0]->word() > 0 && check->inputs[0]->word() < Object::overflowSize;
        bool isOnlyUse = size->block == block && uses_[size->id].all == 1 && size->offset != likelyLong;
        if (!isShortIndex && !isOnlyUse) return;
        check->predicate = Predicate::HasIndex;
        check->inputs[1] = size->inputs[0];
    }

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

    std::vector<Uses> uses_;                        // by id
    std::unordered_map<const Node*, Node*> guards_; // in this block, by what they check
};

} // namespace

void lower(Graph& graph) {
    Lowering lowering(graph);
    lowering.selectInstructions();
    removeDeadCode(graph);
    lowering.joinGuards(); // last, since what does the checking must not be taken for dead
}

} // namespace tenure::jit
