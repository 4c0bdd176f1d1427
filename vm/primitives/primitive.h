// Primitives are plain functions, and their parameters say what they accept:
//
//     Value characterAt(Vm&, Text receiver, std::int64_t index);
//     primitive<characterAt>("characterAt")
//
// Any method may name any primitive, so nothing is assumed even of the receiver. The checks are made from
// the parameter types; where one fails, so does the primitive, with BadReceiver or BadArgument.
#pragma once

#include "vm/runtime/objects.h"
#include "vm/runtime/text.h"
#include "vm/runtime/vm.h"

#include <utility>
#include <vector>

namespace tenure {

// Specialize this to accept another parameter type.
template <class Type> struct Parameter;

template <> struct Parameter<Value> {
    static bool accepts(Vm&, Value) { return true; }
    static Value from(Value value) { return value; }
};

template <> struct Parameter<std::int64_t> {
    static bool accepts(Vm&, Value value) { return value.isInteger(); }
    static std::int64_t from(Value value) { return value.asInteger(); }
};

// A SmallInteger that is not negative.
template <> struct Parameter<std::size_t> {
    static bool accepts(Vm&, Value value) { return value.isInteger() && value.asInteger() >= 0; }
    static std::size_t from(Value value) { return value.asSize(); }
};

template <> struct Parameter<double> {
    static bool accepts(Vm&, Value value) { return isFloat(value); }
    static double from(Value value) { return floatOf(value); }
};

template <> struct Parameter<char32_t> {
    static bool accepts(Vm&, Value value) { return value.isCharacter(); }
    static char32_t from(Value value) { return value.asCharacter(); }
};

template <> struct Parameter<bool> {
    static bool accepts(Vm&, Value value) { return value.isBoolean(); }
    static bool from(Value value) { return value.isTrue(); }
};

template <> struct Parameter<Object*> {
    static bool accepts(Vm&, Value value) { return value.isObject(); }
    static Object* from(Value value) { return value.asObject(); }
};

template <> struct Parameter<Text> {
    static bool accepts(Vm& vm, Value value) { return vm.classes.of(value)->has(Behavior::isText); }
    static Text from(Value value) { return Text(value); }
};

// Text, as UTF-8.
template <> struct Parameter<const std::string&> : Parameter<Text> {
    static std::string from(Value value) { return Text(value).utf8(); }
};

// The elements of an Array.
template <> struct Parameter<std::span<const Value>> {
    static bool accepts(Vm&, Value value) { return isA(value, Known::Array); }
    static std::span<const Value> from(Value value) { return value.asObject()->slots(); }
};

// An instance of a known class or of a subclass.
template <class Layout, Known known> struct LayoutParameter {
    static bool accepts(Vm& vm, Value value) { return isA(value, known) || vm.classes.isKindOf(value, known); }
    static Layout* from(Value value) { return value.as<Layout>(); }
};

// Any object with that many named slots. The primitive must check what it finds in them.
template <class Layout> struct FieldsParameter {
    static bool accepts(Vm& vm, Value value) {
        return value.isObject() && from(value)->shape() == Shape::Fields && from(value)->size() >= slotsIn<Layout> &&
               !from(value)->isReadOnly() && vm.classes.of(value)->trustedSize.asSize() == 0;
    }
    static Layout* from(Value value) { return value.as<Layout>(); }
};

template <> struct Parameter<Behavior*> : LayoutParameter<Behavior, Known::Behavior> {};
template <> struct Parameter<Class*> : LayoutParameter<Class, Known::Class> {};
template <> struct Parameter<Method*> : LayoutParameter<Method, Known::CompiledMethod> {};
template <> struct Parameter<Closure*> : LayoutParameter<Closure, Known::BlockClosure> {};
template <> struct Parameter<SourceFile*> : LayoutParameter<SourceFile, Known::SourceFile> {};
template <> struct Parameter<Process*> : LayoutParameter<Process, Known::Process> {};
template <> struct Parameter<Semaphore*> : LayoutParameter<Semaphore, Known::Semaphore> {};
template <> struct Parameter<Interrupt*> : LayoutParameter<Interrupt, Known::Interrupt> {};
template <> struct Parameter<Coroutine*> : LayoutParameter<Coroutine, Known::Coroutine> {};
template <> struct Parameter<Symbol*> : LayoutParameter<Symbol, Known::Symbol> {};

template <auto function> struct Checked;

template <class... Types, Value (*function)(Vm&, Types...)> struct Checked<function> {
    static constexpr std::size_t arity = sizeof...(Types) - 1;

    static Value call(Vm& vm, const Value* arguments) {
        return callWith(vm, arguments, std::index_sequence_for<Types...>{});
    }

    template <std::size_t... index>
    static Value callWith(Vm& vm, const Value* arguments, std::index_sequence<index...>) {
        Failure why{};
        auto refuse = [&](std::size_t which) {
            why = which == 0 ? Failure::BadReceiver : Failure::BadArgument;
            return false;
        };
        if (!((Parameter<Types>::accepts(vm, arguments[index]) || refuse(index)) && ...)) return why;
        return function(vm, Parameter<Types>::from(arguments[index])...);
    }
};

template <auto function>
constexpr Primitive primitive(std::string_view name, Primitive::Effect effect = Primitive::Effect::Leaf) {
    return {name, Checked<function>::arity, Checked<function>::call, effect};
}

template <auto function>
constexpr Primitive intrinsic(std::string_view name, Intrinsic what,
                              Primitive::Effect effect = Primitive::Effect::Pure) {
    return {name, Checked<function>::arity, Checked<function>::call, effect, what};
}

// Answers a number that the library needs to know too. See VmConstants.
template <auto number> constexpr Primitive constant(std::string_view name) {
    auto answer = [](Vm&, const Value*) { return Value::integer(static_cast<std::int64_t>(number)); };
    return {name, 0, answer, Primitive::Effect::Pure};
}

template <auto function> constexpr Primitive pure(std::string_view name) {
    return primitive<function>(name, Primitive::Effect::Pure);
}

template <auto function> constexpr Primitive reading(std::string_view name) {
    return primitive<function>(name, Primitive::Effect::Reading);
}

} // namespace tenure
