#include "compiler/inlining.h"

#include "compiler/arena.h"

#include <algorithm>

namespace tenure::compiler {
namespace {

using Kind = Literal::Kind;

constexpr Literal one{.kind = Kind::Integer, .integer = 1};

bool isBlock(Node* node, std::size_t arity) {
    const Block* block = node->ifIs<Block>();
    return block != nullptr && block->parameters.size() == arity;
}

bool mayTakeSubject(Node* node) { return isBlock(node, 0) || isBlock(node, 1); }

// As in `[key] -> [body]`.
bool isCase(Node* node) {
    const Send* send = node->ifIs<Send>();
    return send != nullptr && !send->cascade && send->messages.size() == 1 && send->messages[0].selector == "->" &&
           isBlock(send->receiver, 0) && isBlock(send->messages[0].arguments[0], 0);
}

Block* inlined(Node* node) {
    if (node == nullptr) return nullptr;
    node->as<Block>().inlined = true;
    return &node->as<Block>();
}

// Zero for anything but a number.
int signOf(const Literal& number) {
    const auto sign = [](auto value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); };
    if (number.kind == Kind::Integer) return sign(number.integer);
    if (number.kind == Kind::Float) return sign(number.real);
    if (number.kind != Kind::Exact || number.text.find_first_not_of("-0") == std::string_view::npos) return 0;
    return number.text.starts_with('-') ? -1 : 1;
}

class Inliner {
public:
    Inliner(Node& receiver, const Message& message, Loops loops, Arena& tree)
        : receiver_(&receiver), selector_(message.selector), arguments_(message.arguments), at_(message.position),
          loops_(loops), tree_(tree) {}

    Node* node() {
        if (selector_ == "ifTrue:" || selector_ == "ifTrue:ifFalse:") return choice(true, Kind::Nil);
        if (selector_ == "ifFalse:" || selector_ == "ifFalse:ifTrue:") return choice(false, Kind::Nil);
        if (selector_ == "and:") return choice(true, Kind::False);
        if (selector_ == "or:") return choice(false, Kind::True);
        if (selector_ == "ifNil:") return nilChoice(arguments_[0], nullptr);
        if (selector_ == "ifNotNil:") return nilChoice(nullptr, arguments_[0]);
        if (selector_ == "ifNil:ifNotNil:") return nilChoice(arguments_[0], arguments_[1]);
        if (selector_ == "ifNotNil:ifNil:") return nilChoice(arguments_[1], arguments_[0]);
        if (selector_ == "caseOf:") return cases(nullptr);
        if (selector_ == "caseOf:otherwise:") return cases(arguments_[1]);
        if (selector_ == "whileTrue:") return loop(receiver_, true, arguments_[0]);
        if (selector_ == "whileFalse:") return loop(receiver_, false, arguments_[0]);
        if (selector_ == "whileTrue") return loop(receiver_, true, nullptr);
        if (selector_ == "whileFalse") return loop(receiver_, false, nullptr);
        if (selector_ == "repeat") return loop(nullptr, true, receiver_);
        if (selector_ == "timesRepeat:") return count(nullptr, receiver_, one);
        if (selector_ == "to:do:") return count(receiver_, arguments_[0], one);
        if (selector_ == "to:by:do:" && arguments_[1]->kind == Constant::tag)
            return count(receiver_, arguments_[0], arguments_[1]->as<Constant>().value);
        return nullptr;
    }

private:
    Node* choice(bool sense, Kind otherwise) {
        if (!isBlock(arguments_.front(), 0) || !isBlock(arguments_.back(), 0)) return nullptr;
        Node* second = arguments_.size() == 2 ? static_cast<Node*>(inlined(arguments_[1]))
                                              : makeNode<Constant>(tree_, at_, Literal{.kind = otherwise});
        return makeNode<Choice>(tree_, at_, receiver_, sense, inlined(arguments_[0]), second);
    }

    Node* nilChoice(Node* ifNil, Node* ifNotNil) {
        if ((ifNil != nullptr && !isBlock(ifNil, 0)) || (ifNotNil != nullptr && !mayTakeSubject(ifNotNil)))
            return nullptr;
        return makeNode<NilChoice>(tree_, at_, receiver_, inlined(ifNil), inlined(ifNotNil));
    }

    Node* cases(Node* otherwise) {
        const Brace* list = arguments_[0]->ifIs<Brace>();
        if (loops_ != Loops::All || list == nullptr || !std::ranges::all_of(list->elements, isCase)) return nullptr;
        if (otherwise != nullptr && !mayTakeSubject(otherwise)) return nullptr;
        std::pmr::vector<Cases::Case> all(&tree_);
        for (Node* each : list->elements)
            all.push_back({inlined(each->as<Send>().receiver), inlined(each->as<Send>().messages[0].arguments[0])});
        return makeNode<Cases>(tree_, at_, receiver_, keep(tree_, all), inlined(otherwise));
    }

    Node* loop(Node* condition, bool sense, Node* body) {
        if ((condition != nullptr && !isBlock(condition, 0)) || (body != nullptr && !isBlock(body, 0))) return nullptr;
        return makeNode<While>(tree_, at_, inlined(condition), sense, inlined(body));
    }

    Node* count(Node* start, Node* limit, const Literal& step) {
        if (!isBlock(arguments_.back(), start == nullptr ? 0 : 1) || signOf(step) == 0) return nullptr;
        if (loops_ == Loops::OfLiterals && !isIntegerLiteral(*receiver_)) return nullptr;
        return makeNode<Count>(tree_, at_, start, limit, &step, signOf(step) < 0, inlined(arguments_.back()));
    }

    Node* receiver_;
    std::string_view selector_;
    Nodes arguments_;
    std::uint32_t at_;
    Loops loops_;
    Arena& tree_;
};

} // namespace

bool mayBeOverridden(std::string_view selector) {
    return selector == "timesRepeat:" || selector == "to:do:" || selector == "to:by:do:" || selector == "caseOf:" ||
           selector == "caseOf:otherwise:";
}

Node* inlineControl(Node& receiver, const Message& message, Loops loops, Arena& tree) {
    if (receiver.kind == Node::Kind::Super || loops == Loops::None) return nullptr;
    return Inliner(receiver, message, loops, tree).node();
}

} // namespace tenure::compiler
