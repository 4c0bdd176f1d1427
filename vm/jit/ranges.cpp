// Each word gets an interval, which the guards and branches on the way to a use narrow further. A loop's phi starts
// with the interval that it enters with, and widens in a few large steps until the way back agrees.
#include "vm/jit/folding.h"
#include "vm/jit/passes.h"

#include <unordered_map>

namespace tenure::jit {

namespace {

using enum Opcode;

// It has room for the exact result of any operation on two words.
struct Range {
    [[nodiscard]] bool contains(const Range& other) const { return low <= other.low && other.high <= high; }
    [[nodiscard]] bool isNatural() const { return low >= 0; }

    __int128_t low, high;
};

constexpr Range words{INT64_MIN, INT64_MAX}, smallIntegers{Value::minInteger, Value::maxInteger};

Range hull(const Range& one, const Range& other) {
    return {std::min(one.low, other.low), std::max(one.high, other.high)};
}
// Where the two do not meet, control cannot be, and either will do.
Range overlap(const Range& one, const Range& other) {
    Range common{std::max(one.low, other.low), std::min(one.high, other.high)};
    return common.low <= common.high ? common : one;
}

Range corners(const Range& left, const Range& right, const auto& operation) {
    auto [low, high] = std::minmax({operation(left.low, right.low), operation(left.low, right.high),
                                    operation(left.high, right.low), operation(left.high, right.high)});
    return {low, high};
}

// All that has no more bits than the operands.
Range bitwiseHull(const Range& left, const Range& right) {
    Range both = hull(left, right);
    __int128_t limit = __int128_t{1} << std::bit_width(static_cast<std::uint64_t>(std::max(both.high, -both.low - 1)));
    return {both.isNatural() ? 0 : -limit, limit - 1};
}

Range widened(const Range& old, const Range& needed) {
    for (Range step : {Range{-1, UINT32_MAX}, smallIntegers, words}) {
        Range wider{needed.low < old.low ? (needed.low >= 0 ? 0 : step.low) : old.low,
                    needed.high > old.high ? step.high : old.high};
        if (wider.contains(needed)) return wider;
    }
    return words;
}

// As if nothing overflowed.
Range exactResult(Opcode op, const Range& left, const Range& right) {
    Range count = overlap({0, 63}, right), divisor = overlap({1, INT64_MAX}, right);
    switch (op) {
    case Add: return {left.low + right.low, left.high + right.high};
    case Subtract: return {left.low - right.high, left.high - right.low};
    case Multiply: return corners(left, right, std::multiplies{});
    case ShiftLeft:
        return corners(left, count, [](__int128_t value, __int128_t by) { return value * (__int128_t{1} << by); });
    case ShiftRightUnsigned:
        if (!left.isNatural()) return {0, UINT64_MAX >> count.low};
        [[fallthrough]];
    case ShiftRight: return corners(left, count, [](__int128_t value, __int128_t by) { return value >> by; });
    case BitAnd:
        if (!left.isNatural() && !right.isNatural()) return bitwiseHull(left, right);
        return {0, std::min(left.isNatural() ? left.high : INT64_MAX, right.isNatural() ? right.high : INT64_MAX)};
    case BitOr:
    case BitXor: return bitwiseHull(left, right);
    case RotateLowRight: return {0, UINT32_MAX};
    case FloorDivide: return {std::min<__int128_t>(left.low, 0), std::max<__int128_t>(left.high / divisor.low, 0)};
    case FloorModulo: return {0, divisor.high - 1};
    default: return words;
    }
}

Range rangeOfSource(const Node* node) {
    switch (node->op) {
    case Constant: return {node->number, node->number};
    case Untag:
    case Truncate: return smallIntegers;
    case Test: return {0, 1};
    case CodePoint: return {0, Value::maxCharacter};
    case Size: return {0, Object::maxSize};
    case HashBits: return {0, Object::hashMask};
    case LoadElement: {
        unsigned bytes = bytesIn(static_cast<Element>(node->number));
        return bytes == wordBytes ? words : Range{0, (__int128_t{1} << 8 * bytes) - 1};
    }
    default: return words;
    }
}

class Ranges {
public:
    explicit Ranges(Graph& graph) : graph_(graph), ranges_(graph.nodeCount()) {}

    void run() {
        while (walk(false)) {
        }
        walk(true);
        graph_.applyReplacements();
    }

private:
    struct Bound {
        Range range;
        const Block* from;
    };

    // Answers whether a loop's phi has had to widen.
    bool walk(bool rewrites) {
        bounds_.clear();
        bool hasWidened = false;
        for (Block* block : graph_.blocks) {
            enter(block);
            for (Node* node : block->nodes) {
                if (node->is(Representation::Word)) ranges_[node->id] = rangeOfResult(node);
                if (rewrites) rewrite(node);
                if (node->op == Guard) learn(node->condition(), block);
            }
            for (const Block* header : block->successors) {
                if (header->index <= block->index) hasWidened |= closeLoop(block, header);
            }
        }
        return hasWidened;
    }

