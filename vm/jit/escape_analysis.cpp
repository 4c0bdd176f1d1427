// Partial escape analysis, after Stadler, Würthinger and Mössenböck.
//
// A walk through the graph keeps each new object *virtual*: only a list of its slots' values. It is made for real at
// the first point where other code could see it, which may be on just one path. At a loop's head the walk hopes that
// nothing changes. Each hope that the way back disappoints is noted, and the walk starts over. Only the last walk's
// findings are applied.
#include "vm/jit/folding.h"
#include "vm/jit/liveness.h"
#include "vm/jit/passes.h"

#include <functional>
#include <set>

namespace tenure::jit {

namespace {

constexpr std::size_t maxSlots = 32;

// An object is named by its Allocate or Mark, or by the phi that is one of several.
struct Virtual {
    Node* name;
    Node* model;            // an Allocate or Mark of its kind
    std::span<Node*> slots; // shared with other paths' lists, and so never changed in place
    Node* real = nullptr;
};
using Virtuals = std::vector<Virtual>;

// What a walk has learned of loops.
struct Disappointments {
    [[nodiscard]] std::size_t count() const { return escapes.size() + changes.size() + realPhis.size(); }

    std::set<std::pair<const Block*, const Node*>> escapes;
    std::set<std::tuple<const Block*, const Node*, std::size_t>> changes;
    std::set<const Node*> realPhis;
};

class Walk {
public:
    Walk(Graph& graph, const Liveness& liveness, Disappointments& disappointments)
        : graph_(graph), liveness_(liveness), disappointments_(disappointments), aliases_(graph.nodeCount()),
          isName_(graph.nodeCount()), blocks_(graph.blocks.size()) {}

    void run() {
        for (Block* block : graph_.blocks) {
            if (block->predecessors.size() == 1) of(block).virtuals = of(block->predecessors[0]).virtuals;
            if (block->predecessors.size() > 1) meet(block);
            if (block->loop) of(block).atHead = of(block).virtuals;
            for (std::size_t index = 0; index < block->nodes.size(); ++index) {
                // A call's checkpoint stands before it, but is for afterwards, when its arguments are real.
                if (index + 1 < block->nodes.size() && block->nodes[index + 1]->has(waits)) {
                    for (Node* argument : block->nodes[index + 1]->inputs) real(valueOf(argument), block);
                }
                visit(block->nodes[index], block);
            }
            for (Block* successor : block->successors) {
                if (successor->index <= block->index) closeLoop(block, successor);
            }
        }
    }

    // Answers whether it has done any good.
    bool apply() {
        for (auto [edge, value] : rewrites_) *edge = value;
        for (auto [node, truth] : verdicts_) settleAs(graph_, node, truth);
        for (auto [old, described] : checkpoints_) {
            old->inputs = described->inputs;
            old->removed = described->removed;
        }
        for (Block* block : graph_.blocks) {
            Findings& found = of(block);
            found.nodes.push_back(block->last());
            block->nodes.assign(found.nodes.begin(), found.nodes.end());
            block->phis.assign(found.phis.begin(), found.phis.end());
        }
        return didGood_;
    }

private:
    struct Findings {
        Virtuals virtuals, atHead;
        std::vector<Node*> phis, nodes; // all but the last node
    };

    Findings& of(const Block* block) { return blocks_[block->index]; }
    Node* valueOf(Node* node) const {
        return node->id < aliases_.size() && aliases_[node->id] ? aliases_[node->id] : node;
    }

    Virtual* find(const Node* value, const Block* block) {
        if (value->id >= isName_.size() || !isName_[value->id]) return nullptr;
        auto found = std::ranges::find(of(block).virtuals, value, &Virtual::name);
        return found == of(block).virtuals.end() ? nullptr : &*found;
    }
    Virtual* stillVirtual(const Node* value, const Block* block) {
        Virtual* found = find(value, block);
        return found && !found->real ? found : nullptr;
    }

    std::span<Node*> copyOf(std::span<Node* const> slots) {
        std::span<Node*> copy(std::pmr::polymorphic_allocator<Node*>(&arena_).allocate(slots.size()), slots.size());
        std::ranges::copy(slots, copy.begin());
        return copy;
    }

    void append(Node* node, Block* block) {
        node->block = block;
        of(block).nodes.push_back(node);
    }

