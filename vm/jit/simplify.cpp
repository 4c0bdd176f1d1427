#include "vm/jit/folding.h"
#include "vm/jit/passes.h"

#include <unordered_set>

namespace tenure::jit {

namespace {

// A slot or an element whose value is in a node, or a check that holds until some memory is written.
struct Remembered {
    Node* access;
    Node* value;
    bool operator==(const Remembered&) const = default;
};
using Memories = std::vector<Remembered>;
constexpr std::size_t maxMemories = 48;

bool isLoad(const Node* node) { return node->op == Opcode::Load || node->op == Opcode::LoadElement; }
bool isElement(const Node* node) { return node->op == Opcode::LoadElement || node->op == Opcode::StoreElement; }

struct SameComputation {
    std::size_t operator()(const Node* node) const {
        auto hash = static_cast<std::size_t>(node->op) * 31 + static_cast<std::size_t>(node->number);
        for (const Node* input : node->inputs) hash = hash * 131 + input->id;
        return hash;
    }
    bool operator()(const Node* one, const Node* other) const {
        // An unchecked sum is made only where it is known to fit, so it stands for a checked one too.
        return one->op == other->op && one->predicate == other->predicate && one->negated == other->negated &&
               one->number == other->number && one->inputs == other->inputs;
    }
};

bool sameLocation(const Node* one, const Node* other) {
    if (one->op == Opcode::Guard || other->op == Opcode::Guard) return SameComputation{}(one, other);
    return isElement(one) == isElement(other) && one->inputs[0] == other->inputs[0] && one->number == other->number &&
           (!isElement(one) || one->inputs[1] == other->inputs[1]);
}

bool mayOverlap(const Node* store, const Node* access) {
    if ((store->writes() & access->memory) == 0) return false;
    if (store->has(calls)) return true;
    const Node *one = store->inputs[0], *other = access->inputs[0];
    auto isOwn = [](const Node* node) { return node->isConstant() || node->op == Opcode::Allocate; };
    bool areApart = one != other && isOwn(one) && isOwn(other);
    bool differentSlots = !isElement(store) && !isElement(access) && store->number != access->number;
    return !areApart && !differentSlots;
}

class Simplifier {
public:
    explicit Simplifier(Graph& graph) : graph_(graph), memoriesAfter_(graph.blocks.size()) {}

    // Answers whether it removed a branch.
    bool run() {
        for (Block* block : graph_.blocks) {
            recall(block);
            for (Node* node : block->nodes) {
                visit(node);
                if (node->op == Opcode::Deoptimize) break;
            }
            memoriesAfter_[block->index] = memories_;
        }
        return cutBranch_;
    }

private:
    void recall(const Block* block) {
        memories_.clear();
        if (block->predecessors.empty()) return;
        memories_ = memoriesAfter_[block->predecessors.front()->index];
        std::erase_if(memories_, [&](const Remembered& remembered) {
            if (block->loop) return (remembered.access->memory & block->loop->writes) != 0;
            return std::ranges::any_of(block->predecessors, [&](const Block* predecessor) {
                const Memories& others = memoriesAfter_[predecessor->index];
                return std::ranges::find(others, remembered) == others.end();
            });
        });
    }

    void visit(Node* node) {
        for (Node*& input : node->inputs) input = resolved(input);
        if (node->op == Opcode::Branch) return visitBranch(node);
        std::optional<bool> holds = node->op == Opcode::Guard ? truthOf(node) : std::nullopt;
        if (holds == true) {
            node->replacement = graph_.constant(Value::nil());
        } else if (holds == false && node->condition().kind != heapFloatKind) { // a Box may turn out to be one
            endAt(node);
        } else if (Node* same = fold(graph_, node)) {
            node->replacement = same;
        } else if (node->memory == 0 && (node->has(pure) || isLoad(node))) {
            number(node);
        } else if ((isLoad(node) && (node->memory & weakMemory) == 0) || node->op == Opcode::Guard) {
            auto known = std::ranges::find_if(memories_,
                                              [&](const Remembered& each) { return sameLocation(each.access, node); });
            if (known != memories_.end()) node->replacement = known->value;
            if (!node->replacement) remember(node, node);
        } else if (node->writes() != 0) {
            std::erase_if(memories_, [&](const Remembered& each) { return mayOverlap(node, each.access); });
            if (!node->has(calls)) remember(node, node->inputs.back());
        }
    }

