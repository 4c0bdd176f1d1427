// A thread that interrupts the interpreter every millisecond while it is armed, and otherwise sleeps.
#pragma once

#include "vm/runtime/interrupts.h"

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

namespace tenure {

class Ticker {
public:
    explicit Ticker(Interrupts& interrupts);
    ~Ticker();

    void arm(bool armed);

private:
    void run();

    Interrupts& interrupts_;
    std::mutex mutex_;
    std::condition_variable changed_;
    bool armed_ = false;
    bool stopping_ = false;
    std::thread thread_;
};

// While one lives, signals wait to be delivered to this thread, and to any thread that it starts.
class SignalsBlocked {
public:
    SignalsBlocked();
    ~SignalsBlocked();

    sigset_t before{};
};

} // namespace tenure