    // The value as a node of the new graph. An object is made now, after what the block has so far.
    Node* real(Node* value, Block* block) {
        Virtual* object = find(value, block);
        if (!object || object->real) return object ? object->real : value;
        std::vector<std::pair<Node*, std::size_t>> cycles;
        make(*object, block, cycles);
        for (auto [holder, index] : cycles) {
            const Virtual& made = *find(holder, block);
            Node* store = graph_.make(Opcode::Store, {made.real, real(made.slots[index], block)});
            store->number = static_cast<std::int64_t>(index);
            append(store, block);
        }
        ++objectsMade_;
        return object->real;
    }

    void make(Virtual& object, Block* block, std::vector<std::pair<Node*, std::size_t>>& cycles) {
        Node* made = object.real = graph_.copy(object.model);
        made->block = nullptr;
        for (std::size_t index = 0; index < object.slots.size(); ++index) {
            Virtual* held = find(object.slots[index], block);
            if (held && !held->real) make(*held, block, cycles);
            bool isUnfinished = held && !held->real->block;
            if (isUnfinished) {
                cycles.emplace_back(object.name, index);
                made->number = finishedLater;
            }
            made->inputs[index] = isUnfinished ? graph_.nil() : held ? held->real : object.slots[index];
        }
        append(made, block);
    }

    // Nodes

    void visit(Node* node, Block* block) {
        if (node->op == Opcode::Checkpoint) {
            describe(node, block);
        } else if (absorb(node, block)) {
            return;
        } else if (std::optional<bool> truth = node->hasCondition() ? judge(node->condition(), block) : std::nullopt) {
            verdicts_.emplace_back(node, *truth);
            didGood_ = true;
        } else {
            for (Node*& input : node->inputs) {
                if (Node* value = real(valueOf(input), block); value != input) rewrites_.emplace_back(&input, value);
            }
        }
        if (node != block->last()) of(block).nodes.push_back(node);
    }

    // Answers whether the node has only acted on a virtual object.
    bool absorb(Node* node, Block* block) {
        if ((node->op == Opcode::Allocate && node->inputs.size() <= maxSlots) ||
            (node->op == Opcode::Mark && node->number != sought)) {
            std::span<Node*> slots = copyOf(node->inputs);
            for (Node*& slot : slots) slot = valueOf(slot);
            isName_[node->id] = true;
            of(block).virtuals.push_back({node, node, slots});
            return true;
        }
        Virtual* object = node->inputs.empty() ? nullptr : stillVirtual(valueOf(node->inputs[0]), block);
        if (!object || object->model->op != Opcode::Allocate) return false;
        auto index = static_cast<std::size_t>(node->number);
        if (node->op == Opcode::Load && index < object->slots.size()) {
            aliases_[node->id] = object->slots[index];
        } else if (node->op == Opcode::Store && index < object->slots.size()) {
            object->slots = copyOf(object->slots);
            object->slots[index] = valueOf(node->inputs[1]);
        } else if (node->op == Opcode::Size || node->op == Opcode::KindOf) {
            aliases_[node->id] = graph_.word(node->op == Opcode::Size ? std::ssize(object->slots)
                                                                      : static_cast<std::int64_t>(object->model->kind));
        } else {
            return false;
        }
        return didGood_ = true;
    }

    std::optional<bool> judge(Condition condition, const Block* block) {
        Node *left = valueOf(condition.left), *right = condition.right ? valueOf(condition.right) : nullptr;
        const Virtual* object = stillVirtual(left, block);
        if (condition.predicate == Predicate::Equal || condition.predicate == Predicate::Identical) {
            if (object || stillVirtual(right, block)) return (left == right) != condition.negated;
        }
        if (!object) return std::nullopt;
        if (condition.predicate == Predicate::IsClosureOf) {
            bool isClosure = object->model->kind == closureKind;
            return isClosure ? decide({Predicate::Equal, object->slots[0], right, {}, condition.negated})
                             : std::nullopt;
        }
        condition.left = object->model;
        return decide(condition);
    }

