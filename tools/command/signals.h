// Signals belong to the whole process, so only the command takes them, and never a VM by itself.
#pragma once

#include "vm/runtime/native_function.h"

namespace tenure {

// Passes on SIGINT, SIGTERM and SIGHUP, unless they came ignored. If the VM is stuck outside Smalltalk and has not
// heard one after two seconds, that ends the process. At a prompt, Ctrl-C never does.
void forwardSignals(Vm& vm, bool isAtPrompt);

// With these a program takes signals for itself, and reads their numbers from a pipe.
PrimitiveGroup signalPrimitives();

// So that the parent, a shell above all, can tell how the run ended.
[[noreturn]] void endBySignal(int signal);

} // namespace tenure
