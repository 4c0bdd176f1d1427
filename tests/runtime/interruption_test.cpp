// Interrupts each lock, queue and unwinding construct at every safepoint in turn. The scenes are in interruption.st.
#include "image/machine.h"
#include "tests/support/release.h"
#include "vm/primitives/primitive.h"

namespace tenure {
namespace {

// Stops at every safepoint, and signals the semaphore at the one that it has been told.
class Countdown final : public TickObserver {
public:
    Countdown(Vm& vm, Semaphore* semaphore, std::size_t count)
        : vm_(vm), semaphore_(vm.handles, semaphore), left_(count) {
        vm.guard.request(Request::Sample);
    }

    void tick() override {
        if (left_ == 0) return;
        if (--left_ == 0)
            vm_.scheduler.signal(semaphore_.value.as<Semaphore>());
        else
            vm_.guard.request(Request::Sample);
    }

private:
    Vm& vm_;
    Handle semaphore_;
    std::size_t left_;
};

Value signalAtSafepoint(Vm& vm, Semaphore* self, std::size_t count) {
    vm.tickObservers[0] = std::make_unique<Countdown>(vm, self, count);
    return self;
}

constexpr Primitive countingPrimitives[] = {primitive<signalAtSafepoint>("signalAtSafepoint")};

class Interruption : public InScratchFolder, public testing::WithParamInterface<const char*> {};

TEST_P(Interruption, KeepsTheInvariants) {
    Machine machine(ImageSource::embedded(Release::standard().base),
                    {.vm = {}, .jit = {.enabled = false}, .primitives = {countingPrimitives}, .image = {}});
    Exit exit = machine.run({{"load:", TENURE_LIBRARY "/../tests/runtime/interruption.st"},
                             {"evaluate:", std::string(GetParam()) + "Scene interruptEverywhere"}});
    EXPECT_EQ(exit.status, 0);
}

INSTANTIATE_TEST_SUITE_P(Of, Interruption,
                         testing::Values("Semaphore", "Mutex", "Monitor", "Queue", "BoundedQueue", "Future",
                                         "Transaction", "Generator", "CleanUp", "Timeout"));

} // namespace
} // namespace tenure
