// Making pointers, and reading and writing through them.
//
// Unavailable says that the memory is gone, BadIndex that it ends sooner, and Protected that the system refused.
#include "vm/foreign/crashes.h"
#include "vm/foreign/pointers.h"
#include "vm/foreign/primitives.h"

namespace tenure {

namespace {

// No memory is this large, and sums of such sizes cannot overflow.
constexpr ByteCount mostBytes = ByteCount{1} << 56;

// The address of some bytes past a pointer, or why they cannot be used.
struct Location {
    Location(Vm& vm, const CPointer* pointer, ByteCount offset, ByteCount size, Access access)
        : refusal(refusalOf(vm, pointer, offset + size, access)), isSure(!pointer->block()->start.isNil()) {
        if (!refusal.isNil()) return;
        constexpr Word firstPage = 4096;
        Word start = addressOf(pointer);
        address = reinterpret_cast<void*>(start + offset);
        if (start < firstPage && size != 0) refusal = Failure::Protected;
    }

    Value refusal;
    bool isSure; // that the memory is there
    void* address = nullptr;
};

[[gnu::noinline]] Value load(Vm& vm, CPointer* self, CType* type, std::size_t offset) {
    CKind kind = type->cKind();
    if (!isNumber(kind) && !isPointer(kind)) return Failure::BadArgument;
    return withTypeOf(kind, [&]<class Scalar>(Scalar) -> Value {
        Location from(vm, self, offset, sizeof(Scalar), Access::Reading);
        if (!from.refusal.isNil()) return from.refusal;
        std::array<char, sizeof(Scalar)> copy{};
        if (!from.isSure && !copyWarily(copy.data(), from.address, copy.size())) return Failure::Protected;
        auto scalar = readScalar<Scalar>(from.isSure ? from.address : copy.data());
        return isPointer(kind) ? pointerAt(vm, wordOf(scalar), type->referent, {}) : valueOfNumber(vm, scalar);
    });
}

// The commonest case of the same, by index.
[[gnu::flatten]] Value numberAt(Vm& vm, CPointer* self, std::size_t index) {
    auto* type = self->type.as<CType>();
    const CMemory* memory = self->block();
    if (!isNumber(type->cKind()) || index - 1 >= mostBytes) return Failure::BadIndex;
    return withTypeOf(type->cKind(), [&]<class Number>(Number) {
        ByteCount offset = (index - 1) * sizeof(Number), position = self->position.asSize() + offset;
        if (memory->origin.isNil() || !isOfThisRun(vm, memory->run) || position + sizeof(Number) > self->limit.asSize())
            [[unlikely]]
            return load(vm, self, type, offset);
        return valueOfNumber(vm, readScalar<Number>(reinterpret_cast<void*>(memory->origin.asSize() + position)));
    });
}

Value store(Vm& vm, CPointer* self, Value value, CType* type, std::size_t offset) {
    CKind kind = type->cKind();
    if (!isNumber(kind) && !isPointer(kind)) return Failure::BadArgument;
    Location to(vm, self, offset, sizeOf(kind), Access::Writing);
    if (!to.refusal.isNil()) return to.refusal;
    Word word = 0;
    if (!wordOfValue(vm, value, kind, 0, word)) return Failure::BadValue;
    if (isPointer(kind) && !value.isNil() && mayMove(vm, value.as<CPointer>())) return Failure::BadValue;
    std::max_align_t copy{};
    writeWord(kind, to.isSure ? to.address : &copy, word);
    return to.isSure || copyWarily(to.address, &copy, sizeOf(kind)) ? value : Failure::Protected;
}

Value copy(Vm& vm, CPointer* self, std::size_t size, CPointer* source) {
    Location to(vm, self, 0, size, Access::Writing), from(vm, source, 0, size, Access::Reading);
    if (!to.refusal.isNil()) return to.refusal;
    if (!from.refusal.isNil()) return from.refusal;
    return copyWarily(to.address, from.address, size) ? Value(self) : Failure::Protected;
}

// With no length, up to the first NUL.
Value readString(Vm& vm, CPointer* self, Value length) {
    if (!length.isNil() && !Parameter<std::size_t>::accepts(vm, length)) return Failure::BadArgument;
    Location first(vm, self, 0, self->limit.isNil() && length != Value::integer(0) ? 1 : 0, Access::Reading);
    if (!first.refusal.isNil()) return first.refusal;
    return stringAt(vm, self, length.isNil() ? std::nullopt : std::optional(length.asSize()));
}

// A pointer into the same memory. With no size, it reaches as far as the receiver does.
Value derive(Vm& vm, CPointer* self, std::int64_t offset, Value size, CType* type) {
    if (!size.isNil() && (!size.isInteger() || size.asSize() > mostBytes)) return Failure::BadArgument;
    if (offset == 0 && size.isNil()) return newPointer(vm, self->memory, self->position, self->limit, type);
    if (!self->position.isInteger()) return Failure::BadIndex;
    std::int64_t position = self->position.asInteger() + offset;
    Value start = self->block()->start;
    if (static_cast<Word>(position) > mostBytes || position < start.asInteger()) return Failure::BadIndex;
    std::int64_t end = position + size.asInteger();
    if (!self->limit.isNil() && end > self->limit.asInteger()) return Failure::BadIndex;
    return newPointer(vm, self->memory, Value::integer(position), size.isNil() ? self->limit : Value::integer(end),
                      type);
}

Value address(Vm& vm, CPointer* self) {
    if (Value refusal = refusalOf(vm, self, 0, Access::Reading); !refusal.isNil()) return refusal;
    return mayMove(vm, self) ? Failure::BadReceiver : newInteger(vm, addressOf(self));
}

Value pointerAtAddress(Vm& vm, Value, Value address, CType* type) {
    Word word = 0;
    if (!wordOfNumber<std::int64_t>(address, word) && !wordOfNumber<std::uint64_t>(address, word))
        return Failure::BadArgument;
    return newPointer(vm, Foreign::of(vm).run.value, newInteger(vm, static_cast<std::int64_t>(word)), {}, type);
}

Value pointerIntoArray(Vm& vm, Value, Object* array, CType* type) {
    bool isPlain = holdsBits(array->shape()) && !vm.classes.of(array)->has(Behavior::madeByVm | Behavior::isText);
    return isPlain ? Value(pointerInto(vm, array, type)) : Failure::BadArgument;
}

Value encodeText(Vm& vm, Value text) {
    Object* bytes = newCString(vm, text);
    return bytes ? Value(bytes) : Failure::BadValue;
}

// Zeros, which last until they are deallocated or the VM ends.
Value allocate(Vm& vm, Value, std::size_t size, CType* type) {
    constexpr ByteCount doubtful = ByteCount{1} << 32; // some allocators abort rather than refuse so much
    void* block =
        size < doubtful || vm.heap.hasScratchFor(size) ? std::calloc(std::max<std::size_t>(size, 1), 1) : nullptr;
    if (!block) return Failure::NoMemory;
    Foreign::of(vm).allocations.insert(block);
    Value start = Value::integer(reinterpret_cast<Word>(block));
    CMemory* memory = newMemory(vm, {}, start);
    memory->origin = Value::integer(0);
    return newPointer(vm, memory, start, Value::integer(start.asSize() + size), type);
}

// Without `frees`, that is left to C.
Value deallocate(Vm& vm, Value self, std::size_t address, bool frees) {
    auto* block = reinterpret_cast<void*>(address);
    if (Foreign::of(vm).allocations.erase(block) == 0) return Failure::BadArgument;
    if (frees) std::free(block);
    return self;
}

// Gives a pointer from C a memory of its own, which can be invalidated.
Value adopt(Vm& vm, CPointer* self) {
    if (!isOfThisRun(vm, self->memory)) return Failure::BadReceiver;
    vm.heap.store(self, self->memory, newMemory(vm, {}, {}));
    return self;
}

Value invalidate(Vm& vm, CPointer* self) {
    if (isOfThisRun(vm, self->memory)) return Failure::BadReceiver;
    if (vm.isPinned(self->memory)) return Failure::Protected;
    self->block()->run = Value::nil();
    return self;
}

} // namespace

PrimitiveGroup cMemoryPrimitives() {
    static constexpr Primitive group[] = {
        primitive<load>("cLoad"),
        primitive<numberAt>("cNumberAt"),
        primitive<store>("cStore"),
        primitive<copy>("cCopy"),
        primitive<readString>("cReadString"),
        primitive<derive>("cDerive"),
        primitive<address>("cAddress"),
        primitive<pointerAtAddress>("cPointerAtAddress"),
        primitive<pointerIntoArray>("cPointerIntoArray"),
        primitive<encodeText>("cEncodeText"),
        primitive<allocate>("cAllocate"),
        primitive<deallocate>("cDeallocate"),
        primitive<adopt>("cAdopt"),
        primitive<invalidate>("cInvalidate"),
    };
    return group;
}

} // namespace tenure
