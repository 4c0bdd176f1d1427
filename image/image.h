// Loading an image into a VM, and the primitives that save one.
#pragma once

#include "image/reader.h"
#include "vm/object/layouts.h"
#include "vm/runtime/native_function.h"

#include <string>

namespace tenure {

// Both need a VM with no objects yet, and answer the process that is to run first.
// `base` is this release's base image.
Process* loadBase(Vm& vm, const ImageSource& base);
// Upgrades what it reads if that grew from another base. Throws std::runtime_error, naming the file and the cause.
Process* loadFile(Vm& vm, const ImageSource& base, const std::string& path);

PrimitiveGroup imagePrimitives();

} // namespace tenure
