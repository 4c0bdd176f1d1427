// Classes, their methods and variables, and the globals.
#include "vm/primitives/primitive.h"
#include "vm/runtime/classes.h"
#include "vm/runtime/formats.h"
#include "vm/runtime/symbols.h"
#include "vm/runtime/variables.h"

namespace tenure {

namespace {

struct Names {
    std::span<const Value> symbols;
};

} // namespace

template <> struct Parameter<Names> {
    static bool accepts(Vm&, Value value) {
        return isA(value, Known::Array) &&
               std::ranges::all_of(value.asObject()->slots(), [](Value name) { return isA(name, Known::Symbol); });
    }
    static Names from(Value value) { return {value.asObject()->slots()}; }
};

namespace {

// These answer a String that says why if they refuse.
Value explainingRefusal(Vm& vm, const auto& change) {
    try {
        return change();
    } catch (const ClassError& error) {
        return newString(vm, error.what());
    }
}

ClassLayout layoutOf(Vm& vm, Value superclass, const std::string& shape, Names names) {
    if (!superclass.isNil() && !vm.classes.isKindOf(superclass, Known::Class))
        throw ClassError("A superclass must be a class");
    return {superclass.asOrNull<Class>(), shapeNamed(shape), {names.symbols.begin(), names.symbols.end()}};
}

// The name may be qualified by a namespace.
Value createClass(Vm& vm, Value, Symbol* name, Value superclass, const std::string& shape, Names names) {
    return explainingRefusal(vm, [&]() -> Value {
        Class* created = newClass(vm, name, layoutOf(vm, superclass, shape, names));
        const std::string text = Text(name).utf8();
        if (const std::size_t dot = text.rfind('.'); dot != std::string::npos) {
            vm.heap.store(created, created->nameSpace, intern(vm, text.substr(0, dot)));
            vm.heap.store(created, created->name, intern(vm, text.substr(dot + 1)));
        }
        return created;
    });
}

Value reshapeClass(Vm& vm, Class* self, Value superclass, const std::string& shape, Names names) {
    return explainingRefusal(vm, [&] {
        reshape(vm, self, layoutOf(vm, superclass, shape, names));
        return Value::nil();
    });
}

Value setClassInstVarNames(Vm& vm, Class* self, Names names) {
    return explainingRefusal(vm, [&] {
        setClassInstanceVariables(vm, self, names.symbols);
        return Value::nil();
    });
}

Value setSharedPoolNames(Vm& vm, Class* self, Names names) {
    setSharedPools(vm, self, names.symbols);
    return self;
}

Value setClassName(Vm& vm, Class* self, Symbol* name) {
    vm.heap.store(self, self->name, name);
    return self;
}

Value detachClass(Vm& vm, Class* self) {
    detach(vm, self);
    return self;
}

Value shapeName(Vm& vm, Behavior* self) { return intern(vm, nameOf(shapeOf(self->kindOfInstances()))); }
Value instancesHoldBits(Vm&, Behavior* self) { return Value::boolean(holdsBits(shapeOf(self->kindOfInstances()))); }
Value instancesAreOrdinary(Vm&, Behavior* self) { return Value::boolean(hasOrdinaryInstances(self)); }

Value orNil(Object* object) { return object ? Value(object) : Value::nil(); }

Value methodAt(Vm&, Behavior* self, Symbol* selector) { return orNil(methodsOf(self).find<Method>(selector)); }
Value lookupSelector(Vm&, Behavior* self, Symbol* selector) { return orNil(findMethod(self, selector)); }

// A method belongs to one class for good, since its running frames rely on that class's fields.
Value bindMethod(Vm& vm, Behavior* self, Method* method) {
    if (method->selector.isNil() || (!method->methodClass.isNil() && method->methodClass != self))
        return Failure::BadArgument;
    if (method->methodClass.isNil() && Code::of(method)) return Failure::BadArgument;
    vm.heap.store(method, method->methodClass, self);
    return method;
}

Value addMethod(Vm& vm, Behavior* self, Method* method) {
    Value bound = bindMethod(vm, self, method);
    if (!bound.isFailure()) install(vm, self, method);
    return bound;
}

// Leaves it to the library where a trait's users may need to hear of it.
Value addMethodWithoutTraits(Vm& vm, Behavior* self, Method* method) {
    return instanceSideOf(self)->traits.isNil() ? addMethod(vm, self, method) : Failure::BadReceiver;
}

Value removeSelector(Vm& vm, Behavior* self, Symbol* selector) {
    uninstall(vm, self, selector);
    return self;
}

// Where a binding lives. The first three need no owner.
enum class Scope : std::uint8_t { Library, Program, Script, ClassVariables, ClassInstanceVariables };

template <class Use> Value withTable(Vm& vm, std::size_t scope, Value owner, const Use& use) {
    Value* const roots[] = {&vm.roots.libraryGlobals, &vm.roots.programGlobals, &vm.roots.scriptVariables};
    if (scope < std::size(roots)) return use(NameTable(*roots[scope]));
    if (!vm.classes.isKindOf(owner, Known::Class)) return Failure::BadArgument;
    auto* holder = owner.as<Class>();
    return use(NameTable(static_cast<Scope>(scope) == Scope::ClassVariables ? holder->classVariables
                                                                            : holder->classInstanceVariables,
                         holder));
}

Value findBinding(Vm& vm, Value, std::size_t scope, Value owner, Symbol* name) {
    return withTable(vm, scope, owner, [&](NameTable table) { return orNil(table.find<Binding>(name)); });
}

Value declareBinding(Vm& vm, Value, std::size_t scope, Value owner, Symbol* name) {
    return withTable(vm, scope, owner, [&](NameTable table) -> Value {
        if (!table.find<Binding>(name)) forgetShorterNames(vm, name);
        return table.declare(vm, name);
    });
}

Value removeBinding(Vm& vm, Value self, std::size_t scope, Value owner, Symbol* name) {
    return withTable(vm, scope, owner, [&](NameTable table) {
        table.remove(vm, name);
        forgetShorterNames(vm, name);
        return self;
    });
}

Value bindingInNamespace(Vm& vm, Value, Symbol* nameSpace, Symbol* name) {
    return orNil(findInNamespace(vm, nameSpace, name));
}

Value assignBinding(Vm& vm, Value self, Value value) {
    if (!isA(self, Known::VariableBinding)) return Failure::BadReceiver;
    vm.code.assign(self.as<Binding>(), value);
    return self;
}

Value allBindings(Vm& vm, Value, std::size_t scope, Value owner) {
    return withTable(vm, scope, owner, [&](NameTable table) -> Value {
        std::vector<Value> bindings;
        std::ranges::copy_if(table.entries(), std::back_inserter(bindings), &Value::isObject);
        return newArray(vm, bindings);
    });
}

} // namespace

PrimitiveGroup classPrimitives() {
    static constexpr Primitive group[] = {
        primitive<createClass>("createClass", Primitive::Effect::Inspect),
        primitive<reshapeClass>("reshapeClass", Primitive::Effect::Safepoint),
        primitive<setClassInstVarNames>("setClassInstVarNames", Primitive::Effect::Inspect),
        primitive<setSharedPoolNames>("setSharedPoolNames", Primitive::Effect::Inspect),
        primitive<setClassName>("setClassName"),
        primitive<detachClass>("detachClass", Primitive::Effect::Inspect),
        primitive<shapeName>("shapeName"),
        reading<instancesHoldBits>("instancesHoldBits"),
        reading<instancesAreOrdinary>("instancesAreOrdinary"),
        primitive<methodAt>("methodAt"),
        primitive<lookupSelector>("lookupSelector"),
        primitive<bindMethod>("bindMethod"),
        primitive<addMethod>("addMethod", Primitive::Effect::Inspect),
        primitive<addMethodWithoutTraits>("addMethodWithoutTraits", Primitive::Effect::Inspect),
        primitive<removeSelector>("removeSelector", Primitive::Effect::Inspect),
        primitive<findBinding>("findBinding"),
        primitive<declareBinding>("declareBinding", Primitive::Effect::Inspect),
        primitive<removeBinding>("removeBinding", Primitive::Effect::Inspect),
        primitive<bindingInNamespace>("bindingInNamespace"),
        primitive<assignBinding>("assignBinding", Primitive::Effect::Inspect),
        primitive<allBindings>("allBindings"),
        constant<Scope::Library>("libraryScope"),
        constant<Scope::Program>("programScope"),
        constant<Scope::Script>("scriptScope"),
        constant<Scope::ClassVariables>("classVariableScope"),
        constant<Scope::ClassInstanceVariables>("classInstanceVariableScope"),
    };
    return group;
}

} // namespace tenure
