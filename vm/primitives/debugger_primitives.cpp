// Stopped frames, breaks and watches. See vm/runtime/debugging.h.
//
// A stop is any object that VirtualMachine is bound to in the active process. The frames below that binding are known
// by their depth, and only for as long as it lasts.
#include "vm/primitives/primitive.h"
#include "vm/runtime/debugging.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/symbols.h"

namespace tenure {

namespace {

// Code

// For each: {opcode. source position. operands...}, with literals in place of their indices.
Value instructionsOf(Vm& vm, Method* self) {
    std::vector<Value> instructions;
    for (compiler::Decoder decoder(self->bytecode.asObject()->bytes()); !decoder.atEnd();) {
        compiler::Operation operation = decoder.next();
        const auto& [name, letters] = infoOf(operation.opcode);
        std::vector<Value> parts{intern(vm, name), Value::integer(operation.position)};
        for (std::size_t index = 0; index < operation.operands.size(); ++index) {
            std::uint32_t operand = operation.operands[index];
            bool isLiteral = index < letters.size() && letters[index] == 'l';
            parts.push_back(isLiteral ? self->literals()[operand] : Value::integer(operand));
        }
        instructions.emplace_back(newArray(vm, parts));
    }
    return newArray(vm, instructions);
}

// For each: {name. register. the first instruction that has it. the first that does not. whether it is in a box}
Value localsOf(Vm& vm, Method* self) {
    std::vector<Value> locals;
    for (const compiler::LocalVariable& each : notesOf(self).variables) {
        locals.emplace_back(newArray(vm, {intern(vm, each.name), Value::integer(each.reg), Value::integer(each.from),
                                          Value::integer(each.to), Value::boolean(each.boxed)}));
    }
    return newArray(vm, locals);
}

// Where its pattern starts and ends, and where its body does.
Value sourceRanges(Vm& vm, Method* self) {
    const auto [pattern, body, variables] = notesOf(self);
    return newArray(vm, {Value::integer(pattern.start), Value::integer(pattern.end), Value::integer(body.start),
                         Value::integer(body.end)});
}

Value breakAt(Vm& vm, Method* self, std::span<const Value> chosen) {
    Code& code = *vm.code.of(self);
    std::vector<std::size_t> indices;
    for (Value each : chosen) {
        if (!each.isInteger() || each.asSize() >= code.size) return Failure::BadIndex;
        if (code.sites()[each.asSize()].opcode != compiler::Opcode::Primitive) indices.push_back(each.asSize());
    }
    setBreaks(vm, code, indices);
    return self;
}

// Frames

Frame firstBelow(Vm& vm, Value stop) {
    Frame frame = findAside(vm, vm.stack.top);
    while (frame && frame.registers[1] != stop) frame = findAside(vm, frame.caller());
    return frame ? frame.caller() : frame;
}

// Leaves the stop's newest activations to the interpreter, so that each is a frame, with all its objects.
Frame interpretedBelow(Vm& vm, Value stop, std::size_t count) {
    Frame oldestCompiled;
    std::size_t depth = 0;
    for (Frame frame = firstBelow(vm, stop); frame && depth < count; depth += frame.depth(), frame = frame.caller()) {
        if (frame.safepoint()) oldestCompiled = frame;
    }
    if (oldestCompiled) vm.stack.deoptimize(oldestCompiled);
    return firstBelow(vm, stop);
}

Frame frameAt(Vm& vm, Value stop, std::size_t depth) {
    Frame frame = interpretedBelow(vm, stop, depth + 1);
    while (frame && (!frame.method() || depth-- > 0)) frame = frame.caller();
    return frame;
}

// For each: {method. its twin, or nil. instruction's index. source position. whether that has begun. registers}
Value stoppedFrames(Vm& vm, Value stop, std::size_t skipped, std::size_t count) {
    if (!firstBelow(vm, stop)) return Failure::BadReceiver;
    std::vector<Value> frames;
    bool hasBegun = true;
    for (Frame frame = interpretedBelow(vm, stop, skipped + count); frame && frames.size() < count;
         hasBegun = frame.method() != nullptr, frame = frame.caller()) {
        Code* code = frame.code();
        if (!code || std::exchange(skipped, skipped == 0 ? 0 : skipped - 1) != 0) continue;
        frames.emplace_back(
            newArray(vm, {code->original, code->isTwin() ? code->method : Value::nil(),
                          Value::integer(code->indexOf(frame.at)), Value::integer(code->siteOf(frame.at).position),
                          Value::boolean(hasBegun), newArray(vm, std::span(frame.registers, frame.liveCount()))}));
    }
    return newArray(vm, frames);
}

// It may come to answer anything, so its caller must not be code that has counted on its answer.
Value twinOfFrame(Vm& vm, Value stop, std::size_t depth) {
    interpretedBelow(vm, stop, depth + 2);
    Frame frame = frameAt(vm, stop, depth);
    return frame ? Value(twinFor(vm, frame)) : Failure::BadArgument;
}

// How many values besides the receiver it takes from its closure.
std::optional<std::size_t> captureCountOf(Code& code) {
    if (code.sites().front().opcode != compiler::Opcode::Unpack) return std::nullopt;
    return code.entry()->index;
}

// One that runs the frame's block with what it had captured.
Value closureOfFrame(Vm& vm, Value stop, std::size_t depth) {
    Frame frame = frameAt(vm, stop, depth);
    if (!frame || frame.method()->outerCode.isNil()) return Failure::BadArgument;
    Code& code = *frame.code();
    std::optional<std::size_t> count = captureCountOf(code);
    if (!count || frame.at == code.entry()) return frame.registers[0];
    if (frame.liveCount() <= code.arity + *count) return Failure::Unavailable;
    auto* closure = static_cast<Closure*>(vm.heap.allocate(kindOf(Known::BlockClosure), slotsIn<Closure> + 1 + *count));
    storeAll(vm, closure, 0, std::array{code.original, frame.registers[0]});
    storeAll(vm, closure, slotsIn<Closure> + 1, {frame.registers + code.arity + 1, *count});
    return closure;
}

// Variables

// Whether any object will do there. Code relies on its receiver, its boxes, its marks and the counters of its loops.
bool holdsPlainVariable(Code& code, std::size_t at, std::size_t reg) {
    auto isPlain = [&](const compiler::LocalVariable& each) {
        return each.reg == reg && each.from <= at && at < each.to && !each.boxed;
    };
    auto countsHere = [&](const Instruction& each) {
        return code.siteOf(&each).opcode == compiler::Opcode::Count && each.operand == reg &&
               code.indexOf(each.target) <= at;
    };
    bool isMark = code.entry()->op == Op::MarkFrame && code.entry()->result == reg;
    return reg != 0 && !isMark && std::ranges::any_of(notesOf(code.method.as<Method>()).variables, isPlain) &&
           std::ranges::none_of(code.instructions().subspan(at), countsHere);
}

Value setRegister(Vm& vm, Value stop, std::size_t depth, std::size_t reg, Value value) {
    Frame frame = frameAt(vm, stop, depth);
    if (!frame) return Failure::BadArgument;
    if (reg >= frame.liveCount() || !holdsPlainVariable(*frame.code(), frame.code()->indexOf(frame.at), reg))
        return Failure::Protected;
    vm.stack.store(frame.chunk, frame.registers[reg], value);
    return stop;
}

// The value that its block will find in that register. Compiled code has taken it for a constant.
Value setCaptured(Vm& vm, Closure* self, std::size_t reg, Value value) {
    Code& code = *vm.code.of(self->method.as<Method>());
    if (reg <= code.arity || reg - code.arity > captureCountOf(code).value_or(0) || !holdsPlainVariable(code, 1, reg))
        return Failure::Protected;
    vm.heap.store(self, self->captured()[reg - code.arity], value);
    if (vm.optimizer) vm.optimizer->discardAll();
    return self;
}

Value boxValue(Vm&, Value self) { return isA(self, Known::VariableBox) ? self.as<Box>()->value : Failure::BadReceiver; }

Value setBoxValue(Vm& vm, Value self, Value value) {
    if (!isA(self, Known::VariableBox)) return Failure::BadReceiver;
    vm.heap.store(self.asObject(), self.as<Box>()->value, value);
    return self;
}

// Watches

// Compiled code enters what it has inlined without a word, so none may run before the watched frame does.
Value postWatch(Vm& vm, Interrupt* self, Value twin, std::size_t entries) {
    if (entries > static_cast<std::size_t>(Entries::All)) return Failure::BadArgument;
    if (!twin.isNil() && (!twin.isObject() || !vm.stack.findMarked(twin))) return Failure::BadArgument;
    if (self->process.isObject() && self->process.as<Process>()->alarm == self) return Failure::BadReceiver;
    if (entries != 0) vm.stack.deoptimize(twin.isNil() ? Frame{} : vm.stack.findMarked(twin));
    if (!twin.isNil()) vm.stack.watchExitFrom(vm.stack.findMarked(twin));
    vm.heap.store(self, self->scope, twin);
    self->isForced = Value::integer(entries);
    vm.scheduler.post(self, vm.scheduler.active(), std::nullopt);
    return self;
}

} // namespace

PrimitiveGroup debuggerPrimitives() {
    constexpr auto inspects = Primitive::Effect::Inspect;
    static constexpr Primitive group[] = {
        primitive<instructionsOf>("instructionsOf"),
        primitive<localsOf>("localsOf"),
        primitive<sourceRanges>("sourceRanges"),
        primitive<breakAt>("breakAt", inspects),
        primitive<stoppedFrames>("stoppedFrames", inspects),
        primitive<twinOfFrame>("twinOfFrame", inspects),
        primitive<closureOfFrame>("closureOfFrame", inspects),
        primitive<setRegister>("setRegister", inspects),
        primitive<setCaptured>("setCaptured", inspects),
        primitive<boxValue>("boxValue", inspects),
        primitive<setBoxValue>("setBoxValue", inspects),
        primitive<postWatch>("postWatch", inspects),
    };
    return group;
}

} // namespace tenure
