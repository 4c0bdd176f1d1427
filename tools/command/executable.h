// The executables that --build writes.
//
// One is a copy of this command, with the program's image in place of the base image and zeros in place of Readline,
// whose licence would bind the program's author. layout.ld has the linker keep those two apart from the rest, so it
// takes no linker to make the copy, and the program starts just as the command does.
#pragma once

#include "image/reader.h"
#include "vm/runtime/native_function.h"

namespace tenure {

// Whether this executable is such a copy. Nothing that uses Readline may then be called.
bool isBuiltProgram();
// The base image, or in such a copy the program's.
ImageSource ownImage();

PrimitiveGroup buildPrimitives();

} // namespace tenure
