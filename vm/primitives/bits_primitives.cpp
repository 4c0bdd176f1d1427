// Objects that point to no others, as bytes and back: text, numbers, and arrays of bytes or words.
//
// The bytes may come from anywhere, so nothing is made that the rest of the VM could not have made.
#include "vm/primitives/primitives.h"
#include "vm/primitives/text_building.h"
#include "vm/runtime/integers.h"
#include "vm/runtime/symbols.h"

#include <climits>

namespace tenure {

namespace {

static_assert(std::endian::native == std::endian::little, "object files are little-endian");

using Bytes = std::span<const std::uint8_t>;

std::size_t widthOf(Shape shape) { return std::size_t{1} << elementShift(shape); }

// Null if the value has slots, or is immediate.
Object* bitsOf(Value value) {
    Object* contents = value.isObject() ? value.asObject()->contents() : nullptr;
    return contents && holdsBits(contents->shape()) ? contents : nullptr;
}

Value bitsWidth(Vm&, Value, Value value) {
    Object* bits = bitsOf(value);
    return bits ? Value::integer(widthOf(bits->shape())) : Failure::BadArgument;
}

Value bitsSize(Vm&, Value, Value value) {
    Object* bits = bitsOf(value);
    return bits ? Value::integer(bits->bytes().size()) : Failure::BadArgument;
}

Value copyInto(ByteArray* target, std::size_t offset, Bytes bytes) {
    if (target->isReadOnly()) return Failure::ReadOnly;
    if (offset + bytes.size() > target->size()) return Failure::BadIndex;
    std::memmove(target->bytes().data() + offset, bytes.data(), bytes.size());
    return target;
}

Value bitsCopy(Vm&, Value, Value value, ByteArray* target, std::size_t offset) {
    if (value.isSmallFloat())
        return copyInto(target, offset, std::bit_cast<std::array<std::uint8_t, sizeof(double)>>(value.asSmallFloat()));
    Object* bits = bitsOf(value);
    return bits ? copyInto(target, offset, bits->bytes()) : Failure::BadArgument;
}

Value makeElements(Vm& vm, Kind kind, Bytes bytes) {
    Object* object = tryAllocateToFill(vm, kind, bytes.size() >> elementShift(shapeOf(kind)));
    if (!object) return Failure::NoMemory;
    std::ranges::copy(bytes, object->body<std::uint8_t>());
    return object;
}

Value makeText(Vm& vm, ClassIndex index, std::size_t width, Bytes bytes) {
    if (width != 1 && width != sizeof(char32_t)) return Failure::BadValue;
    bool isSymbol = index == indexOf(Known::Symbol);
    Kind kind = kindOf(isSymbol ? indexOf(Known::String) : index, width == 1 ? Shape::Bytes : Shape::Words);
    Value text = makeElements(vm, kind, bytes);
    if (text.isFailure()) return text;
    auto isCharacter = [](char32_t code) { return code <= Value::maxCharacter; };
    if (width != 1 && !std::ranges::all_of(Text(text).wide(), isCharacter)) return Failure::BadValue;
    return isSymbol ? intern(vm, Text(text)) : text;
}

Value makeFloat(Vm& vm, Bytes bytes) {
    double number = 0;
    if (bytes.size() != sizeof number) return Failure::BadValue;
    std::memcpy(&number, bytes.data(), sizeof number);
    return newFloat(vm, number);
}

Value makeLargeInteger(Vm& vm, Kind kind, Bytes bytes) {
    Value integer = makeElements(vm, kind, bytes);
    if (integer.isFailure()) return integer;
    std::span limbs = integer.asObject()->elements<std::uint64_t>();
    if (limbs.empty() || limbs.size() > INT_MAX || limbs.back() == 0) return Failure::BadValue;
    return limbs.size() == 1 ? newInteger(vm, IntegerView(integer)) : integer; // it may be a small one
}

Value bitsMake(Vm& vm, Value, Behavior* behavior, std::size_t width, ByteArray* source, std::size_t offset,
               std::size_t size) {
    if (offset + size > source->size()) return Failure::BadIndex;
    Bytes bytes = source->bytes().subspan(offset, size);
    Kind kind = behavior->kindOfInstances();
    if (!holdsBits(shapeOf(kind)) || width == 0 || size % width != 0) return Failure::BadValue;
    bool isOrdinary = !behavior->has(Behavior::madeByVm);
    if (behavior->has(Behavior::isText) && (isOrdinary || kind == kindOf(Known::Symbol)))
        return makeText(vm, classIndexOf(kind), width, bytes);
    if (width != widthOf(shapeOf(kind))) return Failure::BadValue;
    if (kind == kindOf(Known::Float)) return makeFloat(vm, bytes);
    if (kind == kindOf(Known::LargePositiveInteger) || kind == kindOf(Known::LargeNegativeInteger))
        return makeLargeInteger(vm, kind, bytes);
    return isOrdinary ? makeElements(vm, kind, bytes) : Failure::BadValue;
}

} // namespace

PrimitiveGroup bitsPrimitives() {
    static constexpr Primitive group[] = {
        reading<bitsWidth>("bitsWidth"),
        reading<bitsSize>("bitsSize"),
        primitive<bitsCopy>("bitsCopy"),
        primitive<bitsMake>("bitsMake"),
    };
    return group;
}

} // namespace tenure
