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

// What a guard or a branch has shown, for all that its proof dominates.
struct Fact {
    Condition condition;
    Node* proof;
};

struct Verdict {
    bool holds;
    Node* proof;
};

bool isElement(const Node* node) { return node->op == Opcode::LoadElement || node->op == Opcode::StoreElement; }
bool isAccess(const Node* node) {
    return node->isStore() || node->op == Opcode::Load || node->op == Opcode::LoadElement;
}

struct SameComputation {
    std::size_t operator()(const Node* node) const {
        auto hash = static_cast<std::size_t>(node->op);
        for (const Node* input : node->inputs) hash = hash * 131 + input->id;
        return hash;
    }
    bool operator()(const Node* one, const Node* other) const {
        return one->op == other->op && one->representation == other->representation &&
               one->predicate == other->predicate && one->negated == other->negated && one->number == other->number &&
               one->function == other->function && one->inputs == other->inputs;
    }
};

bool sameLocation(const Node* one, const Node* other) {
    if (!isAccess(one) || !isAccess(other)) return SameComputation{}(one, other);
    if (one->memory != other->memory) return false; // as when two paths take the object for different classes
    return isElement(one) == isElement(other) && one->inputs[0] == other->inputs[0] && one->number == other->number &&
           (!isElement(one) || one->inputs[1] == other->inputs[1]);
}

bool mayOverlap(const Node* writer, const Node* access) {
    if ((writer->writes() & access->memory) == 0) return false;
    if (!writer->isStore()) return true;
    if (!isElement(writer) && !isElement(access) && writer->number != access->number) return false;
    return decide({Predicate::Equal, writer->inputs[0], access->inputs[0]}) != false;
}

// Whether it is true of all that can come into a phi, through any others.
bool isTrueOfSources(Node* value, const auto& holds) {
    constexpr std::size_t mostLookedAt = 24;
    std::vector<Node*> sources{value};
    for (std::size_t index = 0; index < sources.size(); ++index) {
        if (sources[index]->op != Opcode::Phi) {
            if (!holds(sources[index])) return false;
            continue;
        }
        for (Node* input : sources[index]->inputs) {
            if (std::ranges::count(sources, resolved(input)) == 0) sources.push_back(resolved(input));
        }
        if (sources.size() > mostLookedAt) return false;
    }
    return true;
}

bool isBoolean(Node* value) { return decide({Predicate::IsBoolean, value}) == true; }
bool isSmallIntegerOrFloat(const Node* value) { return value->kind == smallIntegerKind || value->kind == floatKind; }

bool comparesWithBoolean(const Condition& condition) {
    return condition.predicate == Predicate::Equal && condition.left->is(Representation::Tagged) &&
           condition.right->isConstant() && condition.right->value().isBoolean();
}

// Of a condition on the same left operand.
std::optional<bool> implies(const Condition& known, const Condition& asked) {
    std::optional<bool> truth;
    if (known.predicate == Predicate::HasKind && asked.predicate == Predicate::HasKind) {
        if (!known.negated) truth = follows(known.kind, asked.kind);
        if (known.negated && follows(asked.kind, known.kind) == true) truth = false;
    } else if (known.predicate == asked.predicate) {
        if (known.right == asked.right)
            truth = !known.negated;
        else if (comparesWithBoolean(known) && comparesWithBoolean(asked) &&
                 (!known.negated || isTrueOfSources(known.left, isBoolean)))
            truth = known.negated;
    } else if (known.predicate == Predicate::HasKind && !known.negated) {
        bool isOtherConstant = asked.predicate == Predicate::Equal && isImmediate(asked.right->kind);
        if (isOtherConstant && follows(known.kind, asked.right->kind) == false) truth = false;
    }
    return truth ? std::optional(*truth != asked.negated) : std::nullopt;
}

class Simplifier final : Rewriter {
public:
    explicit Simplifier(Graph& graph) : Rewriter(graph), memoriesAfter_(graph.blocks.size()) {}

