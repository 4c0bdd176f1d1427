// What the debugger needs of running code. It is written in Smalltalk, and runs on top of the process that has stopped.
//
// A *break* takes the place of one instruction's operation. It tells VirtualMachine, and then does what it hides
// without ever linking it. So code that has no breaks has no checks either.
//
// A frame that is stepped runs a *twin*, a copy of its method that no other frame has. The twin's breaks slow no other
// call of the method, and the twin serves as the frame's mark.
//
// A *watch* is an Interrupt that lands once the frame that is its scope has been left, or where other code is entered.
//
// None of them has any effect while a process is *aside*: above a frame that binds VirtualMachine to anything but nil.
#pragma once

#include "vm/runtime/frame.h"

namespace tenure {

// Which code a watch sees being entered. It stands where another Interrupt has `isForced`.
enum class Entries : std::uint8_t { None, Program, All };

inline bool isWatch(const Interrupt* interrupt) { return interrupt->isForced.isInteger(); }
inline Entries entriesSeenBy(const Interrupt* watch) { return static_cast<Entries>(watch->isForced.asSize()); }
bool isEntering(const Frame& newest, Entries entries);

// The newest frame, from `start` down, that binds VirtualMachine.
Frame findAside(Vm& vm, const Frame& start);
bool isAside(Vm& vm);

// The frame must be the interpreter's.
Method* twinFor(Vm& vm, const Frame& frame);
// At the instructions with these indices, and at no others. A Primitive cannot be one.
void setBreaks(Vm& vm, Code& code, std::span<const std::size_t> indices);

} // namespace tenure
