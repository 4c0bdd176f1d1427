// Symbols are unique, old and read-only, and the table that finds them by content is weak.
//
// A symbol's identity hash comes from its characters, so images are reproducible and the table can be
// rebuilt without reading them.
#pragma once

#include "vm/runtime/text.h"

namespace tenure {

Symbol* intern(Vm& vm, Text text);
Symbol* intern(Vm& vm, std::string_view utf8);

} // namespace tenure
