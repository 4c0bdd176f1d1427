#include "vm/system/thread.h"

#include <csignal>
#include <memory>
#include <system_error>

namespace tenure {

namespace {

pthread_t start(std::function<void()> body, std::size_t stackBytes) {
    using Body = std::function<void()>;
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_attr_setsigmask_np(&attributes, &all);
    auto run = [](void* owned) -> void* {
        (*std::unique_ptr<Body>(static_cast<Body*>(owned)))();
        return nullptr;
    };
    auto* owned = new Body(std::move(body));
    pthread_t handle{};
    int error = pthread_create(&handle, &attributes, run, owned);
    pthread_attr_destroy(&attributes);
    if (error == 0) return handle;
    delete owned;
    throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

} // namespace

Thread::Thread(std::function<void()> body, std::size_t stackBytes) : handle_(start(std::move(body), stackBytes)) {}

void Thread::detach(std::function<void()> body) { pthread_detach(start(std::move(body), usualStackBytes)); }

void Thread::waitItsTurn() {
    sched_param ordinary{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &ordinary);
}

} // namespace tenure
