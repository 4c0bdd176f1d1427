// Gives values registers in one walk forward, and when there is none left, takes the one whose next use is furthest.
//
// A value has one slot in the frame for all its life, if it needs any. It is saved there either as soon as it is made,
// or on each path that takes its register away, whichever happens less often.
#pragma once

#include "vm/jit/assembler.h"
#include "vm/jit/ir.h"

namespace tenure::jit {

// With no register, it is in its slot or a constant.
struct Operand {
    Node* node;
    Reg reg;
};

struct Move {
    Operand to, from;
};

struct Allocation {
    struct ForNode {
        Reg result = Reg::None;
        bool isSavedAtOnce = false;
        int slot = -1;
        std::span<Reg> inputs{};
        std::vector<Move> moves{};    // to make first, in order
        std::span<Operand> held{};    // what is in registers and still wanted, when it starts
        std::span<Node*> survivors{}; // of a node that waits or polls: all that lives on
    };

    [[nodiscard]] const ForNode& of(const Node* node) const { return nodes[node->id]; }
    // Orders moves that are meant to happen at once. It may go by way of the second scratch register.
    void putInOrder(std::vector<Move>& moves, const Conventions& conventions) const;

    std::vector<ForNode> nodes; // by id
    std::size_t slotCount = 0;
};

// A raw value takes a second slot; see Safepoint.
inline std::size_t slotsFor(const Node* value) { return value->is(Representation::Tagged) ? 1 : 2; }

enum class Parameters : std::uint8_t {
    InFrame,
    InRegisters,
    InBoth, // they come in registers, but others will look for them in the frame
};

Allocation allocateRegisters(Graph& graph, const Conventions& conventions, Parameters parameters);

} // namespace tenure::jit
