// What the runtime and the interpreter know of the optimizing tier.
//
// Compiled frames lie on the same stacks as interpreted ones. Their return address is a CompiledCall
// instruction, followed by a ResumeCompiled, and both say what the collector and the unwinder need:
// `registers` lists the slots that hold nothing, `b` is the slot of the home mark, `c` that of the
// handler's mark, and `d` counts the activations. No compiled code is on the machine's own stack while any of this is
// called.
#pragma once

#include "vm/memory/heap_client.h"
#include "vm/runtime/stack.h"

namespace tenure {

struct Whereabouts {
    Code* code;
    Instruction* at;
};

class Optimizer {
public:
    virtual ~Optimizer() = default;

    // These work on Stack::top. The first two answer false, having moved nothing, to have it interpreted.
    virtual bool runMethod() = 0;
    virtual bool runLoop(Instruction& backEdge) = 0;
    virtual void resume() = 0;

    // The interpreter's frames that a compiled one stands for, oldest first, with copies of any removed objects.
    virtual std::vector<FrameImage> expand(const Frame& frame) = 0;
    // Appends only where they are, newest first. This makes no objects.
    virtual void listActivations(const Frame& frame, std::vector<Whereabouts>& list) = 0;

    // These need a safepoint, and leave the stack parked.
    // Leaves no compiled frame in any process, and no compiled code.
    virtual void deoptimizeAll() = 0;
    // Lets go of the variables, methods and classes that only compiled code may still hold.
    virtual void releaseOutdated() = 0;
    // Also makes the objects that compiled frames have done without, so that a walk over the heap finds them.
    virtual void revealObjects() = 0;

    // Discards the code that relies on what a name means, or all code.
    virtual void forget(Value name) = 0;
    virtual void forgetAll() = 0;

    virtual void visitRoots(const RootVisitor& visit) = 0;
};

} // namespace tenure