    // Answers whether it removed a branch.
    bool run() {
        for (Block* block : graph_.blocks) {
            recall(block);
            rewrite(block, [&](Node* node) {
                if (Node* same = add(node); same != node) node->replacement = same;
            });
            memoriesAfter_[block->index] = memories_;
        }
        return cutBranch_;
    }

private:
    void recall(Block* block) {
        memories_.clear();
        if (block->predecessors.empty()) return;
        memories_ = memoriesAfter_[block->predecessors.front()->index];
        if (block->predecessors.size() == 1) return;
        std::erase_if(memories_, [&](Remembered& remembered) {
            return block->loop ? (remembered.access->memory & block->loop->writes) != 0
                               : !isKnownOnAllWays(remembered, block);
        });
    }

    // Where the ways differ on a value, it becomes a phi of theirs.
    bool isKnownOnAllWays(Remembered& remembered, Block* block) {
        values_.clear();
        for (const Block* predecessor : block->predecessors) {
            const Memories& theirs = memoriesAfter_[predecessor->index];
            auto found = std::ranges::find_if(
                theirs, [&](const Remembered& each) { return sameLocation(each.access, remembered.access); });
            if (found == theirs.end()) return false;
            values_.push_back(found->value);
        }
        if (std::ranges::count(values_, remembered.value) == std::ssize(values_)) return true;
        bool isCheck = remembered.access->op == Opcode::Guard;
        remembered.value =
            isCheck ? graph_.anchorOf(block) : graph_.makePhi(block, remembered.value->representation, values_);
        return true;
    }

    Node* place(Node* node) override {
        if (node->op == Opcode::Guard) return placeGuard(node);
        if (node->op == Opcode::Store && node->offset == alreadyStored) {
            remember(node, node->inputs[1]);
            return node->inputs[1];
        }
        if (node->op == Opcode::Branch) return placeBranch(node);
        if (node->op == Opcode::Test && node->is(Representation::Tagged)) {
            if (std::optional<Verdict> verdict = judge(node)) return graph_.boolean(verdict->holds);
        }
        if (node->has(pure) || node->isLoad()) {
            if (Node* same = node->memory == 0 ? computedBefore(node) : rememberedFor(node)) return same;
        } else if (node->writes() != 0) {
            std::erase_if(memories_, [&](const Remembered& each) { return mayOverlap(node, each.access); });
            bool rounds = node->op == Opcode::StoreElement && static_cast<Element>(node->number) == Element::Single;
            if (node->isStore() && !rounds) remember(node, node->inputs.back());
        }
        return Rewriter::place(node);
    }

    // Arithmetic that wraps around cannot stand for arithmetic that is checked.
    Node* computedBefore(Node* node) {
        auto [first, last] = computed_.equal_range(node);
        auto earlier = std::find_if(first, last, [&](const Node* each) {
            return (each->checkpoint || !node->checkpoint) && each->block->dominates(block_);
        });
        if (earlier != last) return *earlier;
        computed_.insert(node);
        return nullptr;
    }

    Node* rememberedFor(Node* node) {
        if ((node->memory & weakMemory) != 0) return nullptr;
        auto known =
            std::ranges::find_if(memories_, [&](const Remembered& each) { return sameLocation(each.access, node); });
        if (known != memories_.end()) return known->value;
        remember(node, node);
        return nullptr;
    }

    void remember(Node* access, Node* value) {
        if (memories_.size() == maxMemories) memories_.erase(memories_.begin());
        memories_.push_back({access, value});
    }

