#include "vm/jit/register_allocator.h"

#include "vm/jit/liveness.h"

namespace tenure::jit {

namespace {

using Position = std::uint32_t;
constexpr Position never = UINT32_MAX;
constexpr Reg noReg = Reg::None;

Reg firstIn(RegSet set) { return set == 0 ? noReg : static_cast<Reg>(std::countr_zero(set)); }

void forEachIn(RegSet set, const auto& visit) {
    for (; set != 0; set &= set - 1) visit(firstIn(set));
}

// What each register holds.
class Registers {
public:
    [[nodiscard]] Node* operator[](Reg reg) const { return holders_[indexOf(reg)]; }
    [[nodiscard]] Reg find(const Node* value) const {
        RegSet candidates = taken;
        while (candidates != 0 && (*this)[firstIn(candidates)] != value) candidates &= candidates - 1;
        return firstIn(candidates);
    }
    [[nodiscard]] bool isSaved(Reg reg) const { return reg == noReg || (saved & bitOf(reg)) != 0; }

    void put(Reg reg, Node* value, bool isInSlot) {
        holders_[indexOf(reg)] = value;
        taken |= bitOf(reg);
        saved = isInSlot ? saved | bitOf(reg) : saved & ~bitOf(reg);
    }
    void release(Reg reg) { taken &= ~bitOf(reg); }

    RegSet taken = 0, saved = 0;

private:
    std::array<Node*, regCount> holders_{};
};

bool takesOperandsAnywhere(const Node* node) {
    return node->has(waits | callsC) || node->op == Opcode::Allocate || node->op == Opcode::Return ||
           node->op == Opcode::Discard;
}

// An instruction takes one of its two operands from anywhere. A value that is stored, or an index, may be a constant.
bool needsRegister(const Node* node, std::size_t index) {
    const Node* input = node->inputs[index];
    if (node->isStore() || node->op == Opcode::LoadElement) {
        bool isShortIndex = input->word() > 0 && input->word() < 1'000'000;
        return index == 0 || !(node->isStore() && index + 1 == node->inputs.size()
                                   ? input->isConstant() && !input->is(Representation::Double)
                                   : isShortIndex);
    }
    if (node->op == Opcode::TagWide) return input->word() != 0 || index == 0;
    if (node->op == Opcode::AddTagged || node->op == Opcode::SubtractTagged) return index == 0 || !input->isConstant();
    if (node->inputs.size() == 1 || node->op == Opcode::Mixed) return true;
    if (!node->hasCondition()) return index == 0;
    if (node->predicate == Predicate::HasKind) return index == 1;
    if (node->predicate == Predicate::Identical) return true;
    if (node->predicate == Predicate::HasIndex) return input->word() <= 0 || input->word() >= Object::overflowSize;
    bool isSwapped = node->predicate == Predicate::InBounds
                         ? node->inputs[0]->word() > 0
                         : node->predicate != Predicate::IsClosureOf && node->inputs[0]->isConstant();
    return index == (isSwapped ? 1 : 0);
}

class Allocator {
public:
    Allocator(Graph& graph, const Conventions& conventions, Parameters parameters)
        : graph_(graph), conventions_(conventions), parameters_(parameters),
          liveness_(graph, Liveness::Kept::AtItsUsers), values_(graph.nodeCount()), blocks_(graph.blocks.size()) {
        result_.nodes.resize(graph.nodeCount());
    }

    Allocation run() {
        numberNodes();
        for (Block* block : graph_.blocks) allocateIn(block);
        for (Block* block : graph_.blocks) connect(block);
        assignSlots();
        graph_.forEachNode([&](const Node* node) {
            std::vector<Move>& moves = outcome(node).moves;
            std::erase_if(moves, [&](const Move& move) {
                return move.to.reg == noReg && move.to.node == move.from.node && outcome(move.to.node).isSavedAtOnce;
            });
            if (node->op == Opcode::Goto) result_.putInOrder(moves, conventions_);
        });
        return std::move(result_);
    }

private:
    struct Use {
        Position position;
        float frequency;
    };
    struct ValueInfo {
        Position first = never, last = 0; // its slot is its own over this range
        std::vector<Use> uses;            // where it is wanted in a register
        const Node* phi = nullptr;        // that it flows into
        Reg hint = noReg;
        float savings = 0; // how often it would be saved on the way
        bool needsSlot = false;
    };
    struct BlockInfo {
        Position first = 0, last = 0;
        Registers entry, exit;
    };

