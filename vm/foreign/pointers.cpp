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

Value stringAt(Vm& vm, const CPointer* pointer, std::optional<ByteCount> length) {
    if (Value refusal = refusalOf(vm, pointer, length.value_or(0), Access::Reading); !refusal.isNil()) return refusal;
    const auto* text = reinterpret_cast<const char*>(addressOf(pointer));
    ByteCount room = pointer->limit.isNil() ? PTRDIFF_MAX : pointer->limit.asSize() - pointer->position.asSize();
    if (!length && crashIn(strnlen, length.emplace(), text, room) != 0) return Failure::Protected;
    Object* copy = vm.heap.tryAllocate(kindOf(Known::String), *length);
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
