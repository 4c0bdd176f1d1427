// The generator of one function. The blocks inside it that are not inlined get generators of their own.
#pragma once

#include "compiler/assembler.h"
#include "compiler/literals.h"
#include "compiler/syntax.h"

namespace tenure::compiler {

inline constexpr Register receiverRegister = 0;

// A register that is a destination is written last on every path, so it may be a variable that the node reads.
struct Destination {
    enum class Kind : std::uint8_t { Nowhere, InRegister, Answer, HomeAnswer, Branch };

    Kind kind;
    Register reg = 0;
    bool sense = false; // a branch jumps to the label if the value is this, and otherwise goes on
    Label label = 0;
    std::uint32_t position = 0; // what to blame if the branch or the return fails
};

inline constexpr Destination nowhere{Destination::Kind::Nowhere};
inline constexpr Destination answer{Destination::Kind::Answer};
constexpr Destination into(Register reg) { return {Destination::Kind::InRegister, reg}; }

constexpr Destination jumpIf(bool sense, Label label, std::uint32_t position) {
    return {.kind = Destination::Kind::Branch, .sense = sense, .label = label, .position = position};
}

class Generator {
public:
    Generator(const Routine& routine, Block& block, Arena& tree, Arena& results)
        : routine_(routine), block_(block), tree_(tree), results_(results), code_(tree), pending_(&tree) {}

    const Function& outermost();

private:
    using enum Destination::Kind;

    const Function& inner();
    static bool isClean(const Block& block) { return block.captures.empty() && !block.usesReceiver; }
    [[nodiscard]] bool isOutermost() const { return &block_ == routine_.block; }
    void openFrame();
    void tryPrimitive(std::string_view name);
    void probe(std::uint32_t at);
    const Function& finish(Function function);

    // Registers
    [[nodiscard]] Register live() const { return code_.live(); }
    void release(Register count) { code_.setLive(count, 0); }
    std::uint32_t symbol(std::string_view text) { return code_.literal(symbolLiteral(text)); }
    void introduce(Variable& variable, std::uint32_t position);
    void place(Variable& variable, Register reg);
    Register fresh(Node& node);
    Register operand(Node& node);

    // Destinations. `base` is how many registers were live when the node began; those above it were its own.
    void deliver(Register reg, const Destination& to, std::uint32_t at);
    // Where an instruction should write a value that is bound for `to`.
    static Register target(const Destination& to, Register base) { return to.kind == InRegister ? to.reg : base; }
    void written(const Destination& to, Register base, std::uint32_t at);
    void settle(const Destination& to, Register base, std::uint32_t at);

    // Nodes
    void compile(Node& node, const Destination& to);
    void dispatch(Node& node, const Destination& to);
    void constant(const Literal& value, const Destination& to, std::uint32_t at);
    void read(const Variable& variable, const Destination& to, std::uint32_t at);
    void local(Local& node, const Destination& to);
    void nonLocal(NonLocal& node, const Destination& to);
    void send(Send& node, const Destination& to);
    void message(const Message& sent, Register receiver, bool toSuper, const Destination& to, Register base);
    void emitPending(Opcode opcode, std::uint32_t at, Register result, std::uint32_t literal, std::size_t mark);
    void brace(Brace& node, const Destination& to);

    // Blocks
    void closure(Block& block, const Destination& to);
    [[nodiscard]] bool receiverIsNil() const;
    void body(Block& block, const Destination& to);
    void statement(Node& node, std::span<Variable* const> newcomers, const Destination& to);
    void adopt(Variable& variable, Register reg, std::uint32_t at);
    void bodyWith(Block& block, Register argument, const Destination& to);

    // generator_control.cpp: the inlined control messages.
    Label otherwise(Label second, const Destination& to, Register base, std::uint32_t at);
    void choice(Choice& node, const Destination& to);
    void nilChoice(NilChoice& node, const Destination& to);
    void cases(Cases& node, const Destination& to);
    void whileLoop(While& node, const Destination& to);
    void countingLoop(Count& node, const Destination& to);
    void repeatingLoop(Count& node, const Destination& to);
    void passes(Count& node, Register counter, Register limit, std::optional<Register> start);
    void multiplyingPasses(Count& node, Register counter, Register limit, Register start);
    void leaveIfPast(Count& node, Register counter, Register limit, Label exit);

    const Routine& routine_;
    Block& block_;
    Arena &tree_, &results_;
    Assembler code_;
    std::pmr::vector<Register> pending_; // the operands of the sends and closures that are under way
};

} // namespace tenure::compiler