    ValueInfo& of(const Node* value) { return values_[value->id]; }
    BlockInfo& of(const Block* block) { return blocks_[block->index]; }
    Allocation::ForNode& outcome(const Node* node) { return result_.nodes[node->id]; }

    template <class Element> std::span<Element> keep(const std::vector<Element>& elements) {
        Element* copy = std::pmr::polymorphic_allocator<Element>(&graph_.arena).allocate(elements.size());
        return {copy, std::ranges::uninitialized_copy(elements, std::span(copy, elements.size())).out.base()};
    }

    // Positions

    void cover(const Node* value, Position position) {
        of(value).first = std::min(of(value).first, position);
        of(value).last = std::max(of(value).last, position);
    }

    void numberNodes() {
        Position position = 0;
        for (Block* block : graph_.blocks) {
            of(block).first = position;
            for (const Node* phi : block->phis) cover(phi, position);
            for (const Node* node : block->nodes) noteUses(node, ++position);
            of(block).last = ++position;
            forEachPhiInput(block, [&](const Node* phi, const Node* input) {
                if (!block->isCold) of(input).uses.push_back({position, block->frequency});
                of(input).phi = phi;
                cover(input, position);
                cover(phi, position);
            });
            liveness_.forEachIn(liveness_.outOf(block), [&](const Node* value) { cover(value, position); });
            ++position;
        }
    }

    void noteUses(const Node* node, Position position) {
        cover(node, position);
        node->forEachUse([&](const Node* used) { cover(used, position + 1); });
        if (node->op == Opcode::Checkpoint || node->block->isCold) return;
        for (std::size_t index = 0; index < node->inputs.size(); ++index) {
            ValueInfo& input = of(node->inputs[index]);
            if (node->has(waits) && index < conventions_.arguments.size() && input.hint == noReg)
                input.hint = conventions_.arguments[index];
            input.uses.push_back({position, node->block->frequency});
        }
    }

    Position nextUse(const Node* value, Position from) {
        auto next = std::ranges::lower_bound(of(value).uses, from, {}, &Use::position);
        return next == of(value).uses.end() ? never : next->position;
    }

    // Taking registers

    [[nodiscard]] RegSet registersFor(const Node* value) const {
        return conventions_.allocatable & (value->is(Representation::Double) ? doubleRegs : generalRegs);
    }

    Reg freeRegister(const Node* value, std::initializer_list<Reg> preferred = {}) {
        RegSet free = registersFor(value) & ~state_.taken;
        auto isFree = [&](Reg reg) { return reg != noReg && (free & bitOf(reg)) != 0; };
        if (const Node* phi = of(value).phi; phi && isFree(of(phi).hint)) return of(phi).hint;
        if (isFree(of(value).hint)) return of(value).hint;
        const Reg* found = std::ranges::find_if(preferred, isFree);
        return found != preferred.end() ? *found : firstIn(free);
    }

    void save(Node* value, Reg reg, const Node* before) {
        of(value).needsSlot = true;
        of(value).savings += before->block->frequency;
        outcome(before).moves.push_back({{value, noReg}, {value, reg}});
    }

    void evict(Reg reg, const Node* before) {
        if (!state_.isSaved(reg)) save(state_[reg], reg, before);
        state_.release(reg);
    }

    // Whatever is evicted is saved before the node runs, so its result may take even the register of an input.
    Reg take(Node* value, const Node* node, Position position, RegSet pinned,
             std::initializer_list<Reg> preferred = {}) {
        Reg reg = freeRegister(value, preferred);
        if (reg != noReg) return reg;
        Position furthest = 0;
        forEachIn(registersFor(value) & ~pinned, [&](Reg each) {
            Position next = nextUse(state_[each], position);
            if (next > furthest || (next == furthest && state_.isSaved(each)))
                std::tie(furthest, reg) = std::pair(next, each);
        });
        evict(reg, node);
        return reg;
    }

