// Running blocks and methods, and working with frames.
#include "vm/primitives/primitive.h"
#include "vm/runtime/messages.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/symbols.h"

#include <deque>

namespace tenure {

namespace {

using Values = std::span<const Value>;
constexpr auto control = Primitive::Effect::Control, switches = Primitive::Effect::Switch;

Value activate(Vm& vm, Method* method, Value receiver, Values arguments) {
    if (method->arity() != arguments.size()) return Failure::BadArgument;
    std::array<std::uint64_t, 1 + compiler::maxArguments> storage; // NOLINT: only what is filled is read
    auto* values = reinterpret_cast<Value*>(storage.data());
    values[0] = receiver;
    std::ranges::copy(arguments, values + 1);
    vm.stack.replaceFrame(method, {values, 1 + arguments.size()});
    return Value::nil();
}

Value valueWithArguments(Vm& vm, Closure* self, Values arguments) {
    return activate(vm, self->method.as<Method>(), self, arguments);
}

template <class... Arguments> Value value(Vm& vm, Closure* self, Arguments... arguments) {
    return valueWithArguments(vm, self, std::array<Value, sizeof...(arguments)>{arguments...});
}

Value performIn(Vm& vm, Value self, Symbol* selector, Values arguments, Behavior* start) {
    if (!inheritsFrom(vm.classes.of(self), start)) return Failure::BadReceiver;
    if (Code* code = vm.code.lookup(classIndexOf(start->kindOfInstances()), selector)) {
        return activate(vm, code->method.as<Method>(), self, arguments);
    }
    auto [method, values] = notUnderstood(vm, self, selector, arguments);
    vm.stack.replaceFrame(method, values);
    return Value::nil();
}

Value performWithArguments(Vm& vm, Value self, Symbol* selector, Values arguments) {
    return performIn(vm, self, selector, arguments, vm.classes.of(self));
}

template <class... Arguments> Value perform(Vm& vm, Value self, Symbol* selector, Arguments... arguments) {
    return performWithArguments(vm, self, selector, std::array<Value, sizeof...(arguments)>{arguments...});
}

Value runMethod(Vm& vm, Method* self, Value receiver, Values arguments) {
    auto* owner = self->methodClass.asOrNull<Behavior>();
    if (!self->outerCode.isNil() || (owner && !inheritsFrom(vm.classes.of(receiver), owner)))
        return Failure::BadReceiver;
    if (self->selector.isNil() && arguments.empty()) vm.code.startStatement(self);
    return activate(vm, self, receiver, arguments);
}

Value blockArity(Vm&, Closure* self) { return Value::integer(self->method.as<Method>()->arity()); }

Value handlerBelow(Vm& vm, Value, Value mark) {
    return vm.stack.answer(vm.stack.handlerBelow(mark.isInteger() ? mark : Value::nil()));
}

// Register 0 is the receiver.
Value argumentOfFrame(Vm& vm, Value, std::size_t index, std::size_t mark) {
    Frame frame = vm.stack.findMarked(Value::integer(mark));
    if (!frame || index > frame.method()->arity()) return Failure::BadArgument;
    return vm.stack.answer(frame.registers[index]);
}

template <Destination::Action action> Value unwindTo(Vm& vm, Value, Value value, Value mark) {
    if (!vm.stack.findMarked(mark)) return Failure::BadArgument;
    vm.stack.unwind({action, mark, value});
    return Value::nil();
}

Value endProcess(Vm& vm, Value) {
    vm.stack.unwind({Destination::Action::EndProcess});
    return Value::nil();
}

// The mark of the on:do: whose handler is the newest that is running, or nil.
Value runningHandler(Vm& vm, Value) {
    Frame handling = vm.stack.find(Role::Handling, vm.stack.top);
    return handling && vm.stack.findMarked(handling.registers[1]) ? handling.registers[1] : Value::nil();
}

// The first argument of the newest frame that binds the receiver, or nil.
Value dynamicBinding(Vm& vm, Value self) {
    for (Frame frame = vm.stack.top; (frame = vm.stack.find(Role::Binding, frame)); frame = frame.caller()) {
        if (frame.registers[0] == self) return vm.stack.answer(frame.registers[1]);
    }
    return vm.stack.answer(Value::nil());
}

// Newest first.
Value unwindBlocks(Vm& vm, Process* self) {
    std::vector<Value> blocks;
    for (Frame frame = Frame::newestIn(self->stack.asOrNull<StackChunk>()); frame; frame = frame.caller()) {
        if ((frame.roles() & Role::Unwind) == 0) continue;
        std::vector<FrameImage> images = vm.stack.imagesOf(frame);
        for (auto each = images.rbegin(); each != images.rend(); ++each) {
            if ((Code::of(each->method.as<Method>())->rolesAt(each->at) & Role::Unwind) != 0)
                blocks.push_back(each->registers[1]);
        }
    }
    return newArray(vm, blocks);
}

// Coroutines

Value beginCoroutine(Vm& vm, Coroutine* self, Value block) {
    if (!self->stack.isNil()) return Failure::BadReceiver;
    std::array<Value, 2> values{vm.classes[Known::VirtualMachine], block};
    StackChunk* stack = vm.stack.create(vm.methodFor(Selector::Start), values);
    stack->coroutine = self;
    vm.heap.store(self, self->stack, stack);
    return self;
}

// A block, if there is one, runs in it first.
Value resumeCoroutine(Vm& vm, Coroutine* self, Value block) {
    if (!isA(self->stack, Known::StackChunk)) return Failure::BadReceiver;
    vm.stack.resumeCoroutine(self);
    if (block.isNil())
        vm.scheduler.landOverdueInterrupts();
    else
        vm.stack.trap(Selector::Start, {block});
    return Value::nil();
}

Value suspendCoroutine(Vm& vm, Coroutine* self) {
    if (!vm.stack.suspendCoroutine(self)) return Failure::BadReceiver;
    vm.scheduler.landOverdueInterrupts();
    return Value::nil();
}

// Frames

// {method. source position. receiver. variables' names and values, in turn}
Value describe(Vm& vm, const FrameImage& frame) {
    Code* code = Code::of(frame.method.as<Method>());
    auto* method = code->original.as<Method>();
    std::size_t index = code->indexOf(frame.at);
    std::vector<Value> variables;
    for (const compiler::LocalVariable& variable : notesOf(method).variables) {
        if (index < variable.from || index >= variable.to || variable.reg >= frame.registers.size()) continue;
        Value held = frame.registers[variable.reg];
        variables.emplace_back(intern(vm, variable.name));
        variables.push_back(variable.boxed && isA(held, Known::VariableBox) ? held.as<Box>()->value : held);
    }
    Value receiver = frame.registers[0];
    if (isA(receiver, Known::BlockClosure) && receiver.as<Closure>()->method == method) receiver = Value::nil();
    return newArray(vm, {method, Value::integer(code->sites()[index].position), receiver, newArray(vm, variables)});
}

// What is seen through a frame must be the objects themselves, so a compiled one that has done without some makes them.
void revealObjects(Vm& vm, Object* owner, Value& stack, std::size_t count) {
    auto oldestHiding = [count](Frame frame) {
        Frame hiding;
        for (std::size_t depth = 0; frame && depth < count; depth += frame.depth(), frame = frame.caller()) {
            if (frame.safepoint() && frame.safepoint()->hasRemovedObjects) hiding = frame;
        }
        return hiding;
    };
    if (!isA(stack, Known::StackChunk) || !oldestHiding(Frame::newestIn(stack.as<StackChunk>()))) return;
    vm.stack.edit(owner, stack, [&] { vm.stack.deoptimize(oldestHiding(vm.stack.top)); });
}

// {the newest frames. how many follow them unlisted. the oldest frames}
Value captureFrames(Vm& vm, Value self, std::size_t newestCount, std::size_t oldestCount) {
    if (!isA(self, Known::Process) && !vm.classes.isKindOf(self, Known::Coroutine)) return Failure::BadReceiver;
    Value& stack = isA(self, Known::Process) ? self.as<Process>()->stack : self.as<Coroutine>()->stack;
    revealObjects(vm, self.asObject(), stack, newestCount);
    std::vector<Value> newest, oldest;
    auto describeInto = [&](std::vector<Value>& list, const Frame& frame) {
        std::vector<FrameImage> images = vm.stack.imagesOf(frame);
        for (auto image = images.rbegin(); image != images.rend(); ++image) list.push_back(describe(vm, *image));
    };
    std::deque<Frame> tail;
    std::size_t skipped = 0;
    Frame frame = Frame::newestIn(isA(stack, Known::StackChunk) ? stack.as<StackChunk>() : nullptr);
    for (; frame && (newest.size() < newestCount || oldestCount != 0); frame = frame.caller()) {
        if (!frame.method()) continue;
        if (newest.size() < newestCount) {
            describeInto(newest, frame);
            continue;
        }
        tail.push_back(frame);
        if (tail.size() <= oldestCount) continue;
        skipped += tail.front().depth();
        tail.pop_front();
    }
    for (const Frame& each : tail) describeInto(oldest, each);
    return newArray(vm, {newArray(vm, newest), Value::integer(skipped), newArray(vm, oldest)});
}

Value exitWith(Vm& vm, Value, std::int64_t status, std::int64_t signal) {
    vm.exit = {static_cast<int>(status & 0xFF), static_cast<int>(signal & 0x7F)};
    return Value::nil();
}

Value reply(Vm& vm, Value self, Value value, bool hasSucceeded) {
    vm.scheduler.entry()->reply.value = newArray(vm, {Value::boolean(hasSucceeded), value});
    return self;
}

} // namespace

PrimitiveGroup controlPrimitives() {
    static constexpr Primitive group[] = {
        intrinsic<value<>>("value0", Intrinsic::BlockValue, control),
        intrinsic<value<Value>>("value1", Intrinsic::BlockValue, control),
        intrinsic<value<Value, Value>>("value2", Intrinsic::BlockValue, control),
        intrinsic<value<Value, Value, Value>>("value3", Intrinsic::BlockValue, control),
        intrinsic<value<Value, Value, Value, Value>>("value4", Intrinsic::BlockValue, control),
        primitive<valueWithArguments>("valueWithArguments", control),
        intrinsic<blockArity>("blockArity", Intrinsic::BlockArity, Primitive::Effect::Reading),
        intrinsic<perform<>>("perform0", Intrinsic::Perform, control),
        intrinsic<perform<Value>>("perform1", Intrinsic::Perform, control),
        intrinsic<perform<Value, Value>>("perform2", Intrinsic::Perform, control),
        intrinsic<performWithArguments>("performWithArguments", Intrinsic::PerformWithArguments, control),
        primitive<performIn>("performIn", control),
        primitive<runMethod>("runMethod", control),
        primitive<handlerBelow>("handlerBelow", switches),
        primitive<argumentOfFrame>("argumentOfFrame", switches),
        primitive<runningHandler>("runningHandler", Primitive::Effect::Inspect),
        primitive<dynamicBinding>("dynamicBinding", switches),
        primitive<unwindBlocks>("unwindBlocks", Primitive::Effect::Safepoint),
        intrinsic<unwindTo<Destination::Action::Return>>("returnFromFrame", Intrinsic::ReturnFromFrame, switches),
        primitive<unwindTo<Destination::Action::Retry>>("retryFrame", switches),
        primitive<endProcess>("endProcess", switches),
        primitive<beginCoroutine>("beginCoroutine"),
        intrinsic<resumeCoroutine>("resumeCoroutine", Intrinsic::ResumeCoroutine, switches),
        intrinsic<suspendCoroutine>("suspendCoroutine", Intrinsic::SuspendCoroutine, switches),
        primitive<reply>("reply"),
        primitive<captureFrames>("captureFrames", Primitive::Effect::Safepoint),
        primitive<exitWith>("exit", control),
    };
    return group;
}

} // namespace tenure
