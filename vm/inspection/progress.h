// A line on the terminal for work that turns out to be long. It stays silent for the first second, and in a pipe.
#pragma once

#include <chrono>
#include <cstddef>

namespace tenure {

class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    // `total` is 0 where it is not known.
    void begin(const char* phase, std::size_t total = 0) {
        phase_ = phase;
        total_ = total;
        done_ = 0;
    }
    void advance() {
        if (++done_ % stride == 0) [[unlikely]]
            show();
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::size_t stride = 1 << 16;

    void show();

    const char* phase_ = "";
    std::size_t total_ = 0, done_ = 0;
    Clock::time_point due_ = Clock::now() + std::chrono::seconds(1);
    bool isShown_ = false;
};

} // namespace tenure
