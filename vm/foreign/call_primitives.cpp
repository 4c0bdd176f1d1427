// Driving the calls that may call back or block, and making callbacks.
#include "vm/foreign/blocking_calls.h"
#include "vm/foreign/callbacks.h"
#include "vm/foreign/primitives.h"
#include "vm/runtime/symbols.h"

namespace tenure {

namespace {

// Each has a stack, which takes two of the 65,530 mappings that Linux allows a process.
constexpr std::size_t mostCalls = 10'000;

// In the order of Mishap.
constexpr std::string_view mishapNames[] = {
    "none",
    "crash",
    "textTooLong",
    "unreadableText",
    "releasedCallback",
    "callbackOnOtherThread",
    "callbackOutsideCall",
};

Call* callNumbered(Vm& vm, std::size_t number) { return vm.foreign ? vm.foreign->call(number) : nullptr; }

// Answers its number. A blocking call starts at once, and any other when it is first resumed.
template <class Kind> Value begin(Vm& vm, CSignature* self, CPointer* function, std::span<const Value> plain) try {
    if (!isOfThisRun(vm, self->run)) return Failure::BadReceiver;
    if (!isOfThisRun(vm, function->block()->run) || plain.size() != self->signature().parameters().size())
        return Failure::BadArgument;
    Foreign& foreign = *vm.foreign;
    if (foreign.callCount() >= mostCalls) return Failure::TooLarge;
    std::size_t number = foreign.add(std::make_unique<Kind>(foreign, self, addressOf(function), plain));
    if constexpr (std::is_same_v<Kind, BlockingCall>) static_cast<Kind*>(foreign.call(number))->start(number);
    return Value::integer(number);
} catch (const std::invalid_argument&) {
    return Failure::BadArgument;
} catch (const std::bad_alloc&) {
    return Failure::NoMemory;
} catch (const std::system_error& error) {
    return Value::systemFailure(error.code().value());
}

// Takes a call's number, an answer and an Array. It does its own checking, so as to end in a tail call: see c_stack.h.
Value resume(Vm& vm, const Value* given) {
    Value number = given[1], answer = given[2], arguments = given[3];
    Call* call = number.isInteger() ? callNumbered(vm, number.asSize()) : nullptr;
    if (!call || kindOf(arguments) != kindOf(Known::Array) || arguments.asObject()->isReadOnly())
        return Failure::BadArgument;
    if (!call->accept(answer, arguments.asObject())) return Failure::BadValue;
    return call->proceed();
}

// Lets C run to its end if it has not, and answers the result.
Value end(Vm& vm, Value, std::size_t number) {
    if (!callNumbered(vm, number)) return Failure::BadArgument;
    std::unique_ptr<Call> call = vm.foreign->remove(number);
    call->abandon();
    return call->finish();
}

Value setDoorbell(Vm& vm, Value self, Semaphore* doorbell) {
    Foreign::of(vm).doorbell.value = doorbell;
    return self;
}

// {the number of a blocking call, or nil. that of a visit, or nil}; or nil if there is no news.
Value takeNews(Vm& vm, Value) {
    Foreign& foreign = Foreign::of(vm);
    std::optional<Foreign::News> news = foreign.takeNews();
    if (!news) return Value::nil();
    return newArray(vm, {news->blockingCall ? Value::integer(*news->blockingCall) : Value::nil(),
                         news->visit ? Value::integer(foreign.add(std::move(news->visit))) : Value::nil()});
}

// Its name, or a crash's signal, or nil. A crash is never forgotten.
Value takeMishap(Vm& vm, Value) {
    if (!vm.foreign || !vm.foreign->hasMishap()) return Value::nil();
    if (vm.foreign->mishap == Mishap::Crash) return Value::integer(vm.foreign->crashSignal);
    return intern(vm, mishapNames[static_cast<std::size_t>(vm.foreign->mishap.exchange(Mishap::None))]);
}

Value lastError(Vm& vm, Value) {
    Value number = vm.scheduler.active()->errorNumber;
    if (number.asInteger() == 0) return Value::nil();
    const char* name = strerrorname_np(static_cast<int>(number.asInteger()));
    return name ? intern(vm, name) : number;
}

// Answers a pointer to it.
Value newCallback(Vm& vm, CSignature* self, Object* holder, CType* type, bool takesVisits) try {
    if (!isOfThisRun(vm, self->run)) return Failure::BadReceiver;
    if (holder->shape() > Shape::WeakElements || holder->size() == 0) return Failure::BadArgument;
    Word address = Callback::acquire(*vm.foreign, self, holder, takesVisits).address;
    return newPointer(vm, newMemory(vm, {}, {}), Value::integer(address), {}, type);
} catch (const std::bad_alloc&) {
    return Failure::NoMemory;
}

Value releaseCallback(Vm& vm, CPointer* self) {
    if (!isOfThisRun(vm, self->block()->run) || isOfThisRun(vm, self->memory)) return Failure::BadReceiver;
    if (!Callback::release(*vm.foreign, addressOf(self))) return Failure::BadReceiver;
    self->block()->run = Value::nil();
    return self;
}

} // namespace

PrimitiveGroup cCallPrimitives() {
    constexpr auto external = Primitive::Effect::External;
    static constexpr Primitive group[] = {
        primitive<begin<StackCall>>("cBeginCall", external),
        primitive<begin<BlockingCall>>("cBeginBlockingCall", external),
        {"cResumeCall", 3, resume, Primitive::Effect::Leaf},
        primitive<end>("cEndCall", external),
        primitive<setDoorbell>("cSetDoorbell"),
        primitive<takeNews>("cTakeNews"),
        primitive<takeMishap>("cTakeMishap"),
        primitive<lastError>("cLastError"),
        primitive<newCallback>("cNewCallback", external),
        primitive<releaseCallback>("cReleaseCallback"),
    };
    return group;
}

} // namespace tenure
