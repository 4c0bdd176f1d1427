// What --verify-heap checks in an image file, whose checksums say only that it is as it was written.
// Both throw ImageError.
#pragma once

#include "image/reader.h"

namespace tenure {

// Before anything is in the heap: the blocks are made of objects, and every pointer leads to one.
void auditStructure(const ImageSource& source, const ImageTables& tables);
// Before anything runs: the slots that the VM trusts hold what it expects, bytecode and frames included.
void auditLayouts(Vm& vm, bool awaitsUpgrade);

} // namespace tenure
