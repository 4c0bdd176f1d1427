// Slides the marked objects of old space together, in their order.
//
// An object's new address is its segment's destination plus the number of marked words before it, which the bitmap
// gives by population count. So no object needs a forwarding pointer, and one pass both updates and moves them all.
#pragma once

#include "vm/memory/spaces.h"

namespace tenure {

// Marking must be complete and the nursery empty. Leaves the marks on the objects' new places, ready for sweeping.
void compactOldSpace(Spaces& spaces);

} // namespace tenure
