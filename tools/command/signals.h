// Signals belong to the whole process, so only the command takes them, and never a VM by itself.
#pragma once

namespace tenure {

class Vm;

// Passes on SIGINT, SIGTERM and SIGHUP, unless they came ignored. If the VM is stuck outside Smalltalk and has not
// heard one after two seconds, that ends the process. At a prompt, Ctrl-C never does.
void forwardSignals(Vm& vm, bool isAtPrompt);

// So that the parent, a shell above all, can tell how the run ended.
[[noreturn]] void endBySignal(int signal);

} // namespace tenure
