#include "vm/jit/register_allocator.h"

#include <boost/dynamic_bitset.hpp>

namespace tenure::jit {

namespace {

using LiveSet = boost::dynamic_bitset<>;
using Position = std::uint32_t;
constexpr Position never = UINT32_MAX;
constexpr std::size_t maxRegisters = 16;

bool needsPlace(const Node* value) { return !value->isConstant() && !value->isVirtual; }

// What each register holds.
struct Registers {
    std::array<std::array<Node*, maxRegisters>, 2> classes{};

    auto& classOf(const Node* value) { return classes[value->isDouble ? 1 : 0]; }
    Reg find(const Node* value) {
        auto* found = std::ranges::find(classOf(value), value);
        return found == classOf(value).end() ? atHome : static_cast<Reg>(found - classOf(value).begin());
    }
    void put(Reg reg, Node* value) { classOf(value)[static_cast<std::size_t>(reg)] = value; }
    void forEach(const auto& visit) {
        for (auto& each : classes) {
            for (Node*& held : each) {
                if (held) visit(held);
            }
        }
    }
};

class Allocator {
public:
    Allocator(Graph& graph, RegisterCounts counts)
        : graph_(graph), counts_(counts), values_(graph.nodeCount()), blocks_(graph.blocks.size()) {}

    std::size_t run() {
        numberNodes();
        findLiveness();
        for (Block* block : graph_.blocks) allocateIn(block);
        for (Block* block : graph_.blocks) connect(block);
        std::size_t slots = assignSlots();
        for (Block* block : graph_.blocks) {
            if (block->last()->op == Opcode::Goto) putInOrder(block->last()->moves);
        }
        return slots;
    }

private:
    struct ValueInfo {
        std::size_t bit = 0;
        Position first = never, last = 0; // its slot is its own over this range
        std::vector<Position> uses;       // where it is wanted in a register
        const Node* phi = nullptr;        // that it flows into
        bool needsSlot = false;
    };
    struct BlockInfo {
        Position first = 0, last = 0;
        LiveSet liveIn, liveOut;
        Registers entry, exit;
    };

    ValueInfo& of(const Node* value) { return values_[value->id]; }
    BlockInfo& of(const Block* block) { return blocks_[block->index]; }

    void cover(const Node* value, Position position) {
        of(value).first = std::min(of(value).first, position);
        of(value).last = std::max(of(value).last, position);
    }

    void numberNodes() {
        graph_.forEachNode([&](Node* node) {
            of(node).bit = byBit_.size();
            byBit_.push_back(node);
        });
        Position position = 0;
        for (Block* block : graph_.blocks) {
            of(block).first = position;
            for (Node* node : block->nodes) {
                cover(node, ++position);
                for (Node* value : node->kept) cover(value, position + 1);
                for (Node* input : node->inputs) {
                    cover(input, position);
                    if (!node->has(calls) && !block->isCold) of(input).uses.push_back(position);
                }
            }
            of(block).last = ++position;
            forEachPhiInput(block, [&](Node* phi, Node* input) {
                of(input).uses.push_back(position);
                of(input).phi = phi;
                cover(input, position);
                cover(phi, position);
            });
            for (const Node* phi : block->phis) cover(phi, of(block).first);
            ++position;
        }
    }

    static void forEachPhiInput(const Block* block, const auto& visit) {
        for (const Block* successor : block->successors) {
            std::size_t way = successor->indexOfPredecessor(block);
            for (Node* phi : successor->phis) visit(phi, phi->inputs[way]);
        }
    }

    void addUses(LiveSet& live, Node* node) {
        node->forEachUse([&](const Node* value) {
            if (needsPlace(value)) live.set(of(value).bit);
        });
    }

    void forEachIn(const LiveSet& live, const auto& visit) {
        for (std::size_t bit = live.find_first(); bit != LiveSet::npos; bit = live.find_next(bit)) visit(byBit_[bit]);
    }

    // Backward once; then whatever is live into a loop is live all through it.
    void findLiveness() {
        for (BlockInfo& info : blocks_) info.liveIn = info.liveOut = LiveSet(byBit_.size());
        for (auto each = graph_.blocks.rbegin(); each != graph_.blocks.rend(); ++each) {
            Block* block = *each;
            LiveSet& live = of(block).liveIn;
            for (const Block* successor : block->successors) live |= of(successor).liveIn;
            forEachPhiInput(block, [&](const Node*, const Node* input) {
                if (needsPlace(input)) live.set(of(input).bit);
            });
            of(block).liveOut = live;
            for (auto node = block->nodes.rbegin(); node != block->nodes.rend(); ++node)
                addUses(live.reset(of(*node).bit), *node);
            for (const Node* phi : block->phis) live.reset(of(phi).bit);
            if (!block->loop) continue;
            for (const Block* inner : block->loop->blocks) {
                of(inner).liveIn |= live;
                of(inner).liveOut |= live;
            }
        }
        for (const Block* block : graph_.blocks)
            forEachIn(of(block).liveOut, [&](const Node* value) { cover(value, of(block).last); });
    }

