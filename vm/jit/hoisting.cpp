#include "vm/jit/passes.h"

namespace tenure::jit {

namespace {

class Hoister {
public:
    Hoister(const Graph& graph, const Loop& loop)
        : loop_(loop), isInside_(graph.blocks.size()), isTested_(graph.nodeCount()) {
        for (const Block* block : loop.blocks) isInside_[block->index] = true;
    }

    void run() {
        auto latches = std::span(loop_.header->predecessors).subspan(1);
        for (Block* block : loop_.blocks) {
            bool alwaysRuns = std::ranges::all_of(latches, [&](const Block* latch) { return block->dominates(latch); });
            std::erase_if(block->nodes, [&](Node* node) {
                bool leaves = alwaysRuns && canLeave(node);
                if (leaves) moveBefore(loop_, node);
                if (!leaves && node->hasCondition()) noteTest(node);
                return leaves;
            });
        }
    }

private:
    [[nodiscard]] bool changes(const Node* value) const {
        return !value->isConstant() && isInside_[value->block->index];
    }

    [[nodiscard]] bool canLeave(const Node* node) const {
        bool isLoad = node->op == Opcode::Load || node->op == Opcode::LoadElement;
        if ((!node->has(pure) && !isLoad) || node->op == Opcode::Test) return false;
        if ((node->memory & loop_.writes) != 0 || (node->place && !maySpeculateBefore(loop_))) return false;
        return std::ranges::none_of(node->inputs, [&](const Node* input) {
            bool mayRelyOnTest = !input->isConstant() || node->op == Opcode::LoadElement;
            return changes(input) || (mayRelyOnTest && isTested_[input->id]);
        });
    }

    // A node may rely on a test of its inputs, so it cannot leave while that test stays.
    void noteTest(const Node* test) {
        const Node* subject = test->inputs[0];
        if (test->predicate == Predicate::InBounds) {
            isTested_[subject->id] = true;
            return;
        }
        // A test of a closure's method vouches for the closure.
        if (subject->op == Opcode::Load && subject->memory == 0) isTested_[subject->inputs[0]->id] = true;
        // Comparing a limit with a changing value vouches for nothing.
        if (std::ranges::any_of(test->inputs, [&](const Node* input) { return changes(input); })) return;
        for (const Node* input : test->inputs) isTested_[input->id] = true;
    }

    const Loop& loop_;
    std::vector<bool> isInside_;
    std::vector<bool> isTested_;
};

} // namespace

void hoistInvariants(Graph& graph) {
    for (const Loop& loop : graph.loops) Hoister(graph, loop).run();
}

} // namespace tenure::jit
