// Applies the class library's source to a heap: an empty one in the bootstrap, and a user's in an upgrade.
//
// It is a three-way merge. Where the heap differs from the library that it was built from, a user has been at
// work, and that stays. All else becomes as the new library says.
#pragma once

#include "vm/object/layouts.h"

#include <string>
#include <vector>

namespace tenure {

class Vm;

struct LibraryFile {
    std::string name; // st-sources/TOPIC/...
    std::string text;
};

using LibraryFiles = std::vector<LibraryFile>;

// What is left for Smalltalk to do. All of it is old, and so stays where it is until a full collection.
struct LibraryChanges {
    std::vector<Value> statements;       // those that are new or have changed, in order
    std::vector<Value> newMethods;       // in order
    std::vector<Value> retiredVariables; // classes and names in turn; instances keep them for their migrations
    std::vector<Value> retiredMethods;   // that the library no longer has
    std::vector<Value> collisions;       // the user's methods whose selectors the library has now taken up
};

// The library that the heap has had applied last.
LibraryFiles libraryOf(Vm& vm);

// Throws std::runtime_error with a diagnostic.
LibraryChanges applyLibrary(Vm& vm, LibraryFiles files);

// The selectors and failure codes that the VM holds. Images leave them out, so that a later VM can have others.
void internVmNames(Vm& vm);

} // namespace tenure
