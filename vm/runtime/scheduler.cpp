#include "vm/runtime/scheduler.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

namespace tenure {

namespace {

std::int64_t signalsIn(const Semaphore* semaphore) {
    return semaphore->excessSignals.isNil() ? 0 : semaphore->excessSignals.asInteger();
}

bool isReady(const Process* process) { return !process->queue.isNil() && isA(process->queue, Known::ProcessQueue); }

} // namespace

Scheduler::Scheduler(Vm& vm) : vm_(vm), active_(vm.roots.activeProcess), alarms_(vm.heap, vm.roots.alarms) {}

Process* Scheduler::create(Method* method, std::span<const Value> values, std::int64_t priority) {
    auto* process = static_cast<Process*>(newInstance(vm_, Known::Process));
    process->stack = vm_.stack.create(method, values);
    process->priority = Value::integer(priority);
    return process;
}

Process* Scheduler::create(Selector selector, std::initializer_list<Value> arguments, std::int64_t priority) {
    std::array<Value, 3> values{vm_.classes[Known::VirtualMachine]};
    std::ranges::copy(arguments, values.begin() + 1);
    return create(vm_.methodFor(selector), std::span(values).first(1 + arguments.size()), priority);
}

// Entries

Scheduler::Entry::Entry(Vm& vm, Process* process)
    : reply(vm.handles, Value::nil()), vm_(vm), outer_(std::exchange(vm.scheduler.entry_, this)),
      caller_(vm.handles, vm.roots.activeProcess), outerMain_(vm.handles, vm.roots.mainProcess) {
    vm.roots.activeProcess = vm.roots.mainProcess = process;
    vm.stack.resume();
}

// A run that has been told to exit may leave some other process active, and that one goes on with the next entry.
Scheduler::Entry::~Entry() {
    Scheduler& scheduler = vm_.scheduler;
    Process *left = scheduler.active(), *main = vm_.roots.mainProcess.as<Process>();
    if (!left->stack.isNil() && left->queue.isNil()) scheduler.makeReady(left, true);
    scheduler.entry_ = outer_;
    vm_.roots.activeProcess = caller_.value;
    vm_.roots.mainProcess = outerMain_.value;
    scheduler.abandon(main);
    vm_.stack.resume();
    vm_.stack.park();
}

bool Scheduler::isHeld(const Process* process) const {
    for (const Entry* each = entry_; each; each = each->outer_) {
        if (each->caller_.value == process) return true;
    }
    return false;
}

// Queues

void Scheduler::enqueue(ProcessQueue* queue, Process* process, bool first) {
    Heap& heap = vm_.heap;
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

void Scheduler::dequeue(Process* process) {
    auto* queue = process->queue.asOrNull<ProcessQueue>();
    if (!queue) return;
    auto* next = process->nextLink.asOrNull<Process>();
    auto* previous = process->previousLink.asOrNull<Process>();
    vm_.heap.store(previous ? static_cast<Object*>(previous) : queue, previous ? previous->nextLink : queue->first,
                   process->nextLink);
    vm_.heap.store(next ? static_cast<Object*>(next) : queue, next ? next->previousLink : queue->last,
                   process->previousLink);
    process->queue = process->nextLink = process->previousLink = Value::nil();
    if (queue->classIndex() == indexOf(Known::DescriptorQueue)) --descriptorWaiters_;
    if (!process->alarm.isNil()) cancel(std::exchange(process->alarm, Value::nil()).as<Interrupt>());
}

// Null until that priority has been used.
ProcessQueue* Scheduler::readyQueue(std::int64_t priority) const {
    auto* queues = vm_.roots.readyQueues.asOrNull<Object>();
    return queues ? queues->slot(static_cast<std::size_t>(priority)).asOrNull<ProcessQueue>() : nullptr;
}

[[gnu::noinline]] ProcessQueue* Scheduler::addReadyQueue(std::int64_t priority) {
    Value& queues = vm_.roots.readyQueues;
    if (queues.isNil()) queues = newConstantArray(vm_, std::vector<Value>(highestPriority + 1));
    Object* queue = newInstance(vm_, Known::ProcessQueue);
    vm_.heap.store(queues.asObject(), queues.asObject()->slot(static_cast<std::size_t>(priority)), queue);
    return static_cast<ProcessQueue*>(queue);
}

void Scheduler::makeReady(Process* process, bool first) {
    std::int64_t priority = process->priority.asInteger();
    ProcessQueue* queue = readyQueue(priority);
    if (!queue) [[unlikely]]
        queue = addReadyQueue(priority);
    ++vm_.stack.detours;
    dequeue(process);
    enqueue(queue, process, first);
    highestReady_ = std::max(highestReady_, priority);
    lowestReady_ = std::min(lowestReady_, priority);
}

Process* Scheduler::findReady(std::int64_t atLeast) {
    for (; highestReady_ >= std::max(atLeast, lowestReady_); --highestReady_) {
        const ProcessQueue* queue = readyQueue(highestReady_);
        if (queue && !queue->first.isNil()) return queue->first.as<Process>();
    }
    if (highestReady_ < lowestReady_) {
        highestReady_ = 0;
        lowestReady_ = highestPriority;
    }
    return nullptr;
}

// Switching

void Scheduler::switchTo(Process* process) {
    dequeue(process);
    vm_.stack.switchTo(process);
    if (!process->interrupts.isNil()) landInterrupts();
}

void Scheduler::preemptIfOutranked() {
    if (Process* urgent = findReady(active()->priority.asInteger() + 1)) yieldTo(urgent);
}

void Scheduler::yieldTo(Process* process) {
    if (!isReady(process)) return;
    makeReady(active(), true);
    switchTo(process);
}

void Scheduler::runAnother() {
    Process* next = findReady(1);
    next ? switchTo(next) : awaitWork();
}

// With nothing to run and nothing to wait for, the deadlock is the main process's to hear of.
[[gnu::noinline]] void Scheduler::awaitWork() {
    while (!findReady(1)) {
        if (announceSignal(false)) return;
        if (isAlone()) return reportDeadlock();
        if (vm_.events.takeIdleRequest()) return switchTo(create(Selector::Idle, {}, highestPriority));
        if (awaitsOnlyThreads() && vm_.events.expectsInVain()) return reportDeadlock();
        vm_.events.await();
    }
    switchTo(findReady(1));
}

void Scheduler::reportDeadlock() {
    switchTo(vm_.roots.mainProcess.as<Process>());
    vm_.stack.trap(Selector::Deadlock);
}

bool Scheduler::announceSignal(bool wasRunning) {
    int signal = vm_.events.takeSignal();
    if (signal == 0) return false;
    if (wasRunning) makeReady(active(), true);
    Value interrupted = wasRunning ? active() : Value::nil();
    switchTo(create(Selector::Signalled, {Value::integer(signal), interrupted}, highestPriority));
    return true;
}

bool Scheduler::awaitsOnlyThreads() {
    return !findReady(1) && !alarms_.soonest() && descriptorWaiters_ == 0 && vm_.events.pendingSignal() == 0;
}

bool Scheduler::isAlone() { return awaitsOnlyThreads() && !vm_.events.expectsNews(); }

void Scheduler::resume(Process* process) {
    if (process == active() || !process->queue.isNil() || process->stack.isNil() || isHeld(process)) return;
    makeReady(process, false);
    preemptIfOutranked();
}

void Scheduler::suspend(Process* process) {
    dequeue(process);
    revokeGrant(process);
    process == active() ? runAnother() : preemptIfOutranked();
}

void Scheduler::setPriority(Process* process, std::int64_t priority) {
    process->priority = Value::integer(priority);
    if (isReady(process)) makeReady(process, false);
    preemptIfOutranked();
}

[[gnu::flatten]] void Scheduler::yield() {
    makeReady(active(), false);
    runAnother();
}

void Scheduler::abandon(Process* process) {
    if (isHeld(process)) return;
    dequeue(process);
    revokeGrant(process);
    process->stack = process->interrupts = Value::nil();
    if (!isA(process->joiners, Known::Semaphore)) return;
    for (auto* joiners = process->joiners.as<Semaphore>(); !joiners->first.isNil();) {
        if (signal(joiners)) vm_.guard.request(Request::Reschedule);
    }
}

void Scheduler::endActive() {
    abandon(active());
    if (vm_.roots.activeProcess != vm_.roots.mainProcess) return runAnother();
    vm_.isLeaving = true;
}

// Semaphores

bool Scheduler::takeSignal(Semaphore* semaphore) {
    Value& grant = active()->grant;
    bool wasGranted = grant == semaphore;
    if (wasGranted || grant.isFalse()) grant = Value::nil();
    if (wasGranted || signalsIn(semaphore) == 0) return wasGranted;
    semaphore->excessSignals = Value::integer(signalsIn(semaphore) - 1);
    return true;
}

[[gnu::flatten]] bool Scheduler::signal(Semaphore* semaphore) {
    ++vm_.stack.detours;
    auto* waiter = semaphore->first.asOrNull<Process>();
    if (!waiter) {
        semaphore->excessSignals = Value::integer(signalsIn(semaphore) + 1);
        return false;
    }
    vm_.heap.store(waiter, waiter->grant, semaphore);
    makeReady(waiter, false);
    if (!active()) return false;
    hasWokenPeer_ |= waiter->priority == active()->priority;
    return waiter->priority.asInteger() > active()->priority.asInteger();
}

void Scheduler::wakeAll(ProcessQueue* queue) {
    while (auto* waiter = queue->first.asOrNull<Process>()) {
        waiter->grant = Value::boolean(true);
        makeReady(waiter, false);
    }
}

void Scheduler::wakeDescriptorWaiters() {
    if (vm_.roots.descriptorQueues.isNil()) return;
    for (Value queue : std::exchange(vm_.roots.descriptorQueues, Value::nil()).asObject()->slots()) {
        if (!queue.isNil()) wakeAll(queue.as<ProcessQueue>());
    }
    descriptorWaiters_ = 0;
}

// The process stays within its wait, and will ask again.
[[gnu::noinline]] void Scheduler::revokeGrant(Process* process) {
    if (process->grant.isNil()) return;
    Value grant = std::exchange(process->grant, Value::boolean(false));
    if (grant.isObject() && signal(grant.as<Semaphore>())) vm_.guard.request(Request::Reschedule);
}

[[gnu::flatten]] void Scheduler::sleep(Semaphore* semaphore, const Deadline& deadline) {
    Process* process = active();
    if (process->grant == semaphore) return;
    if (process->grant.isObject()) revokeGrant(process);
    process->grant = Value::boolean(false);
    if (!process->interrupts.isNil()) {
        landInterrupts();
        if (process->grant.isNil()) return;
    }
    if (signalsIn(semaphore) != 0) return;

    enqueue(semaphore, process, false);
    if (semaphore->classIndex() == indexOf(Known::DescriptorQueue)) ++descriptorWaiters_;
    if (deadline) setAlarm(process, *deadline);
    runAnother();
}

[[gnu::noinline]] void Scheduler::setAlarm(Process* process, std::int64_t deadline) {
    vm_.heap.store(process, process->alarm, newInstance(vm_, Known::Interrupt));
    post(process->alarm.as<Interrupt>(), process, deadline);
}

} // namespace tenure
