// Each pass on a graph that is small enough to read. The verifier looks at each before and after.
#include "vm/jit/passes.h"

#include <gmock/gmock.h>

namespace tenure::jit {
namespace {

using enum Opcode;
using testing::HasSubstr, testing::ThrowsMessage;

class Passes : public testing::Test {
protected:
    Passes() { graph.blocks.push_back(block); }

    Node* add(Node* node) {
        node->block = block;
        return block->nodes.emplace_back(node);
    }
    Node* add(Opcode op, std::initializer_list<Node*> inputs = {}) { return add(graph.make(op, inputs)); }
    Node* parameter(Kind kind = unknownKind) {
        Node* node = add(Parameter);
        node->number = static_cast<std::int64_t>(graph.parameterCount++);
        node->kind = kind;
        return node;
    }
    Node* word() { return add(Untag, {parameter(smallIntegerKind)}); }
    Node* leaving(Node* node) {
        node->checkpoint = add(Checkpoint);
        node->mayFailEarly = true;
        return add(node);
    }
    Node* guard(const Condition& condition) { return leaving(graph.makeTesting(Guard, condition)); }
    Node* guardArray(Node* value) { return guard({Predicate::HasKind, value, nullptr, kindOf(Known::Array)}); }
    Node* access(Opcode op, std::initializer_list<Node*> inputs, Node* proof, std::int64_t slot = 0) {
        Node* node = add(op, inputs);
        node->number = slot;
        node->memory = Memory{1} << slot;
        node->guard = proof;
        return node;
    }
    Node* array(Node* element) {
        Node* node = add(Allocate, {element});
        node->kind = kindOf(Known::Array);
        return node;
    }

    Block* successor(Block* next = nullptr) {
        if (!next) next = graph.blocks.emplace_back(graph.makeBlock());
        next->predecessors.push_back(block);
        return block->successors.emplace_back(next);
    }
    // Goes on in the block for true, and answers the other.
    Block* branch(const Condition& condition) {
        add(graph.makeTesting(Branch, condition));
        Block *yes = successor(), *no = successor();
        block = yes;
        return no;
    }
    // Counts from 1 to the limit, and goes on after the loop.
    void loop(Node* limit, const std::function<void(Node* counter)>& body) {
        leaving(graph.make(Goto));
        Block* header = block = successor();
        Node* counter = graph.makePhi(header, Representation::Word, std::array{graph.word(1)});
        Block* after = branch(!Condition{Predicate::Less, limit, counter});
        body(counter);
        counter->inputs.push_back(leaving(graph.make(Add, {counter, graph.word(1)})));
        add(Goto);
        successor(header);
        block = after;
    }

    void run(Node* result, const std::function<void(Graph&)>& pass) {
        add(Return, {result});
        graph.analyze();
        verify(graph, "building");
        for (const auto& step : std::initializer_list<std::function<void(Graph&)>>{pass, simplify, removeDeadCode}) {
            step(graph);
            verify(graph, "a pass");
        }
    }

    std::size_t count(Opcode op, bool onlyInLoop = false) {
        std::size_t found = 0;
        graph.forEachNode([&](const Node* node) {
            found += node->op == op && (!onlyInLoop || graph.loops.front().contains(node)) ? 1 : 0;
        });
        return found;
    }
    std::size_t countInLoop(Opcode op) { return count(op, true); }
    Node* answer() { return graph.blocks.back()->last()->inputs[0]; }

