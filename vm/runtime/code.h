// A method's linked form: made on its first call, kept outside the heap, and never saved.
//
// There is one Instruction for each operation of the bytecode, so an index means the same in both. Linked code points
// only at objects that never move: methods, their literals, classes, symbols and bindings.
#pragma once

#include "compiler/bytecode.h"
#include "vm/runtime/assumptions.h"
#include "vm/runtime/instruction.h"

#include <memory>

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

// What an instruction needs only off its fast path. It is also the optimizer's feedback.
struct Site {
    // What the send becomes while its receivers are of one kind.
    struct Target {
        [[nodiscard]] Instruction instruction() const { return std::bit_cast<Instruction>(saved); }
        void save(const Instruction& send) { saved = std::bit_cast<decltype(saved)>(send); }

        Kind kind;
        std::uint32_t switches; // to it, from another
        Code* callee;
        std::array<std::uint64_t, 4> saved; // without an Instruction's alignment, which malloc is slow to give
    };
    static constexpr std::size_t maxTargets = 8;

    // Of a send of `value` that has met more than one block.
    struct SeenBlock {
        Code* code;
        std::uint32_t switches; // to it, from another
    };
    static constexpr std::size_t maxBlocks = 4;

    enum Seen : std::uint16_t {
        // As the one argument of a send.
        IntegerArgument = 1,
        FloatArgument = 2,
        WordArgument = 4, // a large integer of at most 64 bits that is not negative
        OtherArgument = 8,
        HugeOperand = 16,   // any other large integer, on either side
        BothIntegers = 32,  // a SmallInteger with a SmallInteger
        Failure = 64,       // of a short cut that was right for the kinds: an overflow, a bad index
        Megamorphic = 128,  // more kinds of receiver than there is room for
        Assignment = 256,   // of a variable that is not linked, because it may yet prove constant
        LongReceiver = 512, // the first of its kind had a size that overflows the header
    };

    [[nodiscard]] bool has(std::uint16_t any) const { return (seen & any) != 0; }
    [[nodiscard]] bool isSend() const { return compiler::isSend(opcode); }
    [[nodiscard]] bool isVariable() const {
        return opcode == compiler::Opcode::GetVariable || opcode == compiler::Opcode::SetVariable;
    }
    [[nodiscard]] bool hasLiteralArgument() const { return opcode == compiler::Opcode::SendLiteral; }
    [[nodiscard]] const Target* targetFor(Kind kind) const {
        auto found = std::ranges::find(targets, kind, &Target::kind);
        return found == targets.end() ? nullptr : &*found;
    }
    [[nodiscard]] Target* targetFor(Kind kind) { return const_cast<Target*>(std::as_const(*this).targetFor(kind)); }

    compiler::Opcode opcode{};
    std::uint8_t arity = 0; // of a send
    std::uint16_t seen = 0;
    std::uint32_t position = 0;
    std::uint32_t firstRegister = 0; // see Code::registersOf
    Value name{};                    // the selector, or the variable's name
    std::forward_list<Target> targets{};
    std::forward_list<SeenBlock> blocks{}; // none if there have been too many
};

// What an operation of the bytecode starts out as.
Op plainOp(compiler::Opcode opcode);

// The instructions follow this header in memory, so a call finds them without a load. The sites follow them.
class alignas(Instruction) Code final : public Dependent {
public:
    struct Deleter {
        void operator()(Code* code) const;
    };
    using Owner = std::unique_ptr<Code, Deleter>;

    static Owner link(Vm& vm, Method* method);
    // Null if the method has not run yet.
    static Code* of(const Method* method) { return reinterpret_cast<Code*>(method->code.bits() & ~Value::integerTag); }

    [[nodiscard]] Instruction* entry() { return reinterpret_cast<Instruction*>(this + 1); }
    [[nodiscard]] std::span<Instruction> instructions() { return {entry(), size}; }
    [[nodiscard]] std::span<Site> sites() { return {reinterpret_cast<Site*>(entry() + size), size}; }
    [[nodiscard]] std::size_t indexOf(const Instruction* at) { return static_cast<std::size_t>(at - entry()); }
    [[nodiscard]] Site& siteOf(const Instruction* at) { return sites()[indexOf(at)]; }
    // The receiver and arguments of a send with no literal argument, or what a closure captures; then noRegister.
    [[nodiscard]] Register* registersOf(const Site& site) {
        return reinterpret_cast<Register*>(sites().data() + size) + site.firstRegister;
    }
    [[nodiscard]] Roles rolesAt(const Instruction* at) { return indexOf(at) <= firstSend ? roles : laterRoles; }
    [[nodiscard]] Intrinsic intrinsic() const { return primitive ? primitive->intrinsic : Intrinsic::None; }
    // See debugging.h.
    [[nodiscard]] bool isTwin() const { return original != method; }
    // Every send and variable forgets what it has found.
    void unlink();

    Value method;
    std::uint32_t frameWords = 0;      // its registers, and room above them to start a callee's frame
    std::int32_t budget = 0;           // calls to go before the optimizer hears of it
    const void* machineCode = nullptr; // where compiled code calls it
    const Primitive* primitive = nullptr;
    std::uint32_t size = 0;
    std::uint16_t compilations = 0, compiledBytes = 0; // the second of the last one, up to what it can hold
    std::uint16_t arity = 0;
    Register homeRegister = 0; // zero unless blocks return from it
    // An unwind block protects only its method's first send, so a frame's roles may change after that.
    std::uint16_t firstSend = 0;
    Roles roles = 0, laterRoles = 0;
    bool isCompilable = true;
    // Where guards have failed in what was compiled for it, inlined code included. They are only ever compared.
    std::forward_list<const Instruction*> failures;
    Assumption existence; // for a send that remembers having called it as a block
    Value original;       // its method, or the one that this is a twin of

private:
    void assumptionFailed() override { unlink(); }
};

} // namespace tenure
