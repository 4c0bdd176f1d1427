#include "image/translation.h"

#include "image/format.h"
#include "vm/runtime/classes.h"
#include "vm/runtime/symbols.h"
#include "vm/runtime/vm.h"

namespace tenure {

namespace {

// Known classes take the indexes that this VM has for their names, and any class in their way moves to the end.
std::vector<ClassIndex> renumberClassTable(Vm& vm) {
    std::span<const Value> before = vm.classes.entries();
    std::vector<Value> after(std::size(knownClasses));
    std::vector<ClassIndex> indexes(before.size());
    for (Value entry : NameTable(vm.roots.libraryGlobals).entries()) {
        if (entry.isNil()) continue;
        auto* binding = entry.as<Binding>();
        const auto* known = std::ranges::find(knownClasses, binding->key.asObject()->chars(), &KnownClass::name);
        if (known == std::end(knownClasses) || binding->value.isNil()) continue;
        auto old = std::ranges::find(before, binding->value);
        if (old == before.end()) continue;
        auto index = static_cast<std::size_t>(known - knownClasses);
        after[index] = *old;
        indexes[static_cast<std::size_t>(old - before.begin())] = static_cast<ClassIndex>(index);
    }
    after.resize(std::max(after.size(), before.size()));
    for (std::size_t old = 0; old < before.size(); ++old) {
        if (before[old].isNil() || indexes[old] != ClassIndex{}) continue;
        std::size_t index = old < std::size(knownClasses) ? after.size() : old;
        if (index == maxClasses) throw ImageError("has too many classes for this Tenure");
        after.resize(std::max(after.size(), index + 1));
        after[index] = before[old];
        indexes[old] = static_cast<ClassIndex>(index);
    }
    vm.classes.restore(after);
    return indexes;
}

class OpcodeMap {
public:
    explicit OpcodeMap(std::string_view opcodes) : before_(namesIn(opcodes)) {
        std::string list = opcodeList();
        std::vector<std::string_view> after = namesIn(list);
        for (std::string_view name : before_)
            numbers_.push_back(static_cast<std::size_t>(std::ranges::find(after, name) - after.begin()));
    }

    // An opcode is the first byte of its operation, and once that is right the decoder can find the next.
    void translate(std::span<std::uint8_t> bytecode) const {
        for (compiler::Decoder decoder(bytecode); !decoder.atEnd(); decoder.next()) {
            std::uint8_t& opcode = bytecode[bytecode.size() - decoder.bytesLeft()];
            if (numbers_.at(opcode) == std::size(compiler::opcodeTable))
                throw ImageError("uses the opcode " + std::string(before_[opcode]) + ", which this Tenure lacks");
            opcode = static_cast<std::uint8_t>(numbers_[opcode]);
        }
    }

private:
    std::vector<std::string_view> before_;
    std::vector<std::size_t> numbers_;
};

void rehashNames(Vm& vm) {
    rehashSymbols(vm);
    for (Value* table : {&vm.roots.libraryGlobals, &vm.roots.programGlobals, &vm.roots.scriptVariables})
        NameTable(*table).rehash(vm);
    for (Value entry : vm.classes.entries()) {
        if (entry.isNil()) continue;
        methodsOf(entry.as<Behavior>()).rehash(vm);
        if (entry.as<Behavior>()->isMetaclass()) continue;
        auto* owner = entry.as<Class>();
        classVariablesOf(owner).rehash(vm);
        NameTable(owner->classInstanceVariables, owner).rehash(vm);
    }
}

} // namespace

void translateObjects(Vm& vm, std::string_view opcodes) {
    std::vector<ClassIndex> indexes = renumberClassTable(vm);
    auto renumbered = [&](Kind kind) {
        return kindOf(indexes[static_cast<std::size_t>(classIndexOf(kind))], shapeOf(kind));
    };
    for (Value entry : vm.classes.entries()) {
        if (auto* behavior = entry.asOrNull<Behavior>())
            behavior->instanceKind =
                Value::integer(static_cast<std::uint32_t>(renumbered(behavior->kindOfInstances())));
    }
    OpcodeMap opcodeMap(opcodes);
    vm.heap.forEachObject([&](Object* object) {
        object->setKind(renumbered(object->kind()));
        if (object->classIndex() == indexOf(Known::CompiledMethod))
            opcodeMap.translate(static_cast<Method*>(object)->bytecode.asObject()->bytes());
    });
    rehashNames(vm);
}

} // namespace tenure
