// Which process runs.
//
// The highest priority that is ready runs, and processes of one priority take turns only when they wait or yield.
//
// Nothing happens to a process behind its back except at a safepoint: where a method or block starts, where a loop
// turns, and where it waits. A wait is a loop in Smalltalk that sleeps until it can take a signal. So a sleep may end
// for any reason, and a wait that is interrupted has not happened.
//
// scheduler.cpp has the queues, and interrupts.cpp has what lands on a process from outside.
#pragma once

#include "vm/runtime/alarms.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/roots.h"

namespace tenure {

class Vm;

// In nanoseconds, by a clock that stands still while an image lies in its file.
using Deadline = std::optional<std::int64_t>;

class Scheduler {
public:
    static constexpr std::int64_t highestPriority = 100, userPriority = 40;

    explicit Scheduler(Vm& vm);

    // Null while no process has begun to run.
    [[nodiscard]] Process* active() const { return active_.asOrNull<Process>(); }
    // A suspended process that is about to run `method` on the receiver and arguments in `values`.
    Process* create(Method* method, std::span<const Value> values, std::int64_t priority);
    // The same, sending to VirtualMachine.
    Process* create(Selector selector, std::initializer_list<Value> arguments, std::int64_t priority);

    // While one of these lives, its process is the main one, and the process that was active is held where it is.
    // All must be parked when it is made and when it goes.
    class Entry {
    public:
        Entry(Vm& vm, Process* process);
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        ~Entry();

        Handle reply;

    private:
        friend Scheduler;
        Vm& vm_;
        Entry* outer_;
        Handle caller_, outerMain_;
    };
    [[nodiscard]] Entry* entry() const { return entry_; }

    // These never switch.
    bool takeSignal(Semaphore* semaphore);
    // Answers whether it has woken a process that outranks the active one.
    bool signal(Semaphore* semaphore);
    void wakeAll(ProcessQueue* queue);
    // Ends a process that is not the active one, with no unwinding.
    void abandon(Process* process);
    // Whether nothing else could happen while the active process is stuck in a system call.
    bool isAlone();

    // These may switch to another process.
    void sleep(Semaphore* semaphore, const Deadline& deadline);
    void resume(Process* process);
    void suspend(Process* process);
    void setPriority(Process* process, std::int64_t priority);
    void yield();
    // Lets a process that is ready run now, whatever its priority.
    void yieldTo(Process* process);
    void preemptIfOutranked();
    void endActive();
    [[nodiscard]] bool isOutranked() { return findReady(active()->priority.asInteger() + 1) != nullptr; }

    // It lands at the process's next safepoint outside a mask, once the time has come. A waiting process is woken.
    void post(Interrupt* interrupt, Process* process, Deadline deadline);
    void cancel(Interrupt* interrupt);
    // Those of the active process that are not masked. It must be at a safepoint.
    void landInterrupts();
    // For when a frame that may have masked some has just been left.
    void landOverdueInterrupts() {
        if (!active()->interrupts.isNil()) [[unlikely]]
            landAfterLeaving();
    }
    void ringAlarms();
    // Tells VirtualMachine of a signal from the system, in a process that runs before all others. False if none is due.
    bool announceSignal(bool wasRunning);

    // For an image that has just been read, whose descriptors are gone.
    void wakeDescriptorWaiters();

    // For compiled code, which has processes of one priority take turns by itself.
    [[nodiscard]] const void* highestReadyAddress() const { return &highestReady_; }
    [[nodiscard]] bool hasWokenPeer() const { return hasWokenPeer_; }

private:
    void enqueue(ProcessQueue* queue, Process* process, bool first);
    void dequeue(Process* process);
    [[nodiscard]] ProcessQueue* readyQueue(std::int64_t priority) const;
    ProcessQueue* addReadyQueue(std::int64_t priority);
    void makeReady(Process* process, bool first);
    Process* findReady(std::int64_t atLeast);
    [[nodiscard]] bool isHeld(const Process* process) const;
    void revokeGrant(Process* process);
    void switchTo(Process* process);
    void runAnother();
    bool awaitsOnlyThreads();
    void reportDeadlock();
    void awaitWork();
    void setAlarm(Process* process, std::int64_t deadline);
    void makePending(Interrupt* interrupt);
    bool land(Interrupt* interrupt);
    bool landWatch(Interrupt* watch);
    void deliver(Interrupt* interrupt);
    void landAfterLeaving();

    Vm& vm_;
    const Value& active_;
    Alarms alarms_;
    Entry* entry_ = nullptr;
    std::int64_t lowestReady_ = 1, highestReady_ = highestPriority; // the queues outside this range are empty
    std::size_t descriptorWaiters_ = 0;
    bool hasWokenPeer_ = false; // some process has signalled another of its own priority
};

} // namespace tenure
