// The x86-64 back end's conventions, and the routines that all its code shares.
#pragma once

#include "vm/jit/back_end.h"

#include <asmjit/x86.h>

namespace tenure::jit::x64 {

namespace x86 = asmjit::x86;
using asmjit::Label;
using x86::rax, x86::rcx, x86::rdx, x86::rsi, x86::rdi, x86::eax, x86::ecx, x86::edx;

// rax, rcx, rdx, xmm14 and xmm15 are free for any node to use. A call has its Code in rdi, and its result in rax.
inline constexpr x86::Gpq frame = x86::rbx, machine = x86::r15;
inline constexpr x86::Gpq taggedRegisters[] = {rsi,      rdi,      x86::r8,  x86::r9,  x86::r10, x86::r11,
                                               x86::r12, x86::r13, x86::r14, x86::rbp, rdx};
inline constexpr RegisterCounts allocatable = {std::size(taggedRegisters) - 1, 14};

// A Helper takes and answers raw words, and never collects.
using Helper = std::uint64_t (*)(Vm&, std::uint64_t, std::uint64_t);

struct Routines {
    const void* enter;
    const void* interpret;  // a callee: leaves with Reason::Call
    const void* leave;      // with the reason in rax and the subject in rcx; rsi and rdi are saved
    const void* deoptimize; // with the Recipe in rax
    const void* help;       // calls the Helper in rcx on rax and rdx, and keeps all allocatable registers
    const void* send;       // a callee: the selector is in rsi and the number of arguments in edx
    const void* callBlock;  // the same, for a selector that runs a block
};

// An assembler that knows the VM's layouts.
class Assembler : public x86::Assembler {
public:
    explicit Assembler(Vm& vm);

    static x86::Mem slot(std::ptrdiff_t index) { return x86::qword_ptr(frame, static_cast<std::int32_t>(index * 8)); }
    // Word `index` of the object that a register holds: -1 is the header.
    static x86::Mem word(const x86::Gp& object, std::ptrdiff_t index, std::uint32_t size = 8, int byte = 0) {
        return x86::ptr(object, static_cast<std::int32_t>((index + 1) * 8 + byte - static_cast<int>(Value::objectTag)),
                        size);
    }
    // A part of the Vm.
    [[nodiscard]] x86::Mem at(const void* member) const;

    void load(const x86::Gp& destination, std::uint64_t bits);
    void load(const x86::Gp& destination, const void* address) {
        load(destination, reinterpret_cast<std::uintptr_t>(address));
    }
    // Uses rcx for what is too wide.
    void store(const x86::Mem& destination, std::uint64_t bits);
    // Calls C++, which may use any allocatable register.
    void callAligned(const void* function);
    // Jumps unless the value is an object, and otherwise leaves its kind in eax.
    void loadKind(const x86::Gp& value, const Label& ifImmediate);

    [[nodiscard]] std::size_t offsetOf(const Label& label) const { return holder_.labelOffset(label); }
    ExecutableMemory finish();

private:
    class Thrower : public asmjit::ErrorHandler {
        void handleError(asmjit::Error error, const char* message, asmjit::BaseEmitter*) override {
            if (error == asmjit::kErrorOutOfMemory) throw std::bad_alloc();
            throw std::logic_error(message);
        }
    };

    Vm& vm_;
    Thrower thrower_;
    asmjit::CodeHolder holder_;
};

void emitGraph(Vm& vm, const Routines& routines, Graph& graph, std::size_t slotCount, CompiledCode& compiled);

} // namespace tenure::jit::x64
