// An object escapes if anything uses it but its own loads and stores, a place, or another object that does not.
// One that does not escape becomes a variable for each slot, and each place notes how to make it after all.
#include "vm/jit/passes.h"

namespace tenure::jit {

namespace {

class EscapeAnalysis {
public:
    explicit EscapeAnalysis(Graph& graph) : graph_(graph), facts_(graph.nodeCount()) {}

    bool run() {
        graph_.forEachNode([&](Node* node) { noteUses(node); });
        for (Node* object : candidates_) {
            if (facts_[object->id].escapes || facts_[object->id].isTouched) spillContents(object);
        }
        for (Node* object : candidates_) {
            if (facts_[object->id].escapes) continue;
            object->isVirtual = true;
            facts_[object->id].first = isStored_.size();
            isStored_.resize(isStored_.size() + object->inputs.size(), facts_[object->id].isStored);
            found_ = true;
        }
        if (found_) replaceSlots();
        return found_;
    }

private:
    using Slots = std::vector<Node*>; // of all removed objects; null before the object is made

    struct Facts {
        bool escapes = false;
        bool isTouched = false; // by a load or a store
        bool isStored = false;
        std::optional<std::size_t> first; // of its slots, if this run removes it
    };

    void noteUses(Node* node) {
        if (node->op == Opcode::Allocate || (node->op == Opcode::Mark && node->number == 0))
            return candidates_.push_back(node);
        std::span<Node*> inputs = node->inputs;
        if ((node->op == Opcode::Load || node->op == Opcode::Store) && node->number < std::ssize(inputs[0]->inputs)) {
            facts_[inputs[0]->id].isTouched = true;
            facts_[inputs[0]->id].isStored |= node->op == Opcode::Store;
            inputs = inputs.subspan(1);
        }
        for (const Node* input : inputs) facts_[input->id].escapes = true;
    }

    // What is loaded from a slot is followed by the next run, once the load is gone.
    void spillContents(const Node* object) {
        for (const Node* content : object->inputs) {
            if (!std::exchange(facts_[content->id].escapes, true) && content->op == Opcode::Allocate)
                spillContents(content);
        }
    }

    [[nodiscard]] std::optional<std::size_t> firstSlotOf(const Node* object) const {
        return object->id < facts_.size() ? facts_[object->id].first : std::nullopt;
    }

    void replaceSlots() {
        std::vector<Slots> after(graph_.blocks.size());
        std::vector<std::pair<Node*, std::size_t>> loopPhis;
        for (Block* block : graph_.blocks) {
            Slots slots =
                block->predecessors.empty() ? Slots(isStored_.size()) : after[block->predecessors.front()->index];
            for (std::size_t index = 0; index < slots.size() && block->predecessors.size() > 1; ++index) {
                if (!slots[index] || !isStored_[index]) continue;
                if (block->loop) {
                    slots[index] = graph_.makePhi(block, {&slots[index], 1});
                    loopPhis.emplace_back(slots[index], index);
                } else {
                    slots[index] = merged(block, after, index);
                }
            }
            std::erase_if(block->nodes, [&](Node* node) { return absorb(node, slots); });
            after[block->index] = std::move(slots);
        }
        for (auto [phi, index] : loopPhis) {
            for (const Block* latch : std::span(phi->block->predecessors).subspan(1))
                phi->inputs.push_back(after[latch->index][index]);
        }
        graph_.applyReplacements();
    }

    Node* merged(Block* block, const std::vector<Slots>& after, std::size_t index) {
        std::vector<Node*> values;
        values.reserve(block->predecessors.size());
        for (const Block* predecessor : block->predecessors) values.push_back(after[predecessor->index][index]);
        if (std::ranges::count(values, nullptr) != 0) return nullptr;
        return std::ranges::count(values, values[0]) == std::ssize(values) ? values[0] : graph_.makePhi(block, values);
    }

    // Answers whether the node is no longer needed.
    bool absorb(Node* node, Slots& slots) {
        if (auto first = firstSlotOf(node)) {
            std::ranges::copy(node->inputs, slots.begin() + static_cast<std::ptrdiff_t>(*first));
            return true;
        }
        if (auto first =
                node->op == Opcode::Load || node->op == Opcode::Store ? firstSlotOf(node->inputs[0]) : std::nullopt) {
            Node*& slot = slots[*first + static_cast<std::size_t>(node->number)];
            if (node->op == Opcode::Load) node->replacement = slot;
            if (node->op == Opcode::Store) slot = node->inputs[1];
            return true;
        }
        for (std::size_t index = 0; index < node->kept.size(); ++index) {
            Node* object = resolved(node->kept[index]);
            auto first = firstSlotOf(object);
            if (!first || std::ranges::count(node->virtuals, object) != 0) continue;
            node->virtuals.push_back(object);
            std::ranges::copy(std::span(slots).subspan(*first, object->inputs.size()), std::back_inserter(node->kept));
        }
        return false;
    }

    Graph& graph_;
    std::vector<Facts> facts_;
    std::vector<Node*> candidates_;
    std::vector<bool> isStored_;
    bool found_ = false;
};

} // namespace

bool removeAllocations(Graph& graph) { return EscapeAnalysis(graph).run(); }

} // namespace tenure::jit
