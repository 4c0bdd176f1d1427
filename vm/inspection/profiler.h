// Samples the running stack each millisecond, and builds a tree of calls.
//
// A sample weighs the processor time since the last one, so a long primitive counts in full and a wait not at all.
// Samples are taken at calls and loops. A method that has only just been called has used no time yet, so one that
// neither calls nor loops counts for its caller. Sampling makes no objects and leaves compiled code as it is.
#pragma once

#include "vm/runtime/vm.h"
#include "vm/system/ticker.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace tenure {

class Profiler final : public TickObserver {
public:
    // The first stands for the whole run, and each comes after its caller.
    struct Call {
        std::size_t caller;
        const std::string* name;
        std::chrono::nanoseconds ownTime;
    };

    explicit Profiler(Vm& vm);

    void tick() override;
    [[nodiscard]] const std::vector<Call>& calls() const { return calls_; }

private:
    const std::string* nameOf(const Code* code);
    const std::string* intern(std::string name) { return &*names_.insert(std::move(name)).first; }
    std::size_t callFrom(std::size_t caller, const std::string* name);

    Vm& vm_;
    std::vector<Call> calls_{1};
    std::map<std::pair<std::size_t, const std::string*>, std::size_t> callees_;
    std::unordered_set<std::string> names_;
    std::unordered_map<const Code*, const std::string*> namesByCode_; // good until a global collection frees code
    std::chrono::nanoseconds lastTime_;
    CollectionCounts lastCounts_;
    Ticker ticker_;
};

} // namespace tenure
