// Writes the heap as an image, in one pass and through a small buffer.
#pragma once

#include "image/format.h"

namespace tenure {

class Vm;

// If there is one, fixed objects are written in its order, the lowest first.
using Ranking = std::function<int(Object*)>;

// Collects first, so it needs a safepoint, with the stack parked. The file must be empty.
// Throws std::system_error.
void writeImage(Vm& vm, int file, const VmDescription& saver = VmDescription::current(), const Ranking& ranking = {});

} // namespace tenure
