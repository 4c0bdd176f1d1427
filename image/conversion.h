// Makes the objects of another VM's image into this one's, going only by what the image says of itself.
#pragma once

#include "image/format.h"

namespace tenure {

class Vm;

// Converts slots, class indexes, bytecode and the hashes of names. Until then no struct of layouts.h may be read.
// Throws ImageError.
void convertObjects(Vm& vm, const VmDescription& saver);

// A step of that: renumbers the opcodes or, if any has changed its meaning, compiles every method again.
void convertBytecode(Vm& vm, std::string_view savedOpcodes);

} // namespace tenure
