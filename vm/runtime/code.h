// A method's linked form: made on its first call, kept outside the heap, and never saved.
//
// There is one Instruction for each operation of the bytecode, so an index means the same in both.
#pragma once

#include "compiler/bytecode.h"
#include "vm/runtime/instruction.h"

#include <memory>
#include <vector>

namespace tenure {

// What those who search the stack need to know of a frame. A method declares it with a pragma.
using Roles = std::uint8_t;
struct Role {
    enum : Roles {
        Handler = 1,         // on:do:; the register after its arguments has a mark
        Handling = 2,        // runs a handler, whose mark is its first argument; no newer handler below it applies
        Unwind = 4,          // its first argument runs if it is left early
        Uninterruptible = 8, // interrupts wait until it is over
        Atomic = 16,         // so do other processes; but neither waits while it does
        Ending = 32,         // runs an unwind block of a process that is ending, which nothing may call off
        Binding = 64,        // while it lasts, its receiver stands for its first argument
        Home = 128,          // blocks return from it
    };
};

// What an instruction needs only off its fast path.
struct Site {
    struct Target {
        Instruction instruction; // what the send becomes while its receivers are of one kind
        Code* callee;
    };
    static constexpr std::size_t maxTargets = 8;

    // What a send's first argument has been; and whether a short cut has failed for a reason other than kinds.
    enum Seen : std::uint8_t {
        IntegerArgument = 1,
        FloatArgument = 2,
        HeapFloatArgument = 4,
        OtherArgument = 8,
        Trouble = 16,
        Many = 32
    };

    compiler::Opcode opcode{};
    std::uint8_t seen = 0;
    std::uint8_t disappointment = 0; // grows each time that compiled code gives up here
    std::uint32_t position = 0;
    Value name;                      // the selector, or the variable's name
    std::vector<Register> registers; // the receiver and arguments, or what a closure captures; then noRegister
    std::vector<Target> targets;     // what a send has found; Many once there were more

    [[nodiscard]] bool isUnreliable() const { return disappointment >= 4; }
    [[nodiscard]] bool isSend() const { return compiler::isSend(opcode); }
    [[nodiscard]] bool isVariable() const {
        return opcode == compiler::Opcode::GetVariable || opcode == compiler::Opcode::SetVariable;
    }
    [[nodiscard]] bool hasLiteralArgument() const { return opcode == compiler::Opcode::SendLiteral; }
    [[nodiscard]] std::size_t arity() const { return hasLiteralArgument() ? 1 : registers.size() - 2; }
};

// The instructions follow this header in memory, so a call finds them without a load.
class alignas(Instruction) Code {
public:
    struct Deleter {
        void operator()(Code* code) const;
    };
    using Owner = std::unique_ptr<Code, Deleter>;

    static Owner link(Vm& vm, Method* method);
    // Null if the method has not run yet.
    static Code* of(const Method* method) { return reinterpret_cast<Code*>(method->code.bits() & ~Value::integerTag); }

    [[nodiscard]] Instruction* entry() { return reinterpret_cast<Instruction*>(this + 1); }
    [[nodiscard]] std::span<Instruction> instructions() { return {entry(), sites.size()}; }
    [[nodiscard]] std::size_t indexOf(const Instruction* at) { return static_cast<std::size_t>(at - entry()); }
    [[nodiscard]] Site& siteOf(const Instruction* at) { return sites[indexOf(at)]; }

    [[nodiscard]] Roles rolesAt(const Instruction* at) { return indexOf(at) <= firstSend ? roles : laterRoles; }

    // Makes a send or a variable forget what it has found.
    void unlink(Instruction& instruction);

    Value method;
    std::uint32_t frameWords = 0;      // its registers, and room above them to start a callee's frame
    std::int32_t budget = 0;           // calls to go before the optimizer hears of it
    const void* machineCode = nullptr; // where compiled code calls it
    std::uint16_t compilations = 0;
    bool isCompilable = true;
    std::uint16_t arity = 0;
    Register homeRegister = 0; // zero unless blocks return from it
    // An unwind block protects only its method's first send, so a frame's roles may change after that.
    Roles roles = 0, laterRoles = 0;
    std::uint16_t firstSend = 0;
    const Primitive* primitive = nullptr;
    std::vector<Site> sites;
};

} // namespace tenure
