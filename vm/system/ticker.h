// A thread that calls a function at most once a millisecond, for as long as this lives.
#pragma once

#include "vm/system/descriptor.h"
#include "vm/system/thread.h"

namespace tenure {

class Ticker {
public:
    static constexpr int always = -1;

    // Given a descriptor, it sleeps for as long as there is nothing to read there.
    explicit Ticker(std::function<void()> tick, int whileReadable = always);
    ~Ticker();

private:
    Descriptor stop_;
    Thread thread_;
};

} // namespace tenure
