// Making and changing classes, for the bootstrap and for running programs alike.
#pragma once

#include "vm/runtime/name_table.h"

#include <optional>
#include <stdexcept>
#include <vector>

namespace tenure {

// Says why a class cannot be as asked. Nothing has been changed.
class ClassError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct ClassLayout {
    Class* superclass = nullptr;
    std::optional<Shape> shape; // the superclass's, if none
    std::vector<Value> instVarNames;
};

// The shape that source text calls `name`; none for an empty name.
std::optional<Shape> shapeNamed(std::string_view name);
std::string_view nameOf(Shape shape);

Class* newClass(Vm& vm, Value name, const ClassLayout& layout, std::optional<Known> known = std::nullopt);

// The library is written for this VM, and so may change the classes that the VM relies on.
enum class Author : std::uint8_t { Program, Library };

// Gives a class a new superclass, shape or variables, and brings its instances and those of its subclasses
// along: each variable keeps its value by name. Needs a safepoint.
void reshape(Vm& vm, Class* reshaped, const ClassLayout& layout, Author author = Author::Program);

void setClassInstanceVariables(Vm& vm, Class* owner, std::span<const Value> names);
void setSharedPools(Vm& vm, Class* owner, std::span<const Value> names);

// Takes a class off its superclass's list, so that it dies with its last instance.
void detach(Vm& vm, Class* detached);

// Says that methods of `before` and its ancestors may now run on instances of `after`.
void noteStrayReceivers(Vm& vm, Behavior* before, const Behavior* after);

inline NameTable methodsOf(Behavior* behavior) { return NameTable(behavior->methods, behavior); }
inline NameTable classVariablesOf(Class* owner) { return NameTable(owner->classVariables, owner); }

Method* findMethod(Behavior* start, Value selector);
void install(Vm& vm, Behavior* behavior, Method* method);
void uninstall(Vm& vm, Behavior* behavior, Value selector);

} // namespace tenure
