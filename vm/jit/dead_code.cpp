#include "vm/jit/passes.h"

namespace tenure::jit {

void removeDeadCode(Graph& graph, Places places) {
    std::vector<bool> isUsed(graph.nodeCount());
    std::vector<Node*> waiting;
    auto use = [&](Node* node) {
        if (isUsed[node->id] || node->isVirtual) return;
        isUsed[node->id] = true;
        waiting.push_back(node);
    };
    graph.forEachNode([&](Node* node) {
        if (places == Places::Final && node->op == Opcode::Goto) node->kept.clear();
        // The deoptimizer can box a double itself.
        for (Node*& value : node->kept) {
            if (places == Places::Final && value->op == Opcode::Box) value = value->inputs[0];
        }
        if (node->has(needed)) use(node);
    });
    while (!waiting.empty()) {
        Node* node = waiting.back();
        waiting.pop_back();
        node->forEachUse(use);
    }

    auto isDead = [&](const Node* node) { return !isUsed[node->id]; };
    for (Block* block : graph.blocks) {
        std::erase_if(block->phis, isDead);
        std::erase_if(block->nodes, isDead);
    }
}

} // namespace tenure::jit
