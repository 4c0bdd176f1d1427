// What a name in a method means, when it is not a local variable.
//
// In order: an instance variable, from the method's class upward; a class or pool variable; a variable of the
// namespace that the code stands in, or of its class's; in top-level code, a script variable; a global; a variable of
// a superclass's namespace, or of one that Smalltalk imports.
//
// A namespace is only a prefix: its variables are globals with names such as Outer.Inner.Name. The global
// `Outer.Inner.` has an Array of the names of those that it imports, and `.` has Smalltalk's.
#pragma once

#include "vm/runtime/name_table.h"

namespace tenure {

struct Variable {
    enum class Place : std::uint8_t { Nowhere, Field, Binding };

    Place place = Place::Nowhere;
    bool writable = false;
    bool dependsOnReceiver = false; // it holds only for receivers of this one's kind
    std::size_t index = 0;
    Binding* binding = nullptr;
};

Variable findVariable(Vm& vm, Method* method, Value name, Value receiver);
// As findVariable, but top-level code declares what it assigns.
Variable findVariableToAssign(Vm& vm, Method* method, Value name, Value receiver);

Binding* findGlobal(Vm& vm, Value name, bool forLibrary);
// In that namespace and those around it, short of Smalltalk, and in what they import. Null if the namespace is nil.
Binding* findInNamespace(Vm& vm, Value nameSpace, Value name);
// The name of the one that the method's text stands in, or nil.
Value namespaceOf(const Method* method);
// For a global that has come or gone: code may know Outer.Inner.Name as Inner.Name or as Name.
void forgetShorterNames(Vm& vm, Value name);

// Takes null too.
inline Class* instanceSideOf(Behavior* behavior) {
    if (!behavior || !behavior->isMetaclass()) return static_cast<Class*>(behavior);
    return static_cast<Metaclass*>(behavior)->thisClass.as<Class>();
}

inline bool isLibrary(const Method* method) { return method->sourceFile.as<SourceFile>()->isLibrary.isTrue(); }

} // namespace tenure