    Position nextUse(const Node* value, Position from) {
        auto next = std::ranges::lower_bound(of(value).uses, from);
        return next == of(value).uses.end() ? never : *next;
    }

    std::span<Node*> registersFor(const Node* value) {
        return std::span(state_.classOf(value))
            .first(static_cast<std::size_t>(value->isDouble ? counts_.doubles : counts_.tagged));
    }

    Reg freeRegister(const Node* value) {
        std::span<Node*> registers = registersFor(value);
        const Node* phi = of(value).phi;
        if (phi && phi->reg != atHome && !registers[static_cast<std::size_t>(phi->reg)]) return phi->reg;
        auto found = std::ranges::find(registers, nullptr);
        return found == registers.end() ? atHome : static_cast<Reg>(found - registers.begin());
    }

    // What the node at `position` uses is never the furthest, so it stays.
    Reg take(Node* value, Position position) {
        Reg reg = freeRegister(value);
        if (reg == atHome) {
            std::span<Node*> registers = registersFor(value);
            auto furthest = std::ranges::max_element(registers, {}, [&](const Node* held) {
                return std::ranges::count(pinned_, held) != 0 ? 0 : nextUse(held, position);
            });
            reg = static_cast<Reg>(furthest - registers.begin());
        }
        state_.put(reg, value);
        return reg;
    }

    Reg locate(Registers& registers, const Node* value) {
        if (!needsPlace(value)) return atHome;
        Reg reg = registers.find(value);
        of(value).needsSlot |= reg == atHome;
        return reg;
    }

    void keepOnly(const LiveSet& live) {
        state_.forEach([&](Node*& held) {
            if (!live.test(of(held).bit)) held = nullptr;
        });
    }

    void enter(Block* block) {
        if (block->predecessors.empty()) return;
        auto warm =
            block->loop ? block->predecessors.begin() : std::ranges::find(block->predecessors, false, &Block::isCold);
        Block* model = warm == block->predecessors.end() ? block->predecessors.front() : *warm;
        Registers& before = of(model).exit;
        state_ = before;
        keepOnly(of(block).liveIn);
        if (block->loop) clearForLoop(*block->loop);

        std::size_t way = block->indexOfPredecessor(model);
        for (Node* phi : block->phis) {
            Reg reg = before.find(phi->inputs[way]);
            if (reg == atHome || state_.classOf(phi)[static_cast<std::size_t>(reg)]) continue;
            state_.put(phi->reg = reg, phi);
        }
        for (Node* phi : block->phis) {
            if (phi->reg == atHome) phi->reg = freeRegister(phi);
            if (phi->reg != atHome) state_.put(phi->reg, phi);
            of(phi).needsSlot |= phi->reg == atHome;
        }
        if (block->loop) loadForLoop(*block->loop);
    }

    static bool makesCalls(const Loop& loop) {
        return std::ranges::any_of(loop.blocks, [](const Block* block) {
            return !block->isCold &&
                   std::ranges::any_of(block->nodes, [](const Node* node) { return node->has(calls); });
        });
    }

    bool isUsedIn(const Loop& loop, const Node* value) {
        return nextUse(value, of(loop.header).first) <= of(loop.blocks.back()).last;
    }

    // What the loop would only push out, and have to fetch again on each pass, goes now.
    void clearForLoop(const Loop& loop) {
        bool losesAll = makesCalls(loop);
        state_.forEach([&](Node*& held) {
            if (losesAll || !isUsedIn(loop, held)) held = nullptr;
        });
    }

    void loadForLoop(const Loop& loop) {
        constexpr std::ptrdiff_t leftForTemporaries = 2;
        if (makesCalls(loop)) return;
        forEachIn(of(loop.header).liveIn, [&](Node* value) {
            if (!isUsedIn(loop, value)) return;
            // It is wanted again on the next pass.
            Position end = of(loop.blocks.back()).last;
            of(value).uses.insert(std::ranges::lower_bound(of(value).uses, end), end);
            if (state_.find(value) == atHome && std::ranges::count(registersFor(value), nullptr) > leftForTemporaries) {
                state_.put(freeRegister(value), value);
            }
        });
    }

    void allocateIn(Block* block) {
        enter(block);
        of(block).entry = state_;
        liveAfter_.resize(std::max(liveAfter_.size(), block->nodes.size()));
        LiveSet live = of(block).liveOut;
        for (std::size_t index = block->nodes.size(); index-- > 0;) {
            liveAfter_[index] = live;
            addUses(live.reset(of(block->nodes[index]).bit), block->nodes[index]);
        }
        for (std::size_t index = 0; index < block->nodes.size(); ++index) {
            allocate(block->nodes[index], liveAfter_[index], of(block).first + 1 + static_cast<Position>(index));
        }
        of(block).exit = state_;
    }

