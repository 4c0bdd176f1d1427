#include "vm/foreign/pointers.h"

#include "vm/foreign/crashes.h"
#include "vm/primitives/system_calls.h"

namespace tenure {

CMemory* newMemory(Vm& vm, Value array, Value start) {
    auto* memory = static_cast<CMemory*>(newInstance(vm, Known::CMemory));
    memory->run = Foreign::of(vm).run.value;
    memory->array = array;
    memory->start = start;
    return memory;
}

CPointer* newPointer(Vm& vm, Value memory, Value position, Value limit, Value type) {
    auto* pointer = static_cast<CPointer*>(vm.heap.allocate(kindOf(Known::CPointer), slotsIn<CPointer>));
    pointer->memory = memory;
    pointer->position = position;
    pointer->limit = limit;
    pointer->type = type;
    return pointer;
}

CPointer* pointerInto(Vm& vm, Object* array, Value type) {
    constexpr Value zero = Value::integer(0);
    return newPointer(vm, newMemory(vm, array, zero), zero, Value::integer(array->bytes().size()), type);
}

// The heap aligns only to words, so what needs more has to stay where it is.
CPointer* pointerToCopy(Vm& vm, const void* bytes, const Signature::Part& part, Value type) {
    constexpr Kind kind = kindOf(Known::ByteArray);
    Object* array = part.alignment <= wordBytes ? vm.heap.allocate(kind, part.size)
                                                : vm.heap.allocateFixed(kind, part.size + wordBytes);
    Word padding = reinterpret_cast<Word>(array->body<char>()) % part.alignment;
    std::memcpy(array->body<char>() + padding, bytes, part.size);
    Value start = Value::integer(padding);
    return newPointer(vm, newMemory(vm, array, start), start, Value::integer(padding + part.size), type);
}

Object* newCString(Vm& vm, Value text) {
    auto terminated = [&](std::string_view bytes) {
        Object* array = vm.heap.allocate(kindOf(Known::ByteArray), bytes.size() + 1);
        std::ranges::copy(bytes, array->body<char>());
        return array;
    };
    if (!Parameter<Text>::accepts(vm, text)) return nullptr;
    if (std::string_view bytes = text.asObject()->chars(); text.asObject()->shape() == Shape::Bytes && isAscii(bytes))
        return bytes.find('\0') == std::string_view::npos ? terminated(bytes) : nullptr;
    using Encoding = Parameter<const CString&>;
    return Encoding::accepts(vm, text) ? terminated(Encoding::from(text).utf8) : nullptr;
}

Value refusalOf(Vm& vm, const CPointer* pointer, ByteCount bytes, Access access) {
    const CMemory* memory = pointer->block();
    if (!isOfThisRun(vm, memory->run)) return Failure::Unavailable;
    if (pointer->limit.isNil()) return Value::nil();
    if (bytes > pointer->limit.asSize() - pointer->position.asSize()) return Failure::BadIndex;
    auto* array = memory->array.asOrNull<Object>();
    if (!array) return Value::nil();
    // It may have become some other object.
    if (!holdsBits(array->shape()) || array->bytes().size() < pointer->limit.asSize()) return Failure::BadIndex;
    return access == Access::Writing && array->isReadOnly() ? Failure::ReadOnly : Value::nil();
}

Value pointerAt(Vm& vm, Word address, Value type, std::span<const Value> arguments) {
    if (address == 0) return Value::nil();
    for (Value each : arguments) {
        if (!isA(each, Known::CPointer)) continue;
        const auto* known = each.as<CPointer>();
        Value start = known->block()->start;
        Word position = address - originOf(known->block());
        if (!start.isNil() && position >= start.asSize() && position <= known->limit.asSize())
            return newPointer(vm, known->memory, Value::integer(position), known->limit, type);
    }
    return newPointer(vm, Foreign::of(vm).run.value, newInteger(vm, static_cast<std::int64_t>(address)), {}, type);
}

Value valueOfWord(Vm& vm, Word word, const Signature::Part& part, CType* type, std::span<const Value> arguments) {
    if (isPointer(part.kind)) return pointerAt(vm, word, type->referent, arguments);
    if (part.kind == CKind::Aggregate) return pointerToCopy(vm, reinterpret_cast<void*>(word), part, type);
    if (part.kind == CKind::Void) return Value::nil();
    return withTypeOf(part.kind, [&]<class Number>(Number) { return valueOfNumber(vm, scalarIn<Number>(word)); });
}

bool wordOfValue(Vm& vm, Value value, CKind kind, ByteCount size, Word& word) {
    if (isNumber(kind))
        return withTypeOf(kind, [&]<class Number>(Number) { return wordOfNumber<Number>(value, word); });
    word = 0;
    if (kind == CKind::Void || (value.isNil() && isPointer(kind))) return true;
    if (!isA(value, Known::CPointer)) return false;
    word = addressOf(value.as<CPointer>());
    Access access = kind == CKind::Pointer ? Access::Writing : Access::Reading;
    return refusalOf(vm, value.as<CPointer>(), isPointer(kind) ? 0 : size, access).isNil();
}

Value stringAt(Vm& vm, const CPointer* pointer, std::optional<ByteCount> length) {
    if (Value refusal = refusalOf(vm, pointer, length.value_or(0), Access::Reading); !refusal.isNil()) return refusal;
    const auto* text = reinterpret_cast<const char*>(addressOf(pointer));
    ByteCount room = pointer->limit.isNil() ? PTRDIFF_MAX : pointer->limit.asSize() - pointer->position.asSize();
    if (!length && crashIn(strnlen, length.emplace(), text, room) != 0) return Failure::Protected;
    Object* copy = vm.heap.tryAllocate(kindOf(Known::String), *length);
    // A call cannot be made again once the policy has made room, so the policy hears of this afterwards.
    if (!copy && *length <= vm.heap.ceiling()) copy = vm.heap.allocate(kindOf(Known::String), *length);
    if (!copy) return Failure::NoMemory;
    if (!copyWarily(copy->body<char>(), text, *length)) return Failure::Protected;
    return isAscii(copy->chars()) ? copy : newSystemString(vm, copy->chars());
}

Value resultOf(Vm& vm, const CSignature* signature, Word word, std::span<const Value> arguments) {
    const Signature::Part& part = signature->signature().result();
    CType* type = signature->resultType();
    Value result = valueOfWord(vm, word, part, type, arguments);
    if (!isPointer(part.kind) || type->target()->cKind() != CKind::Char || result.isNil()) return result;
    Value string = stringAt(vm, result.as<CPointer>(), std::nullopt);
    if (!string.isFailure()) return string;
    return Foreign::of(vm).noteMishap(string == Failure::NoMemory ? Mishap::TextTooLong : Mishap::UnreadableText);
}

} // namespace tenure