    void number(Node* node) {
        auto [first, last] = computed_.equal_range(node);
        auto earlier = std::find_if(first, last, [&](const Node* each) { return each->block->dominates(node->block); });
        if (earlier != last) node->replacement = *earlier;
        if (!node->replacement) computed_.insert(node);
    }

    void remember(Node* access, Node* value) {
        if (memories_.size() == maxMemories) memories_.erase(memories_.begin());
        memories_.push_back({access, value});
    }

    // What the inputs say, or else a guard or a branch that control has come through.
    std::optional<bool> truthOf(Node* node) {
        if (auto truth = decide(node->condition())) return truth;
        if (node->memory != 0) return std::nullopt;
        for (bool isOpposite : {false, true}) {
            probe_.predicate = node->predicate;
            probe_.negated = node->negated != isOpposite;
            probe_.number = node->number;
            probe_.inputs = node->inputs;
            auto [first, last] = computed_.equal_range(&probe_);
            if (std::any_of(first, last, [&](const Node* each) { return each->block->dominates(node->block); }))
                return !isOpposite;
        }
        return std::nullopt;
    }

    // What follows a guard that cannot hold is nonsense, such as a load from nil, and must not be there to hoist.
    void endAt(Node* guard) {
        Block* block = guard->block;
        for (Block* successor : block->successors) successor->removePredecessor(block);
        block->successors.clear();
        block->nodes.erase(std::ranges::find(block->nodes, guard) + 1, block->nodes.end());
        guard->op = Opcode::Deoptimize;
        guard->inputs.clear();
        cutBranch_ = true;
    }

    void visitBranch(Node* branch) {
        Block* block = branch->block;
        if (auto truth = truthOf(branch)) {
            block->successors[*truth ? 1 : 0]->removePredecessor(block);
            block->successors = {block->successors[*truth ? 0 : 1]};
            branch->op = Opcode::Goto;
            branch->inputs.clear();
            cutBranch_ = true;
        } else if (branch->memory == 0) {
            // Each successor knows what a guard at its start would have told it.
            for (Block* successor : block->successors) {
                Node* fact = graph_.makeTesting(
                    Opcode::Guard, successor == block->successors[0] ? branch->condition() : !branch->condition());
                fact->block = successor;
                computed_.insert(fact);
            }
        }
    }

    Graph& graph_;
    Arena arena_;
    std::pmr::unordered_multiset<Node*, SameComputation, SameComputation> computed_{graph_.nodeCount(), &arena_};
    Memories memories_;
    std::vector<Memories> memoriesAfter_;
    Node& probe_ = *graph_.make(Opcode::Guard);
    bool cutBranch_ = false;
};

// A phi of one value, and perhaps of itself, is that value. Answers whether there was one.
bool removeTrivialPhis(Graph& graph) {
    bool removedAny = false;
    for (bool changed = true; changed;) {
        changed = false;
        for (Block* block : graph.blocks) {
            for (Node* phi : block->phis) {
                if (phi->replacement) continue;
                Node* only = resolved(phi->inputs[0]);
                if (!std::ranges::all_of(
                        phi->inputs, [&](Node* input) { return resolved(input) == only || resolved(input) == phi; }))
                    continue;
                phi->replacement = only;
                changed = removedAny = true;
            }
        }
    }
    return removedAny;
}

} // namespace

void simplify(Graph& graph) {
    graph.analyze();
    removeTrivialPhis(graph);
    // A branch that goes may take a phi with it, and what that hid may decide another branch.
    for (bool again = true; again; graph.applyReplacements()) {
        again = Simplifier(graph).run();
        if (again) graph.analyze();
        again = again && removeTrivialPhis(graph);
    }
}

} // namespace tenure::jit
