// A phi has a kind if all its inputs do, supposing that it does. A loop's phi whose first value is of an
// unknown kind, and whose later ones are all of one, has it too once a guard before the loop says so.
#include "vm/jit/passes.h"

namespace tenure::jit {

namespace {

bool isGuessable(const Node* phi, std::size_t way) {
    const Node* input = phi->inputs[way];
    return way == 0 && phi->block->loop && input->kind == Kind{} && input->op != Opcode::Test &&
           maySpeculateBefore(*phi->block->loop);
}

// Marks as `kind` the largest set of untyped phis that can all have it, and answers them.
std::vector<Node*> infer(Graph& graph, Kind kind) {
    // Only those that some value of the kind reaches are worth supposing.
    std::vector<Node*> typed;
    for (std::size_t before = SIZE_MAX; before != typed.size();) {
        before = typed.size();
        for (Block* block : graph.blocks) {
            for (Node* phi : block->phis) {
                auto later = std::span(phi->inputs).subspan(block->loop ? 1 : 0);
                if (phi->kind != Kind{} || phi->isDouble || std::ranges::count(later, kind, &Node::kind) == 0) continue;
                phi->kind = kind;
                typed.push_back(phi);
            }
        }
    }
    auto fails = [&](Node* phi) {
        for (std::size_t way = 0; way < phi->inputs.size(); ++way) {
            if (phi->inputs[way]->kind == kind || (isGuessable(phi, way) && phi->inputs[way]->op != Opcode::Phi))
                continue;
            phi->kind = {};
            return true;
        }
        return false;
    };
    while (std::erase_if(typed, fails) != 0) continue;

    for (Node* phi : typed) {
        if (phi->inputs[0]->kind != kind)
            moveBefore(*phi->block->loop,
                       graph.makeTesting(Opcode::Guard, {Predicate::HasKind, phi->inputs[0], nullptr, kind}));
    }
    return typed;
}

} // namespace

void typePhis(Graph& graph) {
    infer(graph, integerKind);
    std::vector<Node*> floats = infer(graph, floatKind);
    for (Node* phi : floats) {
        Block* block = phi->block;
        Node* unboxed = graph.makePhi(block);
        unboxed->isDouble = true;
        for (std::size_t way = 0; way < phi->inputs.size(); ++way) {
            unboxed->inputs.push_back(graph.make(Opcode::Unbox, {phi->inputs[way]}));
            block->predecessors[way]->insertBeforeLast(unboxed->inputs.back());
        }
        phi->replacement = graph.make(Opcode::Box, {unboxed});
        phi->replacement->block = block;
        block->nodes.insert(block->nodes.begin(), phi->replacement);
    }
    graph.applyReplacements();
}

} // namespace tenure::jit
