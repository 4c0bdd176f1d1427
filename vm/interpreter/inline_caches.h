// Rewrites sends and variables to fit what they meet.
//
// A send's site keeps one ready-made instruction for each kind of receiver that it has seen, and the
// instruction in the code is the one most recently used. So every short cut works at polymorphic sites
// too, and a run of like receivers pays for one switch. Short cuts are chosen by what the method found
// is, never by its selector: a redefined #+ is honoured, and an alias of it is just as fast.
#pragma once

#include "vm/runtime/vm.h"

namespace tenure {

class InlineCaches {
public:
    explicit InlineCaches(Vm& vm) : vm_(vm) {}

    struct Outcome {
        bool rewritten; // run the instruction again
        Code* callee;   // or else call this in the ordinary way; null if the message is not understood
    };

    // For a send that is unlinked, or whose short cut did not apply.
    Outcome missed(Code& code, Instruction& send, const Value* frame);

    // False if there is no such variable, or if it cannot be assigned.
    bool linkVariable(Code& code, Instruction& access, Value receiver);

private:
    struct Occasion;

    Outcome learn(const Occasion& occasion);
    Code* lookup(const Occasion& occasion, Kind kind);
    Instruction specialize(const Occasion& occasion, Kind kind, Code* callee);
    bool specializeTrivial(const Occasion& occasion, Instruction& send, Code* callee);
    bool specializeNumeric(const Occasion& occasion, Instruction& send, std::string_view primitive);
    bool specializeIndexing(Instruction& send, std::string_view primitive);
    bool specializeNew(const Occasion& occasion, Instruction& send, bool initializes);
    bool specializeValue(const Occasion& occasion, Instruction& send);
    bool runsPrimitive(Known known, Value selector, std::string_view primitive);

    Vm& vm_;
};

} // namespace tenure
