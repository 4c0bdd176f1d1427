// Turns a syntax tree into register bytecode.
//
// Every instruction costs a dispatch, so each node is told where its value is wanted (nowhere, in a given
// register, as the answer, or as a jump) and puts it there itself, with no moves between.
#pragma once

#include "compiler/syntax.h"

namespace tenure::compiler {

const Function& generate(Routine routine, Probes* probes, Arena& tree, Arena& results);

} // namespace tenure::compiler
