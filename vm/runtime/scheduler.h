// Which process runs.
//
// The highest priority that is ready runs, and processes of one priority take turns only when they wait
// or yield. Timers and descriptors signal semaphores. While any is awaited a ticker interrupts the
// interpreter each millisecond to look at them, and with nothing ready the VM sleeps in poll().
#pragma once

#include "vm/memory/heap_client.h"
#include "vm/object/layouts.h"

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

namespace tenure {

class Ticker;
class Vm;

class Scheduler {
public:
    static constexpr std::int64_t highestPriority = 100, userPriority = 40;
    using Clock = std::chrono::steady_clock;

    explicit Scheduler(Vm& vm);
    ~Scheduler();

    [[nodiscard]] Process* active() const { return active_.as<Process>(); }
    // A suspended process that is about to run `method` on the receiver and arguments in `values`.
    Process* create(Method* method, std::span<const Value> values, std::int64_t priority);
    // The same, as the main process and the active one. When it ends, so does the run.
    void start(Method* method, std::span<const Value> values);

    // These answer false, having done nothing, if they would have to switch.
    bool tryWait(Semaphore* semaphore);
    bool trySignal(Semaphore* semaphore);

    // These may switch to another process.
    void resume(Process* process);
    void suspend(Process* process);
    void setPriority(Process* process, std::int64_t priority);
    void yield();
    void wait(Semaphore* semaphore);
    void signal(Semaphore* semaphore);
    // Signals only if the active process has been granted a wait since it had `grants`, and forgets that it was.
    void giveBack(Semaphore* semaphore, std::int64_t grants);
    void endActive();
    // Signals the semaphores whose time has come or whose descriptor is ready.
    void poll();

    // Each signals once. There is one alarm, which the Delays share.
    void setAlarm(Value semaphore, Clock::time_point time);
    void watch(Semaphore* semaphore, int descriptor, bool forWriting);
    void unwatch(Semaphore* semaphore);

    void visitRoots(const RootVisitor& visit);

private:
    struct Watch {
        Value semaphore;
        int descriptor;
        bool forWriting;
    };

    void makeReady(Process* process, bool first);
    Process* takeReady(std::int64_t atLeast);
    void release(Semaphore* semaphore);
    void preemptIfOutranked();
    void switchTo(Process* process);
    void runAnother();
    void awaitEvents(bool block);
    [[nodiscard]] bool expectsEvents() const { return !alarm_.isNil() || !watches_.empty(); }
    void updateTicker();

    Vm& vm_;
    const Value& active_;
    std::int64_t lowestReady_ = 1, highestReady_ = highestPriority; // the queues outside this range are empty
    Value alarm_;
    Clock::time_point alarmTime_;
    std::vector<Watch> watches_;
    std::unique_ptr<Ticker> ticker_;
};

} // namespace tenure
