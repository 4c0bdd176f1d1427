// A table of methods or of bindings: objects that have their name, a Symbol, in their first slot.
//
// It is a read-only Array of a count and then open-addressed entries, or nil while empty. Smalltalk can
// enumerate one, but only the VM changes it.
#pragma once

#include "vm/object/layouts.h"

namespace tenure {

class Vm;

class NameTable {
public:
    // `slot` holds the table, and belongs to `owner`, or to the roots if that is null.
    explicit NameTable(Value& slot, Object* owner = nullptr) : slot_(slot), owner_(owner) {}

    template <class Layout> [[nodiscard]] Layout* find(Value name) const {
        return slot_.isNil() ? nullptr : probe(slot_.asObject(), name).asOrNull<Layout>();
    }

    // Replaces any entry of the same name.
    void put(Vm& vm, Object* entry);
    void remove(Vm& vm, Value name);
    // The binding of that name, which is made, with the value nil, if there is none.
    Binding* bindingFor(Vm& vm, Value name);
    // The same, where a new binding changes what the name means to code.
    Binding* declare(Vm& vm, Value name);
    void rehash(Vm& vm);

    // With nil between them.
    [[nodiscard]] std::span<Value> entries() const {
        return slot_.isNil() ? std::span<Value>() : slot_.asObject()->slots().subspan(1);
    }

private:
    static Value& probe(Object* table, Value name);
    [[nodiscard]] std::size_t count() const { return slot_.isNil() ? 0 : slot_.asObject()->slot(0).asSize(); }
    void rebuild(Vm& vm, std::size_t capacity);

    Value& slot_;
    Object* owner_;
};

} // namespace tenure
