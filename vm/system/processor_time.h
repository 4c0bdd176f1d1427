// The time that this thread has really run.
#pragma once

#include <chrono>
#include <ctime>

namespace tenure {

inline std::chrono::nanoseconds processorTime() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace tenure
