#include "vm/system/thread.h"

#include <csignal>
#include <system_error>

namespace tenure {

Thread::Thread(std::function<void()> body, std::size_t stackBytes) : body_(std::move(body)) {
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_attr_setsigmask_np(&attributes, &all);
    auto run = [](void* thread) -> void* {
        static_cast<Thread*>(thread)->body_();
        return nullptr;
    };
    int error = pthread_create(&handle_, &attributes, run, this);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

} // namespace tenure