    void describe(Node* checkpoint, const Block* block) {
        auto isAffected = [&](Node* input) { return valueOf(input) != input || find(input, block); };
        if (std::ranges::none_of(checkpoint->inputs, isAffected)) return;
        Node* described = graph_.make(Opcode::Checkpoint, checkpoint->inputs);
        for (Node*& input : described->inputs) input = valueOf(input);
        if (checkpoint->removed) described->removed = graph_.copy(*checkpoint->removed);

        std::vector<std::pair<Node*, Node*>> standIns;
        for (std::size_t index = 0; index < described->inputs.size(); ++index) {
            const Virtual* object = find(described->inputs[index], block);
            if (!object) continue;
            auto known = std::ranges::find(standIns, object->name, &std::pair<Node*, Node*>::first);
            Node* standIn = object->real ? object->real : known != standIns.end() ? known->second : nullptr;
            if (!standIn)
                standIn =
                    standIns.emplace_back(object->name, graph_.noteRemoved(described, object->model, object->slots))
                        .second;
            described->inputs[index] = standIn;
        }
        checkpoints_.emplace_back(checkpoint, described);
    }

    // Where paths meet

    // How many ways there are to reach each virtual object, as control goes from one block to the other.
    std::map<const Node*, int> referencesBetween(const Block* from, const Block* to) {
        std::map<const Node*, int> counts;
        std::function<void(const Node*)> reach = [&](const Node* value) {
            const Virtual* object = stillVirtual(value, from);
            if (object && counts[value]++ == 0) std::ranges::for_each(object->slots, reach);
        };
        liveness_.forEachIn(liveness_.into(to), [&](Node* live) { reach(valueOf(live)); });
        for (Node* phi : to->phis) reach(valueOf(phi->inputs[to->indexOfPredecessor(from)]));
        return counts;
    }

    // The input of a phi, if it is a virtual object that goes on only by way of that phi.
    const Virtual* handedOver(const Node* phi, const Block* from) {
        const Virtual* object = stillVirtual(valueOf(phi->inputs[phi->block->indexOfPredecessor(from)]), from);
        bool isSole =
            object && object->model->op == Opcode::Allocate && referencesBetween(from, phi->block)[object->name] == 1;
        return isSole ? object : nullptr;
    }

    static bool areAlike(const Virtual* one, const Virtual* other) {
        return one && other && one->model->kind == other->model->kind && one->slots.size() == other->slots.size();
    }

    // Making one object may make others, which an earlier decision took to be virtual.
    void meet(Block* block) {
        for (std::size_t before = SIZE_MAX; std::exchange(before, objectsMade_) != objectsMade_;) {
            ways_ = std::span(block->predecessors).first(block->loop ? 1 : block->predecessors.size());
            of(block) = {};
            for (Node* phi : block->phis) meetIn(phi);
            liveness_.forEachIn(liveness_.into(block), [&](Node* live) { carryOver(valueOf(live), block); });
        }
    }

    Node* phiOf(Block* block, const auto& valueOn) {
        Node* phi = graph_.make(Opcode::Phi);
        phi->block = block;
        for (Block* way : ways_) phi->inputs.push_back(real(valueOn(way), way));
        phi->inputs.resize(block->predecessors.size());
        return of(block).phis.emplace_back(phi);
    }

    void meetIn(Node* phi) {
        Block* block = phi->block;
        auto inputOn = [&](const Block* way) { return valueOf(phi->inputs[block->indexOfPredecessor(way)]); };
        aliases_[phi->id] = nullptr;
        isName_[phi->id] = false;
        if (!block->loop && std::ranges::all_of(ways_, [&](Block* way) { return inputOn(way) == inputOn(ways_[0]); })) {
            didGood_ = true;
            return carryOver(aliases_[phi->id] = inputOn(ways_[0]), block);
        }
        const Virtual* first = disappointments_.realPhis.contains(phi) ? nullptr : handedOver(phi, ways_[0]);
        if (!first || !std::ranges::all_of(ways_, [&](Block* way) { return areAlike(handedOver(phi, way), first); })) {
            (aliases_[phi->id] = phiOf(block, inputOn))->representation = phi->representation;
            return;
        }
        Virtual merged{phi, first->model, copyOf(first->slots)};
        for (std::size_t index = 0; index < merged.slots.size(); ++index)
            merged.slots[index] = phiOf(block, [&](Block* way) { return find(inputOn(way), way)->slots[index]; });
        isName_[phi->id] = didGood_ = true;
        of(block).virtuals.push_back(merged);
    }

