// The heap report's page, which the executable carries. HeapReport writes the facts into it.
#pragma once

#include "vm/runtime/native_function.h"

namespace tenure {

PrimitiveGroup reportPrimitives();

} // namespace tenure
