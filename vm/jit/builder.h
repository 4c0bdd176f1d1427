// Turns linked code into a graph, by running it on nodes instead of values.
//
// What the interpreter has seen is assumed, under a guard; what it has never run is left out, and deoptimizes. What the
// graph itself proves comes first, though: the sites inside do: have seen every block and collection, but once do: is
// inlined its caller's are known. A site whose guards keep failing gets a branch to an ordinary send in place of each.
//
// builder.cpp follows control and data, and paths.cpp keeps what is known on the way. inlining.cpp decides what a send
// does. arithmetic.cpp and wide_integers.cpp know the primitives on numbers, scheduling.cpp and foreign_calls.cpp
// those of their names, and intrinsics.cpp the others.
#pragma once

#include "compiler/compiler.h"
#include "vm/jit/folding.h"

#include <functional>
#include <unordered_map>

namespace tenure::jit {

class Builder final : private Folder {
public:
    // The graph holds for as long as `dependent` hears nothing. `givesUp` is asked at each send, to stress the VM.
    Builder(Vm& vm, Graph& graph, Dependent& dependent, std::function<bool()> givesUp)
        : Folder(graph), vm_(vm), dependent_(dependent), givesUp_(std::move(givesUp)) {}

    // The frame is at its code's entry, or at the head of a loop.
    void build(const Frame& frame);

    std::vector<Code*> inlined;

private:
    // Facts are shared by all the paths that come after them. One with no value says that Strings may have widened.
    struct Fact {
        Node* value;
        Kind kind; // if unknown, still an instance of the class whose method has it as `self`
        Node* proof;
        bool mayLapse; // when a String widens
        const Fact* older;
        std::size_t depth;
    };

    // One way that control can have come to a point.
    struct Path {
        Block* block = nullptr; // null if it cannot happen
        std::vector<Node*> registers;
        const Fact* facts = nullptr;
        Node* checkpoint = nullptr; // nothing has happened since then that must not happen twice
    };

    struct Answer {
        Path path;
        Node* result;
    };
    using Answers = std::vector<Answer>;

    struct OpenLoop {
        Block* header;
        std::vector<Node*> registers;
    };

    // The root, or a method or block being inlined.
    struct Activation {
        Activation* caller = nullptr;
        Code* code = nullptr;
        const InlineScope* callerScope = nullptr;
        std::span<Node* const> callerValues{};
        std::size_t depth = 0;
        Instruction* at = nullptr;
        const InlineScope* scope = nullptr; // the last that was asked for
        Node *homeMark = nullptr, *firstArgument = nullptr;
        Instruction* peeled = nullptr; // a loop whose next pass is to be built as straight code
        std::map<Instruction*, Instruction*> loopEnds{};
        std::map<Instruction*, OpenLoop> openLoops{};
        std::map<Instruction*, std::size_t> unrolled{}; // loops, and how many nodes there were before their first pass
        std::map<Instruction*, std::vector<Path>> waiting{};
        std::map<Instruction*, std::vector<Path>> enclosing{}; // ways back to loops that began before the start
        Answers returns{};
    };

    struct Send {
        const Site& site;
        Value selector;
        std::vector<Node*> values; // the receiver and the arguments
        bool isCautious;           // it branches where it would otherwise guard
        Answers answers{};
        std::vector<Path> misses{};
    };

    struct Choice {
        Kind kind;
        float weight = 1;
    };
    using Choices = std::vector<Choice>;

    // An integer that may not fit a word: its lowest 128 bits, and how large it can be.
    struct WideInteger {
        [[nodiscard]] bool fitsWord() const { return bits <= 63; }
        [[nodiscard]] bool isUnsignedWord() const { return isNatural && bits <= 64; }
        [[nodiscard]] bool isWhole() const { return bits <= (isNatural ? 128U : 127U); }

        Node *low, *high;
        unsigned bits; // it is less than two to this power, and at least the negative of that
        bool isNatural;
    };

