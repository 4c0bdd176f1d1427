// Builds the base image's objects from the class library's source.
#pragma once

#include "image/library.h"

#include <filesystem>

namespace tenure {

// Every source file under `folder` but the examples, in the order of their names.
LibraryFiles readLibrary(const std::filesystem::path& folder);

// Applies the library to an empty VM, then runs its statements. Throws std::runtime_error with a diagnostic.
void bootstrap(Vm& vm, LibraryFiles files);

} // namespace tenure
