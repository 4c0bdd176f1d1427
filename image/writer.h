// Writes the heap as an image, in one pass and through a small buffer.
#pragma once

#include "image/format.h"

namespace tenure {

class Vm;

// Collects first, so it needs a safepoint, with the stack parked. The file must be empty.
// `opcodes` names the numbers in the heap's bytecode. Throws std::system_error.
void writeImage(Vm& vm, int file, const VmDescription& saver = VmDescription::current());

} // namespace tenure
