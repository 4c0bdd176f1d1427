// The passes, each a function of a graph and a file of its own. None looks at the heap, so any thread may run them.
#pragma once

#include "vm/jit/ir.h"

namespace tenure::jit {

// All of them, in order. With `verifies`, it checks the graph after each, and throws std::logic_error at a fault.
void optimize(Graph& graph, bool verifies);
void verify(Graph& graph, std::string_view after);

// Folds constants and branches, and removes what an earlier node has already computed, checked or loaded.
void simplify(Graph& graph);
void removeDeadCode(Graph& graph);

// Puts off making each object until it is seen by other code, which is often never. Answers whether that did any good.
bool removeAllocations(Graph& graph);

// Has the phis that carry numbers carry them raw. Answers whether there were any.
bool unboxPhis(Graph& graph);

// Moves out of each loop the guards, loads and arithmetic that are the same on every pass; and checks the indexes that
// a counter runs through by the first and the last.
void hoistInvariants(Graph& graph);

// Has each loop carry in a phi what it keeps loading from a slot and storing back. Answers whether there was any.
bool carrySlots(Graph& graph);

// Has checkpoints do without lazy values, and makes those only where they are wanted. Nothing may be hoisted
// afterwards.
void sinkLazyValues(Graph& graph);

// Finds how large each word can be, and drops the checks that this settles.
void narrowRanges(Graph& graph);

// Leaves only the nodes that the code generator knows.
void lower(Graph& graph);

} // namespace tenure::jit