    void keepOnly(const Liveness::Set& live) {
        forEachIn(state_.taken, [&](Reg reg) {
            if (!liveness_.has(live, state_[reg])) state_.release(reg);
        });
    }

    // Blocks

    void enter(Block* block) {
        if (block->predecessors.empty()) return receiveParameters(block);
        auto rank = [](const Block* each) { return std::pair(!each->isCold, each->frequency); };
        const Block* model =
            block->loop ? block->predecessors.front() : *std::ranges::max_element(block->predecessors, {}, rank);
        const Registers& before = of(model).exit;
        state_ = before;
        keepOnly(liveness_.into(block));
        std::vector<Node*> wanted(block->phis.begin(), block->phis.end());
        if (block->loop) wanted = chooseForLoop(*block->loop);

        // First those that can stay where they are.
        std::size_t way = block->indexOfPredecessor(model);
        auto isPhi = [&](const Node* value) { return value->op == Opcode::Phi && value->block == block; };
        for (Node* value : wanted) {
            Reg reg = isPhi(value) ? before.find(value->inputs[way]) : noReg;
            if (reg != noReg && (state_.taken & bitOf(reg)) == 0) state_.put(reg, value, false);
        }
        for (Node* value : wanted) {
            if (Reg reg = freeRegister(value); reg != noReg && state_.find(value) == noReg)
                state_.put(reg, value, !isPhi(value));
        }
        for (Node* phi : block->phis) {
            of(phi).hint = outcome(phi).result = state_.find(phi);
            of(phi).needsSlot |= outcome(phi).result == noReg;
        }
    }

    void receiveParameters(const Block* block) {
        for (Node* node : block->nodes) {
            if (node->op != Opcode::Parameter) continue;
            auto index = static_cast<std::size_t>(node->number);
            if (parameters_ == Parameters::InFrame || index >= conventions_.arguments.size()) continue;
            state_.put(outcome(node).result = conventions_.arguments[index], node, false);
            if (parameters_ == Parameters::InBoth) save(node, outcome(node).result, node);
        }
    }

    // Those that it uses most, leaving some registers for what it computes. Others would only be pushed out and fetched
    // again on each pass.
    std::vector<Node*> chooseForLoop(const Loop& loop) {
        constexpr int leftForTemporaries = 2;
        Position first = of(loop.header).first, last = of(loop.blocks.back()).last;
        auto worthOf = [&](const Node* value) {
            float worth = 0;
            for (const Use& use : of(value).uses)
                worth += use.position >= first && use.position <= last ? use.frequency : 0;
            return value->block == loop.header ? 2 * worth + loop.header->frequency / 2 : worth;
        };
        std::vector<std::pair<float, Node*>> candidates;
        for (Node* phi : loop.header->phis) candidates.emplace_back(worthOf(phi), phi);
        RegSet lost = lostOnMostPasses(loop);
        liveness_.forEachIn(liveness_.into(loop.header), [&](Node* value) {
            float worth = worthOf(value);
            if (worth == 0) return;
            auto& uses = of(value).uses; // it is wanted again on the next pass
            uses.insert(std::ranges::lower_bound(uses, last, {}, &Use::position), {last, 0});
            if ((registersFor(value) & ~lost) != 0) candidates.emplace_back(worth, value);
        });
        std::ranges::stable_sort(candidates, std::greater{}, &std::pair<float, Node*>::first);

        std::vector<Node*> chosen;
        for (auto [worth, value] : candidates) {
            auto isRival = [&, own = registersFor(value)](const Node* each) { return registersFor(each) == own; };
            if (std::ranges::count_if(chosen, isRival) + leftForTemporaries < std::popcount(registersFor(value)))
                chosen.push_back(value);
        }
        forEachIn(state_.taken, [&](Reg reg) {
            if (std::ranges::count(chosen, state_[reg]) == 0) state_.release(reg);
        });
        return chosen;
    }

