#include "vm/jit/folding.h"
#include "vm/jit/passes.h"

namespace tenure::jit {

namespace {

// A guard is tried early only if it runs on at least this share of the passes.
constexpr float regularShare = 0.2F;

// If it deoptimizes there, the interpreter starts the loop.
Node* beforeLoop(const Loop& loop, Node* node) {
    if (node->checkpoint) node->checkpoint = loop.entrance()->last()->checkpoint;
    return node;
}

bool isInvariant(const Loop& loop, const Node* node) {
    if ((!node->has(pure) && !node->isLoad()) || (node->memory & loop.writes) != 0) return false;
    if (node->checkpoint && (!node->mayFailEarly || node->block->frequency < regularShare * loop.header->frequency))
        return false;
    if (node->guard && loop.contains(node->guard)) return false;
    return std::ranges::none_of(node->inputs, [&](const Node* input) { return loop.contains(input); });
}

void hoistFrom(const Loop& loop) {
    for (Block* block : loop.blocks) {
        if (block->isCold && !loop.header->isCold) continue;
        std::erase_if(block->nodes, [&](Node* node) {
            if (!isInvariant(loop, node)) return false;
            loop.entrance()->insertBeforeLast(beforeLoop(loop, node));
            return true;
        });
    }
}

// A phi that only ever moves one way, and stays on the near side of a limit.
struct Counter {
    Node *first, *limit;
    bool rises;
    std::int64_t slack; // from the limit to the last value
    bool isTestedFirst; // or else the first value may be past the limit
};

std::optional<Counter> counterAt(const Loop& loop, Node* phi, const Block* use) {
    if (phi->op != Opcode::Phi || phi->block != loop.header || phi->inputs.size() != 2) return std::nullopt;
    const Node* next = phi->inputs[1];
    if (next->op != Opcode::Add || next->inputs[0] != phi || !next->inputs[1]->isConstant()) return std::nullopt;
    std::int64_t stride = next->inputs[1]->number;
    bool rises = stride > 0;

    for (const Block* block = loop.header->predecessors[1]; block != loop.header; block = block->dominator) {
        const Node* branch = block->predecessors[0]->last();
        if (branch->op != Opcode::Branch || branch->predicate != Predicate::Less) continue;
        bool isStrict = (block == branch->block->successors[0]) != branch->negated;
        Node *stepped = branch->inputs[isStrict == rises ? 0 : 1], *limit = branch->inputs[isStrict == rises ? 1 : 0];
        if ((stepped != phi && stepped != next) || loop.contains(limit)) continue;
        bool isTestedFirst = stepped == phi && block->dominates(use);
        std::int64_t slack = isStrict ? (rises ? -1 : 1) : 0;
        if (!next->checkpoint && (stepped != phi || slack + stride != 0)) continue; // it might wrap around
        return Counter{phi->inputs[0], limit, rises, stepped == phi && !isTestedFirst ? slack + stride : slack,
                       isTestedFirst};
    }
    return std::nullopt;
}

void checkBoundsBefore(Graph& graph, const Loop& loop, Node* check) {
    constexpr std::int64_t furthest = 1 << 30;
    Node *index = check->inputs[0], *size = check->inputs[1];
    Node* offset = graph.word(0);
    if (index->op == Opcode::Add && (!loop.contains(index->inputs[0]) || !loop.contains(index->inputs[1]))) {
        bool isFirst = loop.contains(index->inputs[0]);
        offset = index->inputs[isFirst ? 1 : 0];
        index = index->inputs[isFirst ? 0 : 1];
    }
    std::optional<Counter> counter = counterAt(loop, index, check->block);
    if (!counter || loop.contains(size) || std::abs(counter->slack) > furthest) return;

    Appender appender(graph, loop.entrance());
    auto like = [&](Node* node) {
        node->scope = check->scope;
        node->mayFailEarly = true;
        node->checkpoint = check->checkpoint;
        return appender.add(beforeLoop(loop, node));
    };
    auto sum = [&](Node* one, Node* other) { return like(graph.make(Opcode::Add, {one, other})); };
    auto requireEnd = [&](Node* end, bool isUpper) {
        like(graph.makeTesting(Opcode::Guard, isUpper ? Condition{Predicate::LessOrEqual, end, size}
                                                      : Condition{Predicate::Less, graph.word(0), end}));
    };
    Node* first = sum(counter->first, offset);
    requireEnd(first, !counter->rises);
    if (!counter->isTestedFirst) requireEnd(first, counter->rises);
    requireEnd(sum(sum(counter->limit, graph.word(counter->slack)), offset), counter->rises);
    check->replacement = graph.anchorOf(check->block);
}

void checkBoundsBefore(Graph& graph, const Loop& loop) {
    for (const Block* block : loop.blocks) {
        if (!block->dominates(loop.header->predecessors.back())) continue;
        for (Node* node : block->nodes) {
            bool checksBounds =
                node->op == Opcode::Guard && node->predicate == Predicate::InBounds && !node->replacement;
            if (checksBounds && node->mayFailEarly) checkBoundsBefore(graph, loop, node);
        }
    }
}

} // namespace

void hoistInvariants(Graph& graph) {
    for (const Loop& loop : graph.loops) {
        hoistFrom(loop);
        checkBoundsBefore(graph, loop);
    }
    graph.applyReplacements();
}

} // namespace tenure::jit
