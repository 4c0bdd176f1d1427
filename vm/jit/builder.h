// Turns linked code into a graph, by running it on nodes instead of values.
//
// What the interpreter has seen is assumed, under a guard; what it has never run is left out, and
// deoptimizes. What the graph itself proves comes first, though: the sites inside do: have seen every
// block and collection, but once do: is inlined its caller's are known. A site that has deoptimized
// before gets a branch to an ordinary send in place of each guard.
//
// builder.cpp follows control and data, inlining.cpp decides what a send does, and intrinsics.cpp knows the
// primitives.
#pragma once

#include "vm/jit/ir.h"

#include <functional>
#include <map>

namespace tenure::jit {

class Builder {
public:
    struct Options {
        std::vector<Code*> notInlined;
        std::function<bool()> givesUp; // asked at each send, to stress deoptimization
    };

    Builder(Vm& vm, Graph& graph, const Options& options) : vm_(vm), graph_(graph), options_(options) {}
    // `start` is the code's entry, or the head of a loop in a frame that is already running.
    void build(Code& code, Instruction* start);

    std::vector<Value> namesUsed; // selectors and variables whose meaning the graph relies on
    std::vector<Code*> inlined;

private:
    struct Fact {
        Node* value;
        Kind kind;
        bool operator==(const Fact&) const = default;
    };

    // One way that control can have come to a point.
    struct Path {
        Block* block = nullptr; // null if it cannot happen
        std::vector<Node*> registers;
        std::vector<Fact> facts;
    };

    struct Outcome {
        Path path;
        Node* result;
    };
    using Outcomes = std::vector<Outcome>;

    struct OpenLoop {
        Block* header;
        std::vector<Node*> registers;
    };

    // The root, or a method or block being inlined.
    struct Activation {
        Activation* caller = nullptr;
        Code* code = nullptr;
        const Place* callerPlace = nullptr;
        std::span<Node* const> callerValues{};
        Instruction* at = nullptr;
        Node* homeMark = nullptr;
        std::size_t depth = 0;
        std::map<Instruction*, Instruction*> loopEnds{};
        std::map<Instruction*, OpenLoop> openLoops{};
        std::map<Instruction*, std::vector<Path>> waiting{};
        std::map<Instruction*, std::vector<Path>> enclosing{}; // ways back to loops that began before the start
        Outcomes returns{};
    };

    struct Send {
        Site& site;
        std::vector<Node*> values; // the receiver and the arguments
        bool isCautious;           // it branches where it would otherwise guard
        Outcomes outcomes{};
        std::vector<Path> misses{};
    };

    // builder.cpp
    void translate(Activation& activation, Instruction* start);
    void findLoops(Activation& activation);
    bool step(Instruction& instruction);
    void follow(Instruction* next);
    void branchOn(Instruction& jump);
    void count(Instruction& instruction);
    void openLoop(Instruction* head);
    void closeLoop(Instruction* head);
    bool accessVariable(Instruction& instruction);
    void runPrimitive(Instruction& instruction);
    void unpack(Instruction& instruction);
    void returnFrom(Activation& activation, Node* result);
    void returnFromHome(Instruction& instruction);
    void merge(std::vector<Path> paths, std::size_t liveCount);

    Node* add(Node* node);
    Node* add(Opcode op, std::initializer_list<Node*> inputs) { return add(graph_.make(op, inputs)); }
    Node* load(Node* object, std::size_t index, Memory memory);
    void store(Node* object, std::size_t index, Node* value, Memory memory);
    Node* allocate(Kind kind, const std::vector<Node*>& slots);
    Node* callPrimitive(NativeFunction function, const std::vector<Node*>& values, Memory writes);
    Node* placed(Node* node);
    Node* placedAfterCall(Node* node);
    void end(Node* last, std::initializer_list<Block*> successors = {});
    void deoptimize();
    void guard(const Condition& condition);
    Path splitOff(const Condition& condition);
    void learn(const Condition& condition);
    [[nodiscard]] Kind knownKind(const Node* value) const;
    [[nodiscard]] std::optional<bool> settle(const Condition& condition) const;
    [[nodiscard]] Site& site() const { return activation_->code->siteOf(activation_->at); }
    [[nodiscard]] std::size_t liveCount() const { return activation_->at->top - frameHeaderWords; }
    Node*& reg(std::size_t index);
    Node* nil() { return graph_.constant(Value::nil()); }

    // inlining.cpp
    void send(Instruction& instruction);
    bool sendUnguarded(Send& send, const Instruction& instruction);
    void dispatch(Send& send);
    void forEachKind(Send& send, Node* value, std::span<const Kind> kinds, const std::function<void(Kind)>& handle);
    void invoke(Send& send, Kind kind);
    void invokeBlock(Send& send);
    void enter(Send& send, Code* callee, std::vector<Node*> values);
    bool isWorthInlining(Code* callee, std::span<Node* const> values) const;
    void call(Send& send, Opcode op, Code* callee, const std::vector<Node*>& values);
    void require(Send& send, const Condition& condition);
    void answer(Send& send, Node* result);
    Code* lookup(Kind kind, Value selector);

    // intrinsics.cpp
    void primitive(Send& send, Kind kind, Code* callee);
    void perform(Send& send);
    bool arithmetic(Send& send, Kind kind, std::string_view name);
    void integerArithmetic(Send& send, std::string_view name);
    void shift(Send& send, std::string_view name);
    void floatArithmetic(Send& send, std::string_view name);
    bool conversion(Send& send, Kind kind, std::string_view name);
    bool indexing(Send& send, Kind kind, std::string_view name);
    void storeElement(Send& send, Element type, bool isText);
    bool textEquality(Send& send, Kind kind, std::string_view name);
    bool instantiation(Send& send, Kind kind, std::string_view name);
    bool inquiry(Send& send, Kind kind, std::string_view name);
    Node* element(Opcode access, Element element, const std::vector<Node*>& inputs);
    Node* asDouble(Node* number);
    Node* test(const Condition& condition) { return add(graph_.makeTesting(Opcode::Test, condition)); }
    static Condition hasKind(Node* value, Kind kind) { return {Predicate::HasKind, value, nullptr, kind}; }

    Vm& vm_;
    Graph& graph_;
    const Options& options_;
    Activation* activation_ = nullptr;
    Path path_;
};

} // namespace tenure::jit
