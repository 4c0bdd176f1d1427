#include "vm/jit/passes.h"

namespace tenure::jit {

namespace {

void hoist(const Graph& graph, const Loop& loop) {
    std::vector<bool> isInside(graph.blocks.size());
    for (const Block* block : loop.blocks) isInside[block->index] = true;
    bool maySpeculate = maySpeculateBefore(loop);

    // A node may rely on a test of its inputs, so it cannot leave while that test stays.
    std::vector<bool> isTested(graph.nodeCount());
    auto isInvariant = [&](const Node* node) {
        if ((!node->has(pure) && node->op != Opcode::Load && node->op != Opcode::LoadElement) ||
            node->op == Opcode::Test)
            return false;
        if ((node->memory & loop.writes) != 0 || (node->place && !maySpeculate)) return false;
        return std::ranges::none_of(node->inputs, [&](const Node* input) {
            if (input->isConstant()) return node->op == Opcode::LoadElement && isTested[input->id];
            return isInside[input->block->index] || isTested[input->id];
        });
    };

    for (Block* block : loop.blocks) {
        auto latches = std::span(loop.header->predecessors).subspan(1);
        bool alwaysRuns = std::ranges::all_of(latches, [&](const Block* latch) { return block->dominates(latch); });
        std::erase_if(block->nodes, [&](Node* node) {
            if (alwaysRuns && isInvariant(node)) {
                moveBefore(loop, node);
                return true;
            }
            // A limit that a changing value is compared with vouches for nothing.
            bool vouches = node->hasCondition() && (node->predicate == Predicate::InBounds ||
                                                    std::ranges::none_of(node->inputs, [&](const Node* input) {
                                                        return !input->isConstant() && isInside[input->block->index];
                                                    }));
            if (!vouches) return false;
            for (const Node* input :
                 std::span(node->inputs).first(node->predicate == Predicate::InBounds ? 1 : node->inputs.size()))
                isTested[input->id] = true;
            // A test of a closure's method vouches for the closure.
            const Node* tested = node->inputs[0];
            if (tested->op == Opcode::Load && tested->memory == 0) isTested[tested->inputs[0]->id] = true;
            return false;
        });
    }
}

} // namespace

void hoistInvariants(Graph& graph) {
    for (const Loop& loop : graph.loops) hoist(graph, loop);
}

} // namespace tenure::jit
