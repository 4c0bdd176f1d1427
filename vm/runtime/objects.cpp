#include "vm/runtime/objects.h"

#include "vm/runtime/vm.h"

namespace tenure {

void storeAll(Vm& vm, Object* object, std::size_t first, std::span<const Value> values) {
    std::span<Value> slots = object->slots().subspan(first, values.size());
    std::ranges::copy(values, slots.begin());
    if (object->isWatched() && !slots.empty()) vm.heap.noteStores(object, slots);
}

Object* newInstance(Vm& vm, Known known) {
    return vm.heap.allocate(kindOf(known), vm.classes[known]->instSize.asSize());
}

Object* newArray(Vm& vm, std::size_t size) { return vm.heap.allocate(kindOf(Known::Array), size); }

Object* newArray(Vm& vm, std::span<const Value> elements) {
    Object* array = newArray(vm, elements.size());
    storeAll(vm, array, 0, elements);
    return array;
}

Object* newArray(Vm& vm, std::initializer_list<Value> elements) { return newArray(vm, std::span(elements)); }

Object* newByteArray(Vm& vm, std::string_view bytes) {
    Object* array = vm.heap.allocate(kindOf(Known::ByteArray), bytes.size());
    std::ranges::copy(bytes, array->body<char>());
    return array;
}

Object* newConstantArray(Vm& vm, std::span<const Value> elements) {
    Object* array = vm.heap.allocateFixed(kindOf(Known::Array), elements.size());
    storeAll(vm, array, 0, elements);
    array->beReadOnly();
    return array;
}

Object* newConstantBytes(Vm& vm, std::string_view bytes) {
    Object* array = vm.heap.allocateFixed(kindOf(Known::ByteArray), bytes.size());
    std::ranges::copy(bytes, array->body<char>());
    array->beReadOnly();
    return array;
}

Value constantCopy(Vm& vm, Value value) {
    if (!value.isObject()) return value;
    Object* contents = value.asObject()->contents();
    assert(holdsBits(contents->shape()));
    Object* copy = vm.heap.allocateFixed(kindOf(value.asObject()->classIndex(), contents->shape()), contents->size());
    std::ranges::copy(contents->bytes(), copy->bytes().begin());
    copy->beReadOnly();
    return copy;
}

Value boxFloat(Vm& vm, double number) {
    Object* box = vm.heap.allocate(kindOf(Known::Float), 1);
    *box->body<double>() = number;
    return box;
}

} // namespace tenure
