// A call that can neither call back nor block is one leaf primitive, on the VM's own stack.
//
// Nothing moves while it runs, so C is given arrays where they lie. A primitive here fails before any C has run, or
// else leaves a mishap, which makes every later attempt fail until Smalltalk has heard of it.
#include "vm/foreign/crashes.h"
#include "vm/foreign/pointers.h"
#include "vm/foreign/primitives.h"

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

// `words` has room for the arguments, and for all the integer registers.
[[gnu::always_inline]] inline Value callWith(Vm& vm, const CSignature* described, Word address, Values plain,
                                             Word* words) {
    Foreign& foreign = *vm.foreign;
    const Signature& signature = described->signature();
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const Signature::Part& part = signature.parameters()[index];
        if (!wordOfValue(vm, plain[index], part.kind, part.size, words[index])) return Failure::BadArgument;
    }
    Signature::Room room = signature.fitsRegisters() ? Signature::Room() : signature.roomForResult();
    Word result = 0;
    errno = 0;
    if (int signal = crashIn([&] { result = signature.call(address, words, room.data()); }))
        return foreign.noteCrash(signal);
    keepErrno(vm, errno);
    if (foreign.hasMishap()) return Failure::Interrupted;
    CKind kind = signature.result().kind;
    if (!isNumber(kind)) return resultOf(vm, described, result, plain);
    return withTypeOf(kind, [&]<class Number>(Number) { return valueOfNumber(vm, scalarIn<Number>(result)); });
}

[[gnu::always_inline]] inline Value refusalOf(Vm& vm, const CSignature* described, std::size_t count) {
    if (!described || !isOfThisRun(vm, described->run)) return Failure::BadReceiver;
    if (described->signature().parameters().size() != count) return Failure::BadArgument;
    return vm.foreign->allowsDirectCalls() ? Value::nil() : Failure::Unavailable;
}

[[gnu::always_inline]] inline Value callFunction(Vm& vm, const CFunction* self, std::span<Value> arguments,
                                                 Word* words) {
    const auto* described = self->signature.asOrNull<CSignature>();
    if (Value refusal = refusalOf(vm, described, arguments.size()); !refusal.isNil()) return refusal;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (arguments[index].isObject() && !isNumber(described->parameterType(index)->cKind()))
            arguments[index] = plainPointerFor(vm, arguments[index], described->parameterType(index));
    }
    return callWith(vm, described, self->address.asSize(), arguments, words);
}

template <class... Arguments> Value call(Vm& vm, CFunction* self, Arguments... given) {
    std::array<Value, sizeof...(given)> arguments{given...};
    std::array<Word, std::max(sizeof...(given), Signature::integerRegisters)> words{};
    return callFunction(vm, self, arguments, words.data());
}

Value callWithArguments(Vm& vm, CFunction* self, Values given) {
    std::vector<Value> arguments(given.begin(), given.end());
    std::vector<Word> words(given.size() + Signature::integerRegisters);
    return callFunction(vm, self, arguments, words.data());
}

// For arguments that Smalltalk has checked and made plain.
Value callThrough(Vm& vm, CSignature* self, CPointer* function, Values plain) {
    if (Value refusal = refusalOf(vm, self, plain.size()); !refusal.isNil()) return refusal;
    if (!isOfThisRun(vm, function->block()->run)) return Failure::BadArgument;
    std::vector<Word> words(plain.size() + Signature::integerRegisters);
    return callWith(vm, self, addressOf(function), plain, words.data());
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