    [[nodiscard]] RegSet lostOnMostPasses(const Loop& loop) const {
        RegSet lost = 0;
        for (const Block* block : loop.blocks) {
            if (block->isCold || block->frequency < loop.header->frequency / 2) continue;
            for (const Node* node : block->nodes) lost |= lostAt(node);
        }
        return lost;
    }

    [[nodiscard]] RegSet lostAt(const Node* node) const {
        return node->has(waits) ? ~RegSet{0} : node->has(callsC) ? ~conventions_.preservedByC : 0;
    }

    void allocateIn(Block* block) {
        enter(block);
        of(block).entry = state_;
        liveAfter_.resize(std::max(liveAfter_.size(), block->nodes.size()));
        Liveness::Set live = liveness_.outOf(block);
        for (std::size_t index = block->nodes.size(); index-- > 0;) {
            liveAfter_[index] = live;
            liveness_.stepBack(live, block->nodes[index]);
        }
        for (std::size_t index = 0; index < block->nodes.size(); ++index) {
            Node* node = block->nodes[index];
            if (node->op != Opcode::Parameter && node->op != Opcode::Checkpoint)
                allocate(node, liveAfter_[index], of(block).first + 1 + static_cast<Position>(index));
        }
        of(block).exit = state_;
    }

    // Nodes

    void fetchInputs(const Node* node, Position position) {
        RegSet pinned = 0;
        for (const Node* input : node->inputs) pinned |= state_.find(input) == noReg ? 0 : bitOf(state_.find(input));
        for (std::size_t index = 0; index < node->inputs.size(); ++index) {
            Node* input = node->inputs[index];
            if (state_.find(input) != noReg) continue;
            bool isWorthOne =
                !input->isConstant() && nextUse(input, position + 1) != never && freeRegister(input) != noReg;
            if (!needsRegister(node, index) && !(isWorthOne && index + 1 == node->inputs.size())) continue;
            Reg reg = take(input, node, position, pinned);
            state_.put(reg, input, true);
            pinned |= bitOf(reg);
            outcome(node).moves.push_back({{input, reg}, {input, noReg}});
        }
    }

    void allocate(Node* node, const Liveness::Set& liveAfter, Position position) {
        if (!takesOperandsAnywhere(node)) fetchInputs(node, position);
        std::vector<Reg> inputs;
        inputs.reserve(node->inputs.size());
        for (const Node* input : node->inputs) inputs.push_back(state_.find(input));
        outcome(node).inputs = keep(inputs);

        if (node->has(waits | callsC) || node->op == Opcode::Poll) outlast(node, liveAfter);
        std::vector<Operand> held;
        forEachIn(state_.taken, [&](Reg reg) { held.push_back({state_[reg], reg}); });
        outcome(node).held = keep(held);

        keepOnly(liveAfter);
        if (node->is(Representation::None) || (!liveness_.has(liveAfter, node) && node->has(waits))) return;
        Reg first = inputs.empty() ? noReg : inputs.front(), second = inputs.empty() ? noReg : inputs.back();
        Reg reg = outcome(node).result = take(node, node, position + 1, 0, {first, second});
        if (liveness_.has(liveAfter, node)) state_.put(reg, node, false);
        if (const Node* phi = of(node).phi; phi && of(phi).hint == noReg && !phi->block->loop) of(phi).hint = reg;
    }

    // A poll saves and restores its registers itself, on the rare occasions that it stops.
    void outlast(const Node* node, const Liveness::Set& liveAfter) {
        std::vector<Node*> survivors;
        liveness_.forEachIn(liveAfter, [&](Node* value) {
            if (value != node) survivors.push_back(value);
        });
        for (Node* kept : node->checkpoint ? std::span(node->checkpoint->inputs) : std::span<Node*>()) {
            if (!kept->isFloating() && !liveness_.has(liveAfter, kept)) survivors.push_back(kept);
        }
        if (node->op == Opcode::Poll) {
            for (const Node* value : survivors) of(value).needsSlot = true;
        }
        forEachIn(state_.taken & lostAt(node), [&](Reg reg) {
            if (std::ranges::count(survivors, state_[reg]) != 0) evict(reg, node);
            state_.release(reg);
        });
        if (!node->has(callsC)) outcome(node).survivors = keep(survivors);
    }

