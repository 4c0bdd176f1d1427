// The machine code that all compiled code shares: the ways in and out, and the ways to C++.
//
// Compiled code calls and returns with the machine's own instructions, but the machine's stack is only a cache of
// return addresses: each frame has its own as well. So leaving for the interpreter, at any depth, just drops that
// stack, and a frame whose machine return address is gone is resumed through its Safepoint.
#pragma once

#include "vm/jit/compiled_code.h"

namespace tenure::jit {

// Why compiled code stopped, and where.
struct Departure {
    enum class Reason : std::int64_t {
        Return,         // `frame` returns `result` to a caller that is not compiled
        Call,           // `frame` is about to start the Code in `subject`
        Switch,         // a primitive has left Stack::top where it should be
        Poll,           // `subject` is a Safepoint
        ReturnFromHome, // the same; the result and the mark are where its callee's first two registers would be
        Deoptimize,     // `subject` is a CompiledCode, and `result` has the index of an Exit
    };

    Reason reason{};
    Value* frame = nullptr;
    void* subject = nullptr;
    Value result;
    SavedRegisters saved{};
};

// These take the two scratch registers and answer in the first. They never collect, and change only doubles.
enum class Helper : std::uint8_t { Allocate, BoxFloat, BoxInteger, NoteStore, AreIdentical, PlaceSamples };

class Routines {
public:
    // Throws std::bad_alloc if the system refuses executable memory.
    Routines(Vm& vm, CodeSpace& space, Assembler& assembler);
    Routines(const Routines&) = delete;
    Routines& operator=(const Routines&) = delete;
    ~Routines();

    // To resume a safepoint, `frame` is where its callee's would be.
    const Departure& run(const void* address, Value* frame, Value result) {
        std::bit_cast<void (*)(const void*, Value*, Value)>(enter_)(address, frame, result);
        return departure_;
    }

    // Where to go on if the frame has just been returned to, or null if that is not for compiled code.
    static const void* resumptionOf(const Frame& frame) {
        return frame.at->op == Op::ResumeCompiled ? frame.at[-1].machineCode : nullptr;
    }

    // Of the machine's stack, beneath all compiled frames.
    [[nodiscard]] const void* stackPointerAddress() const { return &stackPointer_; }

    // These stand for a callee's machine code. `send` has the selector and the arity in the scratch registers.
    const void *interpret = nullptr, *send = nullptr;
    // Where to go when a frame that was resumed has returned.
    const void* returned = nullptr;
    // These have the subject in the second scratch register. In the first is the reason, or the index of the Exit.
    const void *leave = nullptr, *deoptimize = nullptr;
    std::array<const void*, 6> helpers{};

private:
    class Writer;
    void describeForUnwinding(const Conventions& conventions, std::span<const std::uint8_t> code);

    Vm& vm_;
    const void* enter_ = nullptr;
    void* stackPointer_ = nullptr;
    Departure departure_;
    CodeSpace::Piece code_;
    std::vector<std::uint8_t> unwindTable_;
};

// Of the frame, and of a part of an object: the header is word -1.
inline Address slotAt(const Conventions& conventions, std::ptrdiff_t index) {
    return {conventions.frame, static_cast<std::int32_t>(index * 8)};
}
inline Address wordOf(Reg object, std::ptrdiff_t index, int byte = 0) {
    return {object, static_cast<std::int32_t>((index + 1) * 8 + byte - static_cast<int>(Value::objectTag))};
}
// Of a member of a C++ structure.
inline Address partOf(Reg base, std::size_t offset) { return {base, static_cast<std::int32_t>(offset)}; }

inline std::int32_t offsetIn(const Vm& vm, const void* member) {
    return static_cast<std::int32_t>(bitsOf(member) - bitsOf(&vm));
}

} // namespace tenure::jit
