#include "vm/system/ticker.h"

#include <poll.h>
#include <sys/eventfd.h>

namespace tenure {

namespace {

void tickUntilStopped(const std::function<void()>& tick, int stop, int whileReadable) {
    pollfd awaited[] = {{stop, POLLIN, 0}, {whileReadable, POLLIN, 0}};
    while (poll(awaited, 1, 1) <= 0) {
        if (whileReadable != Ticker::always) poll(awaited, 2, -1);
        tick();
    }
}

} // namespace

Ticker::Ticker(std::function<void()> tick, int whileReadable)
    : stop_(eventfd(0, EFD_CLOEXEC)),
      thread_([this, tick = std::move(tick), whileReadable] { tickUntilStopped(tick, stop_, whileReadable); }) {}

Ticker::~Ticker() { eventfd_write(stop_, 1); }

} // namespace tenure