    // builder.cpp
    void translate(Activation& activation, Instruction* start);
    void findLoops(Activation& activation);
    bool step(Instruction& instruction);
    void follow(Instruction* next);
    void branchOn(Instruction& jump);
    void count(Instruction& instruction);
    bool unrollsPass(Instruction* head);
    void openLoop(Instruction* head);
    void closeLoop(Instruction* head);
    [[nodiscard]] bool takesShortCut(const Instruction& count) const;
    bool accessVariable(Instruction& instruction);
    void accessByName(Instruction& instruction, bool assigns);
    void accessBinding(Instruction& instruction, Binding* binding, bool assigns);
    void runPrimitive(Instruction& instruction);
    void unpack(Instruction& instruction);
    void returnFrom(Activation& activation, Node* result);
    bool returnWithinGraph(Node* result, Node* mark);
    Node*& reg(std::size_t index);
    void assign(std::size_t index, Node* value);
    bool isNamed(std::size_t index);

    // paths.cpp
    Node* place(Node* node) override;
    const InlineScope* scope();
    Node* checkpoint();
    Node* checkpointAfterCall();
    Node* checked(Node* node);
    void end(Node* last, std::initializer_list<Block*> successors = {});
    void deoptimize(bool isNewCode = false);
    Node* guard(const Condition& condition);
    Path splitOff(const Condition& condition, float likelihood = 0.5F);
    void merge(std::vector<Path> paths, std::size_t liveCount);
    static bool isAlwaysNumber(const Node* phi, std::span<const Path> paths);
    void mergeFacts(std::span<const Path> paths, Path& merged);
    void learn(Node* value, Kind kind, Node* proof);
    void learn(const Condition& condition, Node* proof);
    void noteWrites(Memory memory);
    static const Fact* factAbout(const Node* value, const Fact* facts, bool* hasLapsed = nullptr);
    static Kind kindOn(const Path& path, const Node* value);
    [[nodiscard]] Kind knownKind(const Node* value) const { return kindOn(path_, value); }
    Node* proofFor(const Node* object);
    std::optional<bool> settle(const Condition& condition);
    Condition hasKind(Node* value, Kind kind);
    bool hasOneKind(const Behavior* behavior);
    void learnOfSelf(Node* self);
    [[nodiscard]] std::size_t failuresAt(const Instruction* at) const;
    [[nodiscard]] std::size_t failuresHere() const { return failuresAt(activation_->at); }
    [[nodiscard]] Site& site() const { return activation_->code->siteOf(activation_->at); }
    [[nodiscard]] std::size_t liveCount() const { return activation_->at->liveCount(); }

    Node* inspect(Opcode op, Node* object);
    Node* load(Node* object, std::size_t index, Memory memory);
    void store(Node* object, std::size_t index, Node* value, Memory memory);
    Node* allocate(Kind kind, const std::vector<Node*>& slots);
    Node* callPrimitive(NativeFunction function, const std::vector<Node*>& values, Memory writes);
    Memory memoryOfField(const Behavior* behavior, std::size_t index);
    Memory memoryOfBinding(const Binding* binding);

    // inlining.cpp
    void send(Instruction& instruction);
    void finish(Send& send, Instruction& instruction, const Path& before, float frequency, std::size_t olderNodes);
    bool sendUnguarded(Send& send, const Instruction& instruction);
    void dispatch(Send& send);
    Choices receiversAt(const Send& send);
    void mergeNumbers(const Send& send, Choices& choices);
    void dispatchAmongMany(Send& send);
    void forEachKind(Send& send, Node* value, const Choices& choices, const std::function<void(Kind)>& handle);
    void invoke(Send& send, Kind kind, Code* callee);
    void notUnderstood(Send& send, Kind kind);
    void invokeBlock(Send& send, Code* valueMethod);
    void enter(Send& send, Code* callee, std::vector<Node*> values);
    void inlineBody(Activation& activation, std::vector<Node*> values);
    bool isWorthInlining(Code* callee, std::span<Node* const> values) const;
    Node* call(Send& send, Opcode op, Code* callee, const std::vector<Node*>& values);
    Node* require(Send& send, const Condition& condition);
    void miss(Send& send);
    void answer(Send& send, Node* result);
    void answerFalseUnless(Send& send, const Condition& condition, float likelihood = 0.5F);
    Code* lookup(Kind kind, Value selector);

