// Starting a VM from an image, and the primitives that save one.
#pragma once

#include "image/reader.h"
#include "vm/runtime/native_function.h"

#include <string>

namespace tenure {

// Both need a VM with no objects yet, and leave it with a main process for the interpreter to run.
// `base` is this release's base image.
void startFromBase(Vm& vm, const ImageSource& base);
// Upgrades what it reads if that grew from another base. Throws std::runtime_error, naming the file and the cause.
void startFromFile(Vm& vm, const ImageSource& base, const std::string& path);

PrimitiveGroup imagePrimitives();

} // namespace tenure
