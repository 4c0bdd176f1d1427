#include "vm/runtime/ticker.h"

namespace tenure {

SignalsBlocked::SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
}

SignalsBlocked::~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }

Ticker::Ticker(Interrupts& interrupts) : interrupts_(interrupts) {
    SignalsBlocked blocked; // they must wake the VM's own thread
    thread_ = std::thread(&Ticker::run, this);
}

Ticker::~Ticker() {
    {
        std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Ticker::arm(bool armed) {
    std::scoped_lock lock(mutex_);
    if (armed && !armed_) changed_.notify_one();
    armed_ = armed;
}

void Ticker::run() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        changed_.wait(lock, [&] { return armed_ || stopping_; });
        changed_.wait_for(lock, std::chrono::milliseconds(1), [&] { return stopping_; });
        if (armed_) interrupts_.request(Interrupt::Tick);
    }
}

} // namespace tenure
