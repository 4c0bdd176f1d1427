// Gathers one function's instructions and literals, tidies its jumps and encodes it.
//
// The generator may jump to jumps and emit code that cannot be reached; neither survives `finish`.
#pragma once

#include "compiler/bytecode.h"
#include "compiler/compiler.h"

#include <array>
#include <initializer_list>

namespace tenure::compiler {

using Register = std::uint32_t;
using Label = std::uint32_t;

class Assembler {
public:
    explicit Assembler(Arena& scratch);

    // The first register that is not live. Each instruction records it.
    [[nodiscard]] Register live() const { return live_; }
    void setLive(Register count, std::uint32_t position);

    // A target is given as a label.
    void emit(Opcode opcode, std::uint32_t position, std::initializer_list<std::uint32_t> operands,
              std::span<const Register> further = {});
    std::uint32_t literal(const Literal& value);

    Label newLabel();
    void bind(Label label);

    // Variables are forgotten in the opposite order, back to a mark that `namedCount` gave.
    void name(std::string_view text, Register reg, bool boxed);
    [[nodiscard]] std::size_t namedCount() const { return inScope_.size(); }
    void forgetNames(std::size_t mark);

    void finish(Function& function, Arena& results);

private:
    struct Instruction {
        Opcode opcode;
        bool kept;
        std::uint32_t live, position;
        std::uint32_t firstOperand, operandCount;
        std::uint32_t target; // a label until the jumps are threaded, then an index
    };

    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(code_.size()); }
    void threadJumps();
    bool copyExits();
    void keepReachable();
    void dropJumpsToNext();
    [[nodiscard]] std::pmr::vector<std::uint32_t> renumber() const;
    std::span<const std::uint8_t> encode(std::span<const std::uint32_t> numbers, Arena& results);

    Arena& scratch_;
    Register live_ = 0, registerCount_ = 0;
    std::pmr::vector<Instruction> code_;
    std::pmr::vector<std::uint32_t> operands_, labels_;
    std::pmr::vector<Literal> literals_;
    std::pmr::vector<LocalVariable> variables_;
    std::pmr::vector<std::size_t> inScope_;
    // The latest literal with each hash. A collision costs only a second copy.
    std::array<std::uint32_t, 128> recentLiterals_{};
};

} // namespace tenure::compiler
