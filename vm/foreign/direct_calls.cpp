// A call that can neither call back nor block is one leaf primitive, on the VM's own stack.
//
// Nothing moves while it runs, so C is given arrays where they lie. A primitive here fails before any C has run, or
// else leaves a mishap, which makes every later attempt fail until Smalltalk has heard of it.
#include "vm/foreign/crashes.h"
#include "vm/foreign/pointers.h"
#include "vm/foreign/primitives.h"

#include <boost/container/small_vector.hpp>

namespace tenure {

namespace {

using Values = std::span<const Value>;

// What needs no second look from Smalltalk, as a plain value; or a Failure.
Value plainPointerFor(Vm& vm, Value value, CType* type) {
    if (type->cKind() == CKind::Aggregate)
        return isA(value, Known::CPointer) && value.as<CPointer>()->type == type ? value : Failure::BadArgument;
    CKind target = type->target()->cKind();
    if (isA(value, Known::CPointer))
        return target == CKind::Void || value.as<CPointer>()->type == type->referent ? value : Failure::BadArgument;
    if (target != CKind::Void && target != CKind::Char && target != CKind::UInt8) return Failure::BadArgument;
    if (kindOf(value) == kindOf(Known::ByteArray)) return pointerInto(vm, value.asObject(), type->referent);
    Object* text = type->cKind() == CKind::ConstPointer ? newCString(vm, value) : nullptr;
    return text ? Value(pointerInto(vm, text, type->referent)) : Failure::BadArgument;
}

// Answers a Failure, or else nil and the result's Word.
[[gnu::always_inline]] inline Value runC(Vm& vm, const Signature& signature, Word address, const Word* words,
                                         void* room, Word& result) {
    errno = 0;
    if (int signal = crashIn([&] { result = signature.call(address, words, room); }))
        return vm.foreign->noteCrash(signal);
    keepErrno(vm, errno);
    return vm.foreign->hasMishap() ? Failure::Interrupted : Value::nil();
}

[[gnu::always_inline]] inline Value refusalOf(Vm& vm, const CSignature* described, std::size_t count) {
    if (!described || !isOfThisRun(vm, described->run)) return Failure::BadReceiver;
    if (described->signature().parameters().size() != count) return Failure::BadArgument;
    return vm.foreign->allowsDirectCalls() ? Value::nil() : Failure::Unavailable;
}

Value callWithPlain(Vm& vm, const CSignature* described, Word address, Values plain) {
    const Signature& signature = described->signature();
    std::array<Word, Signature::maxParameters> words; // NOLINT: only what is filled is read
    std::fill_n(words.begin(), Signature::integerRegisters, 0);
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const Signature::Part& part = signature.parameters()[index];
        if (!wordOfValue(vm, plain[index], part.kind, part.size, words[index])) return Failure::BadArgument;
    }
    Signature::Room room = signature.roomForResult();
    Word result = 0;
    Value failure = runC(vm, signature, address, words.data(), room.data(), result);
    return failure.isNil() ? resultOf(vm, described, result, plain) : failure;
}

[[gnu::noinline]] Value callWithArguments(Vm& vm, CFunction* self, Values given) {
    const auto* described = self->signature.asOrNull<CSignature>();
    if (Value refusal = refusalOf(vm, described, given.size()); !refusal.isNil()) return refusal;
    boost::container::small_vector<Value, 8> plain(given.begin(), given.end());
    for (std::size_t index = 0; index < plain.size(); ++index) {
        CType* type = described->parameterType(index);
        if (plain[index].isObject() && !isNumber(type->cKind())) plain[index] = plainPointerFor(vm, plain[index], type);
    }
    return callWithPlain(vm, described, self->address.asSize(), {plain.data(), plain.size()});
}

// With a short way for SmallIntegers.
template <class... Arguments> Value call(Vm& vm, CFunction* self, Arguments... given) {
    const auto* described = self->signature.asOrNull<CSignature>();
    if (Value refusal = refusalOf(vm, described, sizeof...(given)); !refusal.isNil()) return refusal;
    const Signature& signature = described->signature();
    [[maybe_unused]] const Signature::Part* part = signature.parameters().data();
    if (!signature.fitsIntegerRegisters() || !(part++->takes(given) && ...))
        return callWithArguments(vm, self, std::array<Value, sizeof...(given)>{given...});
    std::array<Word, Signature::integerRegisters> words{given.asSize()...};
    Word word = 0;
    if (Value failure = runC(vm, signature, self->address.asSize(), words.data(), nullptr, word); !failure.isNil())
        return failure;
    Value result = signature.result().smallIntegerIn(word);
    return result.isNil() ? resultOf(vm, described, word, {}) : result;
}

// For arguments that Smalltalk has checked and made plain.
Value callThrough(Vm& vm, CSignature* self, CPointer* function, Values plain) {
    if (Value refusal = refusalOf(vm, self, plain.size()); !refusal.isNil()) return refusal;
    if (!isOfThisRun(vm, function->block()->run)) return Failure::BadArgument;
    return callWithPlain(vm, self, addressOf(function), plain);
}

Value bind(Vm& vm, CFunction* self, CSignature* signature, CPointer* function) {
    if (!isOfThisRun(vm, signature->run) || function->memory != signature->run || !function->position.isInteger())
        return Failure::BadArgument;
    if (!self->signature.isNil() && isOfThisRun(vm, self->signature.as<CSignature>()->run)) return Failure::Protected;
    vm.heap.store(self, self->signature, signature);
    self->address = function->position;
    return self;
}

} // namespace

PrimitiveGroup directCallPrimitives() {
    static constexpr Primitive group[] = {
        primitive<call<>>("cCall0"),
        primitive<call<Value>>("cCall1"),
        primitive<call<Value, Value>>("cCall2"),
        primitive<call<Value, Value, Value>>("cCall3"),
        primitive<call<Value, Value, Value, Value>>("cCall4"),
        primitive<call<Value, Value, Value, Value, Value>>("cCall5"),
        primitive<call<Value, Value, Value, Value, Value, Value>>("cCall6"),
        primitive<callWithArguments>("cCallWithArguments"),
        primitive<callThrough>("cCallThrough", Primitive::Effect::External),
        primitive<bind>("cBind"),
    };
    return group;
}

} // namespace tenure
