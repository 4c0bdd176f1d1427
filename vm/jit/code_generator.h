// Writes the machine code for a graph whose registers are allocated, for any processor that has an Assembler.
//
// A result may share its register with any operand, so a node works in the scratch registers and writes its result
// last. Rare paths wait until the end.
//
// code_generator.cpp has blocks and operands, calls.cpp the calls, switches.cpp the ways to other stacks,
// conditions.cpp the predicates, and operations.cpp numbers and memory.
#pragma once

#include "vm/jit/routines.h"

namespace tenure::jit {

class CodeGenerator {
public:
    // It takes only addresses from the VM, so any thread may run it.
    CodeGenerator(const Vm& vm, const Routines& routines, Assembler& assembler, const Allocation& allocation,
                  CompiledCode& compiled)
        : vm_(vm), routines_(routines), allocation_(allocation), compiled_(compiled), a(assembler),
          is(assembler.conventions()) {}

    void emit(Graph& graph);

private:
    // code_generator.cpp
    void prologue(Graph& graph);
    void emit(const Block* block, const Block* next);
    void emit(const Node* node, const Block* next);
    [[nodiscard]] bool isEmpty(const Block* block) const;
    [[nodiscard]] Label labelOf(const Block* block) const;
    void poll(const Node* node);
    void stop(const Node* poll, Label back);
    void guard(const Node* node, const Block* next);
    void goTo(const Block* from, const Block* next);
    [[nodiscard]] Comparison mustPoll() const;
    void moveAtOnce(std::vector<Move> moves);
    void leave(Departure::Reason reason, const void* subject);
    void deoptimize(const Node* node);
    Label exitFor(const Node* node);
    Label later(std::function<void()> rarePath);
    void help(const Node* node, Helper helper);
    void placeSamples(const Node* node);

    // calls.cpp
    void call(const Node* node);
    void callSend(const Node* node, Label done);
    void callBlock(const Node* node);
    void callFound();
    void callPrimitive(const Node* node);
    void callC(const Node* node);
    void storeArguments(const Node* node, std::size_t first);
    void passInRegisters(const Node* node, std::size_t count);
    void finishCall(const Node* node, Safepoint& point);
    void resumeHere(Safepoint& point);

    // switches.cpp
    void switchFrames(const Node* node);
    void transfer(const Node* node);
    void bookmark(Reg chunk, const Instruction* at);
    void enterChunk(Reg chunk, Reg size);
    void findResumption(Label ifInterpreted);
    void jumpToResumption();

    // conditions.cpp
    void jumpOn(const Node* node, Label whenTrue, Label whenFalse, Label next);
    Comparison evaluate(const Node* node, Label whenTrue, Label whenFalse);
    Comparison evaluateKind(const Node* node, Label whenTrue, Label whenFalse);
    Comparison evaluateIndex(const Node* node, Label whenTrue, Label whenFalse);
    Comparison evaluateIdentity(const Node* node, Label whenTrue, Label whenFalse);
    void test(const Node* node);
    Comparison hasTag(Reg value, std::uint64_t tag);
    Comparison isObjectOf(Reg value, Kind kind, Label ifImmediate);
    Comparison isOneLimb(Reg value, Label ifNot);
    void loadKind(Reg result, Reg value, std::uint64_t mask);

    // operations.cpp
    void compute(const Node* node);
    void operateChecked(const Node* node);
    void unbox(const Node* node);
    [[nodiscard]] bool mayChangeBefore(const Node* load, const Node* user) const;
    std::optional<Address> originOfInput(const Node* node);
    void untagUnsigned(const Node* node);
    void box(const Node* node, Reg number);
    void boxWord(const Node* node, Reg bits, Known known, Label done);
    void boxSlowly(const Node* node, Helper helper, Label done);
    Label afterBoxing(const Node* node, Label done);
    void tag(const Node* node);
    void addTagged(const Node* node);
    void tagWide(const Node* node);
    void mixed(const Node* node);
    void size(const Node* node);
    void loadOverflowedSize(Reg size, Reg object);
    Address elementAt(const Node* node);
    Address addressOf(const Node* access);
    static Comparison isUnwatched(Reg object);
    void noteStore(const Node* store, Label done);
    void storeValue(const Node* node);
    void bump(Kind kind, std::size_t size, Label ifFull);
    void allocate(const Node* node);
    void allocateArray(const Node* node);

    [[nodiscard]] Source sourceOf(const Operand& operand) const;
    [[nodiscard]] Operand operand(const Node* node, std::size_t index) const {
        return {node->inputs[index], allocation_.of(node).inputs[index]};
    }
    [[nodiscard]] Source input(const Node* node, std::size_t index) const { return sourceOf(operand(node, index)); }
    [[nodiscard]] Reg reg(const Node* node, std::size_t index) const { return allocation_.of(node).inputs[index]; }
    [[nodiscard]] Reg resultOf(const Node* node) const { return allocation_.of(node).result; }
    [[nodiscard]] Address slot(std::size_t index) const { return slotAt(is, static_cast<std::ptrdiff_t>(index)); }
    [[nodiscard]] Address inVm(const void* member) const;
    static std::int64_t constant(auto number) { return static_cast<std::int64_t>(number); }
    void move(const Operand& to, const Operand& from);
    void store(const Address& destination, const Source& value, Reg spare);

    const Vm& vm_;
    const Routines& routines_;
    const Allocation& allocation_;
    CompiledCode& compiled_;
    Assembler& a;          // NOLINT(readability-identifier-naming): short, so that the instructions stand out
    const Conventions& is; // NOLINT(readability-identifier-naming)
    std::span<Block* const> blocks_;
    std::vector<Label> labels_, polls_; // by a block's index
    const Node *next_ = nullptr, *hasOwnBarrier_ = nullptr, *alreadyDone_ = nullptr;
    Label entry_ = a.newLabel(), deoptimize_ = a.newLabel();
    std::deque<std::pair<Label, std::function<void()>>> rarePaths_;
    std::vector<const Node*> fresh_; // objects made since the last chance of a collection
};

} // namespace tenure::jit
