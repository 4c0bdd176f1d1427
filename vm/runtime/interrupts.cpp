// What lands on a process from outside: timeouts, termination, and the ends of timed waits.
//
// The mask is the stack itself. An interrupt waits while a frame that declares itself uninterruptible or atomic lies
// between the top and the frame that the interrupt concerns. So masking costs nothing until there is one to land, and
// no way of leaving a frame can forget to lift it.
#include "vm/runtime/debugging.h"
#include "vm/runtime/scheduler.h"
#include "vm/runtime/vm.h"

namespace tenure {

void Scheduler::post(Interrupt* interrupt, Process* process, Deadline deadline) {
    cancel(interrupt);
    if (process->stack.isNil()) return;
    vm_.heap.store(interrupt, interrupt->process, process);
    if (!deadline) return makePending(interrupt);
    interrupt->deadline = Value::integer(*deadline);
    alarms_.add(interrupt);
    vm_.events.wakeBy(*deadline);
}

void Scheduler::cancel(Interrupt* interrupt) {
    auto* process = std::exchange(interrupt->process, Value::nil()).asOrNull<Process>();
    if (!process) return;
    if (!interrupt->position.isNil()) return alarms_.remove(interrupt);
    Object* holder = process;
    for (Value* link = &process->interrupts; !link->isNil(); link = &link->as<Interrupt>()->next) {
        if (*link == interrupt) return vm_.heap.store(holder, *link, std::exchange(interrupt->next, Value::nil()));
        holder = link->asObject();
    }
}

void Scheduler::ringAlarms() {
    if (!alarms_.soonest()) return;
    std::int64_t now = vm_.events.now();
    while (Interrupt* alarm = alarms_.soonest()) {
        if (alarm->deadline.asInteger() > now) return vm_.events.wakeBy(alarm->deadline.asInteger());
        auto* process = alarm->process.as<Process>();
        if (process->alarm == alarm)
            makeReady(process, false);
        else
            post(alarm, process, std::nullopt);
    }
}

// A process that waits in a clean-up block is woken in vain, and goes back to its wait.
void Scheduler::makePending(Interrupt* interrupt) {
    auto* process = interrupt->process.as<Process>();
    Object* holder = process;
    Value* link = &process->interrupts;
    for (; !link->isNil(); link = &link->as<Interrupt>()->next) holder = link->asObject();
    interrupt->next = Value::nil();
    vm_.heap.store(holder, *link, interrupt);

    if (vm_.classes.isKindOf(process->queue, Known::Semaphore)) makeReady(process, false);
    vm_.guard.request(Request::Reschedule);
}

void Scheduler::landInterrupts() {
    for (auto* each = active()->interrupts.asOrNull<Interrupt>(); each; each = each->next.asOrNull<Interrupt>()) {
        if (land(each)) return landInterrupts();
    }
}

// One that an atomic method has held up waits for a true safepoint, so that what the method answers is not lost.
void Scheduler::landAfterLeaving() {
    for (auto* each = active()->interrupts.asOrNull<Interrupt>(); each; each = each->next.asOrNull<Interrupt>()) {
        if (!isWatch(each) || each->scope.isNil() || vm_.stack.findMarked(each->scope) || isAside(vm_)) continue;
        deliver(each);
        return vm_.guard.request(Request::Reschedule); // for the others
    }
    if (!vm_.guard.isPending(Request::Reschedule)) landInterrupts();
}

// Answers whether it could.
bool Scheduler::land(Interrupt* interrupt) {
    if (isWatch(interrupt)) return landWatch(interrupt);
    Stack& stack = vm_.stack;
    if (!interrupt->scope.isNil() && !stack.findMarked(interrupt->scope)) return false;
    if (!interrupt->isForced.isTrue()) {
        if (Frame mask = stack.findMask(interrupt, Role::Uninterruptible)) {
            if (!mask.safepoint()) {
                stack.watchExitFrom(mask);
                return false;
            }
            stack.deoptimize(mask.chunk); // the mask may be only a part of that frame
            return land(interrupt);
        }
        if (active()->grant.isNil() && stack.findMask(interrupt, Role::Atomic)) {
            vm_.guard.request(Request::Reschedule);
            return false;
        }
        stack.spareCoroutinesFrom(interrupt);
    }
    deliver(interrupt);
    return true;
}

// A request that always stands brings each call here, and keeps it from compiled code.
bool Scheduler::landWatch(Interrupt* watch) {
    if (entriesSeenBy(watch) != Entries::None) vm_.guard.request(Request::Step);
    if (!isEntering(vm_.stack.top, entriesSeenBy(watch)) || isAside(vm_)) return false;
    deliver(watch);
    return true;
}

void Scheduler::deliver(Interrupt* interrupt) {
    cancel(interrupt);
    revokeGrant(active());
    active()->grant = Value::nil();
    vm_.stack.trap(Selector::Land, {interrupt});
}

} // namespace tenure
