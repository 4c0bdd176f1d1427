// The objects that keep most alive, chosen from the dominator tree so that each is worth a line of its own.
//
// Down a chain of objects that each retain nearly the same, only the last is named: the place where the memory piles
// up. The program's code is not named, nor is a collection's inner Array, nor the rest of a list or a tree.
#pragma once

#include "vm/inspection/heap_graph.h"

namespace tenure {

struct Retainer {
    Object* object;
    Census retained;
    std::map<std::size_t, ByteCount> bySite{}; // of what has been sampled
};

// The largest first. `containers` are the classes whose instances keep their elements in Arrays of their own.
std::vector<Retainer> largestRetainers(const HeapGraph& graph, std::span<const Value> containers, std::size_t count);

} // namespace tenure
