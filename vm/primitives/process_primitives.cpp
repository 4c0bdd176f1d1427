// Processes, semaphores, and the events that signal them.
#include "vm/primitives/primitive.h"

namespace tenure {

namespace {

constexpr auto control = Primitive::Effect::Control;

bool isPriority(std::int64_t priority) { return priority >= 1 && priority <= Scheduler::highestPriority; }

Value newProcess(Vm& vm, Value, Value block, std::int64_t priority) {
    if (!isPriority(priority)) return Failure::BadArgument;
    return vm.scheduler.create(vm.methodFor(Selector::Start),
                               std::array<Value, 2>{vm.classes[Known::VirtualMachine], block}, priority);
}

Value activeProcess(Vm& vm, Value) { return vm.roots.activeProcess; }
Value mainProcess(Vm& vm, Value) { return vm.roots.mainProcess; }

template <class Receiver, void (Scheduler::*action)(Receiver*)> Value schedule(Vm& vm, Receiver* self) {
    (vm.scheduler.*action)(self);
    return Value::nil();
}

Value giveBack(Vm& vm, Semaphore* self, std::size_t grants) {
    vm.scheduler.giveBack(self, static_cast<std::int64_t>(grants));
    return Value::nil();
}

template <bool (Scheduler::*action)(Semaphore*)> Value attempt(Vm& vm, Semaphore* self) {
    return Value::boolean((vm.scheduler.*action)(self));
}

Value yield(Vm& vm, Value) {
    vm.scheduler.yield();
    return Value::nil();
}

Value setPriority(Vm& vm, Process* self, std::int64_t priority) {
    if (!isPriority(priority)) return Failure::BadArgument;
    vm.scheduler.setPriority(self, priority);
    return Value::nil();
}

// The block runs in that process before it does anything else.
Value interruptProcess(Vm& vm, Process* self, Value block) {
    if (self->stack.isNil()) return Failure::BadReceiver;
    vm.stack.trap(self, vm.methodFor(Selector::Start), std::array<Value, 2>{vm.classes[Known::VirtualMachine], block});
    return Value::nil();
}

Value setAlarm(Vm& vm, Semaphore* self, Value nanoseconds) {
    if (nanoseconds.isInteger()) {
        vm.scheduler.setAlarm(self, Scheduler::Clock::now() + std::chrono::nanoseconds(nanoseconds.asInteger()));
    } else {
        vm.scheduler.setAlarm(Value::nil(), {});
    }
    return self;
}

Value watchDescriptor(Vm& vm, Semaphore* self, std::size_t descriptor, bool forWriting) {
    if (descriptor > std::numeric_limits<int>::max()) return Failure::BadArgument;
    vm.scheduler.watch(self, static_cast<int>(descriptor), forWriting);
    return self;
}

Value unwatchDescriptor(Vm& vm, Semaphore* self) {
    vm.scheduler.unwatch(self);
    return self;
}

} // namespace

PrimitiveGroup processPrimitives() {
    static constexpr Primitive group[] = {
        primitive<newProcess>("newProcess"),
        primitive<activeProcess>("activeProcess"),
        primitive<mainProcess>("mainProcess"),
        primitive<schedule<Process, &Scheduler::resume>>("resume", control),
        primitive<schedule<Process, &Scheduler::suspend>>("suspend", control),
        primitive<schedule<Semaphore, &Scheduler::wait>>("wait", control),
        primitive<schedule<Semaphore, &Scheduler::signal>>("signal", control),
        primitive<giveBack>("giveBack", control),
        primitive<attempt<&Scheduler::tryWait>>("tryWait"),
        primitive<attempt<&Scheduler::trySignal>>("trySignal"),
        primitive<yield>("yield", control),
        primitive<setPriority>("setPriority", control),
        primitive<interruptProcess>("interruptProcess", control),
        primitive<setAlarm>("setAlarm"),
        primitive<watchDescriptor>("watchDescriptor"),
        primitive<unwatchDescriptor>("unwatchDescriptor"),
    };
    return group;
}

} // namespace tenure
