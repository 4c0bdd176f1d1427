// Gives each value a machine register where it is used, and a frame slot if it ever has to leave one.
//
// One walk over the blocks carries the registers' contents forward. When none is free, the value whose next
// use is furthest away goes. A value that needs a slot is stored there as soon as it is made, so losing a
// register, and making a call, cost nothing at that point. Where paths meet, the likeliest one's arrangement
// stands and the others move to match it.
#pragma once

#include "vm/jit/ir.h"

namespace tenure::jit {

// All that the allocator knows of the machine. The register numbered `count` is the back end's own, and moves
// use it to break a cycle.
struct RegisterCounts {
    int tagged, doubles;
};

// Fills in the allocator's part of each Node, and answers how many slots the frame has. A double takes two.
std::size_t allocateRegisters(Graph& graph, RegisterCounts counts);

} // namespace tenure::jit
