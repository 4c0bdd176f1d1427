#include "vm/jit/passes.h"

#include <functional>

namespace tenure::jit {

void optimize(Graph& graph, bool verifies) {
    auto run = [&](std::string_view name, auto pass) {
        pass(graph);
        if (verifies) verify(graph, name);
    };
    auto tidyUp = [&] {
        run("simplifying", simplify);
        run("removing dead code", removeDeadCode);
    };
    // Each round lays bare what the objects or the boxes of the last one held.
    auto repeat = [&](std::string_view name, bool (*pass)(Graph&), int rounds) {
        for (bool didGood = true; didGood && rounds-- > 0;) {
            run(name, [&](Graph&) { didGood = pass(graph); });
            if (didGood) tidyUp();
        }
    };

    run("building", std::mem_fn(&Graph::analyze));
    run("removing dead code", removeDeadCode); // first, so that nothing comes to rely on it
    tidyUp();
    repeat("removing allocations", removeAllocations, 4);
    repeat("unboxing phis", unboxPhis, 2);
    run("hoisting", hoistInvariants);
    tidyUp();
    if (carrySlots(graph)) {
        tidyUp();
        repeat("unboxing phis", unboxPhis, 1);
    }
    run("sinking", sinkLazyValues);
    run("narrowing ranges", narrowRanges);
    tidyUp();
    run("lowering", lower);
}

} // namespace tenure::jit
