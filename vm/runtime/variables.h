// What a name in a method means, when it is not a local variable.
//
// In order: an instance variable, from the method's class upward; a class or pool variable; in top-level
// code, a script variable; a global.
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

inline bool isLibrary(const Method* method) { return method->sourceFile.as<SourceFile>()->isLibrary.isTrue(); }

} // namespace tenure
