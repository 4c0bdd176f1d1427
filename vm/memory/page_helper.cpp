#include "vm/memory/page_helper.h"

#include <system_error>

namespace tenure {

namespace {

Mapping residentHugePage() {
    Mapping memory = Mapping::alignedToHugePage(hugePageBytes);
    if (memory) memory.preferHugePages();
    for (ByteCount offset = 0; offset < memory.size(); offset += smallestPageBytes)
        memory.as<volatile char>()[offset] = 0;
    return memory;
}

// The program's own calls of mmap wait for each piece.
void unmapInPieces(Mapping memory) {
    constexpr ByteCount piece = 2 * hugePageBytes;
    while (memory) memory = memory.splitAt(piece);
}

} // namespace

PageHelper::~PageHelper() {
    std::scoped_lock lock(mutex_);
    isStopping_ = true;
    hasChanged_.notify_all();
}

void PageHelper::start(ByteCount heapSize) try {
    pagesAhead_ = std::clamp<std::size_t>(heapSize / 32 / hugePageBytes, 1, mostPagesAhead);
    if (std::exchange(hasTriedToStart_, true)) return;
    ready_.reserve(mostPagesAhead);
    thread_.emplace([this] { work(); });
} catch (const std::system_error&) {
    thread_.reset();
}

void PageHelper::expectGrowth() {
    if (!thread_) return;
    std::scoped_lock lock(mutex_);
    if (std::exchange(wanted_, pagesAhead_) != pagesAhead_) hasChanged_.notify_all();
}

Mapping PageHelper::takeHugePage() {
    if (!thread_) return {};
    std::unique_lock lock(mutex_);
    if (ready_.empty()) return {};
    Mapping page = std::move(ready_.back());
    ready_.pop_back();
    lock.unlock();
    hasChanged_.notify_all();
    return page;
}

void PageHelper::unmap(Mapping memory) {
    if (!thread_ || !memory) return;
    std::unique_lock lock(mutex_);
    unwanted_.push_back(std::move(memory));
    lock.unlock();
    hasChanged_.notify_all();
}

void PageHelper::releaseAll() {
    std::unique_lock lock(mutex_);
    wanted_ = 0;
    unwanted_.clear();
    hasChanged_.wait(lock, [&] { return !isBusy_; });
    ready_.clear();
}

void PageHelper::remindAfter(std::chrono::nanoseconds time) {
    if (!thread_) return;
    std::unique_lock lock(mutex_);
    bool wasSet = std::exchange(reminder_, std::chrono::steady_clock::now() + time).has_value();
    lock.unlock();
    if (!wasSet) hasChanged_.notify_all();
}

void PageHelper::awaitWork(std::unique_lock<std::mutex>& lock) {
    while (!isStopping_ && !hasWork()) {
        if (!reminder_) {
            hasChanged_.wait(lock);
        } else if (auto time = *reminder_; std::chrono::steady_clock::now() < time) {
            hasChanged_.wait_until(lock, time);
        } else {
            reminder_.reset();
            hasReminded_ = true;
            client_.requestSafepoint();
        }
    }
}

void PageHelper::work() {
    Thread::waitItsTurn();
    for (std::unique_lock lock(mutex_);; isBusy_ = false, hasChanged_.notify_all()) {
        awaitWork(lock);
        if (isStopping_) return;
        isBusy_ = true;
        if (ready_.size() < wanted_) {
            lock.unlock();
            Mapping page = residentHugePage();
            lock.lock();
            page ? ready_.push_back(std::move(page)) : void(wanted_ = 0);
        } else {
            Mapping memory = std::move(unwanted_.back());
            unwanted_.pop_back();
            lock.unlock();
            unmapInPieces(std::move(memory));
            lock.lock();
        }
    }
}

} // namespace tenure
