// Calls of C with unboxed arguments.
//
// A site's feedback says only that its receiver is a CFunction. But a function usually lies in a variable or a field
// that can be read now, so the graph takes that one's signature for granted. A wrong guess leaves it to the primitive.
#include "vm/jit/builder.h"

#include "vm/jit/assembler.h"
#include "vm/runtime/direct_call.h"
#include "vm/runtime/vm.h"

namespace tenure::jit {

// What it would be if the code ran now, or nil.
Value Builder::presentValueOf(const Node* node) const {
    switch (node->op) {
    case Opcode::Constant: return node->value();
    case Opcode::Parameter: return rootRegisters_[node->number];
    case Opcode::Phi: return node->inputs.empty() ? Value::nil() : presentValueOf(node->inputs.front());
    case Opcode::Load: {
        Value holder = presentValueOf(node->inputs.front());
        if (!holder.isObject() || holder.asObject()->shape() > Shape::Pointers) return Value::nil();
        std::span<Value> slots = holder.asObject()->slots();
        return std::cmp_less(node->number, slots.size()) ? slots[static_cast<std::size_t>(node->number)] : Value::nil();
    }
    default: return Value::nil();
    }
}

bool Builder::foreignCall(Send& send, Kind kind, const Primitive& primitive) {
    if (kind != kindOf(Known::CFunction) || failuresHere() != 0) return false;
    Node* function = send.values[0];
    Value expected = presentValueOf(function);
    std::optional<DirectCall> call = primitive.directCallOf(vm_, expected);
    if (!call || call->parameters.size() != primitive.arity) return false;

    auto loadSlot = [&](std::size_t index) {
        return load(function, index, memoryOfField(vm_.classes[Known::CFunction], index));
    };
    Node* signature = graph_.constant(expected.asObject()->slot(DirectCall::signatureSlot));
    Node* isBound = require(send, {Predicate::Equal, loadSlot(DirectCall::signatureSlot), signature});
    Node* address = graph_.make(Opcode::Untag, {loadSlot(DirectCall::addressSlot)});
    address->guard = isBound;

    std::vector<Node*> operands{graph_.word(bitsOf(&vm_)), add(address)};
    for (auto argument = send.values.begin() + 1; const DirectCall::Parameter& parameter : call->parameters) {
        Node* raw = parameter.isDouble ? asDouble(send, *argument++) : asWord(send, *argument++);
        if (!parameter.isDouble && parameter.least > Value::minInteger)
            require(send, {Predicate::LessOrEqual, graph_.word(parameter.least), raw});
        if (!parameter.isDouble && parameter.most < Value::maxInteger)
            require(send, {Predicate::LessOrEqual, raw, graph_.word(parameter.most)});
        operands.push_back(raw);
    }

    Node* result = graph_.make(Opcode::CallForeign, operands);
    result->function = call->wrapper;
    result->memory = bitsMemory; // C may have kept the address of a fixed array
    require(send, !Condition{Predicate::IsFailure, add(result)});
    noteWrites(result->memory);
    answer(send, result);
    return true;
}

} // namespace tenure::jit
