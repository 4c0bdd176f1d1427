#include "vm/foreign/calls.h"

#include "vm/foreign/callbacks.h"
#include "vm/foreign/crashes.h"

namespace tenure {

namespace {

constexpr std::size_t mostSpareStacks = 16;

} // namespace

// C may keep a pointer that a callback answers, so it must not be one that moves.
Value Call::resume(Value answer, Object* arguments) {
    Word word = 0;
    if (awaited_) {
        const Signature::Part& result = awaited_->result();
        if (!wordOfValue(foreign.vm, answer, result.kind, result.size, word)) return Failure::BadValue;
        if (isPointer(result.kind) && word != 0 && mayMove(foreign.vm, answer.as<CPointer>())) return Failure::BadValue;
        if (result.kind == CKind::Aggregate && !copyWarily(room_, reinterpret_cast<void*>(word), result.size))
            return Failure::BadValue;
        awaited_ = nullptr;
    }
    arguments_ = arguments;
    return proceed(word);
}

Value Call::await(const Callback& callback, const Word* words, void* room, std::span<const Value> known) {
    Vm& vm = foreign.vm;
    std::span<const Signature::Part> parameters = callback.signature.parameters();
    Value receiver = callback.receiver();
    if (receiver.isNil() || parameters.size() > arguments_->size()) return Value::nil();
    const CSignature* described = callback.described();
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        Value argument = valueOfWord(vm, words[index], parameters[index], described->parameterType(index), known);
        vm.heap.store(arguments_, arguments_->slot(index), argument);
    }
    awaited_ = &callback.signature;
    room_ = room;
    return receiver;
}

// Lending

FunctionCall::FunctionCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain)
    : Call(owner), signature_(signature->signature()), address_(address), described_(owner.vm.handles, signature),
      given_(owner.vm.handles, newArray(owner.vm, plain)), words_(plain.size() + Signature::integerRegisters),
      room_(signature_.roomForResult()) {
    Vm& vm = owner.vm;
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const Signature::Part& part = signature_.parameters()[index];
        if (!wordOfValue(vm, plain[index], part.kind, part.size, words_[index])) throw Failure::BadArgument;
        if (!isA(plain[index], Known::CPointer)) continue;
        CPointer* lent = lend(plain[index].as<CPointer>());
        given_.value.asObject()->slot(index) = lent;
        words_[index] = addressOf(lent);
    }
}

FunctionCall::Loan::Loan(Vm& vm, Object* array) : original(vm.handles, array), copy(vm.handles, Value::nil()) {
    Object* fixed = vm.heap.allocateFixed(kindOf(Known::ByteArray), array->bytes().size());
    std::ranges::copy(array->bytes(), fixed->bytes().begin());
    copy.value = newMemory(vm, fixed, Value::integer(0));
    if (!array->isReadOnly()) before.assign(array->bytes().begin(), array->bytes().end());
}

CPointer* FunctionCall::lend(CPointer* pointer) {
    Vm& vm = foreign.vm;
    Value array = pointer->block()->array;
    pins_.emplace_front(vm.pins, array.isNil() ? pointer->memory : array);
    if (!mayMove(vm, pointer)) return pointer;
    auto found = std::ranges::find_if(loans_, [&](const Loan& each) { return each.original.value == array; });
    Loan& loan = found != loans_.end() ? *found : loans_.emplace_front(vm, array.asObject());
    return newPointer(vm, loan.copy.value, pointer->position, pointer->limit, pointer->type);
}

// Pointers into the copy that Smalltalk has been given lead to the original from now on.
void FunctionCall::giveBack(Loan& loan) {
    auto* memory = loan.copy.value.as<CMemory>();
    std::span<std::uint8_t> after = memory->array.asObject()->bytes(),
                            original = loan.original.value.asObject()->bytes();
    if (!std::ranges::equal(loan.before, original)) {
        for (std::size_t index = 0; index < loan.before.size(); ++index) {
            if (after[index] != loan.before[index]) original[index] = after[index];
        }
    } else {
        std::ranges::copy(after, original.begin());
    }
    foreign.vm.heap.store(memory, memory->array, loan.original.value);
}

void FunctionCall::run() {
    errno = 0;
    crashSignal_ = crashIn([this] { result_ = signature_.call(address_, words_.data(), room_.data()); });
    error_ = errno;
}

Value FunctionCall::finish() {
    if (crashSignal_ != 0) return foreign.noteCrash(crashSignal_);
    keepErrno(foreign.vm, error_);
    Value result = resultOf(foreign.vm, described_.value.as<CSignature>(), result_, arguments());
    for (Loan& loan : loans_) giveBack(loan);
    return foreign.hasMishap() ? Failure::Interrupted : result;
}

// Switching stacks

StackCall::StackCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain)
    : FunctionCall(owner, signature, address, plain) {
    if (foreign.spareStacks.empty()) foreign.spareStacks.push_back(std::make_unique<CStack>());
    stack_ = std::move(foreign.spareStacks.back());
    foreign.spareStacks.pop_back();
    auto body = [](void* self) {
        auto* call = static_cast<StackCall*>(self);
        call->run();
        call->noteLeaving(State::Over);
        return Value::nil().bits();
    };
    stack_->prepare(body, this);
}

StackCall::~StackCall() {
    if (foreign.spareStacks.size() < mostSpareStacks) foreign.spareStacks.push_back(std::move(stack_));
}

Value StackCall::proceed(Word answer) {
    if (state_ != State::Suspended) return state_ == State::Over ? Value::nil() : Failure::BadReceiver;
    state_ = State::Running;
    outer_ = std::exchange(running, this);
    isInC = true;
    return Value::fromBits(stack_->enter(answer));
}

void StackCall::noteLeaving(State state) {
    state_ = state;
    running = outer_;
    isInC = false;
}

Value StackCall::prepareFor(const Callback& callback, const Word* words, void* room) {
    return isAbandoned_ ? Value::nil() : await(callback, words, room, arguments());
}

Word StackCall::yield(Value callback) {
    noteLeaving(State::Suspended);
    return stack_->leave(callback.bits());
}

// One that has not begun never does.
void StackCall::abandon() {
    isAbandoned_ = true;
    if (std::exchange(awaited_, nullptr)) proceed(0);
}

} // namespace tenure
