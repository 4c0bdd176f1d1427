// What the optimizer sets up when the first code is hot. Each part needs those before it.
#pragma once

#include "vm/jit/compiler_thread.h"

namespace tenure::jit {

struct Jit::Machinery {
    Machinery(Vm& vm, Assembler& assembler) : routines(vm, space, assembler) {}

    CodeSpace space;
    Routines routines;
    std::vector<std::unique_ptr<CompiledCode>> installed; // by their rootIndex; null where one is free
    std::vector<std::unique_ptr<CompiledCode>> retired;
    std::vector<std::unique_ptr<Compilation>> underWay;
    std::vector<std::size_t> freeRoots;
    ByteCount footprint = 0;
    std::optional<CompilerThread> thread;
};

} // namespace tenure::jit
