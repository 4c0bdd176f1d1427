// The portable tier, and the reference for what bytecode means.
#pragma once

#include "vm/interpreter/inline_caches.h"

namespace tenure {

// Puts a send's receiver and arguments where the callee expects them. The frame has room for that.
inline std::span<Value> passArguments(Code& code, const Instruction& send, Value* frame) {
    const Site& site = code.siteOf(&send);
    std::span<Value> values(frame + send.top, 1U + site.arity);
    if (site.hasLiteralArgument()) {
        values[0] = frame[send.operand];
        values[1] = send.literal;
    } else {
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] = frame[code.registersOf(site)[index]];
    }
    return values;
}

class Interpreter {
public:
    explicit Interpreter(Vm& vm) : vm_(vm) {}

    // Runs the active process, and those that it gives way to, until the newest entry is over.
    void run();

private:
    // These work on Stack::top, and may leave it anywhere.
    void sendOrdinarily(Code* callee);
    void reportUndefined();
    void returnFromHome(Value result, Value mark);
    // Does what a break hides, or answers the operation that will.
    std::optional<Op> passBreak();

    Vm& vm_;
};

} // namespace tenure
