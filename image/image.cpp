#include "image/image.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

#include <unordered_map>

namespace tenure {

std::vector<std::uint64_t> writeImage(Vm& vm) {
    vm.roots.activeProcess = vm.roots.mainProcess = Value::nil();
    vm.heap.collectAll();

    std::vector<Object*> objects;
    std::unordered_map<Object*, ByteCount> offsets;
    WordCount total = 0;
    auto offsetOf = [&](Object* object) {
        auto [entry, isNew] = offsets.emplace(object, (total + (object->hasOverflow() ? 1 : 0)) * wordBytes);
        if (isNew) {
            objects.push_back(object);
            total += object->words();
        }
        return entry->second;
    };
    offsetOf(newArray(vm, vm.roots.all()));
    offsetOf(newArray(vm, vm.classes.entries()));

    std::vector<std::uint64_t> words;
    for (std::size_t next = 0; next < objects.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        Object* original = objects[next];
        std::size_t start = words.size();
        words.resize(start + original->words());
        Object* copy = Object::format(&words[start], original->kind(), original->size());
        copy->header = Heap::portableHeader(original);
        std::ranges::copy(original->bytes(), copy->bytes().begin());
        if (copy->classIndex() == indexOf(Known::CompiledMethod)) static_cast<Method*>(copy)->code = Value::nil();
        for (Value& slot : copy->references()) {
            if (slot.isObject()) slot = Value::fromBits(offsetOf(slot.asObject()) + Value::objectTag);
        }
    }
    return words;
}

void readImage(Vm& vm, std::span<const std::uint64_t> words) {
    std::uint64_t* start = vm.heap.adopt(words);
    Object* roots = Object::startingAt(start);
    std::ranges::copy(roots->slots(), vm.roots.all().begin());
    vm.classes.restore(Object::startingAt(start + roots->words())->slots());
}

} // namespace tenure
