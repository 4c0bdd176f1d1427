// What the runtime and the interpreter know of the optimizing tier.
//
// Compiled frames lie on the same stacks as interpreted ones; see Safepoint in frame.h. No compiled code is on the
// machine's own stack while any of this is called.
#pragma once

#include "vm/memory/heap_client.h"
#include "vm/runtime/stack.h"

namespace tenure {

class Optimizer {
public:
    virtual ~Optimizer() = default;

    // These work on Stack::top. The first two answer false, having moved nothing, to have it interpreted.
    virtual bool runMethod() = 0;
    virtual bool runLoop(Instruction& backEdge) = 0;
    virtual void resume() = 0;

    // The interpreter's frames that a compiled one stands for, oldest first, with copies of any removed objects.
    virtual std::vector<FrameImage> expand(const Frame& frame) = 0;
    // Says that the frame is to be taken apart, because a search needs an activation with one of these roles.
    virtual void noteSought(const Frame& frame, Roles roles) = 0;
    // Leaves no compiled frame in any stack, and so makes the objects that they have done without. It needs a
    // safepoint, and walks the heap, as do all who need it.
    virtual void deoptimizeFrames() = 0;
    // Lets go of all that only compiled code holds.
    virtual void discardAll() = 0;
    // Takes up the code that the other thread has finished.
    virtual void installFinished() = 0;
    // Waits for the rest too. Code that is under way keeps alive all that it refers to.
    virtual void installAll() = 0;

    // Frees discarded code that no frame runs any more.
    virtual void sweep(const std::function<bool(Object*)>& isDead) = 0;
};

} // namespace tenure
