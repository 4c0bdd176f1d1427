// Makes objects that another VM saved mean the same to this one, whose classes and opcodes may have other numbers
// and whose text may hash differently.
#pragma once

#include <string_view>

namespace tenure {

class Vm;

// Must come before anything looks at a class or a Symbol. `opcodes` is the other VM's opcodeList().
// Throws ImageError.
void translateObjects(Vm& vm, std::string_view opcodes);

} // namespace tenure
