#include "vm/foreign/calls.h"

namespace tenure {

namespace {

constexpr std::size_t mostSpareStacks = 16;

} // namespace

// C may keep a pointer that a callback answers, so it must not be one that moves.
bool Call::convert(Value answer) {
    const Signature::Part& result = awaited_->result();
    if (!wordOfValue(foreign.vm, answer, result.kind, result.size, answer_)) return false;
    if (isPointer(result.kind)) return answer_ == 0 || !mayMove(foreign.vm, answer.as<CPointer>());
    return result.kind != CKind::Aggregate || copyWarily(room_, reinterpret_cast<void*>(answer_), result.size);
}

Value Call::await(const Callback& callback, const Word* words, void* room, std::span<const Value> known) {
    Vm& vm = foreign.vm;
    std::span<const Signature::Part> parameters = callback.signature.parameters();
    Value receiver = callback.receiver();
    if (receiver.isNil() || parameters.size() > arguments_->size()) return Value::nil();
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        CType* type = callback.described()->parameterType(index);
        vm.heap.store(arguments_, arguments_->slot(index),
                      valueOfWord(vm, words[index], parameters[index], type, known));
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
        if (!wordOfValue(vm, plain[index], part.kind, part.size, words_[index]))
            throw std::invalid_argument("not plain");
        if (!isA(plain[index], Known::CPointer)) continue;
        CPointer* lent = lend(plain[index].as<CPointer>());
        given_.value.asObject()->slot(index) = lent;
        words_[index] = addressOf(lent);
    }
}

FunctionCall::Loan::Loan(Vm& vm, Object* array) : original(vm.pins, array), memory(vm.handles, Value::nil()) {
    Object* lent = array;
    if (!vm.heap.isFixed(array)) {
        before.assign(array->bytes().begin(), array->bytes().end());
        lent = vm.heap.allocateFixed(kindOf(Known::ByteArray), before.size());
        std::ranges::copy(before, lent->bytes().begin());
        if (array->isReadOnly()) lent->beReadOnly();
    }
    memory.value = newMemory(vm, lent, Value::integer(0));
    memory.value.as<CMemory>()->origin = Value::integer(reinterpret_cast<Word>(lent->body<char>()));
}

CPointer* FunctionCall::lend(CPointer* pointer) {
    Vm& vm = foreign.vm;
    Value array = pointer->block()->array;
    if (array.isNil()) {
        pins_.emplace_front(vm.pins, pointer->memory);
        return pointer;
    }
    auto found = std::ranges::find_if(loans_, [&](const Loan& each) { return each.original.value == array; });
    Loan& loan = found != loans_.end() ? *found : loans_.emplace_front(vm, array.asObject());
    return newPointer(vm, loan.memory.value, pointer->position, pointer->limit, pointer->type);
}

// Pointers into a copy that Smalltalk has been given lead to the original from now on.
void FunctionCall::giveBack(Loan& loan) {
    auto* memory = loan.memory.value.as<CMemory>();
    std::span<std::uint8_t> after = memory->array.asObject()->bytes(),
                            original = loan.original.value.asObject()->bytes();
    if (std::ranges::equal(loan.before, original)) {
        std::ranges::copy(after, original.begin());
    } else {
        for (std::size_t index = 0; index < loan.before.size(); ++index) {
            if (after[index] != loan.before[index]) original[index] = after[index];
        }
    }
    memory->origin = Value::nil();
    foreign.vm.heap.store(memory, memory->array, loan.original.value);
}

void FunctionCall::run() {
    errno = 0;
    crashSignal_ = crashIn([this] { result_ = signature_.call(address_, words_.data(), room_.data()); });
    error_ = errno;
}

Value FunctionCall::finish() {
    keepErrno(foreign.vm, error_);
    Value result = crashSignal_ != 0 ? foreign.noteCrash(crashSignal_)
                                     : resultOf(foreign.vm, described_.value.as<CSignature>(), result_, arguments());
    for (Loan& loan : loans_) giveBack(loan);
    return foreign.hasMishap() ? Failure::Interrupted : result;
}

// Switching stacks

StackCall::StackCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain)
    : FunctionCall(owner, signature, address, plain) {
    for (std::size_t index = 0; index < plain.size(); ++index) {
        if (!isA(given(index), Known::CPointer)) continue;
        const auto* pointer = given(index).as<CPointer>();
        const CMemory* memory = pointer->block();
        Word origin = memory->origin.asSize();
        if (!memory->origin.isNil())
            windows_.push_back({origin + memory->start.asSize(), origin + pointer->limit.asSize(), origin, index});
    }
    if (foreign.spareStacks.empty()) foreign.spareStacks.push_back(std::make_unique<CStack>());
    stack_ = std::move(foreign.spareStacks.back());
    foreign.spareStacks.pop_back();
    auto body = [](void* self) {
        auto* call = static_cast<StackCall*>(self);
        call->run();
        call->noteLeaving(State::Over);
    };
    stack_->prepare(body, this);
}

StackCall::~StackCall() {
    if (foreign.spareStacks.size() < mostSpareStacks) foreign.spareStacks.push_back(std::move(stack_));
}

Value StackCall::proceed() {
    if (state_ != State::Suspended) return state_ == State::Over ? Value::nil() : Failure::BadReceiver;
    state_ = State::Running;
    outer_ = std::exchange(running, this);
    isInC = true;
    return stack_->enter(answer_);
}

Value StackCall::prepareFor(const Callback& callback, const Word* words, void* room) {
    return isAbandoned_ ? Value::nil() : await(callback, words, room, arguments());
}

// One that has not begun never does.
void StackCall::abandon() {
    isAbandoned_ = true;
    answer_ = 0;
    if (std::exchange(awaited_, nullptr)) proceed();
}

} // namespace tenure
