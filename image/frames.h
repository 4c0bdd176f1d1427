// In a running stack a return address points into linked code. In an image it is the index of that instruction.
#pragma once

#include "vm/runtime/stack.h"

namespace tenure {

// `slots` is a copy of the chunk's.
void unlinkFrames(Vm& vm, StackChunk* chunk, std::span<Value> slots);
// Links the methods that the chunk's frames run.
void linkFrames(Vm& vm, StackChunk* chunk);

} // namespace tenure
