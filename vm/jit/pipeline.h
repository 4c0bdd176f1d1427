// From linked code to machine code.
#pragma once

#include "vm/jit/back_end.h"
#include "vm/jit/jit.h"

#include <functional>

namespace tenure::jit {

// Null if the result would be too big, or if the system refuses it memory.
std::unique_ptr<CompiledCode> compile(Vm& vm, BackEnd& backEnd, Code& code, Instruction* start,
                                      const JitOptions& options, const std::function<bool()>& givesUp);

// As `Class>>selector (file:line)`.
std::string describe(Code& code, const Instruction* at);

} // namespace tenure::jit
