// A Float that is not immediate has an identity, so a use takes a box that control has come through, if there is one.
#include "vm/jit/passes.h"

#include <map>

namespace tenure::jit {

namespace {

// A phi uses an input at the end of the block that it comes from.
void forEachBoxUsed(Graph& graph, const auto& visit) {
    for (Block* block : graph.blocks) {
        auto use = [&](Node*& value) {
            if (value->op == Opcode::Box) visit(value, block);
        };
        for (Node* node : block->nodes) std::ranges::for_each(node->inputs, use);
        for (const Block* successor : block->successors) {
            for (Node* phi : successor->phis) use(phi->inputs[successor->indexOfPredecessor(block)]);
        }
    }
}

} // namespace

void sinkBoxes(Graph& graph) {
    std::vector<const Loop*> innermost(graph.blocks.size());
    for (auto loop = graph.loops.rbegin(); loop != graph.loops.rend(); ++loop) {
        for (const Block* block : loop->blocks) innermost[block->index] = &*loop;
    }

    std::map<const Node*, std::vector<Node*>> made;
    auto madeBefore = [&](const Node* box, const Block* user) -> Node* {
        for (Node* each : made[box]) {
            if (each->block->dominates(user)) return each;
        }
        return nullptr;
    };
    forEachBoxUsed(graph, [&](Node* box, const Block* user) {
        const Loop* loop = innermost[user->index];
        bool wouldRepeat = loop && box->block->index < loop->header->index;
        if (box->block == user || wouldRepeat) made[box] = {box};
    });
    std::vector<Node*> copies;
    forEachBoxUsed(graph, [&](Node*& box, Block* user) {
        Node* found = madeBefore(box, user);
        if (!found) {
            found = made[box].emplace_back(copies.emplace_back(graph.make(Opcode::Box, box->inputs)));
            found->block = user;
        }
        box = found;
    });
    for (Node* copy : copies) copy->block->nodes.insert(copy->block->nodes.begin(), copy);

    // The deoptimizer can box a double itself.
    graph.forEachNode([&](Node* node) {
        for (Node*& value : node->kept) {
            if (value->op != Opcode::Box) continue;
            Node* found = madeBefore(value, node->block);
            value = found ? found : value->inputs[0];
        }
    });
}

} // namespace tenure::jit
