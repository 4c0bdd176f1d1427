#include "vm/system/event_loop.h"

#include <fcntl.h>
#include <sys/timerfd.h>

namespace tenure {

namespace {

void check(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "cannot start the event loop");
}

int eventFor(Direction direction) { return direction == Direction::Reading ? UV_READABLE : UV_WRITABLE; }
uv_handle_t* asHandle(auto& handle) { return reinterpret_cast<uv_handle_t*>(&handle); }

} // namespace

EventLoop::EventLoop(Client& client)
    : client_(client), timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) {
    check(uv_loop_init(&loop_));
    loop_.data = this;
    check(uv_async_init(&loop_, &wakeUp_, [](uv_async_t* handle) { of(handle).runPosted(); }));
    check(uv_poll_init(&loop_, &timerWatch_, timer_));
    uv_poll_start(&timerWatch_, UV_READABLE, [](uv_poll_t* handle, int, int) {
        std::uint64_t expiries = 0;
        if (read(of(handle).timer_, &expiries, sizeof expiries) > 0) of(handle).timerSetFor_ = Clock::time_point::max();
    });
    run(Wait::No); // only then does libuv tell the kernel what to watch
    lookout_.emplace([this] { client_.requestPoll(); }, uv_backend_fd(&loop_));
}

EventLoop::~EventLoop() {
    lookout_.reset();
    for (int descriptor = 0; descriptor < std::ssize(watches_); ++descriptor) forget(descriptor);
    uv_close(asHandle(wakeUp_), nullptr);
    uv_close(asHandle(timerWatch_), nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
}

int EventLoop::watch(int descriptor, Direction direction) {
    auto index = static_cast<std::size_t>(descriptor);
    if (index >= watches_.size() || !watches_[index]) {
        auto watch = std::make_unique<Watch>(Watch{{}, descriptor, 0, 0});
        // libuv makes it non-blocking, which other programs that share it do not expect.
        int flags = fcntl(descriptor, F_GETFL);
        if (int result = uv_poll_init(&loop_, &watch->handle, descriptor); result < 0) return -result;
        if ((flags & O_NONBLOCK) == 0) fcntl(descriptor, F_SETFL, flags);
        watches_.resize(std::max(watches_.size(), index + 1));
        watches_[index] = std::move(watch);
    }
    Watch& watch = *watches_[index];
    watch.timesUnheeded = 0;
    if ((watch.events & eventFor(direction)) != 0) return 0;
    watch.events |= eventFor(direction);
    uv_poll_start(&watch.handle, watch.events, onReady);
    wake(); // the kernel hears of it only at the next run, which the lookout then asks for
    return 0;
}

// A busy VM may not have run the process that it woke last time, and to stop watching and start again would cost
// several system calls. An idle one must stop at once, or it would never sleep.
//
// On an error libuv has stopped watching, and whoever waits finds out why when they try again.
void EventLoop::onReady(uv_poll_t* handle, int status, int events) {
    constexpr int patience = 8;
    EventLoop& self = of(handle);
    Watch& watch = *reinterpret_cast<Watch*>(handle);
    int before = watch.events;
    for (Direction direction : {Direction::Reading, Direction::Writing}) {
        if (status == 0 && (events & eventFor(direction)) == 0) continue;
        bool wasAwaited = self.client_.descriptorIsReady(watch.descriptor, direction);
        bool isStillWanted = wasAwaited || (self.wait_ == Wait::No && ++watch.timesUnheeded < patience);
        if (!isStillWanted || status != 0) watch.events &= ~eventFor(direction);
    }
    if (watch.events != before) uv_poll_start(handle, watch.events, onReady);
}

void EventLoop::forget(int descriptor) {
    if (descriptor >= std::ssize(watches_)) return;
    if (Watch* watch = watches_[static_cast<std::size_t>(descriptor)].release())
        uv_close(asHandle(watch->handle), [](uv_handle_t* closed) { delete reinterpret_cast<Watch*>(closed); });
}

// A timer that is already set for sooner stays so: most timeouts are cancelled long before they are due.
void EventLoop::wakeBy(Clock::time_point time) {
    if (time >= timerSetFor_) return;
    timerSetFor_ = time;
    auto since = std::max(time.time_since_epoch(), Clock::duration(1));
    itimerspec setting{{}, {since / std::chrono::seconds(1), (since % std::chrono::seconds(1)).count()}};
    timerfd_settime(timer_, TFD_TIMER_ABSTIME, &setting, nullptr);
}

void EventLoop::run(Wait wait) {
    wait_ = wait;
    uv_run(&loop_, wait == Wait::No ? UV_RUN_NOWAIT : UV_RUN_ONCE);
}

void EventLoop::post(std::function<void()> action) {
    std::scoped_lock lock(postedMutex_);
    posted_.push_back(std::move(action));
    wake();
}

void EventLoop::runPosted() {
    std::unique_lock lock(postedMutex_);
    std::vector<std::function<void()>> actions = std::exchange(posted_, {});
    lock.unlock();
    for (const auto& action : actions) action();
}

} // namespace tenure
