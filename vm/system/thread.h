// A thread of the VM's own. It takes no signals, and its stack does not depend on `ulimit -s`.
#pragma once

#include <functional>
#include <pthread.h>

namespace tenure {

class Thread {
public:
    static constexpr std::size_t usualStackBytes = 256 << 10;

    // Starts one that no one waits for. Like the constructor, it throws std::system_error.
    static void detach(std::function<void()> body);

    // From now on, the calling thread does not take another's core the moment that it is woken.
    static void waitItsTurn();

    explicit Thread(std::function<void()> body, std::size_t stackBytes = usualStackBytes);
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;
    // Waits for the body to return.
    ~Thread() { pthread_join(handle_, nullptr); }

private:
    pthread_t handle_;
};

} // namespace tenure
