#include "vm/runtime/variables.h"

#include "vm/runtime/text.h"
#include "vm/runtime/vm.h"

#include <utf8proc.h>

namespace tenure {

namespace {

Variable inBinding(Binding* binding, bool writable = true) {
    if (!binding) return {};
    return {.place = Variable::Place::Binding, .writable = writable, .binding = binding};
}

Variable instanceVariable(Vm& vm, Behavior* methodClass, Behavior* declarer, std::size_t position, Value name,
                          Value receiver) {
    bool mayStray = declarer->isMetaclass() || methodClass->has(Behavior::hasStrayReceivers);
    if (mayStray && !inheritsFrom(vm.classes.of(receiver), declarer)) return {};
    Variable variable;
    if (declarer->isMetaclass()) {
        auto* owner = receiver.as<Class>();
        variable = inBinding(NameTable(owner->classInstanceVariables, owner).bindingFor(vm, name));
    } else {
        variable.place = Variable::Place::Field;
        variable.index = declarer->instSize.asSize() - declarer->instVarNames.asObject()->size() + position;
        variable.writable = variable.index >= declarer->trustedSize.asSize();
    }
    variable.dependsOnReceiver = mayStray;
    return variable;
}

Binding* inheritedClassVariable(Behavior* start, Value name) {
    for (Behavior* each = start; each; each = each->parent()) {
        if (auto* binding = NameTable(static_cast<Class*>(each)->classVariables).find<Binding>(name)) return binding;
    }
    return nullptr;
}

Binding* classOrPoolVariable(Vm& vm, Behavior* methodClass, Value name, bool forLibrary) {
    Behavior* start =
        methodClass->isMetaclass() ? static_cast<Metaclass*>(methodClass)->thisClass.as<Class>() : methodClass;
    if (Binding* binding = inheritedClassVariable(start, name)) return binding;
    for (Behavior* each = start; each; each = each->parent()) {
        for (Value poolName : static_cast<Class*>(each)->sharedPoolNames.asObject()->slots()) {
            Binding* pool = findGlobal(vm, poolName, forLibrary);
            if (!pool || !vm.classes.isKindOf(pool->value, Known::Class)) continue;
            if (Binding* binding = inheritedClassVariable(pool->value.as<Class>(), name)) return binding;
        }
    }
    return nullptr;
}

bool isCapitalized(Value name) { return utf8proc_isupper(static_cast<utf8proc_int32_t>(Text(name)[0])) != 0; }

} // namespace

Binding* findGlobal(Vm& vm, Value name, bool forLibrary) {
    auto* library = NameTable(vm.roots.libraryGlobals).find<Binding>(name);
    auto* program = NameTable(vm.roots.programGlobals).find<Binding>(name);
    return !program || (forLibrary && library) ? library : program;
}

Variable findVariable(Vm& vm, Method* method, Value name, Value receiver) {
    Method* home = method->home();
    auto* methodClass = home->methodClass.asOrNull<Behavior>();
    for (Behavior* each = methodClass; each; each = each->parent()) {
        std::span<Value> names = each->instVarNames.asObject()->slots();
        auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        if (position < names.size()) return instanceVariable(vm, methodClass, each, position, name, receiver);
    }
    Binding* nearer = nullptr;
    if (methodClass) nearer = classOrPoolVariable(vm, methodClass, name, isLibrary(home));
    if (home->selector.isNil()) nearer = NameTable(vm.roots.scriptVariables).find<Binding>(name);
    if (nearer) return inBinding(nearer);
    Binding* global = findGlobal(vm, name, isLibrary(home));
    return inBinding(global, isLibrary(home) || global != NameTable(vm.roots.libraryGlobals).find<Binding>(name));
}

Variable findVariableToAssign(Vm& vm, Method* method, Value name, Value receiver) {
    Variable variable = findVariable(vm, method, name, receiver);
    if (variable.writable || !method->home()->selector.isNil()) return variable;
    Value& table = isLibrary(method)     ? vm.roots.libraryGlobals
                   : isCapitalized(name) ? vm.roots.programGlobals
                                         : vm.roots.scriptVariables;
    return inBinding(NameTable(table).declare(vm, name));
}

} // namespace tenure
