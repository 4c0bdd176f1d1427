// The one check behind collections, timers, signals and stack growth.
//
// Calls and loops compare the frame with a limit. Normally that is the end of the running stack chunk;
// a request sets it to zero, so that the next comparison fails.
#pragma once

#include <atomic>
#include <cstdint>

namespace tenure {

enum class Interrupt : std::uint32_t {
    Collect = 1,
    Tick = 2,      // time to look at timers and descriptors
    User = 4,      // Ctrl-C
    Terminate = 8, // SIGTERM
};

class Interrupts {
public:
    // Safe in a signal handler and on another thread.
    void request(Interrupt interrupt) {
        pending_ |= static_cast<std::uint32_t>(interrupt);
        limit_ = 0;
    }

    // Answers whether it was requested, and withdraws the request.
    bool take(Interrupt interrupt) {
        auto bit = static_cast<std::uint32_t>(interrupt);
        return isPending(interrupt) && (pending_.fetch_and(~bit) & bit) != 0;
    }

    [[nodiscard]] bool isPending(Interrupt interrupt) const {
        return (pending_ & static_cast<std::uint32_t>(interrupt)) != 0;
    }

    [[nodiscard]] bool reached(const void* address) const {
        return reinterpret_cast<std::uintptr_t>(address) > limit_.load(std::memory_order_relaxed);
    }

    // Without a fence this can hide a tick that arrives from the ticker's thread at the same moment. The
    // next tick makes up for it, and a fence would cost as much as the rest of a process switch.
    void setLimit(const void* address) {
        limit_.store(reinterpret_cast<std::uintptr_t>(address), std::memory_order_relaxed);
        std::atomic_signal_fence(std::memory_order_seq_cst);
        if (pending_ != 0) limit_ = 0;
    }

    [[nodiscard]] const void* limitAddress() const { return &limit_; }

private:
    std::atomic<std::uintptr_t> limit_ = 0;
    std::atomic<std::uint32_t> pending_ = 0;
};

} // namespace tenure
