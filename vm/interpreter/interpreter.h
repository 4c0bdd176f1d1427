// The portable tier, and the reference for what bytecode means.
#pragma once

#include "vm/interpreter/inline_caches.h"

namespace tenure {

class Interpreter {
public:
    explicit Interpreter(Vm& vm) : vm_(vm), caches_(vm) {}

    // Runs the active process, and those that it gives way to, until the newest entry is over.
    void run();

private:
    // These work on Stack::top, and may leave it anywhere.
    void sendOrdinarily(Code* callee);
    void reportUndefined();
    void returnFromHome(Value result, Value mark);

    Vm& vm_;
    InlineCaches caches_;
};

} // namespace tenure