    // Afterwards

    void connect(const Block* block) {
        const Node* last = block->last();
        if (last->op != Opcode::Goto) return;
        const Block* successor = block->successors.front();
        const Registers &from = of(block).exit, &to = of(successor).entry;
        std::vector<Move>& moves = outcome(last).moves;
        liveness_.forEachIn(liveness_.into(successor), [&](Node* value) {
            Reg source = from.find(value), destination = to.find(value);
            if (to.isSaved(destination) && !from.isSaved(source)) save(value, source, last);
            if (destination != noReg) moves.push_back({{value, destination}, {value, source}});
        });
        forEachPhiInput(block, [&](Node* phi, Node* input) {
            moves.push_back({{phi, outcome(phi).result}, {input, from.find(input)}});
        });
    }

    void assignSlots() {
        std::vector<const Node*> saved;
        graph_.forEachNode([&](const Node* value) {
            Allocation::ForNode& found = outcome(value);
            found.isSavedAtOnce =
                found.result != noReg && of(value).savings >= value->block->frequency && of(value).needsSlot;
            if (value->op == Opcode::Parameter)
                found.slot = static_cast<int>(value->number);
            else if (of(value).needsSlot)
                saved.push_back(value);
        });
        std::ranges::stable_sort(saved, {}, [&](const Node* value) { return of(value).first; });
        std::vector<Position> busyUntil(graph_.parameterCount, never);
        for (const Node* value : saved) {
            std::size_t width = slotsFor(value);
            auto found =
                std::ranges::search_n(busyUntil, static_cast<std::ptrdiff_t>(width), of(value).first, std::less{});
            auto slot = static_cast<std::size_t>(found.begin() - busyUntil.begin());
            busyUntil.resize(std::max(busyUntil.size(), slot + width));
            std::fill_n(&busyUntil[slot], width, of(value).last);
            outcome(value).slot = static_cast<int>(slot);
        }
        result_.slotCount = busyUntil.size();
    }

    Graph& graph_;
    const Conventions& conventions_;
    Parameters parameters_;
    Liveness liveness_;
    std::vector<ValueInfo> values_;
    std::vector<BlockInfo> blocks_;
    Allocation result_;
    Registers state_;
    std::vector<Liveness::Set> liveAfter_; // each node of the current block
};

} // namespace

void Allocation::putInOrder(std::vector<Move>& moves, const Conventions& conventions) const {
    auto samePlace = [&](const Operand& one, const Operand& other) {
        return one.reg == other.reg &&
               (one.reg != noReg || (!other.node->isConstant() && of(one.node).slot == of(other.node).slot));
    };
    std::erase_if(moves, [&](const Move& move) { return samePlace(move.to, move.from); });
    std::vector<Move> ordered;
    while (!moves.empty()) {
        auto ready = std::ranges::find_if(moves, [&](const Move& move) {
            return std::ranges::none_of(moves, [&](const Move& other) { return samePlace(move.to, other.from); });
        });
        if (ready != moves.end()) {
            ordered.push_back(*ready);
            moves.erase(ready);
            continue;
        }
        // Only cycles are left, so every destination is some move's source.
        Operand blocked = moves.front().to, spare{blocked.node, conventions.secondScratch};
        ordered.push_back({spare, blocked});
        for (Move& move : moves) {
            if (samePlace(blocked, move.from)) move.from.reg = spare.reg;
        }
    }
    moves = std::move(ordered);
}

Allocation allocateRegisters(Graph& graph, const Conventions& conventions, Parameters parameters) {
    return Allocator(graph, conventions, parameters).run();
}

} // namespace tenure::jit
