// What a node's own inputs say of it. The builder and the passes share this.
#pragma once

#include "vm/jit/ir.h"

namespace tenure::jit {

// Adds nodes at some point of a graph, each in its simplest form.
class Folder {
public:
    explicit Folder(Graph& graph) : graph_(graph) {}
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    // Answers the node, or one that stands for it.
    Node* add(Node* node) {
        Node* same = fold(node);
        return same ? same : place(node);
    }
    Node* add(Opcode op, std::initializer_list<Node*> inputs) { return add(graph_.make(op, inputs)); }
    Node* add(Opcode op, Node* left, std::int64_t right) { return add(op, {left, graph_.word(right)}); }

protected:
    ~Folder() = default;
    virtual Node* place(Node* node) = 0;

    // Answers what can replace the node, or null. It may also rewrite the node.
    Node* fold(Node* node);
    Condition simplest(Condition condition);

    Graph& graph_;

private:
    Node* foldWords(Node* node);
    Node* foldWithConstant(Node* node, std::int64_t right);
    Node* foldAccess(Node* node);
    Node* foldFromValue(Node* node);
    Node* foldToValue(Node* node);
    Condition simplestKindTest(const Condition& condition);
    Condition simplestEquality(const Condition& condition);
};

// Adds nodes to the end of a finished block.
class Appender final : public Folder {
public:
    Appender(Graph& graph, Block* block) : Folder(graph), block_(block) {}

private:
    Node* place(Node* node) override {
        block_->insertBeforeLast(node);
        return node;
    }

    Block* block_;
};

// Goes through blocks, and makes each a new list of nodes.
class Rewriter : public Folder {
protected:
    using Folder::Folder;
    ~Rewriter() = default;

    // The visitor places each node that is to stay. Whatever follows a node that ends the block is dropped.
    void rewrite(Block* block, const auto& visit) {
        block_ = block;
        old_.assign(block->nodes.begin(), block->nodes.end());
        block->nodes.clear();
        for (Node* node : old_) {
            node->forEachEdge([](Node*& edge) { edge = resolved(edge); });
            visit(node);
            if (node->op == Opcode::Deoptimize) break;
        }
    }
    Node* place(Node* node) override {
        node->block = block_;
        return block_->nodes.emplace_back(node);
    }

    Block* block_ = nullptr;

private:
    std::vector<Node*> old_;
};

// Gives a node a condition that the next simplification will find settled.
inline void settleAs(Graph& graph, Node* node, bool truth) {
    node->setCondition({Predicate::Equal, graph.nil(), graph.nil(), {}, !truth});
}

// Whether it holds, if that is certain.
std::optional<bool> decide(const Condition& condition);

} // namespace tenure::jit
