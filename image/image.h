// Starting a VM from an image, and the primitives that save one.
#pragma once

#include "vm/runtime/native_function.h"

#include <string>

namespace tenure {

// Both need a VM with no objects yet, and leave it with a main process for the interpreter to run.
// `base` is the bytes of this release's base image.
void startFromBase(Vm& vm, std::string_view base);
// Upgrades what it reads if that grew from another base. Throws std::runtime_error, naming the file and the cause.
void startFromFile(Vm& vm, std::string_view base, const std::string& path);

PrimitiveGroup imagePrimitives();

} // namespace tenure
