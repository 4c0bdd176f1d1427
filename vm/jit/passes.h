// The passes, each a function of a graph and a file of its own.
#pragma once

#include "vm/jit/ir.h"

namespace tenure::jit {

// Folds constants and branches, and removes what an earlier node has already computed, checked or loaded.
void simplify(Graph& graph);

// Replaces objects that nothing else can reach by their slots' values. Answers whether it found any.
bool removeAllocations(Graph& graph);

// Finds the phis that only hold SmallIntegers or only Floats, and unboxes the latter.
void typePhis(Graph& graph);

// Moves out of each loop the guards, loads and arithmetic that are the same on every pass.
void hoistInvariants(Graph& graph);

// Boxes a Float where the box is wanted, rather than on each pass of the loop that computes it.
void sinkBoxes(Graph& graph);

// A loop's entrance has a place only for the passes' sake.
enum class Places : std::uint8_t { AtLoops, Final };
void removeDeadCode(Graph& graph, Places places);

// Whether guards may be tried ahead of this loop: not if they have failed there before.
inline bool maySpeculateBefore(const Loop& loop) {
    const Place* head = loop.header->predecessors.front()->last()->place;
    return !head->code->siteOf(head->at).isUnreliable();
}

// Puts a node before the loop. If it deoptimizes, the interpreter starts the loop.
inline void moveBefore(const Loop& loop, Node* node) {
    Block* entrance = loop.header->predecessors.front();
    if (node->place || node->op == Opcode::Guard) {
        node->place = entrance->last()->place;
        node->kept = entrance->last()->kept;
        node->virtuals = entrance->last()->virtuals;
    }
    entrance->insertBeforeLast(node);
}

} // namespace tenure::jit
