// Pointers, and C values of any type.
#pragma once

#include "vm/foreign/foreign.h"
#include "vm/foreign/signature.h"
#include "vm/primitives/primitive.h"

namespace tenure {

template <> struct Parameter<CType*> : LayoutParameter<CType, Known::CType> {};
template <> struct Parameter<CPointer*> : LayoutParameter<CPointer, Known::CPointer> {};
template <> struct Parameter<CSignature*> : LayoutParameter<CSignature, Known::CSignature> {};
template <> struct Parameter<CFunction*> : LayoutParameter<CFunction, Known::CFunction> {};

enum class Access : bool { Reading, Writing };

CMemory* newMemory(Vm& vm, Value array, Value start);

CPointer* newPointer(Vm& vm, Value memory, Value position, Value limit, Value type);
// To the start of an object that holds bits.
CPointer* pointerInto(Vm& vm, Object* array, Value type);
// To a copy of the bytes, which lives in the heap.
CPointer* pointerToCopy(Vm& vm, const void* bytes, const Signature::Part& part, Value type);
// UTF-8 and a NUL, in a ByteArray. Null if the text holds a NUL or a surrogate.
Object* newCString(Vm& vm, Value text);

// What a position in this memory counts from. For an array, that holds until the next safepoint.
inline Word originOf(const CMemory* memory) {
    return memory->array.isNil() ? 0 : reinterpret_cast<Word>(memory->array.asObject()->body<char>());
}

inline Word addressOf(const CPointer* pointer) {
    Word position = pointer->position.asSize();
    if (!pointer->position.isInteger()) [[unlikely]]
        wordOfNumber<std::int64_t>(pointer->position, position);
    return originOf(pointer->block()) + position;
}

inline bool mayMove(Vm& vm, const CPointer* pointer) {
    Value array = pointer->block()->array;
    return !array.isNil() && !vm.heap.isFixed(array.asObject());
}

// Why so many bytes, from the pointer's position on, cannot be used; or nil.
Value refusalOf(Vm& vm, const CPointer* pointer, ByteCount bytes, Access access);

// A pointer that C has made. If it points into the memory of one of the `arguments`, it shares that one's bounds and
// its life. NULL is nil.
Value pointerAt(Vm& vm, Word address, Value type, std::span<const Value> arguments);

// The Word for a struct is its address.
Value valueOfWord(Vm& vm, Word word, const Signature::Part& part, CType* type, std::span<const Value> arguments);
// Takes only what is plain: a number, nil, or a CPointer, whatever that points to. Smalltalk converts all else.
bool wordOfValue(Vm& vm, Value value, CKind kind, ByteCount size, Word& word);

// The text up to the first NUL or the pointer's limit; or exactly so many bytes of it.
Value stringAt(Vm& vm, const CPointer* pointer, std::optional<ByteCount> length);

// What a call answers, once C has returned `word`. Only here does a `char *` become a String.
Value resultOf(Vm& vm, const CSignature* signature, Word word, std::span<const Value> arguments);

} // namespace tenure
