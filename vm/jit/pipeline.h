// From linked code to machine code, in two parts: the first reads the VM, and the second can run on any thread.
#pragma once

#include "vm/jit/jit.h"
#include "vm/jit/routines.h"

namespace tenure::jit {

class Compilation {
public:
    // Builds the graph for the frame, which is at its code's entry or at the head of a loop.
    Compilation(Vm& vm, const Frame& frame, const JitOptions& options, std::function<bool()> givesUp);
    // Leaves `bytes` empty if the code would be too large, or there is no memory for it.
    void finish(const Routines& routines);
    // What --jit-log has to say.
    [[nodiscard]] std::string report() const;

    std::unique_ptr<CompiledCode> compiled;
    std::vector<std::uint8_t> bytes;
    std::exception_ptr fault; // of the optimizer itself

private:
    const Vm& vm_;
    JitOptions options_;
    std::unique_ptr<Graph> graph_ = std::make_unique<Graph>();
    std::vector<Code*> inlined_;
    std::string listing_;
};

// Its class, selector, file and line.
std::string describe(Code& code, const Instruction* at);

} // namespace tenure::jit
