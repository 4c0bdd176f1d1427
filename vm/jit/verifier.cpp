// What must hold of a graph between passes.
#include "vm/jit/passes.h"

#include <stdexcept>

namespace tenure::jit {

namespace {

using enum Opcode;
using enum Representation;

Representation expectedOperand(const Node* node, std::size_t index) {
    if (node->predicate >= Predicate::DoubleLess) return Double;
    if (node->predicate == Predicate::Equal || node->predicate == Predicate::Less)
        return node->inputs[0]->representation;
    if (node->predicate == Predicate::HasIndex) return index == 0 ? Word : Tagged;
    if (node->predicate == Predicate::HasKind) return index == 0 ? Tagged : Word;
    return node->predicate >= Predicate::Less || node->predicate == Predicate::FitsSmall ? Word : Tagged;
}

// None if any will do.
Representation expectedInput(const Node* node, std::size_t index) {
    if (node->hasCondition()) return expectedOperand(node, index);
    if ((node->op >= Add && node->op <= FloorModulo) || node->op == ToDouble) return Word;
    if (node->op >= DoubleAdd && node->op <= Truncate) return Double;
    switch (node->op) {
    case Phi: return node->representation;
    case Checkpoint:
    case CallC:
    case CallForeign: return None;
    case Transfer: return index == 2 ? Word : Tagged;
    case Box: return Double;
    case Mixed: return index == 0 ? Tagged : Double;
    case Tag:
    case TagWide:
    case ToCharacter:
    case AllocateArray: return Word;
    case LoadElement:
    case StoreElement: {
        auto element = static_cast<Element>(node->number);
        return index == 0 || (index == 2 && element == Element::Value) ? Tagged
               : index == 2 && element >= Element::Single              ? Double
                                                                       : Word;
    }
    default: return Tagged;
    }
}

bool looksInside(const Node* node) {
    if (node->op == Guard) return node->predicate == Predicate::IsWritable || node->predicate == Predicate::IsClosureOf;
    return node->op == Size || node->op == HashBits || node->op == LoadElement ||
           (node->op == Load && node->memory != boxMemory);
}

class Verifier {
public:
    Verifier(Graph& graph, std::string_view after) : graph_(graph), after_(after), isDefined_(graph.nodeCount()) {}

    void run() {
        for (const Block* block : graph_.blocks) {
            checkEdges(block);
            for (const Node* phi : block->phis) {
                require(phi->op == Phi && phi->inputs.size() == block->predecessors.size(), phi,
                        "does not match its block");
                define(phi, block);
            }
            for (Node* node : block->nodes) {
                require((node->op >= Goto) == (node == block->last()), node, "ends its block, or fails to");
                node->forEachEdge([&](const Node* edge) { checkReaches(edge, block, node); });
                checkOperands(node);
                define(node, block);
            }
            for (const Block* successor : block->successors) {
                for (const Node* phi : successor->phis) {
                    checkReaches(phi->inputs.at(successor->indexOfPredecessor(block)), block, phi);
                    checkOperands(phi);
                }
            }
        }
    }

private:
    void require(bool holds, const Node* node, std::string_view fault) {
        if (holds) return;
        throw std::logic_error("after " + std::string(after_) + ", v" + std::to_string(node->id) + ' ' +
                               std::string(fault) + ":\n" + graph_.describe());
    }

    void define(const Node* node, const Block* block) {
        require(node->block == block && !node->replacement && !isDefined_[node->id], node, "is out of place");
        isDefined_[node->id] = true;
    }

    void checkEdges(const Block* block) {
        const Node* last = block->last();
        require(block->successors.size() == (last->op == Branch ? 2U
                                             : last->op == Goto ? 1U
                                                                : 0U),
                last, "has the wrong successors");
        for (const Block* successor : block->successors) {
            require(std::ranges::count(successor->predecessors, block) == 1, last,
                    "leads to a block that does not know it");
            require(last->op == Goto || successor->predecessors.size() == 1, last, "leads straight to a meeting");
            require(successor->index > block->index || successor->dominates(block), last,
                    "leads into a loop from the side");
            bool entersLoop = successor->loop && successor->index > block->index;
            require(!entersLoop || successor->predecessors[0] == block, last, "is a second way into a loop");
        }
    }

    void checkReaches(const Node* edge, const Block* block, const Node* user) {
        if (edge->isFloating())
            return require(edge->isConstant() || user->op == Checkpoint, user, "uses a removed value");
        bool isAnchor = edge->op == Anchor && edge->block->dominator;
        require((isAnchor || isDefined_[edge->id]) && edge->block->dominates(block), user,
                "is not dominated by all that it needs");
    }

    void checkOperands(const Node* node) {
        for (std::size_t index = 0; index < node->inputs.size(); ++index) {
            Representation expected = expectedInput(node, index), actual = node->inputs[index]->representation;
            require(actual != None && (expected == None || actual == expected), node,
                    "has an input of the wrong representation");
        }
        bool mayLeave = node->has(waits) || node->op == Guard || node->op == Poll || node->op == Deoptimize;
        require(node->checkpoint ? node->checkpoint->op == Checkpoint : !mayLeave, node, "has no checkpoint");
        require(node->guard || !looksInside(node), node, "looks inside a value with no proof that it may");
        if (node->op != Checkpoint) return;
        std::size_t count = 0;
        for (const InlineScope* scope = node->scope; scope; scope = scope->caller) count += scope->at->liveCount();
        for (std::size_t index = 0; index < node->inputs.size(); ++index)
            require(index >= count || node->inputs[index]->is(Tagged), node, "has a raw register");
        require(node->removed ? node->removed->front().firstOperand == count : node->inputs.size() == count, node,
                "does not match its frames");
    }

    Graph& graph_;
    std::string_view after_;
    std::vector<bool> isDefined_;
};

} // namespace

void verify(Graph& graph, std::string_view after) { Verifier(graph, after).run(); }

} // namespace tenure::jit
