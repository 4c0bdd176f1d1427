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
    Value method = frame.code()->original;
    if (site.opcode == compiler::Opcode::GetVariable)
        return vm_.stack.call(Selector::ReadUndefined, {site.name, method});
    vm_.stack.call(Selector::AssignUndefined, {frame.registers[frame.at->operand], site.name, method});
}

void Interpreter::returnFromHome(Value result, Value mark) {
    if (!vm_.stack.findMarked(mark)) return vm_.stack.trap(Selector::CannotReturn, {result});
    vm_.stack.unwind({Destination::Action::Return, mark, result});
}

std::optional<Op> Interpreter::passBreak() {
    Frame& frame = vm_.stack.top;
    Instruction& hidden = *frame.at;
    Code& code = *frame.code();
    const Site& site = code.siteOf(&hidden);
    if (hidden.op != Op::Break) return hidden.op;
    if (site.isVariable()) {
        VariableOutcome outcome = linkVariable(vm_, code, hidden, frame.registers);
        if (outcome == VariableOutcome::Linked) return std::exchange(hidden.op, Op::Break);
        outcome == VariableOutcome::Assigned ? void(++frame.at) : reportUndefined();
        return std::nullopt;
    }
    if (!site.isSend()) return plainOp(site.opcode);
    if (std::optional<Op> op = identityTestFor(vm_, site.name)) {
        hidden.test = {1, 1, {}};
        return site.hasLiteralArgument() ? withLiteralArgument(*op) : *op;
    }
    Behavior* start = vm_.classes.of(frame.registers[hidden.operand]);
    if (site.opcode == compiler::Opcode::SendSuper) {
        const auto* owner = frame.method()->home()->methodClass.asOrNull<Behavior>();
        start = owner ? owner->parent() : nullptr;
    }
    sendOrdinarily(start ? vm_.code.lookup(classIndexOf(start->kindOfInstances()), site.name) : nullptr);
    return std::nullopt;
}

} // namespace tenure
