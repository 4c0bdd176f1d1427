// Questions about single references: who has them, and what hangs on them.
#pragma once

#include "vm/inspection/trace.h"

namespace tenure {

// The live objects that refer strongly to any of these. A variable is its Binding, and a frame is its Process.
std::vector<Value> referrersOf(Scope& scope, std::span<const Value> targets);

// What would die if the first of each pair no longer referred to the second. A holder is as above.
Census freedByCutting(Vm& vm, std::span<const Value> noise, std::span<const Value> pairs);

} // namespace tenure
