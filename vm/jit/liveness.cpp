#include "vm/jit/liveness.h"

namespace tenure::jit {

// Backward once; then whatever is live into a loop is live all through it.
Liveness::Liveness(Graph& graph, Kept kept) : kept_(kept), bits_(graph.nodeCount()) {
    graph.forEachNode([&](Node* node) {
        if (node->is(Representation::None)) return;
        bits_[node->id] = static_cast<std::uint32_t>(values_.size());
        values_.push_back(node);
    });
    in_ = out_ = std::vector(graph.blocks.size(), Set(values_.size()));
    for (auto each = graph.blocks.rbegin(); each != graph.blocks.rend(); ++each) {
        const Block* block = *each;
        Set& live = in_[block->index];
        for (const Block* successor : block->successors) live |= into(successor);
        forEachPhiInput(block, [&](const Node*, const Node* input) { add(live, input); });
        out_[block->index] = live;
        for (auto node = block->nodes.rbegin(); node != block->nodes.rend(); ++node) stepBack(live, *node);
        for (const Node* phi : block->phis) live.reset(bits_[phi->id]);
        if (!block->loop) continue;
        for (const Block* inner : block->loop->blocks) {
            in_[inner->index] |= live;
            out_[inner->index] |= live;
        }
    }
}

void Liveness::stepBack(Set& live, const Node* node) const {
    if (!node->is(Representation::None)) live.reset(bits_[node->id]);
    if (kept_ == Kept::AtItsUsers) return node->forEachUse([&](const Node* used) { add(live, used); });
    for (const Node* input : node->inputs) add(live, input);
}

} // namespace tenure::jit
