#include "vm/jit/ir.h"

#include "vm/runtime/objects.h"

namespace tenure::jit {

namespace {

constexpr std::string_view nodeNames[] = {
#define TENURE_NODE_NAME(name, traits) #name,
    TENURE_NODES(TENURE_NODE_NAME)
#undef TENURE_NODE_NAME
};

Kind kindMadeBy(Opcode op) {
    if ((op >= Opcode::Add && op <= Opcode::CodePoint) || op == Opcode::Truncate || op == Opcode::Size)
        return integerKind;
    if (op == Opcode::ToCharacter) return characterKind;
    return op == Opcode::Box ? floatKind : Kind{};
}

Block* commonDominator(Block* one, Block* other) {
    while (one != other) {
        Block*& later = one->index > other->index ? one : other;
        later = later->dominator;
    }
    return one;
}

Loop loopAt(Block* header, std::size_t blockCount) {
    Loop loop{header, {header}};
    std::vector<bool> isInside(blockCount);
    isInside[header->index] = true;
    std::vector<Block*> waiting(header->predecessors.begin() + 1, header->predecessors.end());
    while (!waiting.empty()) {
        Block* block = waiting.back();
        waiting.pop_back();
        if (isInside[block->index]) continue;
        isInside[block->index] = true;
        loop.blocks.push_back(block);
        waiting.insert(waiting.end(), block->predecessors.begin(), block->predecessors.end());
    }
    std::ranges::sort(loop.blocks, {}, &Block::index);
    for (const Block* block : loop.blocks) {
        for (const Node* node : block->nodes) loop.writes |= node->writes();
    }
    return loop;
}

} // namespace

Condition Node::condition() const {
    return {predicate, inputs[0], inputs.size() > 1 ? inputs[1] : nullptr, static_cast<Kind>(number), negated};
}

std::optional<std::int64_t> Node::integer() const {
    if (op == Opcode::Constant && constant.isInteger()) return constant.asInteger();
    return std::nullopt;
}

bool Block::dominates(const Block* other) const {
    while (other->index > index) other = other->dominator;
    return other == this;
}

std::size_t Block::indexOfPredecessor(const Block* predecessor) const {
    return static_cast<std::size_t>(std::ranges::find(predecessors, predecessor) - predecessors.begin());
}

void Block::removePredecessor(const Block* predecessor) {
    auto position = static_cast<std::ptrdiff_t>(indexOfPredecessor(predecessor));
    predecessors.erase(predecessors.begin() + position);
    for (Node* phi : phis) phi->inputs.erase(phi->inputs.begin() + position);
}

void Block::insertBeforeLast(Node* node) {
    node->block = this;
    nodes.insert(nodes.end() - 1, node);
}

Node* Graph::make(Opcode op, std::span<Node* const> inputs) {
    Node& node = *create<Node>();
    node.op = op;
    node.id = nodeCount_++;
    node.isDouble = node.has(raw);
    node.kind = kindMadeBy(op);
    node.inputs.assign(inputs.begin(), inputs.end());
    return &node;
}

Node* Graph::makeTesting(Opcode op, const Condition& condition) {
    Node* node = condition.right ? make(op, {condition.left, condition.right}) : make(op, {condition.left});
    node->predicate = condition.predicate;
    node->negated = condition.negated;
    node->number = static_cast<std::int64_t>(condition.kind);
    if (shapeOf(condition.kind) == Shape::Bytes) node->memory = textShapeMemory;
    return node;
}

Node* Graph::makePhi(Block* block, std::span<Node* const> inputs) {
    Node* phi = make(Opcode::Phi, inputs);
    phi->block = block;
    return block->phis.emplace_back(phi);
}

Node* Graph::constant(Value value) {
    auto known = std::ranges::find(constants, value, &Node::constant);
    if (known != constants.end()) return *known;
    Node* node = constants.emplace_back(make(Opcode::Constant));
    node->constant = value;
    node->kind = isFloat(value) ? floatKind : kindOf(value);
    return node;
}

Node* Graph::doubleConstant(double number) {
    Node* node = make(Opcode::DoubleConstant);
    node->number = std::bit_cast<std::int64_t>(number);
    return node;
}

void Graph::analyze() {
    for (Block* block : blocks) block->dominator = nullptr;
    std::vector<Block*> reached;
    for (Block* block : blocks) {
        for (Block* predecessor : block->predecessors) {
            if (predecessor->dominator)
                block->dominator = block->dominator ? commonDominator(block->dominator, predecessor) : predecessor;
        }
        if (block == blocks.front()) block->dominator = block;
        if (!block->dominator) continue;
        block->index = static_cast<std::uint32_t>(reached.size());
        reached.push_back(block);
    }
    blocks = std::move(reached);

    for (Block* block : blocks) {
        for (std::size_t way = block->predecessors.size(); way-- > 0;) {
            if (!block->predecessors[way]->dominator) block->removePredecessor(block->predecessors[way]);
        }
    }
    loops.clear();
    for (auto each = blocks.rbegin(); each != blocks.rend(); ++each) {
        Block* block = *each;
        bool isHeader = block->predecessors.size() > 1 && block->predecessors.back()->index >= block->index;
        block->loop = isHeader ? &loops.emplace_back(loopAt(block, blocks.size())) : nullptr;
    }
}

void Graph::applyReplacements() {
    auto isReplaced = [](const Node* node) { return node->replacement != nullptr; };
    for (Block* block : blocks) {
        std::erase_if(block->phis, isReplaced);
        std::erase_if(block->nodes, isReplaced);
    }
    forEachNode([](Node* node) { node->forEachUse([](Node*& used) { used = resolved(used); }); });
}

std::string Graph::describe() {
    auto nameOf = [](const Node* node) {
        if (auto number = node->integer()) return std::to_string(*number);
        return (node->isConstant() ? "k" : "v") + std::to_string(node->id);
    };
    std::string text;
    const Block* current = nullptr;
    forEachNode([&](const Node* node) {
        if (node->block != current)
            text += "block " + std::to_string(node->block->index) + (node->block->loop ? ", a loop\n" : "\n");
        current = node->block;
        text += "    " + nameOf(node) + " = " + std::string(nodeNames[static_cast<std::size_t>(node->op)]);
        if (node->hasCondition())
            text += (node->negated ? " !" : " ?") + std::to_string(static_cast<int>(node->predicate));
        for (const Node* input : node->inputs) text += ' ' + nameOf(input);
        if (node->number != 0) text += " [" + std::to_string(node->number) + ']';
        if (node == current->last()) {
            for (const Block* successor : current->successors) text += " -> " + std::to_string(successor->index);
        }
        text += '\n';
    });
    return text;
}

} // namespace tenure::jit
