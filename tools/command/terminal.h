// The REPL's line editor.
#pragma once

#include "vm/runtime/native_function.h"

namespace tenure {

PrimitiveGroup terminalPrimitives();

} // namespace tenure
