#include "vm/foreign/blocking_calls.h"

#include "vm/foreign/callbacks.h"

#include <csignal>

namespace tenure {

namespace {

constexpr std::size_t mostSpareThreads = 16;

} // namespace

// C finds the signals as they are on the VM's thread, and so does any program that it starts.
BlockingThread::BlockingThread() {
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
    thread_.emplace([this, blocked] { work(blocked); }, CStack::bytes);
}

BlockingThread::~BlockingThread() {
    std::unique_lock lock(mutex_);
    isClosing_ = true;
    lock.unlock();
    changed_.notify_one();
    thread_.reset();
}

void BlockingThread::start(std::function<void()> job) {
    std::unique_lock lock(mutex_);
    job_ = std::move(job);
    lock.unlock();
    changed_.notify_one();
}

void BlockingThread::work(const sigset_t& blocked) {
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return job_ || isClosing_; });
        std::function<void()> job = std::exchange(job_, nullptr);
        lock.unlock();
        if (!job) return;
        job();
    }
}

BlockingCall::BlockingCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain)
    : FunctionCall(owner, signature, address, plain), expectation_(owner.vm.events) {
    if (foreign.spareThreads.empty()) foreign.spareThreads.push_back(std::make_unique<BlockingThread>());
    thread_ = std::move(foreign.spareThreads.back());
    foreign.spareThreads.pop_back();
}

BlockingCall::~BlockingCall() { thread_.reset(); }

void BlockingCall::start(std::size_t ownNumber) {
    number = ownNumber;
    thread_->start([this] {
        running = this;
        run();
        running = nullptr;
        hasReturned_ = true;
        foreign.announce({number, nullptr}, expectation_);
    });
}

Value BlockingCall::finish() {
    if (hasReturned_ && foreign.spareThreads.size() < mostSpareThreads)
        foreign.spareThreads.push_back(std::move(thread_));
    thread_.reset();
    return FunctionCall::finish();
}

Visit::Visit(Foreign& owner, const Callback& callback, const Word* words, void* room)
    : Call(owner), callback_(callback), generation_(callback.generation()), words_(words), resultRoom_(room) {}

// The callback may have been released while the thread waited.
Value Visit::proceed() {
    bool isDue = !std::exchange(hasBegun_, true) && promise_ && callback_.generation() == generation_;
    Value receiver = isDue ? await(callback_, words_, resultRoom_, {}) : Value::nil();
    if (receiver.isNil()) reply(answer_);
    return receiver;
}

void Visit::reply(Word answer) {
    if (promise_) promise_->set_value(answer);
    promise_.reset();
    awaited_ = nullptr;
}

} // namespace tenure
