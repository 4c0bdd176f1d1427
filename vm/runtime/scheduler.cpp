#include "vm/runtime/scheduler.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/ticker.h"
#include "vm/runtime/vm.h"

#include <poll.h>

namespace tenure {

namespace {

void enqueue(Heap& heap, ProcessQueue* queue, Process* process, bool first) {
    heap.store(process, process->queue, queue);
    Value& end = first ? queue->first : queue->last;
    if (auto* neighbour = end.asOrNull<Process>()) {
        heap.store(process, first ? process->nextLink : process->previousLink, neighbour);
        heap.store(neighbour, first ? neighbour->previousLink : neighbour->nextLink, process);
    } else {
        heap.store(queue, first ? queue->last : queue->first, process);
    }
    heap.store(queue, end, process);
}

void dequeue(Heap& heap, Process* process) {
    auto* queue = process->queue.asOrNull<ProcessQueue>();
    if (!queue) return;
    auto* next = process->nextLink.asOrNull<Process>();
    auto* previous = process->previousLink.asOrNull<Process>();
    heap.store(previous ? static_cast<Object*>(previous) : queue, previous ? previous->nextLink : queue->first,
               process->nextLink);
    heap.store(next ? static_cast<Object*>(next) : queue, next ? next->previousLink : queue->last,
               process->previousLink);
    process->queue = process->nextLink = process->previousLink = Value::nil();
}

std::int64_t countIn(Value slot) { return slot.isNil() ? 0 : slot.asInteger(); }
void add(Value& slot, std::int64_t amount) { slot = Value::integer(countIn(slot) + amount); }

} // namespace

Scheduler::Scheduler(Vm& vm) : vm_(vm), active_(vm.roots.activeProcess) {}
Scheduler::~Scheduler() = default;

Process* Scheduler::create(Method* method, std::span<const Value> values, std::int64_t priority) {
    auto* process = static_cast<Process*>(
        vm_.heap.allocate(kindOf(Known::Process), vm_.classes[Known::Process]->instSize.asSize()));
    process->stack = vm_.stack.create(method, values);
    process->priority = Value::integer(priority);
    process->grants = Value::integer(0);
    return process;
}

void Scheduler::start(Method* method, std::span<const Value> values) {
    vm_.roots.activeProcess = vm_.roots.mainProcess = create(method, values, userPriority);
    vm_.exitStatus.reset();
    vm_.stack.resume();
}

void Scheduler::makeReady(Process* process, bool first) {
    if (vm_.roots.readyQueues.isNil())
        vm_.roots.readyQueues = newConstantArray(vm_, std::vector<Value>(highestPriority + 1));
    Object* queues = vm_.roots.readyQueues.asObject();
    Value& queue = queues->slot(process->priority.asSize());
    if (queue.isNil())
        vm_.heap.store(queues, queue, vm_.heap.allocate(kindOf(Known::ProcessQueue), slotsIn<ProcessQueue>));
    enqueue(vm_.heap, queue.as<ProcessQueue>(), process, first);
    highestReady_ = std::max(highestReady_, process->priority.asInteger());
    lowestReady_ = std::min(lowestReady_, process->priority.asInteger());
}

Process* Scheduler::takeReady(std::int64_t atLeast) {
    if (vm_.roots.readyQueues.isNil()) return nullptr;
    for (; highestReady_ >= std::max(atLeast, lowestReady_); --highestReady_) {
        auto* queue =
            vm_.roots.readyQueues.asObject()->slot(static_cast<std::size_t>(highestReady_)).asOrNull<ProcessQueue>();
        if (!queue || queue->first.isNil()) continue;
        auto* process = queue->first.as<Process>();
        dequeue(vm_.heap, process);
        return process;
    }
    if (highestReady_ < lowestReady_) {
        highestReady_ = 0;
        lowestReady_ = highestPriority;
    }
    return nullptr;
}

void Scheduler::switchTo(Process* process) {
    if (!active()->stack.isNil()) vm_.stack.setAside();
    vm_.roots.activeProcess = process;
    ++vm_.stack.detours;
    vm_.stack.resume();
}

void Scheduler::preemptIfOutranked() {
    if (Process* urgent = takeReady(active()->priority.asInteger() + 1)) {
        makeReady(active(), true);
        switchTo(urgent);
    }
}

// With nothing to run, a signal or a deadlock is the main process's to hear of, wherever it waits.
void Scheduler::runAnother() {
    for (;;) {
        if (Process* next = takeReady(1)) return switchTo(next);
        Selector news = Selector::Deadlock;
        if (vm_.interrupts.take(Interrupt::User)) {
            news = Selector::Interrupted;
        } else if (vm_.interrupts.take(Interrupt::Terminate)) {
            news = Selector::Terminated;
        } else if (expectsEvents()) {
            awaitEvents(true);
            continue;
        }
        auto* main = vm_.roots.mainProcess.as<Process>();
        dequeue(vm_.heap, main);
        switchTo(main);
        return vm_.stack.trap(news);
    }
}

void Scheduler::resume(Process* process) {
    if (process == active() || !process->queue.isNil() || process->stack.isNil()) return;
    makeReady(process, false);
    preemptIfOutranked();
}

void Scheduler::suspend(Process* process) {
    dequeue(vm_.heap, process);
    if (process == active()) runAnother();
}

void Scheduler::setPriority(Process* process, std::int64_t priority) {
    bool wasReady = isA(process->queue, Known::ProcessQueue);
    process->priority = Value::integer(priority);
    if (wasReady) {
        dequeue(vm_.heap, process);
        makeReady(process, false);
    }
    preemptIfOutranked();
}

void Scheduler::yield() {
    makeReady(active(), false);
    runAnother();
}

bool Scheduler::tryWait(Semaphore* semaphore) {
    if (countIn(semaphore->excessSignals) == 0) return false;
    add(semaphore->excessSignals, -1);
    add(active()->grants, 1);
    return true;
}

[[gnu::flatten]] bool Scheduler::trySignal(Semaphore* semaphore) {
    const auto* waiter = semaphore->first.asOrNull<Process>();
    if (waiter && waiter->priority.asInteger() > active()->priority.asInteger()) return false;
    release(semaphore);
    return true;
}

[[gnu::flatten]] void Scheduler::wait(Semaphore* semaphore) {
    if (tryWait(semaphore)) return;
    enqueue(vm_.heap, semaphore, active(), false);
    runAnother();
}

void Scheduler::release(Semaphore* semaphore) {
    ++vm_.stack.detours;
    auto* waiter = semaphore->first.asOrNull<Process>();
    if (!waiter) return add(semaphore->excessSignals, 1);
    dequeue(vm_.heap, waiter);
    add(waiter->grants, 1);
    makeReady(waiter, false);
}

void Scheduler::signal(Semaphore* semaphore) {
    release(semaphore);
    preemptIfOutranked();
}

void Scheduler::giveBack(Semaphore* semaphore, std::int64_t grants) {
    if (countIn(active()->grants) <= grants) return;
    active()->grants = Value::integer(grants);
    signal(semaphore);
}

void Scheduler::endActive() {
    active()->stack = Value::nil();
    if (vm_.roots.activeProcess != vm_.roots.mainProcess) return runAnother();
    vm_.exitStatus = vm_.exitStatus.value_or(0);
}

void Scheduler::poll() {
    awaitEvents(false);
    preemptIfOutranked();
}

[[gnu::noinline]] void Scheduler::awaitEvents(bool block) {
    std::vector<pollfd> descriptors;
    descriptors.reserve(watches_.size());
    for (const Watch& each : watches_)
        descriptors.push_back({each.descriptor, static_cast<short>(each.forWriting ? POLLOUT : POLLIN), 0});

    if (block) {
        if (ticker_) ticker_->arm(false);
        std::chrono::nanoseconds left = std::max(alarmTime_ - Clock::now(), Clock::duration::zero());
        timespec timeout{left / std::chrono::seconds(1), (left % std::chrono::seconds(1)).count()};
        SignalsBlocked blocked; // or one could slip in between the test and the sleep
        if (!vm_.interrupts.isPending(Interrupt::User) && !vm_.interrupts.isPending(Interrupt::Terminate)) {
            ppoll(descriptors.data(), descriptors.size(), alarm_.isNil() ? nullptr : &timeout, &blocked.before);
        }
    } else if (!descriptors.empty()) {
        ::poll(descriptors.data(), descriptors.size(), 0);
    }

    if (!alarm_.isNil() && Clock::now() >= alarmTime_) release(std::exchange(alarm_, Value::nil()).as<Semaphore>());
    for (std::size_t index = descriptors.size(); index-- > 0;) {
        if (descriptors[index].revents == 0) continue;
        release(watches_[index].semaphore.as<Semaphore>());
        watches_.erase(watches_.begin() + static_cast<std::ptrdiff_t>(index));
    }
    updateTicker();
}

void Scheduler::updateTicker() {
    if (!ticker_ && expectsEvents()) ticker_ = std::make_unique<Ticker>(vm_.interrupts);
    if (ticker_) ticker_->arm(expectsEvents());
}

void Scheduler::setAlarm(Value semaphore, Clock::time_point time) {
    alarm_ = semaphore;
    alarmTime_ = time;
    updateTicker();
}

void Scheduler::watch(Semaphore* semaphore, int descriptor, bool forWriting) {
    watches_.push_back({semaphore, descriptor, forWriting});
    updateTicker();
}

void Scheduler::unwatch(Semaphore* semaphore) {
    std::erase_if(watches_, [&](const Watch& each) { return each.semaphore == semaphore; });
}

void Scheduler::visitRoots(const RootVisitor& visit) {
    visit({&alarm_, 1});
    for (Watch& each : watches_) visit({&each.semaphore, 1});
}

} // namespace tenure
