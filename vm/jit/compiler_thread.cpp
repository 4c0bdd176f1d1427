#include "vm/jit/compiler_thread.h"

namespace tenure::jit {

CompilerThread::CompilerThread(StackGuard& guard, const Routines& routines)
    : guard_(guard), routines_(routines), thread_([this] { work(); }, megabyte) {}

CompilerThread::~CompilerThread() {
    std::scoped_lock lock(mutex_);
    isStopping_ = true;
    hasNews_.notify_one();
}

void CompilerThread::submit(Compilation* compilation) {
    {
        std::scoped_lock lock(mutex_);
        waiting_.push_back(compilation);
    }
    hasNews_.notify_one();
}

std::vector<Compilation*> CompilerThread::takeFinished() {
    std::scoped_lock lock(mutex_);
    return std::exchange(finished_, {});
}

void CompilerThread::waitForOne() {
    std::unique_lock lock(mutex_);
    hasFinished_.wait(lock, [&] { return !finished_.empty(); });
}

void CompilerThread::work() {
    Thread::waitItsTurn();
    std::unique_lock lock(mutex_);
    for (;;) {
        hasNews_.wait(lock, [&] { return isStopping_ || !waiting_.empty(); });
        if (isStopping_) return;
        Compilation* compilation = waiting_.front();
        waiting_.pop_front();
        lock.unlock();
        compilation->finish(routines_);
        lock.lock();
        finished_.push_back(compilation);
        hasFinished_.notify_one();
        guard_.request(Request::Install);
    }
}

} // namespace tenure::jit
