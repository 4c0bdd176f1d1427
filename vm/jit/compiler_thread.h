// Finishes compilations on another core, while the program goes on in the interpreter.
#pragma once

#include "vm/jit/pipeline.h"
#include "vm/runtime/stack_guard.h"
#include "vm/system/thread.h"

#include <condition_variable>
#include <mutex>

namespace tenure::jit {

class CompilerThread {
public:
    // It makes a Request::Install whenever it has finished one. Throws std::system_error.
    CompilerThread(StackGuard& guard, const Routines& routines);
    ~CompilerThread();

    // The caller keeps it, and leaves it alone until it is among those that are finished.
    void submit(Compilation* compilation);
    std::vector<Compilation*> takeFinished();
    // Some must have been submitted and not taken yet.
    void waitForOne();

private:
    void work();

    StackGuard& guard_;
    const Routines& routines_;
    std::mutex mutex_;
    std::condition_variable hasNews_, hasFinished_;
    std::deque<Compilation*> waiting_;
    std::vector<Compilation*> finished_;
    bool isStopping_ = false;
    Thread thread_; // last, so that it starts last and ends first
};

} // namespace tenure::jit
