// What happens outside a VM: descriptors that become ready, time that passes, and news from other threads. On libuv.
//
// It knows nothing of processes. While the VM is idle it sleeps here. While the VM computes, a thread sleeps on the
// same events, and asks for a look only once there is something to see, so idle descriptors cost nothing.
#pragma once

#include "vm/system/ticker.h"

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <uv.h>
#include <vector>

namespace tenure {

enum class Direction : std::uint8_t { Reading, Writing };

class EventLoop {
public:
    class Client {
    public:
        virtual ~Client() = default;
        // Answers whether anyone was waiting. If so the descriptor stays watched, since they will probably be back.
        virtual bool descriptorIsReady(int descriptor, Direction direction) = 0;
        // On another thread: run() has something to do.
        virtual void requestPoll() = 0;
    };

    using Clock = std::chrono::steady_clock;
    enum class Wait : bool { No, ForAnEvent };

    // Throws std::system_error.
    explicit EventLoop(Client& client);
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop();

    // Answers an errno, or 0. What cannot be watched because it is always ready, as a plain file is, gives EPERM.
    int watch(int descriptor, Direction direction);
    // Must come before the descriptor is closed.
    void forget(int descriptor);
    // An event will come by then.
    void wakeBy(Clock::time_point time);
    void run(Wait wait);

    // Safe on any thread. The first is safe in a signal handler too.
    void wake() { uv_async_send(&wakeUp_); }
    void post(std::function<void()> action);

private:
    struct Watch {
        uv_poll_t handle;
        int descriptor;
        int events;
        int timesUnheeded; // since someone last began to wait for it
    };

    static EventLoop& of(const auto* handle) { return *static_cast<EventLoop*>(handle->loop->data); }
    static void onReady(uv_poll_t* handle, int status, int events);
    void runPosted();

    Client& client_;
    Wait wait_ = Wait::No; // of the present run
    uv_loop_t loop_{};
    uv_async_t wakeUp_{};
    Descriptor timer_; // libuv's own timers count whole milliseconds, and only while it runs
    uv_poll_t timerWatch_{};
    Clock::time_point timerSetFor_ = Clock::time_point::max();
    std::vector<std::unique_ptr<Watch>> watches_; // by descriptor
    std::mutex postedMutex_;
    std::vector<std::function<void()>> posted_;
    std::optional<Ticker> lookout_;
};

} // namespace tenure
