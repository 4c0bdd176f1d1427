// Processes, semaphores, interrupts, and the events that wake them.
#include "vm/primitives/system_calls.h"
#include "vm/system/event_loop.h"

namespace tenure {

// Nil for never. One that is too far off for a SmallInteger is as good as that.
template <> struct Parameter<Deadline> {
    static bool accepts(Vm&, Value value) {
        return value.isNil() || value.isInteger() || isA(value, Known::LargePositiveInteger);
    }
    static Deadline from(Value value) {
        return value.isNil() ? Deadline{} : value.isInteger() ? value.asInteger() : Value::maxInteger;
    }
};

namespace {

constexpr auto switches = Primitive::Effect::Switch;

bool isPriority(std::int64_t priority) { return priority >= 1 && priority <= Scheduler::highestPriority; }

Value newProcess(Vm& vm, Value, Value block, std::int64_t priority) {
    if (!isPriority(priority)) return Failure::BadArgument;
    return vm.scheduler.create(Selector::Start, {block}, priority);
}

Value activeProcess(Vm& vm, Value) { return vm.roots.activeProcess; }
Value mainProcess(Vm& vm, Value) { return vm.roots.mainProcess; }

template <void (Scheduler::*action)(Process*)> Value schedule(Vm& vm, Process* self) {
    (vm.scheduler.*action)(self);
    return Value::nil();
}

template <void (Scheduler::*action)()> Value reschedule(Vm& vm, Value) {
    (vm.scheduler.*action)();
    return Value::nil();
}

Value abandon(Vm& vm, Process* self) {
    if (self == vm.scheduler.active() || self == vm.roots.mainProcess) return Failure::BadReceiver;
    vm.scheduler.abandon(self);
    return self;
}

Value setPriority(Vm& vm, Process* self, std::int64_t priority) {
    if (!isPriority(priority)) return Failure::BadArgument;
    vm.scheduler.setPriority(self, priority);
    return Value::nil();
}

Value takeSignal(Vm& vm, Semaphore* self) { return Value::boolean(vm.scheduler.takeSignal(self)); }

// Answers whether the caller should give way. If it is kept from that, a safepoint sees to it.
Value addSignal(Vm& vm, Semaphore* self) {
    if (self->classIndex() == indexOf(Known::DescriptorQueue)) return Failure::BadReceiver;
    bool isOutranked = vm.scheduler.signal(self);
    if (isOutranked) vm.guard.request(Request::Reschedule);
    return Value::boolean(isOutranked);
}

Value sleepOn(Vm& vm, Semaphore* self, Deadline deadline) {
    if (self->classIndex() == indexOf(Known::DescriptorQueue)) return Failure::BadReceiver;
    vm.scheduler.sleep(self, deadline);
    return Value::nil();
}

Value sleepOnDescriptor(Vm& vm, Value, int descriptor, bool forWriting, Deadline deadline) {
    Value queue = vm.events.watch(descriptor, forWriting ? Direction::Writing : Direction::Reading);
    if (!queue.isFailure()) vm.scheduler.sleep(queue.as<Semaphore>(), deadline);
    return queue;
}

// Whether the sleep that has just ended did so because its descriptor was ready.
Value takeReadiness(Vm& vm, Value) {
    Value& grant = vm.scheduler.active()->grant;
    return Value::boolean(grant.isBoolean() && std::exchange(grant, Value::nil()).isTrue());
}

Value forgetDescriptor(Vm& vm, Value self, int descriptor) {
    vm.events.forget(descriptor);
    return self;
}

Value now(Vm& vm, Value) { return Value::integer(vm.events.now()); }

Value postInterrupt(Vm& vm, Interrupt* self, Process* process, Deadline deadline, Value scope, bool isForced) {
    if (!scope.isNil() && !scope.isInteger()) return Failure::BadArgument;
    if (self->process.isObject() && self->process.as<Process>()->alarm == self) return Failure::BadReceiver;
    self->scope = scope;
    self->isForced = Value::boolean(isForced);
    vm.scheduler.post(self, process, deadline);
    return self;
}

Value cancelInterrupt(Vm& vm, Interrupt* self) {
    vm.scheduler.cancel(self);
    return self;
}

} // namespace

PrimitiveGroup processPrimitives() {
    static constexpr Primitive group[] = {
        primitive<newProcess>("newProcess"),
        intrinsic<activeProcess>("activeProcess", Intrinsic::ActiveProcess, Primitive::Effect::Reading),
        reading<mainProcess>("mainProcess"),
        primitive<schedule<&Scheduler::resume>>("resume", switches),
        primitive<schedule<&Scheduler::suspend>>("suspend", switches),
        primitive<schedule<&Scheduler::yieldTo>>("runNow", switches),
        intrinsic<reschedule<&Scheduler::yield>>("yield", Intrinsic::Yield, switches),
        primitive<reschedule<&Scheduler::preemptIfOutranked>>("giveWay", switches),
        primitive<abandon>("abandon"),
        primitive<setPriority>("setPriority", switches),
        intrinsic<takeSignal>("takeSignal", Intrinsic::TakeSignal, Primitive::Effect::Leaf),
        intrinsic<addSignal>("addSignal", Intrinsic::AddSignal, Primitive::Effect::Leaf),
        intrinsic<sleepOn>("sleepOn", Intrinsic::Sleep, switches),
        primitive<sleepOnDescriptor>("sleepOnDescriptor", switches),
        primitive<takeReadiness>("takeReadiness"),
        primitive<forgetDescriptor>("forgetDescriptor"),
        reading<now>("schedulerClock"),
        primitive<postInterrupt>("postInterrupt"),
        primitive<cancelInterrupt>("cancelInterrupt"),
    };
    return group;
}

} // namespace tenure
