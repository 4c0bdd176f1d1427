// Does on another core the two things that keep the kernel busy: the first touch of fresh pages, and unmapping.
// It also reminds the collector of its next step, in case the program allocates too little to bring that on.
//
// It never sees an object. Until it is started, and if the system refuses it a thread, the caller does the work.
#pragma once

#include "vm/memory/heap_client.h"
#include "vm/memory/mapping.h"
#include "vm/system/thread.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace tenure {

class PageHelper {
public:
    explicit PageHelper(HeapClient& client) : client_(client) {}
    PageHelper(const PageHelper&) = delete;
    PageHelper& operator=(const PageHelper&) = delete;
    ~PageHelper();

    void start(ByteCount heapSize);
    // From now on it keeps some pages ready.
    void expectGrowth();
    // A huge page that is resident already, or nothing if none is ready.
    Mapping takeHugePage();
    void unmap(Mapping memory);
    // Returns once it holds no memory.
    void releaseAll();

    // It asks for a safepoint, once, when so much time has passed since the last of these calls.
    void remindAfter(std::chrono::nanoseconds time);
    bool takeReminder() { return hasReminded_.exchange(false); }

private:
    static constexpr std::size_t mostPagesAhead = 5;

    [[nodiscard]] bool hasWork() const { return !unwanted_.empty() || ready_.size() < wanted_; }
    void work();
    void awaitWork(std::unique_lock<std::mutex>& lock);

    HeapClient& client_;
    std::optional<std::chrono::steady_clock::time_point> reminder_;
    std::atomic<bool> hasReminded_ = false;
    bool hasTriedToStart_ = false;
    std::mutex mutex_;
    std::condition_variable hasChanged_;
    std::vector<Mapping> ready_, unwanted_;
    std::size_t pagesAhead_ = 0, wanted_ = 0;
    bool isBusy_ = false, isStopping_ = false;
    std::optional<Thread> thread_; // last, so that it ends first
};

} // namespace tenure
