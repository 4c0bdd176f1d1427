// The REPL's line editor: readline, fed a key at a time so that Smalltalk's processes run between keys.
#pragma once

#include "vm/runtime/native_function.h"

namespace tenure {

PrimitiveGroup terminalPrimitives();

} // namespace tenure