    void enter(const Block* block) {
        if (const Node* branch = block->predecessors.size() == 1 ? block->predecessors[0]->last() : nullptr;
            branch && branch->op == Branch)
            learn(block == branch->block->successors[0] ? branch->condition() : !branch->condition(), block);
        for (const Node* phi : block->phis) {
            if (!phi->is(Representation::Word)) continue;
            std::optional<Range>& range = ranges_[phi->id];
            for (std::size_t way = 0; way < (block->loop ? 1 : phi->inputs.size()); ++way) {
                Range input = at(phi->inputs[way], block->predecessors[way]);
                range = hull(range.value_or(input), input);
            }
        }
    }

    bool closeLoop(const Block* last, const Block* header) {
        bool hasWidened = false;
        for (const Node* phi : header->phis) {
            if (!phi->is(Representation::Word)) continue;
            Range &range = *ranges_[phi->id], input = at(phi->inputs[header->indexOfPredecessor(last)], last);
            if (range.contains(input)) continue;
            range = widened(range, input);
            hasWidened = true;
        }
        return hasWidened;
    }

    Range at(const Node* word, const Block* block) {
        if (word->isConstant()) return rangeOfSource(word);
        Range range = *ranges_[word->id];
        for (auto [each, last] = bounds_.equal_range(word); each != last; ++each) {
            if (each->second.from->dominates(block)) range = overlap(range, each->second.range);
        }
        return range;
    }

    Range exactResultOf(const Node* node) {
        return exactResult(node->op, at(node->inputs[0], node->block), at(node->inputs[1], node->block));
    }

    Range rangeOfResult(const Node* node) {
        if (node->op < Add || node->op > FloorModulo) return rangeOfSource(node);
        Range exact = exactResultOf(node);
        return words.contains(exact) || node->checkpoint ? overlap(words, exact) : words;
    }

    void learn(const Condition& condition, const Block* block) {
        if (!condition.left->is(Representation::Word)) return;
        auto bound = [&](const Node* word, Range range) {
            if (!word->isConstant()) bounds_.emplace(word, Bound{range, block});
        };
        if (condition.predicate == Predicate::FitsSmall)
            return bound(condition.left, condition.negated ? words : smallIntegers);
        Range left = at(condition.left, block), right = at(condition.right, block);
        if (condition.predicate == Predicate::Less) {
            bound(condition.left, condition.negated ? Range{right.low, words.high} : Range{words.low, right.high - 1});
            bound(condition.right, condition.negated ? Range{words.low, left.high} : Range{left.low + 1, words.high});
        }
        if (condition.negated || !right.isNatural()) return;
        if (condition.predicate == Predicate::Below) bound(condition.left, {0, right.high - 1});
        if (condition.predicate == Predicate::InBounds) bound(condition.left, {1, right.high});
    }

    std::optional<bool> judge(const Node* node) {
        Range left = at(node->inputs.front(), node->block), right = at(node->inputs.back(), node->block);
        auto verdict = [](bool holds, bool fails) { return holds || fails ? std::optional(holds) : std::nullopt; };
        switch (node->predicate) {
        case Predicate::FitsSmall: return verdict(smallIntegers.contains(left), false);
        case Predicate::Equal: return verdict(false, left.high < right.low || right.high < left.low);
        case Predicate::Less: return verdict(left.high < right.low, left.low >= right.high);
        case Predicate::Below: return verdict(left.isNatural() && left.high < right.low, false);
        default: return verdict(left.low >= 1 && left.high <= right.low, false);
        }
    }

    void rewrite(Node* node) {
        if (node->inputs.empty() || !node->inputs[0]->is(Representation::Word) || node->op == Checkpoint) return;
        Range first = at(node->inputs[0], node->block);
        if (node->hasCondition()) {
            if (std::optional<bool> truth = judge(node)) settleAs(graph_, node, *truth != node->negated);
        } else if (node->op == Tag) {
            if (smallIntegers.contains(first)) node->kind = smallIntegerKind;
        } else if (node->op >= Add && node->op <= FloorModulo) {
            Range exact = exactResultOf(node);
            if (words.contains(exact)) node->checkpoint = nullptr;
            if (node->op >= FloorDivide && first.isNatural()) node->number = naturalDividend;
            std::int64_t mask = node->op == BitAnd ? node->inputs[1]->word().value_or(-1) : -1;
            bool keepsAll = mask >= 0 && std::has_single_bit(static_cast<std::uint64_t>(mask) + 1) &&
                            Range{0, mask}.contains(first);
            if (keepsAll) node->replacement = node->inputs[0];
            if (exact.low == exact.high && words.contains(exact))
                node->replacement = graph_.word(static_cast<std::int64_t>(exact.low));
        }
    }

    Graph& graph_;
    std::vector<std::optional<Range>> ranges_;
    std::unordered_multimap<const Node*, Bound> bounds_;
};

} // namespace

void narrowRanges(Graph& graph) { Ranges(graph).run(); }

} // namespace tenure::jit
