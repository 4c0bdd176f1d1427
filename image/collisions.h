// A user's extension and a new method of the library may turn out to have the same selector. Each keeps its callers.
//
// The library's method goes in under an alias, and so do all of the library's sends of that selector. For any receiver
// that is not concerned, the alias just sends the plain selector.
#pragma once

#include "vm/object/layouts.h"

namespace tenure {

class Vm;

Value aliasOf(Vm& vm, Value selector);
// Once all of the library's methods are in place.
void sendAliasInLibrary(Vm& vm, Value selector, std::size_t arity);

} // namespace tenure