    void carryOver(Node* name, Block* block) {
        Virtuals& virtuals = of(block).virtuals;
        if (!find(name, ways_[0]) || std::ranges::count(virtuals, name, &Virtual::name) != 0) return;
        if (disappointments_.escapes.contains({block, name})) real(name, ways_[0]);
        Virtual merged = *find(name, ways_[0]);
        std::size_t position = virtuals.size();
        virtuals.push_back(merged);
        if (std::ranges::any_of(ways_, [&](Block* way) { return find(name, way)->real != merged.real; }))
            virtuals[position].real = merged.real = phiOf(block, [&](Block*) { return name; });
        if (merged.real) return;

        std::span<Node*> slots = virtuals[position].slots = copyOf(merged.slots);
        for (std::size_t index = 0; index < slots.size(); ++index) {
            auto slotOn = [&](Block* way) { return find(name, way)->slots[index]; };
            bool differs = std::ranges::any_of(ways_, [&](Block* way) { return slotOn(way) != merged.slots[index]; });
            if (differs || disappointments_.changes.contains({block, name, index}))
                slots[index] = phiOf(block, slotOn);
            else
                carryOver(slots[index], block);
        }
    }

    void closeSlots(const Virtual& atHead, Node* name, Block* last, Block* header) {
        std::size_t way = header->indexOfPredecessor(last);
        for (std::size_t index = 0; index < atHead.slots.size(); ++index) {
            Node *before = atHead.slots[index], *after = find(name, last)->slots[index];
            if (atHead.name->block == header || disappointments_.changes.contains({header, name, index})) {
                if (before->op == Opcode::Phi && before->block == header) before->inputs[way] = real(after, last);
            } else if (before != after) {
                disappointments_.changes.insert({header, name, index});
            }
        }
    }

    void closeLoop(Block* last, Block* header) {
        std::size_t way = header->indexOfPredecessor(last);
        std::vector<std::pair<const Virtual*, Node*>> goingRound; // as it was at the head, and its name by now
        for (Node* phi : header->phis) {
            Node* input = valueOf(phi->inputs[way]);
            if (!isName_[phi->id]) continue;
            const Virtual& atHead = *std::ranges::find(of(header).atHead, phi, &Virtual::name);
            if (areAlike(handedOver(phi, last), &atHead))
                goingRound.emplace_back(&atHead, input);
            else
                disappointments_.realPhis.insert(phi);
        }
        for (Node* phi : header->phis) {
            if (!isName_[phi->id]) aliases_[phi->id]->inputs[way] = real(valueOf(phi->inputs[way]), last);
        }
        for (const Virtual& atHead : of(header).atHead) {
            if (!atHead.real && atHead.name->block != header && find(atHead.name, last))
                goingRound.emplace_back(&atHead, atHead.name);
        }
        for (auto [atHead, name] : goingRound) closeSlots(*atHead, name, last, header);
        for (auto [atHead, name] : goingRound) {
            if (!find(name, last)->real) continue;
            if (atHead->name->block == header)
                disappointments_.realPhis.insert(atHead->name);
            else
                disappointments_.escapes.insert({header, name});
        }
    }

    Graph& graph_;
    const Liveness& liveness_;
    Disappointments& disappointments_;
    Arena arena_;
    std::vector<Node*> aliases_; // by id: what a load, or a phi of the old graph, comes to
    std::vector<bool> isName_;
    std::vector<Findings> blocks_;
    std::span<Block*> ways_; // into the block where paths are meeting, as far as they have been walked
    std::vector<std::pair<Node**, Node*>> rewrites_;
    std::vector<std::pair<Node*, Node*>> checkpoints_;
    std::vector<std::pair<Node*, bool>> verdicts_;
    std::size_t objectsMade_ = 0;
    bool didGood_ = false;
};

} // namespace

bool removeAllocations(Graph& graph) {
    bool makesAny = false;
    graph.forEachNode([&](const Node* node) { makesAny |= node->op == Opcode::Allocate || node->op == Opcode::Mark; });
    if (!makesAny) return false;
    Liveness liveness(graph, Liveness::Kept::AtCheckpoint);
    for (Disappointments disappointments;;) {
        std::size_t before = disappointments.count();
        Walk walk(graph, liveness, disappointments);
        walk.run();
        if (disappointments.count() == before) return walk.apply();
    }
}

} // namespace tenure::jit
