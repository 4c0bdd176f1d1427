// A whole VM, put together and loaded: what the command, a host program or a test starts with.
#pragma once

#include "image/reader.h"
#include "vm/interpreter/entry.h"
#include "vm/jit/jit.h"

namespace tenure {

struct MachineOptions {
    VmOptions vm;
    JitOptions jit;
    std::vector<PrimitiveGroup> primitives; // besides the standard ones, which they may replace
    std::optional<std::string> image;       // to start from, in place of the base
    bool claimsImage = false;               // other runs that would save it wait for this one
    bool isCopy = false;                    // the base is an image of a running program, and this is its Worker
};

class Machine {
public:
    // Throws std::runtime_error if the image cannot be used.
    Machine(const ImageSource& base, const MachineOptions& options);

    // Takes the Launcher's steps, each a selector and its words. Only once.
    Exit run(std::vector<std::vector<std::string>> steps);

    Vm vm;

private:
    std::optional<jit::Jit> optimizer_;
    Handle first_; // the process that starts the image
};

} // namespace tenure
