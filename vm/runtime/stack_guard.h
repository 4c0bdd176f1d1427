// The one check behind collections, events, signals and stack growth.
//
// Calls and loops compare the frame with a limit. Normally that is the end of the running stack chunk;
// a request sets it to zero, so that the next comparison fails.
#pragma once

#include <atomic>
#include <cstdint>

namespace tenure {

enum class Request : std::uint32_t {
    Collect = 1,
    Poll = 2,        // the event loop has news
    Sample = 4,      // for the profilers
    Signal = 8,      // from the system, such as Ctrl-C
    Install = 32,    // the optimizer has finished some code
    Reschedule = 16, // a switch or an interrupt is due, and has had to wait for a safepoint
    Step = 64,       // the active process has a watch, which must see each method and block start
};

class StackGuard {
public:
    // Safe in a signal handler and on another thread.
    void request(Request request) {
        pending_ |= static_cast<std::uint32_t>(request);
        limit_ = 0;
    }

    // Answers whether it was requested, and withdraws the request.
    bool take(Request request) {
        auto bit = static_cast<std::uint32_t>(request);
        return isPending(request) && (pending_.fetch_and(~bit) & bit) != 0;
    }

    [[nodiscard]] bool isPending(Request request) const {
        return (pending_ & static_cast<std::uint32_t>(request)) != 0;
    }

    [[nodiscard]] bool reached(const void* address) const {
        return reinterpret_cast<std::uintptr_t>(address) > limit_.load(std::memory_order_relaxed);
    }

    // Without a fence this can hide a request that another thread makes at the same moment. Such threads repeat theirs
    // each millisecond, and a fence would cost as much as the rest of a process switch.
    void setLimit(const void* address) {
        limit_.store(reinterpret_cast<std::uintptr_t>(address), std::memory_order_relaxed);
        std::atomic_signal_fence(std::memory_order_seq_cst);
        if (pending_.load(std::memory_order_relaxed) != 0) limit_.store(0, std::memory_order_relaxed);
    }

    [[nodiscard]] const void* limitAddress() const { return &limit_; }
    [[nodiscard]] const void* pendingAddress() const { return &pending_; }

private:
    std::atomic<std::uintptr_t> limit_ = 0;
    std::atomic<std::uint32_t> pending_ = 0;
};

} // namespace tenure
