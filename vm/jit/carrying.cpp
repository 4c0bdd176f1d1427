// A variable in an object costs a loop a load, a check and an unboxing on each pass, and these wait for the store of
// the pass before. So the load moves to the end of the pass, where simplification finds the stored value at hand, and a
// phi carries that round. The store stays, since the interpreter may take over at any guard.
#include "vm/jit/passes.h"

namespace tenure::jit {

namespace {

constexpr std::size_t mostCarried = 6;

bool isSameSlot(const Node* one, const Node* other) {
    return one->inputs[0] == other->inputs[0] && one->number == other->number;
}

// Whether the loop writes the slot, and by and large only in plain sight.
bool isWorthCarrying(const Loop& loop, const Node* load) {
    bool isStored = false;
    for (const Block* block : loop.blocks) {
        for (const Node* node : block->nodes) {
            if ((node->writes() & load->memory) == 0) continue;
            bool isSlot = node->op == Opcode::Store;
            isStored |= isSlot && isSameSlot(node, load);
            bool isApart = isSlot && (node->number != load->number || node->inputs[0]->isConstant());
            if (!block->isCold && !isApart && !(isSlot && isSameSlot(node, load))) return false;
        }
    }
    return isStored;
}

void carry(Graph& graph, const Loop& loop, const Node* load) {
    Node* phi = graph.makePhi(loop.header, Representation::Tagged);
    for (Block* way : loop.header->predecessors) way->insertBeforeLast(phi->inputs.emplace_back(graph.copy(load)));
    Node* note = graph.make(Opcode::Store, {load->inputs[0], phi});
    note->number = load->number;
    note->memory = load->memory;
    note->offset = alreadyStored;
    note->block = loop.header;
    loop.header->nodes.insert(loop.header->nodes.begin(), note);
}

} // namespace

bool carrySlots(Graph& graph) {
    bool carriesAny = false;
    for (const Loop& loop : graph.loops) {
        if (std::ranges::count_if(loop.blocks, &Block::loop) > 1) continue;
        std::vector<const Node*> carried;
        for (const Block* block : loop.blocks) {
            if (block->isCold) continue;
            for (const Node* node : block->nodes) {
                if (node->op != Opcode::Load || (node->memory & weakMemory) != 0 || carried.size() == mostCarried)
                    continue;
                if (loop.contains(node->inputs[0]) || (node->guard && loop.contains(node->guard))) continue;
                auto isThat = [&](const Node* each) { return isSameSlot(each, node); };
                if (std::ranges::none_of(carried, isThat) && isWorthCarrying(loop, node)) carried.push_back(node);
            }
        }
        for (const Node* load : carried) carry(graph, loop, load);
        carriesAny |= !carried.empty();
    }
    return carriesAny;
}

} // namespace tenure::jit
