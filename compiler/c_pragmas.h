// A method that has <c:in:>, or GNU Smalltalk's <cCall:returning:args:>, does nothing but call a C function.
//
// The library reads the pragma when the method first runs, and keeps the function in one of the method's literals.
#pragma once

#include "compiler/lexer.h"
#include "compiler/syntax.h"

namespace tenure::compiler {

// Gives such a method its statement. False for any other.
bool callCIfDeclared(Routine& method, const Lexer& lexer, Arena& tree);

} // namespace tenure::compiler
