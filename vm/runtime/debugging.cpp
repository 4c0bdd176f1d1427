#include "vm/runtime/debugging.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/variables.h"
#include "vm/runtime/vm.h"

namespace tenure {

bool isEntering(const Frame& newest, Entries entries) {
    Code* code = entries == Entries::None || newest.safepoint() ? nullptr : newest.code();
    return code && newest.at == code->entry() && !code->isTwin() &&
           (entries == Entries::All || !isLibrary(newest.method()));
}

Frame findAside(Vm& vm, const Frame& start) {
    Frame frame = start;
    while ((frame = vm.stack.find(Role::Binding, frame)) && frame.registers[0] != vm.classes[Known::VirtualMachine])
        frame = frame.caller();
    return frame;
}

bool isAside(Vm& vm) {
    Frame frame = findAside(vm, vm.stack.top);
    return frame && !frame.registers[1].isNil();
}

// One more literal keeps the original alive.
Method* twinFor(Vm& vm, const Frame& frame) {
    Method* original = frame.method();
    if (frame.code()->isTwin()) return original;
    auto* twin = static_cast<Method*>(vm.heap.allocateFixed(original->kind(), original->size() + 1));
    storeAll(vm, twin, 0, original->slots());
    vm.heap.store(twin, twin->literals().back(), original);
    twin->code = Value::nil();

    Code* code = vm.code.of(twin);
    code->original = original;
    code->roles |= Role::Home;
    code->laterRoles |= Role::Home;
    if (code->homeRegister == 0) code->homeRegister = noRegister;
    vm.stack.changeCode(frame, *code);
    return twin;
}

void setBreaks(Vm& vm, Code& code, std::span<const std::size_t> indices) {
    for (Instruction& each : code.instructions()) {
        if (each.op == Op::Break) each.op = plainOp(code.siteOf(&each).opcode);
    }
    for (std::size_t index : indices) code.entry()[index].op = Op::Break;
    code.unlink(); // a test may lead past a branch that is now a break
    if (code.isTwin()) return vm.code.forget(code.method);

    // Its callers may be doing without its frame.
    code.isCompilable = indices.empty();
    if (Value selector = code.method.as<Method>()->selector; !selector.isNil()) vm.code.forget(selector);
    if (vm.optimizer) vm.optimizer->discardAll();
}

} // namespace tenure
