// A thread of the VM's own. It takes no signals, and its stack does not depend on `ulimit -s`.
#pragma once

#include <functional>
#include <pthread.h>

namespace tenure {

class Thread {
public:
    // Throws std::system_error.
    explicit Thread(std::function<void()> body, std::size_t stackBytes = std::size_t{256} << 10);
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;
    // Waits for the body to return.
    ~Thread() { pthread_join(handle_, nullptr); }

private:
    std::function<void()> body_;
    pthread_t handle_{};
};

} // namespace tenure
