// A Worker is a Machine on a thread of its own. It starts from an image of its parent, which is kept in memory, so it
// has the program's classes, its variables and the block that it is to run, whatever that has captured.
#pragma once

#include "vm/runtime/native_function.h"

namespace tenure {

PrimitiveGroup workerPrimitives();

} // namespace tenure
