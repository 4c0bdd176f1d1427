// An image is the heap's objects laid back to back, with pointers as offsets. The first holds the roots
// and the second the class table.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tenure {

class Vm;

// Of a VM that is not running.
std::vector<std::uint64_t> writeImage(Vm& vm);
// Into a VM that has no objects yet.
void readImage(Vm& vm, std::span<const std::uint64_t> words);

} // namespace tenure
