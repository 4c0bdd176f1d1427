// What the dispatch loop leaves to plain functions.
#include "vm/interpreter/interpreter.h"

#include "vm/runtime/messages.h"

namespace tenure {

void Interpreter::sendOrdinarily(Code* callee) {
    const Frame& frame = vm_.stack.top;
    const Site& site = Code::of(frame.method())->siteOf(frame.at);
    // The frame has room for these where the callee expects them.
    std::span<Value> values(frame.registers + frame.at->top, 1 + site.arity());
    if (site.hasLiteralArgument()) {
        values[0] = frame.registers[frame.at->b];
        values[1] = frame.at->literal;
    } else {
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] = frame.registers[site.registers[index]];
    }
    if (callee) return vm_.stack.call(callee->method.as<Method>(), values);
    auto [method, message] = notUnderstood(vm_, values[0], site.name, values.subspan(1));
    vm_.stack.call(method, message);
}

void Interpreter::reportUndefined() {
    const Frame& frame = vm_.stack.top;
    const Site& site = Code::of(frame.method())->siteOf(frame.at);
    if (site.opcode == compiler::Opcode::GetVariable)
        return vm_.stack.call(Selector::ReadUndefined, {site.name, frame.method()});
    vm_.stack.call(Selector::AssignUndefined, {frame.registers[frame.at->a], site.name, frame.method()});
}

void Interpreter::returnFromHome(Value result, Value mark) {
    if (!vm_.stack.findMarked(mark)) return vm_.stack.trap(Selector::CannotReturn, {result});
    vm_.stack.unwind({Destination::Action::Return, mark, result});
}

} // namespace tenure
