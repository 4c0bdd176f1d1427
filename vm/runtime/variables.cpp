#include "vm/runtime/variables.h"

#include "vm/runtime/methods.h"
#include "vm/runtime/symbols.h"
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

std::string prefixOf(Value nameSpace) { return Text(nameSpace).utf8() + '.'; }

Binding* programGlobal(Vm& vm, const std::string& name) {
    return NameTable(vm.roots.programGlobals).find<Binding>(intern(vm, name));
}

Binding* importedVariable(Vm& vm, const std::string& prefix, const std::string& name) {
    const Binding* imports = programGlobal(vm, prefix);
    if (!imports || !isA(imports->value, Known::Array)) return nullptr;
    for (Value imported : imports->value.asObject()->slots()) {
        if (!isA(imported, Known::Symbol)) continue;
        if (Binding* binding = programGlobal(vm, prefixOf(imported) + name)) return binding;
    }
    return nullptr;
}

// A pool is a class or a namespace. The library sees to those that are dictionaries.
Binding* poolVariable(Vm& vm, const Class* user, Value poolName, Value name, bool forLibrary) {
    Binding* pool = findInNamespace(vm, user->nameSpace, poolName);
    if (!pool) pool = findGlobal(vm, poolName, forLibrary);
    if (!pool) return nullptr;
    if (vm.classes.isKindOf(pool->value, Known::Class)) return inheritedClassVariable(pool->value.as<Class>(), name);
    return findInNamespace(vm, pool->key, name);
}

Binding* classOrPoolVariable(Vm& vm, Class* owner, Value name, bool forLibrary) {
    if (Binding* binding = inheritedClassVariable(owner, name)) return binding;
    for (Class* each = owner; each; each = each->superclass.asOrNull<Class>()) {
        for (Value poolName : each->sharedPoolNames.asObject()->slots()) {
            if (Binding* binding = poolVariable(vm, each, poolName, name, forLibrary)) return binding;
        }
    }
    return nullptr;
}

Binding* nearerThanGlobals(Vm& vm, Method* home, Class* owner, Value name) {
    Binding* binding = classOrPoolVariable(vm, owner, name, isLibrary(home));
    if (!binding) binding = findInNamespace(vm, namespaceOf(home), name);
    if (!binding && owner) binding = findInNamespace(vm, owner->nameSpace, name);
    if (!binding && home->selector.isNil()) binding = NameTable(vm.roots.scriptVariables).find<Binding>(name);
    return binding;
}

Binding* beyondGlobals(Vm& vm, Class* owner, Value name) {
    for (Class* each = owner; each; each = each->superclass.asOrNull<Class>()) {
        if (Binding* binding = findInNamespace(vm, each->nameSpace, name)) return binding;
    }
    return importedVariable(vm, ".", Text(name).utf8());
}

bool isQualified(Value name) {
    return Text(name).visit([](auto codes) { return std::ranges::find(codes, U'.') != codes.end(); });
}

bool isCapitalized(Value name) { return utf8proc_isupper(static_cast<utf8proc_int32_t>(Text(name)[0])) != 0; }

} // namespace

Binding* findGlobal(Vm& vm, Value name, bool forLibrary) {
    auto* library = NameTable(vm.roots.libraryGlobals).find<Binding>(name);
    auto* program = NameTable(vm.roots.programGlobals).find<Binding>(name);
    return !program || (forLibrary && library) ? library : program;
}

Binding* findInNamespace(Vm& vm, Value nameSpace, Value name) {
    if (nameSpace.isNil()) return nullptr;
    const std::string plain = Text(name).utf8();
    for (std::string prefix = prefixOf(nameSpace); prefix.size() > 1;) {
        if (Binding* own = programGlobal(vm, prefix + plain)) return own;
        if (Binding* imported = importedVariable(vm, prefix, plain)) return imported;
        prefix.resize(prefix.rfind('.', prefix.size() - 2) + 1);
    }
    return nullptr;
}

Value namespaceOf(const Method* method) {
    Value changes = method->sourceFile.as<SourceFile>()->namespaces, nameSpace = Value::nil();
    if (changes.isNil()) return nameSpace;
    std::span<Value> pairs = changes.asObject()->slots();
    const std::size_t position = notesOf(method).body.start;
    for (std::size_t index = 0; index < pairs.size() && pairs[index].asSize() <= position; index += 2)
        nameSpace = pairs[index + 1];
    return nameSpace;
}

void forgetShorterNames(Vm& vm, Value name) {
    if (!isQualified(name)) return;
    const std::string text = Text(name).utf8();
    if (text.ends_with('.')) return vm.code.forgetAll();
    for (std::size_t dot = 0; (dot = text.find('.', dot)) != std::string::npos;)
        vm.code.forget(intern(vm, text.substr(++dot)));
}

Variable findVariable(Vm& vm, Method* method, Value name, Value receiver) {
    Method* home = method->home();
    auto* methodClass = home->methodClass.asOrNull<Behavior>();
    for (Behavior* each = methodClass; each; each = each->parent()) {
        std::span<Value> names = each->instVarNames.asObject()->slots();
        auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        if (position < names.size()) return instanceVariable(vm, methodClass, each, position, name, receiver);
    }
    Class* owner = instanceSideOf(methodClass);
    if (Binding* nearer = nearerThanGlobals(vm, home, owner, name)) return inBinding(nearer);
    Binding* global = findGlobal(vm, name, isLibrary(home));
    if (!global) return inBinding(isCapitalized(name) ? beyondGlobals(vm, owner, name) : nullptr);
    return inBinding(global, isLibrary(home) || global != NameTable(vm.roots.libraryGlobals).find<Binding>(name));
}

Variable findVariableToAssign(Vm& vm, Method* method, Value name, Value receiver) {
    const bool isTopLevel = method->home()->selector.isNil();
    // In an upgrade, the program may have a variable of a name that the library is only now taking.
    if (isTopLevel && isLibrary(method)) return inBinding(NameTable(vm.roots.libraryGlobals).declare(vm, name));
    Variable variable = findVariable(vm, method, name, receiver);
    if (variable.writable || !isTopLevel || isQualified(name)) return variable;
    if (Value nameSpace = namespaceOf(method); !nameSpace.isNil() && isCapitalized(name)) {
        name = intern(vm, prefixOf(nameSpace) + Text(name).utf8());
        forgetShorterNames(vm, name);
    }
    Value& table = isCapitalized(name) ? vm.roots.programGlobals : vm.roots.scriptVariables;
    return inBinding(NameTable(table).declare(vm, name));
}

} // namespace tenure
