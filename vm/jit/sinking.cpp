#include "vm/jit/passes.h"

#include <map>

namespace tenure::jit {

void sinkBoxes(Graph& graph) {
    std::vector<const Loop*> innermost(graph.blocks.size());
    for (auto loop = graph.loops.rbegin(); loop != graph.loops.rend(); ++loop) {
        for (const Block* block : loop->blocks) innermost[block->index] = &*loop;
    }

    std::map<std::pair<const Node*, const Block*>, Node*> copies;
    std::vector<Node*> inOrder;
    auto sink = [&](Node*& box, Block* user) {
        if (box->op != Opcode::Box || box->block == user) return;
        const Loop* loop = innermost[user->index];
        if (loop && box->block->index < loop->header->index) return; // it would be made again on each pass
        Node*& copy = copies[{box, user}];
        if (!copy) {
            copy = inOrder.emplace_back(graph.make(Opcode::Box, box->inputs));
            copy->block = user;
        }
        box = copy;
    };
    graph.forEachNode([&](Node* node) {
        for (std::size_t index = 0; index < node->inputs.size(); ++index) {
            sink(node->inputs[index], node->op == Opcode::Phi ? node->block->predecessors[index] : node->block);
        }
    });
    for (Node* copy : inOrder) copy->block->nodes.insert(copy->block->nodes.begin(), copy);
}

} // namespace tenure::jit