    // intrinsics.cpp
    void primitive(Send& send, Kind kind, Code* callee);
    bool intrinsic(Send& send, Kind kind, Code* callee);
    bool foldPrimitive(Send& send, const Primitive& primitive);
    void perform(Send& send, std::vector<Node*> values);
    bool performWithArguments(Send& send);
    bool inquiry(Send& send, Kind kind, Intrinsic what);
    bool identityHash(Send& send, Kind kind);
    bool indexing(Send& send, Kind kind, const Primitive& primitive);
    Node* rawElement(Send& send, Element element, bool isText);
    Node* accessElement(Element element, std::initializer_list<Node*> inputs, Node* proof, Memory weakness = 0);
    bool textEquality(Send& send, Kind kind);
    bool instantiation(Send& send, Kind kind, const Primitive& primitive);
    bool sizedInstantiation(Send& send, const Behavior* made, const Primitive& primitive);
    Node* test(const Condition& condition);

    // scheduling.cpp
    class Scheduling;
    bool scheduling(Send& send, Kind kind, Intrinsic what);

    // foreign_calls.cpp
    bool foreignCall(Send& send, Kind kind, const Primitive& primitive);
    [[nodiscard]] Value presentValueOf(const Node* node) const;

    // arithmetic.cpp
    bool arithmetic(Send& send, Kind kind, const Primitive& primitive);
    Choices argumentsAt(const Send& send, bool allowsFloats);
    void mixedArithmetic(Send& send, const Primitive& primitive);
    void integerArithmetic(Send& send, const Primitive& primitive);
    void wordArithmetic(Send& send, Intrinsic what, Node* left, Node* right);
    void divideWords(Send& send, Intrinsic what, Node* left, Node* right);
    void forEachDirection(Intrinsic what, Node* count, const std::function<void(bool, Node*)>& shift);
    Node* masked(Node* word, std::int64_t mask);
    Node* rotationOf(Node* one, Node* other, bool isMasked);
    Node* wrapped(Node* word, int depth = 0);
    void floatArithmetic(Send& send, Intrinsic what);
    bool conversion(Send& send, Kind kind, const Primitive& primitive);
    Node* asDouble(Send& send, Node* number);
    Node* asWord(Send& send, Node* integer);

    // wide_integers.cpp
    std::optional<WideInteger> widen(Node* integer);
    void wideArithmetic(Send& send, const Primitive& primitive, const WideInteger& left, const WideInteger& right);
    WideInteger combine(Intrinsic what, const WideInteger& left, const WideInteger& right);
    void shiftWide(Send& send, const Primitive& primitive, const WideInteger& value, bool isLeftward, Node* count);
    void divideWide(Send& send, const Primitive& primitive, const WideInteger& left, const WideInteger& right);
    void answerWide(Send& send, const Primitive& primitive, WideInteger result);

    Vm& vm_;
    Dependent& dependent_;
    std::function<bool()> givesUp_;
    Code* root_ = nullptr;
    const Value* rootRegisters_ = nullptr;
    Block* start_ = nullptr;
    Activation* activation_ = nullptr;
    Path path_;
    std::deque<Fact> facts_;
    std::unordered_map<const Node*, WideInteger> wideIntegers_;
    std::unordered_map<const Code*, std::vector<compiler::LocalVariable>> variables_;
    std::vector<std::pair<const Behavior*, std::size_t>> fields_;
    std::vector<const Binding*> bindings_;
};

// That a condition holds, if it has been tried often enough to say.
float likelihoodOf(Outcomes outcomes, float otherwise);
bool isArithmetic(Intrinsic what);
bool takesFloats(Intrinsic what);
// Of a comparison, on words or else on doubles.
std::optional<Condition> comparison(Intrinsic what, Node* left, Node* right);

} // namespace tenure::jit
