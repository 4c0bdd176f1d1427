// The compiler's results as short text, so that a test can spell out what it expects.
#pragma once

#include "compiler/compiler.h"

#include <string>

namespace tenure::compiler {

std::string describe(const Literal& literal);
// Instructions between semicolons, with each block's in brackets.
std::string describe(const Function& function);

// These check the bytecode too.
std::string methodCode(std::string_view source);
// An item a line.
std::string outline(std::string_view source, Origin origin = {});
// `line:column message`, and ` ...` if more text could mend the file.
std::string errorIn(std::string_view source);

std::string repeated(std::string_view text, std::size_t times);

} // namespace tenure::compiler
