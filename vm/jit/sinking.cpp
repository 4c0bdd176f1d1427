#include "vm/jit/liveness.h"
#include "vm/jit/passes.h"

#include <unordered_map>

namespace tenure::jit {

namespace {

void doWithoutLazyValues(Graph& graph, Node* checkpoint) {
    std::vector<std::pair<const Node*, Node*>> standIns;
    for (std::size_t index = 0; index < checkpoint->inputs.size(); ++index) {
        const Node* value = checkpoint->inputs[index];
        if (!value->has(lazy)) continue;
        auto known = std::ranges::find(standIns, value, &std::pair<const Node*, Node*>::first);
        Node* standIn = known != standIns.end()
                            ? known->second
                            : standIns.emplace_back(value, graph.noteRemoved(checkpoint, value, value->inputs)).second;
        checkpoint->inputs[index] = standIn;
    }
}

struct Use {
    Node** edge;
    Node* before; // for a phi, the last node of the block that the value comes from
};

class Sinker {
public:
    explicit Sinker(Graph& graph) : graph_(graph) {}

    // Backward, so that what a lazy node uses follows it down.
    void run() {
        std::vector<Node*> candidates;
        for (Block* block : graph_.blocks) {
            for (Node* node : block->nodes) {
                noteUsesBy(node);
                if (node->has(lazy)) candidates.push_back(node);
            }
            forEachPhiInput(block, [&](const Node*, Node*& input) { noteUse(input, block->last()); });
        }
        for (auto each = candidates.rbegin(); each != candidates.rend(); ++each) sink(*each);
    }

private:
    void noteUse(Node*& edge, Node* before) {
        if (edge->has(lazy)) uses_[edge].push_back({&edge, before});
    }
    void noteUsesBy(Node* node) {
        for (Node*& input : node->inputs) noteUse(input, node);
    }

    void sink(Node* value) {
        std::vector<Use> uses = std::move(uses_[value]);
        std::erase_if(uses, [](const Use& use) { return !use.before->block; });
        std::ranges::stable_sort(uses, {}, [](const Use& use) { return use.before->block->index; });
        std::vector<Block*> firsts;
        auto firstBefore = [&](const Use& use) {
            return std::ranges::find_if(firsts, [&](const Block* each) { return each->dominates(use.before->block); });
        };
        float frequency = 0;
        for (const Use& use : uses) {
            if (firstBefore(use) == firsts.end()) frequency += firsts.emplace_back(use.before->block)->frequency;
        }
        if (frequency > value->block->frequency) return;

        std::vector<Node*> copies;
        for (Block* block : firsts) {
            Node* copy = copies.emplace_back(graph_.copy(value));
            copy->block = block;
            auto isUser = [&](Node* node) { return std::ranges::count(uses, node, &Use::before) != 0; };
            block->nodes.insert(std::ranges::find_if(block->nodes, isUser), copy);
            noteUsesBy(copy);
        }
        for (const Use& use : uses) *use.edge = copies[static_cast<std::size_t>(firstBefore(use) - firsts.begin())];
        std::erase(value->block->nodes, value);
        value->block = nullptr;
    }

    Graph& graph_;
    std::unordered_map<const Node*, std::vector<Use>> uses_;
};

} // namespace

void sinkLazyValues(Graph& graph) {
    graph.forEachNode([&](Node* node) {
        if (node->op == Opcode::Goto) node->checkpoint = nullptr;
        if (node->op == Opcode::Checkpoint) doWithoutLazyValues(graph, node);
    });
    removeDeadCode(graph);
    Sinker(graph).run();
}

} // namespace tenure::jit
