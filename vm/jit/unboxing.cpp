// A phi whose inputs are all integers, or all Floats, becomes a phi of words or doubles and a lazy Value of that.
//
// One that is a Float only at times, such as a sum that starts at 0, becomes two: a double, and a *witness* that has
// the value's kind, and is the value itself unless that is a Float.
#include "vm/jit/folding.h"
#include "vm/jit/passes.h"

#include <unordered_map>

namespace tenure::jit {

namespace {

// What can come into a phi.
enum Content : unsigned { Natural = 1, Signed = 2, Unsigned = 4, Real = 8, Other = 16 };

// The kind that covers all of them, if there is one.
Kind kindFor(unsigned contents) {
    if (contents == Real) return floatKind;
    if (contents == 0 || (contents & (Real | Other)) != 0) return unknownKind;
    return (contents & Unsigned) == 0 ? wordKind : (contents & Signed) == 0 ? unsignedKind : unknownKind;
}

unsigned contentOf(Kind kind) {
    return follows(kind, wordKind) == true ? Signed
           : kind == unsignedKind          ? Unsigned
           : kind == floatKind             ? Real
                                           : Other;
}

class Unboxer {
public:
    explicit Unboxer(Graph& graph) : graph_(graph) {}

    bool run() {
        graph_.forEachNode([&](Node* node) { noteChecksAndUses(node); });
        for (bool changed = true; changed;) {
            changed = false;
            for (Node* phi : phis_) changed |= update(phi);
        }
        std::erase_if(phis_, [&](Node* phi) { return !replace(phi); });
        for (Node* phi : phis_) fillIn(phi);
        graph_.applyReplacements();
        return !phis_.empty();
    }

private:
    struct Info {
        bool operator==(const Info&) const = default;

        unsigned contents = 0;
        bool takesBoxes = false, takesTags = false; // that the graph would otherwise have to make
        bool isChecked = false, isUnboxed = false;  // it, or a phi that it goes on to
        const Node* guard = nullptr;                // the same; one that may be tried early
    };
    struct Check {
        Kind kind;
        const Block* from;
    };

    static bool isCandidate(const Node* node) { return node->op == Opcode::Phi && node->is(Representation::Tagged); }

    void noteChecksAndUses(Node* node) {
        if (isCandidate(node)) phis_.push_back(node);
        if (node->op == Opcode::Unbox && isCandidate(node->inputs[0])) infos_[node->inputs[0]].isUnboxed = true;
        if (!node->hasCondition() || node->predicate != Predicate::HasKind) return;
        Condition condition = node->condition();
        if (contentOf(condition.kind) == Other && condition.kind != numberKind) return;
        bool isGuard = node->op == Opcode::Guard;
        checks_.emplace(condition.left, Check{condition.kind, isGuard ? node->block : node->block->successors[0]});
        if (!isCandidate(condition.left)) return;
        Info& info = infos_[condition.left];
        info.isChecked = true;
        if (isGuard && node->mayFailEarly && condition.kind != numberKind && !info.guard) info.guard = node;
    }

    // Other if nothing is known of it there.
    unsigned contentAt(const Node* value, const Block* block) {
        if (isCandidate(value)) {
            unsigned contents = infos_[value].contents;
            if (contents == 0 || kindFor(contents) != unknownKind) return contents;
        }
        bool isMasked = value->op == Opcode::Tag && value->inputs[0]->op == Opcode::BitAnd &&
                        value->inputs[0]->inputs[1]->word() >= 0;
        if (isMasked || (value->isConstant() && value->kind == smallIntegerKind && value->number >= 0)) return Natural;
        if (value->op == Opcode::TagWide && value->inputs[1]->word() == 0) return Unsigned;
        if (contentOf(value->kind) != Other) return contentOf(value->kind);
        auto [first, last] = checks_.equal_range(value);
        auto found = std::find_if(first, last, [&](const auto& each) {
            return each.second.kind != numberKind && each.second.from->dominates(block);
        });
        return found == last ? Other : contentOf(found->second.kind);
    }

