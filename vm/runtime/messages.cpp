#include "vm/runtime/messages.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

namespace tenure {

Message* newMessage(Vm& vm, Value selector, std::span<const Value> arguments) {
    auto* message = static_cast<Message*>(newInstance(vm, Known::Message));
    message->selector = selector;
    message->arguments = newArray(vm, arguments);
    return message;
}

Call notUnderstood(Vm& vm, Value receiver, Value selector, std::span<const Value> arguments) {
    Message* message = newMessage(vm, selector, arguments);
    if (Code* code = vm.code.lookup(classIndexOf(kindOf(receiver)), vm.roots[Selector::DoesNotUnderstand])) {
        return {code->method.as<Method>(), {receiver, message}};
    }
    return {vm.methodFor(Selector::NobodyUnderstands), {vm.classes[Known::VirtualMachine], message}};
}

} // namespace tenure
