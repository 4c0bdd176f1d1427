#include "vm/jit/passes.h"

namespace tenure::jit {

void removeDeadCode(Graph& graph) {
    std::vector<bool> isLive(graph.nodeCount());
    std::vector<Node*> waiting;
    auto reach = [&](Node* node) {
        if (isLive[node->id]) return;
        isLive[node->id] = true;
        waiting.push_back(node);
    };
    graph.forEachNode([&](Node* node) {
        if (node->has(needed) || (node->op == Opcode::Mark && node->number == sought)) reach(node);
    });
    while (!waiting.empty()) {
        Node* node = waiting.back();
        waiting.pop_back();
        node->forEachEdge(reach);
    }
    auto isDead = [&](const Node* node) { return !isLive[node->id]; };
    for (Block* block : graph.blocks) {
        std::erase_if(block->phis, isDead);
        std::erase_if(block->nodes, isDead);
    }
}

} // namespace tenure::jit
