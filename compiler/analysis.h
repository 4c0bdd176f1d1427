// Decides what each block captures, and how.
//
// Closures are flat: a block carries its own copy of every outer variable that it, or a block inside it,
// mentions. A copy is right only if the variable cannot change afterwards; any other goes in a box.
#pragma once

#include "compiler/syntax.h"

namespace tenure::compiler {

void analyze(Routine& routine, Arena& tree);

} // namespace tenure::compiler