    void allocate(Node* node, LiveSet& liveAfter, Position position) {
        bool isUsed = liveAfter.test(of(node).bit);
        liveAfter.reset(of(node).bit);
        if (node->op == Opcode::Parameter) return;

        // The back end can take any operand from its slot, so one that is not used again is not worth a register.
        pinned_ = node->inputs;
        if (!node->has(calls) && node->op != Opcode::Allocate) {
            for (Node* input : node->inputs) {
                if (!needsPlace(input) || locate(state_, input) != atHome || nextUse(input, position + 1) == never)
                    continue;
                node->moves.push_back({{input, take(input, position)}, {input, atHome}});
            }
        }
        pinned_ = {};
        node->where.reserve(node->inputs.size() + node->kept.size());
        for (const Node* input : node->inputs) node->where.push_back(locate(state_, input));
        if (node->has(calls)) state_ = {};
        for (const Node* value : node->kept) node->where.push_back(locate(state_, value));
        if (node->has(calls) || node->op == Opcode::Poll) {
            LiveSet surviving = liveAfter;
            for (const Node* value : node->kept) {
                if (needsPlace(value)) surviving.set(of(value).bit);
            }
            forEachIn(surviving, [&](Node* value) { node->survivors.push_back({value, locate(state_, value)}); });
        }

        // A node writes its result last of all, so it may take the register of anything that it used.
        keepOnly(liveAfter);
        if (!isUsed) return;
        Reg inherited = node->inputs.empty() || node->inputs[0]->isDouble != node->isDouble ? atHome : node->where[0];
        bool inherits =
            inherited != atHome && !of(node).phi && !state_.classOf(node)[static_cast<std::size_t>(inherited)];
        if (inherits) state_.put(inherited, node);
        node->reg = inherits ? inherited : take(node, position + 1);
    }

    void connect(Block* block) {
        if (block->last()->op != Opcode::Goto) return;
        Block* successor = block->successors.front();
        Registers &from = of(block).exit, &to = of(successor).entry;
        List<Move>& moves = block->last()->moves;
        forEachIn(of(successor).liveIn, [&](Node* value) {
            if (Reg reg = to.find(value); reg != atHome) moves.push_back({{value, reg}, {value, locate(from, value)}});
        });
        forEachPhiInput(block, [&](Node* phi, Node* input) {
            moves.push_back({{phi, phi->reg}, {input, locate(from, input)}});
        });
    }

    std::size_t assignSlots() {
        std::vector<Node*> spilled;
        for (Node* value : byBit_) {
            if (value->op == Opcode::Parameter) value->slot = static_cast<int>(value->number);
            if (value->op != Opcode::Parameter && of(value).needsSlot) spilled.push_back(value);
        }
        std::ranges::stable_sort(spilled, {}, [&](const Node* value) { return of(value).first; });
        std::vector<Position> busyUntil(graph_.parameterCount, never);
        for (Node* value : spilled) {
            std::size_t width = value->isDouble ? 2 : 1;
            auto found =
                std::ranges::search_n(busyUntil, static_cast<std::ptrdiff_t>(width), of(value).first, std::less{});
            auto slot = static_cast<std::size_t>(found.begin() - busyUntil.begin());
            busyUntil.resize(std::max(busyUntil.size(), slot + width));
            std::fill_n(&busyUntil[slot], width, of(value).last);
            value->slot = static_cast<int>(slot);
        }
        return busyUntil.size();
    }

    static bool samePlace(const Operand& one, const Operand& other) {
        if (one.node->isDouble != other.node->isDouble || one.reg != other.reg) return false;
        return one.reg != atHome ||
               (needsPlace(one.node) && needsPlace(other.node) && one.node->slot == other.node->slot);
    }

    // Orders moves that are meant to happen at once.
    void putInOrder(List<Move>& moves) const {
        std::erase_if(moves, [](const Move& move) { return samePlace(move.to, move.from); });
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
            Operand blocked = moves.front().from;
            Operand spare{blocked.node, static_cast<Reg>(blocked.node->isDouble ? counts_.doubles : counts_.tagged)};
            ordered.push_back({spare, blocked});
            moves.front().from = spare;
        }
        moves.assign(ordered.begin(), ordered.end());
    }

    Graph& graph_;
    RegisterCounts counts_;
    std::vector<ValueInfo> values_;
    std::vector<BlockInfo> blocks_;
    std::vector<Node*> byBit_;
    Registers state_;
    std::vector<LiveSet> liveAfter_; // each node of the current block
    std::span<Node* const> pinned_;
};

} // namespace

std::size_t allocateRegisters(Graph& graph, RegisterCounts counts) { return Allocator(graph, counts).run(); }

} // namespace tenure::jit
