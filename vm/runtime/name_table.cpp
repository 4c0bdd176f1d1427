#include "vm/runtime/name_table.h"

#include "vm/runtime/vm.h"

namespace tenure {

Value& NameTable::probe(Object* table, Value name) {
    std::size_t mask = table->size() - 2;
    for (std::size_t index = name.asObject()->hash();; ++index) {
        Value& entry = table->slot(1 + (index & mask));
        if (entry.isNil() || entry.asObject()->slot(0) == name) return entry;
    }
}

void NameTable::put(Vm& vm, Object* entry) {
    if (4 * (count() + 1) > 3 * entries().size()) rebuild(vm, std::max<std::size_t>(2 * entries().size(), 4));
    Object* table = slot_.asObject();
    Value& place = probe(table, entry->slot(0));
    if (place.isNil()) table->slot(0) = Value::integer(count() + 1);
    vm.heap.store(table, place, entry);
}

// The entries that follow the hole are put in again, since a search for one of them may have passed through it.
void NameTable::remove(Vm& vm, Value name) {
    if (!find<Object>(name)) return;
    Object* table = slot_.asObject();
    std::span<Value> all = entries();
    auto index = static_cast<std::size_t>(&probe(table, name) - all.data());
    all[index] = Value::nil();
    table->slot(0) = Value::integer(count() - 1);
    while (!all[++index % all.size()].isNil()) {
        Value entry = std::exchange(all[index % all.size()], Value::nil());
        vm.heap.store(table, probe(table, entry.asObject()->slot(0)), entry);
    }
    vm.code.forget(name);
}

Binding* NameTable::declare(Vm& vm, Value name) {
    if (!find<Binding>(name)) vm.code.forget(name);
    return bindingFor(vm, name);
}

Binding* NameTable::bindingFor(Vm& vm, Value name) {
    if (auto* known = find<Binding>(name)) return known;
    auto* binding = static_cast<Binding*>(vm.heap.allocateFixed(kindOf(Known::VariableBinding), slotsIn<Binding>));
    binding->key = name;
    put(vm, binding);
    return binding;
}

void NameTable::rehash(Vm& vm) {
    if (!slot_.isNil()) rebuild(vm, entries().size());
}

void NameTable::rebuild(Vm& vm, std::size_t capacity) {
    std::span<Value> old = entries();
    Object* table = vm.heap.allocateOld(kindOf(Known::Array), 1 + capacity);
    table->slot(0) = Value::integer(0);
    table->beReadOnly();
    slot_ = table;
    if (owner_) vm.heap.store(owner_, slot_, table);
    for (Value entry : old) {
        if (!entry.isNil()) put(vm, entry.asObject());
    }
}

} // namespace tenure
