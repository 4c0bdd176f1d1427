// How large a heap this machine can bear. Each figure leaves room for the collectors' lists and the rest of the VM.
#pragma once

#include "vm/object/object.h"

namespace tenure {

// From `ulimit -v` and `ulimit -d`. Cheap enough for start-up.
ByteCount heapAllowedByAddressSpace();

// From physical memory and the control group.
ByteCount heapAllowedByMemory();

} // namespace tenure
