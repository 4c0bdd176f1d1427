// The dominator tree: an object's parent in it is the nearest one that every path from the roots goes through.
//
// This is the Semi-NCA algorithm, arranged to need under 48 bytes an object however many references there are.
// It wants each object's predecessors, last object first. Rather than invert the whole graph, it reads the heap again
// for each batch of objects whose predecessors fit in a fixed buffer. Most heaps are one batch.
#pragma once

#include "vm/inspection/heap_graph.h"

namespace tenure {

// Nodes are in depth-first order, so each comes after its dominator. Node 0 stands for the roots, and has no object.
struct DominatorTree {
    explicit DominatorTree(const HeapGraph& graph);

    Scratch<Object*> objects;
    Scratch<Node> dominators;
};

} // namespace tenure
