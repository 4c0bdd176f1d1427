// Checks the heap's invariants, so that a missed barrier or a stale pointer is caught near its cause.
#pragma once

#include "vm/memory/spaces.h"

namespace tenure {

// Says what is wrong on standard error, and aborts.
void verifyHeap(Spaces& spaces);

} // namespace tenure
