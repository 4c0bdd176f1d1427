// Says where each sampled object was made: under which calls, and on which line of the program's own.
//
// Both tiers ask for that right after an instruction that has made one. What the VM makes for itself waits for the
// next such instruction, or safepoint.
#pragma once

#include "vm/inspection/call_tree.h"
#include "vm/runtime/vm.h"

namespace tenure {

class AllocationProfiler final : public AllocationObserver {
public:
    // The objects of one class that one line makes, itself or through the library.
    struct Site {
        auto operator<=>(const Site&) const = default;
        CallTree::Name line, method, className;
    };

    // Null unless it is sampling.
    static AllocationProfiler* of(Vm& vm) { return static_cast<AllocationProfiler*>(vm.allocationObserver.get()); }
    static void start(Vm& vm, ByteCount meanGap);
    static void stop(Vm& vm);

    explicit AllocationProfiler(Vm& vm) : tree(vm), vm_(vm) {}
    void placeSamples(const Frame& frame) override;

    CallTree tree;                                 // of bytes; each stack ends in the line and the class
    std::vector<std::pair<Site, ByteCount>> sites; // with all that each has made

private:
    Vm& vm_;
    std::map<Site, std::size_t> indexes_;
};

} // namespace tenure
