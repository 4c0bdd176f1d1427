// Samples the running stack each millisecond, and builds a tree of calls.
//
// A sample weighs the processor time since the last one, so a long primitive counts in full and a wait not at all.
// Samples are taken at calls and loops. A method that has only just been called has used no time yet, so one that
// neither calls nor loops counts for its caller. Sampling makes no objects and leaves compiled code as it is.
#pragma once

#include "vm/inspection/call_tree.h"
#include "vm/runtime/vm.h"
#include "vm/system/ticker.h"

namespace tenure {

class Profiler final : public TickObserver {
public:
    explicit Profiler(Vm& vm);

    void tick() override;

    CallTree tree; // of nanoseconds

private:
    Vm& vm_;
    std::chrono::nanoseconds lastTime_;
    CollectionCounts lastCounts_;
    Ticker ticker_;
};

} // namespace tenure
