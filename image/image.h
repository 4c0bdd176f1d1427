// Loading an image into a VM, and the primitives that save one.
#pragma once

#include "image/reader.h"
#include "vm/object/layouts.h"
#include "vm/runtime/native_function.h"

#include <string>

namespace tenure {

// Both need a VM with no objects yet, and answer the process that is to run first.
// `base` is this release's base image or, for loadBase, the image of a built program.
Process* loadBase(Vm& vm, const ImageSource& base);
// Upgrades what it reads if that grew from another base. Throws std::runtime_error, naming the file and the cause.
Process* loadFile(Vm& vm, const ImageSource& base, const std::string& path);

// For a Worker. The processes that were in the image must not run, so the one that is answered outranks them.
Process* loadCopy(Vm& vm, const ImageSource& copy);

// For a primitive with a safepoint. Throws std::system_error.
void writeRunningImage(Vm& vm, int file);

PrimitiveGroup imagePrimitives();

} // namespace tenure
