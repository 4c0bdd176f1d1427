#include "compiler/analysis.h"

#include "compiler/arena.h"

#include <algorithm>

namespace tenure::compiler {
namespace {

// Walks the tree in the order in which it runs.
class Analysis {
public:
    Analysis(Routine& routine, Arena& tree) : routine_(routine), tree_(tree), functions_(&tree), loops_(&tree) {}

    void run() {
        if (routine_.failure != nullptr) routine_.failure->function = routine_.block;
        visitBlock(*routine_.block);
    }

private:
    void visit(Node* node) {
        if (node == nullptr) return;
        switch (node->kind) {
        case Node::Kind::Constant: return;
        case Node::Kind::Self:
        case Node::Kind::Super: return useReceiver();
        case Node::Kind::Local: return visitLocal(node->as<Local>());
        case Node::Kind::NonLocal: return visitNonLocal(node->as<NonLocal>());
        case Node::Kind::Send: return visitSend(node->as<Send>());
        case Node::Kind::Brace: return visitAll(node->as<Brace>().elements);
        case Node::Kind::Block: return visitBlock(node->as<Block>());
        case Node::Kind::Return: return visitReturn(node->as<Return>());
        case Node::Kind::Choice: return visitChoice(node->as<Choice>());
        case Node::Kind::NilChoice: return visitNilChoice(node->as<NilChoice>());
        case Node::Kind::Cases: return visitCases(node->as<Cases>());
        case Node::Kind::While: return visitLoop(*node, node->as<While>().condition, node->as<While>().body);
        case Node::Kind::Count: return visitCount(node->as<Count>());
        }
    }

    void visitAll(Nodes nodes) {
        for (Node* each : nodes) visit(each);
    }

    void visitBlock(Block& block) {
        if (!block.inlined) {
            functions_.push_back(&block);
            loops_.push_back(nullptr);
        }
        for (const auto variables : {block.parameters, std::span<Variable* const>(block.temporaries)}) {
            for (Variable* each : variables) {
                each->function = functions_.back();
                each->loopDepth = static_cast<std::uint32_t>(loops_.size());
            }
        }
        visitAll(block.statements);
        if (!block.inlined) {
            functions_.pop_back();
            loops_.pop_back();
        }
    }

    void visitLocal(Local& node) {
        Variable& variable = *node.variable;
        visit(node.value);
        use(variable);
        if (node.value != nullptr) {
            ++variable.assignments;
            variable.assigningLoop = loopAround(variable);
            variable.boxed |= variable.captured;
        }
        node.assignmentsSoFar = variable.assignments;
    }

    void visitNonLocal(NonLocal& node) {
        visit(node.value);
        if (routine_.kind != Routine::Kind::Script) useReceiver();
    }

    void visitSend(Send& send) {
        visit(send.receiver);
        for (const Message& message : send.messages) {
            visitAll(message.arguments);
            for (Node* each : message.arguments) consume(each);
            if (send.cascade || &message == send.messages.data()) consume(send.receiver);
        }
    }

    void visitReturn(Return& node) {
        visit(node.value);
        if (functions_.size() == 1) return;
        if (routine_.home == nullptr) {
            routine_.home = make<Variable>(tree_, "", routine_.block, true);
            routine_.home->function = routine_.block;
        }
        use(*routine_.home);
    }

    void visitChoice(Choice& node) {
        visit(node.condition);
        visit(node.first);
        visit(node.second);
    }

    void visitNilChoice(NilChoice& node) {
        visit(node.subject);
        visit(node.ifNotNil);
        if (node.ifNotNil != nullptr && !node.ifNotNil->parameters.empty()) consume(node.subject);
        visit(node.ifNil);
    }

    void visitCases(Cases& node) {
        visit(node.subject);
        for (const auto& [key, body] : node.cases) {
            visit(key);
            visit(body);
        }
        visit(node.otherwise);
    }

    void visitCount(Count& node) {
        visit(node.start);
        visit(node.limit);
        visitLoop(node, nullptr, node.body);
        consume(node.limit);
    }

    void visitLoop(const Node& loop, Block* condition, Block* body) {
        loops_.push_back(&loop);
        visit(condition);
        visit(body);
        loops_.pop_back();
    }

    // The operand's value is used here. If its variable has changed meanwhile, the value must have been copied.
    static void consume(Node* operand) {
        if (auto* local = operand->ifIs<Local>())
            local->overwritten = local->variable->assignments != local->assignmentsSoFar;
    }

    // The outermost running loop of the variable's own function that the variable outlives.
    [[nodiscard]] const Node* loopAround(const Variable& variable) const {
        return variable.loopDepth < loops_.size() ? loops_[variable.loopDepth] : nullptr;
    }

    void use(Variable& variable) {
        if (variable.function == functions_.back()) return;
        variable.captured = true;
        // An assignment earlier in the loop comes after the capture on the next pass.
        variable.boxed |= variable.assigningLoop != nullptr && variable.assigningLoop == loopAround(variable);
        for (auto function = functions_.rbegin(); *function != variable.function; ++function) {
            auto& captures = (*function)->captures;
            if (std::ranges::find(captures, &variable) != captures.end()) break;
            captures.push_back(&variable);
        }
    }

    void useReceiver() {
        for (auto function = functions_.rbegin(); function != functions_.rend() && !(*function)->usesReceiver;
             ++function)
            (*function)->usesReceiver = true;
    }

    Routine& routine_;
    Arena& tree_;
    std::pmr::vector<Block*> functions_;
    std::pmr::vector<const Node*> loops_; // with a null where each function begins
};

} // namespace

void analyze(Routine& routine, Arena& tree) { Analysis(routine, tree).run(); }

} // namespace tenure::compiler
