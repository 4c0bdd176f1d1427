// Builds the base image's objects from the class library's source.
#pragma once

#include <filesystem>

namespace tenure {

class Vm;

// Defines every class under `folder`, installs every method, then runs the statements in file order.
// Throws std::runtime_error with a diagnostic.
void bootstrap(Vm& vm, const std::filesystem::path& folder);

} // namespace tenure
