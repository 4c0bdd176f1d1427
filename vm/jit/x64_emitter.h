// Writes the machine code for a graph whose registers are allocated.
//
// Any operand may be in a register, in its slot or a constant, and a result may share a register with any of
// them. So a node works in the free registers and writes its result last. Rare paths wait until the end.
//
// x64_control.cpp has blocks, conditions and calls; x64_values.cpp has arithmetic and memory.
#pragma once

#include "vm/jit/x64.h"

#include <functional>

namespace tenure::jit::x64 {

class Emitter {
public:
    Emitter(Vm& vm, const Routines& routines, std::size_t slotCount, CompiledCode& compiled)
        : vm_(vm), routines_(routines), slotCount_(slotCount), compiled_(compiled), a(vm) {}

    void emit(Graph& graph);

private:
    // x64_control.cpp
    void prologue(Graph& graph);
    void emit(Block* block, const Block* next);
    void emit(Node* node, const Block* next);
    Label labelOf(const Block* block);
    x86::CondCode evaluate(const Node* node, const Label& whenFalse);
    x86::CondCode evaluateKind(const Node* node, const Label& whenFalse);
    void jumpOn(const Node* node, Label whenTrue, Label whenFalse, const Label& next);
    void test(const Node* node);
    void call(Node* node);
    void callPrimitive(const Node* node);
    void poll(Node* node);
    void passArguments(const Node* node);
    void leave(Departure::Reason reason, const void* subject);
    void jumpTo(const void* routine);
    void resumeHere(Safepoint& point);
    Label exitFor(const Node* node);
    Label later(std::function<void()> rarePath);
    void help(Helper helper);

    // x64_values.cpp
    void compute(const Node* node);
    void addOrSubtract(const Node* node);
    void flagsOf(Opcode operation, const Node* node);
    void divide(const Node* node);
    void shift(const Node* node);
    void box(const Node* node);
    void onDoubles(const Node* node, x86::Inst::Id instruction);
    void size(const Node* node);
    x86::Mem elementAt(const Node* node);
    void loadElement(const Node* node);
    void storeElement(const Node* node);
    void storeWithBarrier(const Node* node, const x86::Mem& destination);
    void bump(Kind kind, std::size_t size, const Label& ifFull);
    void allocate(const Node* node);
    void allocateArray(const Node* node);

    static Operand input(const Node* node, std::size_t index) { return {node->inputs[index], node->where[index]}; }
    void move(const Operand& to, const Operand& from);
    void load(const x86::Gp& destination, const Operand& from);
    void load(const x86::Xmm& destination, const Operand& from);
    void store(const x86::Mem& destination, const Operand& from);
    // The operand's own register, or `spare` with its value.
    x86::Gp inRegister(const Operand& operand, const x86::Gp& spare);
    x86::Xmm inRegister(const Operand& operand, const x86::Xmm& spare);
    // As the second operand of an instruction takes it.
    asmjit::Operand anywhere(const Operand& operand, const x86::Gp& spare);
    static x86::Gp tagged(Reg reg) { return reg == atHome ? rax : taggedRegisters[reg]; }
    static x86::Xmm xmm(Reg reg) { return reg == atHome ? x86::xmm15 : x86::xmm(static_cast<std::uint32_t>(reg)); }

    Vm& vm_;
    const Routines& routines_;
    std::size_t slotCount_;
    CompiledCode& compiled_;
    Assembler a; // NOLINT(readability-identifier-naming): short, so that the instructions stand out
    std::vector<Label> labels_;
    Label deoptimize_ = a.newLabel(), help_ = a.newLabel(), floatBias_ = a.newLabel();
    std::deque<std::pair<Label, std::function<void()>>> rarePaths_;
    std::vector<std::pair<Safepoint*, std::size_t>> resumptions_;
    std::vector<const Node*> fresh_; // objects made since the last chance of a collection
};

} // namespace tenure::jit::x64