    // On the way into a loop, a value may be checked for what the loop is about to check it for anyway.
    const Node* earlyGuardFor(const Node* phi, std::size_t way) {
        const Node *input = phi->inputs[way], *guard = infos_[phi].guard;
        bool isOpen = way == 0 && phi->block->loop && guard && follows(input->kind, guard->condition().kind) != false;
        return isOpen && contentAt(input, phi->block->predecessors[0]) == Other ? guard : nullptr;
    }

    bool update(Node* phi) {
        Info before = infos_[phi], info = before;
        bool changedOthers = false;
        for (std::size_t way = 0; way < phi->inputs.size(); ++way) {
            const Node *input = phi->inputs[way], *guard = earlyGuardFor(phi, way);
            info.contents |=
                guard ? contentOf(guard->condition().kind) : contentAt(input, phi->block->predecessors[way]);
            info.takesBoxes |= input->op == Opcode::Box || input->op == Opcode::Mixed;
            info.takesTags |= input->op == Opcode::Tag || input->op == Opcode::TagWide;
            if (!isCandidate(input) || input == phi) continue;
            Info &earlier = infos_[input], was = earlier;
            info.takesBoxes |= earlier.takesBoxes;
            info.takesTags |= earlier.takesTags;
            earlier.isChecked |= info.isChecked;
            earlier.isUnboxed |= info.isUnboxed;
            changedOthers |= earlier != was;
        }
        infos_[phi] = info;
        return changedOthers || info != before;
    }

    // Answers whether it is worth it.
    bool replace(Node* phi) {
        const Info& info = infos_[phi];
        Kind kind = kindFor(info.contents);
        if (kind == unknownKind ? !info.takesBoxes || !info.isUnboxed
                                : !info.isChecked && !info.takesBoxes && !info.takesTags)
            return false;
        auto raw = [&](Representation representation) { return graph_.makePhi(phi->block, representation); };
        Node* value = kind == wordKind       ? graph_.make(Opcode::Tag, {raw(Representation::Word)})
                      : kind == unsignedKind ? graph_.make(Opcode::TagWide, {raw(Representation::Word), graph_.word(0)})
                      : kind == floatKind
                          ? graph_.make(Opcode::Box, {raw(Representation::Double)})
                          : graph_.make(Opcode::Mixed, {raw(Representation::Tagged), raw(Representation::Double)});
        value->block = phi->block;
        phi->block->nodes.insert(phi->block->nodes.begin(), value);
        phi->replacement = value;
        return true;
    }

    void fillIn(const Node* phi) {
        Node* value = phi->replacement;
        for (std::size_t way = 0; way < phi->inputs.size(); ++way) {
            Block* from = phi->block->predecessors[way];
            Appender appender(graph_, from);
            Node *input = resolved(phi->inputs[way]), *proof = graph_.anchorOf(from);
            if (const Node* guard = value->op == Opcode::Mixed ? nullptr : earlyGuardFor(phi, way)) {
                proof = graph_.copy(guard);
                proof->inputs = {input};
                proof->checkpoint = from->last()->checkpoint;
                appender.add(proof);
            }
            Opcode op = value->op == Opcode::Tag       ? Opcode::Untag
                        : value->op == Opcode::TagWide ? Opcode::UntagUnsigned
                                                       : Opcode::Unbox;
            Node* raw = graph_.make(op, {input});
            raw->guard = proof;
            if (op == Opcode::Unbox)
                raw->number = static_cast<std::int64_t>(value->op == Opcode::Box ? floatKind : numberKind);
            value->inputs[value->op == Opcode::Mixed ? 1 : 0]->inputs.push_back(appender.add(raw));
            if (value->op == Opcode::Mixed) value->inputs[0]->inputs.push_back(witnessOf(input));
        }
    }

    Node* witnessOf(Node* value) {
        if (value->kind == floatKind) return graph_.constant(Value::fromBits(Value::floatTag));
        return value->op == Opcode::Mixed ? value->inputs[0] : value;
    }

    Graph& graph_;
    std::vector<Node*> phis_;
    std::unordered_map<const Node*, Info> infos_;
    std::unordered_multimap<const Node*, Check> checks_;
};

} // namespace

bool unboxPhis(Graph& graph) { return Unboxer(graph).run(); }

} // namespace tenure::jit
