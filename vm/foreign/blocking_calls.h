// Calls that run on another thread, and callbacks that come from one. Both reach Smalltalk as Foreign::News.
#pragma once

#include "vm/foreign/calls.h"
#include "vm/system/thread.h"

#include <condition_variable>
#include <future>

namespace tenure {

// Runs one job at a time.
class BlockingThread {
public:
    // Throws std::system_error.
    BlockingThread();
    // Waits for the job to end.
    ~BlockingThread();

    void start(std::function<void()> job);

private:
    void work(const sigset_t& blocked);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::function<void()> job_;
    bool isClosing_ = false;
    std::optional<Thread> thread_;
};

class BlockingCall final : public FunctionCall {
public:
    BlockingCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain);
    ~BlockingCall() override;

    // The one that this thread is making.
    static inline thread_local BlockingCall* running = nullptr;

    void start(std::size_t ownNumber);
    // Its callbacks are Visits.
    Value proceed() override { return Failure::BadReceiver; }
    void abandon() override {}
    // Waits for C to return, if it has not.
    Value finish() override;

    std::size_t number = 0;

private:
    Events::Expectation expectation_;
    std::unique_ptr<BlockingThread> thread_;
    std::atomic<bool> hasReturned_ = false;
};

// Another thread that waits in a callback. To Smalltalk it is a call that calls back once.
class Visit final : public Call {
public:
    Visit(Foreign& owner, const Callback& callback, const Word* words, void* room);
    ~Visit() override { abandon(); }

    std::future<Word> answer() { return promise_->get_future(); }
    Value proceed() override;
    void abandon() override { reply(0); }
    Value finish() override { return Value::nil(); }

private:
    void reply(Word answer);

    const Callback& callback_;
    std::uint64_t generation_;
    const Word* words_;
    void* resultRoom_;
    std::optional<std::promise<Word>> promise_{std::in_place};
    bool hasBegun_ = false;
};

} // namespace tenure
