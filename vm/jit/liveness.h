// Which values are still to be used, at the start and the end of each block.
#pragma once

#include "vm/jit/ir.h"

#include <boost/dynamic_bitset.hpp>

namespace tenure::jit {

class Liveness {
public:
    using Set = boost::dynamic_bitset<>;
    // Where a checkpoint's values count as used.
    enum class Kept : std::uint8_t { AtCheckpoint, AtItsUsers };

    Liveness(Graph& graph, Kept kept);

    // Without the block's own phis.
    [[nodiscard]] const Set& into(const Block* block) const { return in_[block->index]; }
    [[nodiscard]] const Set& outOf(const Block* block) const { return out_[block->index]; }
    // Turns what is live after the node into what is live before it.
    void stepBack(Set& live, const Node* node) const;

    [[nodiscard]] bool has(const Set& live, const Node* value) const {
        return !value->isFloating() && live.test(bits_[value->id]);
    }
    void forEachIn(const Set& live, const auto& visit) const {
        for (std::size_t bit = live.find_first(); bit != Set::npos; bit = live.find_next(bit)) visit(values_[bit]);
    }

private:
    void add(Set& live, const Node* value) const {
        if (!value->isFloating()) live.set(bits_[value->id]);
    }

    Kept kept_;
    std::vector<std::uint32_t> bits_; // by a node's id
    std::vector<Node*> values_;
    std::vector<Set> in_, out_;
};

inline void forEachPhiInput(const Block* block, const auto& visit) {
    for (const Block* successor : block->successors) {
        std::size_t way = successor->indexOfPredecessor(block);
        for (Node* phi : successor->phis) visit(phi, phi->inputs[way]);
    }
}

} // namespace tenure::jit
