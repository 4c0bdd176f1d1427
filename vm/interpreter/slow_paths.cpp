// What the dispatch loop leaves to plain functions.
#include "vm/interpreter/interpreter.h"

#include "vm/runtime/messages.h"

namespace tenure {

void Interpreter::sendOrdinarily(Code* callee) {
    const Frame& frame = vm_.stack.top;
    const Site& site = frame.code()->siteOf(frame.at);
    std::span<Value> values = passArguments(*frame.code(), *frame.at, frame.registers);
    if (callee) return vm_.stack.call(callee->method.as<Method>(), values);
    auto [method, message] = notUnderstood(vm_, values[0], site.name, values.subspan(1));
    vm_.stack.call(method, message);
}

void Interpreter::reportUndefined() {
    const Frame& frame = vm_.stack.top;
    const Site& site = frame.code()->siteOf(frame.at);
    if (site.opcode == compiler::Opcode::GetVariable)
        return vm_.stack.call(Selector::ReadUndefined, {site.name, frame.method()});
    vm_.stack.call(Selector::AssignUndefined, {frame.registers[frame.at->operand], site.name, frame.method()});
}

void Interpreter::returnFromHome(Value result, Value mark) {
    if (!vm_.stack.findMarked(mark)) return vm_.stack.trap(Selector::CannotReturn, {result});
    vm_.stack.unwind({Destination::Action::Return, mark, result});
}

} // namespace tenure
