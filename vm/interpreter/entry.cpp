#include "vm/interpreter/entry.h"

#include "vm/interpreter/interpreter.h"
#include "vm/runtime/messages.h"
#include "vm/runtime/symbols.h"

namespace tenure {

// The process leaves an Array of whether it succeeded, and with what.
Reply runToEnd(Vm& vm, Process* process) {
    Scheduler::Entry entry(vm, process);
    Interpreter(vm).run();
    vm.stack.park();
    vm.isLeaving = false;
    if (vm.exit) return {Reply::Outcome::Exited, {}};
    if (entry.reply.value.isNil()) return {Reply::Outcome::Failed, {}};
    Object* reply = entry.reply.value.asObject();
    return {reply->slot(0).isTrue() ? Reply::Outcome::Answered : Reply::Outcome::Failed, reply->slot(1)};
}

Reply sendAndReturn(Vm& vm, Value receiver, std::string_view selector, std::span<const Value> arguments) {
    const Process* caller = vm.scheduler.active();
    std::int64_t priority = caller ? caller->priority.asInteger() : Scheduler::userPriority;
    Value message = newMessage(vm, intern(vm, selector), arguments);
    return runToEnd(vm, vm.scheduler.create(Selector::Answer, {message, receiver}, priority));
}

} // namespace tenure
