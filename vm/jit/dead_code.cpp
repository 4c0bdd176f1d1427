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