    // What the inputs say, or else a guard or a branch that control has come through.
    std::optional<Verdict> judge(const Node* node) {
        Condition asked = node->condition();
        // What was loaded from a closure may have been checked only on the way here.
        if (std::optional<bool> truth = decide(asked)) {
            bool needsNothing = asked.predicate != Predicate::IsClosureOf && !asked.left->isConstant();
            return Verdict{*truth, graph_.anchorOf(needsNothing ? graph_.blocks.front() : block_)};
        }
        bool asksIfPhiIsNumber =
            asked.predicate == Predicate::HasKind && asked.kind == numberKind && asked.left->op == Opcode::Phi;
        if (asksIfPhiIsNumber && isTrueOfSources(asked.left, isSmallIntegerOrFloat))
            return Verdict{!asked.negated, graph_.anchorOf(asked.left->block)};
        auto [first, last] = facts_.equal_range(asked.left);
        for (; first != last; ++first) {
            const auto& [known, proof] = first->second;
            std::optional<bool> truth = implies(known, asked);
            if (truth && proof->block->dominates(block_)) return Verdict{*truth, proof};
        }
        for (const auto& [access, proof] : memories_) {
            if (access->op != Opcode::Guard || access->inputs[0] != asked.left) continue;
            if (std::optional<bool> truth = implies(access->condition(), asked)) return Verdict{*truth, proof};
        }
        return std::nullopt;
    }

    void learn(const Condition& condition, Node* proof) {
        if (condition.memory == 0 || condition.negated) facts_.emplace(condition.left, Fact{condition, proof});
    }

    Node* placeGuard(Node* guard) {
        std::optional<Verdict> verdict = judge(guard);
        if (verdict && verdict->holds) return verdict->proof;
        if (verdict) {
            // What follows is nonsense, such as a load from nil, and must not be there to hoist.
            for (Block* successor : block_->successors) successor->removePredecessor(block_);
            block_->successors.clear();
            block_->isCold = cutBranch_ = true;
            guard->op = Opcode::Deoptimize;
            guard->inputs.clear();
            guard->number = 0;
        } else if (guard->memory != 0) {
            remember(guard, guard);
        } else {
            learn(guard->condition(), guard);
        }
        return Rewriter::place(guard);
    }

    Node* placeBranch(Node* branch) {
        List<Block*>& successors = block_->successors;
        if (std::optional<Verdict> verdict = judge(branch)) {
            successors[verdict->holds ? 1 : 0]->removePredecessor(block_);
            successors = {successors[verdict->holds ? 0 : 1]};
            successors[0]->frequency = block_->frequency;
            successors[0]->isCold = block_->isCold;
            branch->op = Opcode::Goto;
            branch->inputs.clear();
            cutBranch_ = true;
        } else {
            learn(branch->condition(), graph_.anchorOf(successors[0]));
            learn(!branch->condition(), graph_.anchorOf(successors[1]));
        }
        return Rewriter::place(branch);
    }

    Arena arena_;
    std::pmr::unordered_multiset<Node*, SameComputation, SameComputation> computed_{graph_.nodeCount(), &arena_};
    std::pmr::unordered_multimap<const Node*, Fact> facts_{&arena_};
    Memories memories_;
    std::vector<Node*> values_;
    std::vector<Memories> memoriesAfter_;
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
                auto isThat = [&](Node* input) { return resolved(input) == only || resolved(input) == phi; };
                if (!std::ranges::all_of(phi->inputs, isThat)) continue;
                phi->replacement = only;
                changed = removedAny = true;
            }
        }
    }
    return removedAny;
}

// A block that was thought rare may be the only way left, and then so is all that it leads to.
void rewarm(Graph& graph) {
    for (Block* block : graph.blocks) {
        if (!block->isCold || block->predecessors.empty() || block->last()->op == Opcode::Deoptimize) continue;
        for (const Block* predecessor : block->predecessors) {
            if (predecessor->isCold || predecessor->successors.size() != 1) continue;
            block->isCold = false;
            block->frequency = std::max(block->frequency, predecessor->frequency);
        }
    }
}

} // namespace

void simplify(Graph& graph) {
    removeTrivialPhis(graph);
    // A branch that goes may take a phi with it, and what that hid may decide another branch.
    for (bool again = true; again; graph.applyReplacements()) {
        bool cutBranch = Simplifier(graph).run();
        if (cutBranch) {
            graph.analyze();
            rewarm(graph);
        }
        again = removeTrivialPhis(graph);
    }
}

} // namespace tenure::jit