    Graph graph;
    Block* block = graph.makeBlock();
};

TEST_F(Passes, ConstantsFold) {
    run(add(Tag, {add(Multiply, {graph.word(6), graph.word(7)})}), simplify);
    EXPECT_EQ(answer(), graph.constant(Value::integer(42)));
}

TEST_F(Passes, ARepeatedGuardAndLoadGo) {
    Node* object = parameter();
    Node *first = access(Load, {object}, guardArray(object)), *second = access(Load, {object}, guardArray(object));
    run(add(Allocate, {first, second}), simplify);
    EXPECT_EQ(count(Guard), 1U);
    EXPECT_EQ(count(Load), 1U);
}

TEST_F(Passes, AStoreThroughAnotherNameSpoilsALoad) {
    Node *object = parameter(), *other = parameter(), *proof = guardArray(object),
         *first = access(Load, {object}, proof);
    access(Store, {other, graph.nil()}, guardArray(other));
    run(add(Allocate, {first, access(Load, {object}, proof)}), simplify);
    EXPECT_EQ(count(Load), 2U);
}

TEST_F(Passes, AnObjectIsMadeOnlyWhereItEscapes) {
    Node *element = parameter(), *made = array(element);
    Block* common = branch({Predicate::Equal, element, graph.nil()});
    Block* rare = block;
    add(Return, {made});
    block = common;
    run(access(Load, {made}, made), removeAllocations);
    EXPECT_EQ(count(Allocate), 1U);
    EXPECT_EQ(rare->last()->inputs[0]->block, rare);
    EXPECT_EQ(common->last()->inputs[0], element);
}

TEST_F(Passes, ALoadLeavesALoopWithItsGuard) {
    Node *object = parameter(), *other = parameter(), *proof = guardArray(other);
    loop(word(), [&](Node*) { access(Store, {other, access(Load, {object}, guardArray(object))}, proof, 1); });
    run(graph.nil(), hoistInvariants);
    EXPECT_EQ(count(Load), 1U);
    EXPECT_EQ(countInLoop(Load) + countInLoop(Guard), 0U);
}

TEST_F(Passes, ALoadStaysBehindAGuardThatCannotLeave) {
    Node *object = parameter(), *other = parameter(), *proof = guardArray(other);
    loop(word(), [&](Node*) {
        Node* check = guardArray(object);
        check->mayFailEarly = false;
        access(Store, {other, access(Load, {object}, check)}, proof, 1);
    });
    run(graph.nil(), hoistInvariants);
    EXPECT_EQ(countInLoop(Load), 1U);
}

TEST_F(Passes, ACounterIsCheckedAgainstItsBoundsOnce) {
    Node* size = word();
    loop(word(), [&](Node* counter) { guard({Predicate::InBounds, counter, size}); });
    run(graph.nil(), hoistInvariants);
    EXPECT_EQ(countInLoop(Guard), 0U);
    EXPECT_EQ(count(Guard), 1U);
}

TEST_F(Passes, ALoopCarriesAFloatRaw) {
    Node* sum = nullptr;
    Node* start = add(Box, {graph.real(0.5)});
    loop(word(), [&](Node* counter) {
        sum = graph.makePhi(counter->block, Representation::Tagged, std::array{start});
        sum->inputs.push_back(add(Box, {add(DoubleAdd, {add(Unbox, {sum}), graph.real(1.5)})}));
    });
    run(sum, unboxPhis);
    EXPECT_EQ(countInLoop(Unbox), 0U);
    EXPECT_EQ(countInLoop(DoubleAdd), 1U);
}

TEST_F(Passes, ARangeSettlesOnlyTheChecksThatItCovers) {
    Node* byte = add(BitAnd, {word(), graph.word(255)});
    guard({Predicate::Less, byte, graph.word(256)});
    Node* needed = guard({Predicate::Less, byte, graph.word(255)});
    run(graph.nil(), narrowRanges);
    EXPECT_EQ(count(Guard), 1U);
    EXPECT_EQ(std::ranges::count(graph.blocks.front()->nodes, needed), 1);
}

TEST_F(Passes, TheVerifierRefusesALoadWithNoProof) {
    Node* load = access(Load, {parameter()}, nullptr);
    EXPECT_THAT([&] { run(load, simplify); }, ThrowsMessage<std::logic_error>(HasSubstr("no proof")));
}

TEST_F(Passes, TheVerifierRefusesAProofFromAnotherPath) {
    Node* object = parameter();
    Block* other = branch({Predicate::Equal, object, graph.nil()});
    Node* proof = guardArray(object);
    add(Return, {object});
    block = other;
    Node* load = access(Load, {object}, proof);
    EXPECT_THAT([&] { run(load, simplify); }, ThrowsMessage<std::logic_error>(HasSubstr("not dominated")));
}

TEST_F(Passes, TheVerifierRefusesARawResult) {
    Node* raw = word();
    EXPECT_THAT([&] { run(raw, simplify); }, ThrowsMessage<std::logic_error>(HasSubstr("wrong representation")));
}

} // namespace
} // namespace tenure::jit
