// The optimizer's one representation: blocks of SSA nodes.
//
// A value is either a tagged word or a raw double. Integers stay tagged, since adding, comparing and
// indexing cost the same that way and a tagged word is always safe for the collector to see.
//
// A node that may hand control back to the interpreter has a Place, which says where in which inlined
// methods it stands, and keeps the registers of all those frames.
#pragma once

#include "vm/runtime/code.h"
#include "vm/runtime/stack.h"

#include <deque>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

namespace tenure::jit {

// X(name, traits)
// clang-format off
#define TENURE_NODES(X)                                                                                               \
    X(Constant, pure)             /* constant */                                                                      \
    X(DoubleConstant, pure | raw) /* number has the bits */                                                           \
    X(Parameter, 0)               /* the frame's register `number` on entry */                                        \
    X(Phi, 0)                                                                                                         \
    X(Test, pure)                 /* true or false, by the condition */                                               \
    X(Guard, pure | needed)       /* deoptimizes unless the condition holds */                                        \
    /* On SmallIntegers. With a place, the first three deoptimize on overflow. Divisors are positive. */              \
    X(Add, pure) X(Subtract, pure) X(Multiply, pure)                                                                  \
    X(Quotient, pure) X(Remainder, pure) X(FloorDivide, pure) X(FloorModulo, pure)                                    \
    X(BitAnd, pure) X(BitOr, pure) X(BitXor, pure) X(ShiftLeft, pure) X(ShiftRight, pure) X(Scramble, pure)           \
    X(CodePoint, pure) X(ToCharacter, pure)                                                                           \
    X(Box, pure) X(Unbox, pure | raw) X(ToDouble, pure | raw) X(Truncate, pure)                                       \
    X(DoubleAdd, pure | raw) X(DoubleSubtract, pure | raw) X(DoubleMultiply, pure | raw) X(DoubleDivide, pure | raw)  \
    X(SquareRoot, pure | raw) X(Magnitude, pure | raw) X(Negate, pure | raw)                                          \
    X(Size, pure)                                                                                                     \
    X(Load, 0)                    /* slot `number` of an object */                                                    \
    X(Store, needed)              /* object, value */                                                                 \
    X(LoadElement, 0)             /* object, index from 1; `number` is an Element */                                  \
    X(StoreElement, needed)       /* object, index, value */                                                          \
    X(Allocate, 0)                /* an object of `kind`, whose slots are the inputs */                               \
    X(AllocateArray, 0)           /* a small one of the kind in `number`; its size */                                  \
    X(Discard, needed)            /* an object that is made only to be garbage */                                     \
    X(Mark, 0)                                                                                                        \
    X(CallPrimitive, needed | calls) /* function; the result may be a Failure */                                      \
    X(Call, needed | calls)       /* code */                                                                          \
    X(CallFound, needed | calls)  /* the code that the last input names */                                            \
    X(Send, needed | calls)       /* looks up the selector in `constant` */                                           \
    X(CallBlock, needed | calls)  /* a Send that expects a block */                                                   \
    X(Poll, needed)               /* attends to interrupts */                                                         \
    /* These end a block. */                                                                                          \
    X(Goto, needed) X(Branch, needed) X(Return, needed) X(ReturnFromHome, needed | calls) X(Deoptimize, needed)
// clang-format on

enum class Opcode : std::uint8_t {
#define TENURE_NODE_NAME(name, traits) name,
    TENURE_NODES(TENURE_NODE_NAME)
#undef TENURE_NODE_NAME
};

enum Trait : std::uint8_t {
    pure = 1,   // its inputs decide its result
    needed = 2, // it stays even if nothing uses it
    raw = 4,    // its result is a double
    calls = 8,  // no machine register survives it
};

inline constexpr std::uint8_t nodeTraits[] = {
#define TENURE_NODE_TRAITS(name, traits) traits,
    TENURE_NODES(TENURE_NODE_TRAITS)
#undef TENURE_NODE_TRAITS
};

enum class Predicate : std::uint8_t {
    HasKind, // the kind is in `number`
    IsBoolean,
    IsFailure,
    IsWritable,
    Identical,
    Less,
    LessOrEqual,
    Below,    // as unsigned words
    InBounds, // index, size
    SumFits,
    DifferenceFits,
    ProductFits,
    DoubleLess,
    DoubleLessOrEqual,
    DoubleEqual,
};

enum class Element : std::uint8_t { Value, Byte, Word, Double };

// The parts of memory that a node reads or writes, a bit each. Named slots are told apart by their index.
using Memory = std::uint64_t;
inline constexpr Memory elementMemory = Memory{1} << 60, bitsMemory = Memory{1} << 61, bindingMemory = Memory{1} << 62;
inline constexpr Memory textShapeMemory = Memory{1} << 63; // a String changes its kind when it widens
inline constexpr Memory weakMemory = Memory{1} << 59;      // the collector may clear it
inline constexpr Memory allMemory = ~Memory{0};
constexpr Memory fieldMemory(std::size_t index) { return Memory{1} << index % 59; }

inline constexpr Kind integerKind = kindOf(Known::SmallInteger), characterKind = kindOf(Known::Character);
// Stands for every Float that the graph can unbox: an immediate one, a constant, or the result of Box.
inline constexpr Kind floatKind = kindOf(Known::Float, Shape::Fields);
// Any other Float. It is too large or too small to be immediate.
inline constexpr Kind heapFloatKind = kindOf(Known::Float);

struct Place {
    const Place* caller;
    Code* code;
    Instruction* at;

    [[nodiscard]] std::size_t liveCount() const { return at->top - frameHeaderWords; }
};

struct Block;
struct Node;

struct Condition {
    Predicate predicate;
    Node* left;
    Node* right = nullptr;
    Kind kind{};
    bool negated = false;

    [[nodiscard]] Condition operator!() const { return {predicate, left, right, kind, !negated}; }
};

// A machine register's number, among those of its class.
using Reg = std::int8_t;
inline constexpr Reg atHome = -1; // in its frame slot, or a constant

struct Operand {
    Node* node;
    Reg reg;
};

struct Move {
    Operand to, from;
};

// A graph lives in an arena, and goes all at once.
using Arena = std::pmr::monotonic_buffer_resource;
template <class Element> using List = std::pmr::vector<Element>;

struct Node {
    explicit Node(Arena& arena)
        : inputs(&arena), kept(&arena), virtuals(&arena), where(&arena), moves(&arena), survivors(&arena) {}

    Opcode op{};
    Predicate predicate{};
    bool negated = false;
    bool isDouble = false;
    bool isVirtual = false; // an Allocate or a Mark that happens only if the code deoptimizes
    Kind kind{};            // of its result, if known
    std::uint32_t id = 0;
    std::int64_t number = 0;
    Value constant;
    Memory memory = 0;
    Code* code = nullptr;
    NativeFunction function = nullptr;
    Block* block = nullptr;
    Node* replacement = nullptr;
    List<Node*> inputs;

    const Place* place = nullptr;
    List<Node*> kept;     // the frames' registers, oldest first; then the slots of each of `virtuals`
    List<Node*> virtuals; // the virtual objects that `kept` reaches

    // What the register allocator decides.
    Reg reg = atHome;
    int slot = -1;           // written as soon as the value is made
    List<Reg> where;         // for each input, then each kept value
    List<Move> moves;        // to make first, in order
    List<Operand> survivors; // of a call or a Poll: all that lives on

    [[nodiscard]] bool has(Trait trait) const { return (nodeTraits[static_cast<std::size_t>(op)] & trait) != 0; }
    [[nodiscard]] bool isConstant() const { return op == Opcode::Constant || op == Opcode::DoubleConstant; }
    [[nodiscard]] bool isNew() const { return op == Opcode::Allocate || op == Opcode::AllocateArray; }
    [[nodiscard]] bool hasCondition() const {
        return op == Opcode::Test || op == Opcode::Guard || op == Opcode::Branch;
    }
    [[nodiscard]] Condition condition() const;
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    [[nodiscard]] Memory writes() const {
        return op == Opcode::Store || op == Opcode::StoreElement || has(calls) ? memory : 0;
    }

    void forEachUse(const auto& use) {
        for (Node*& input : inputs) use(input);
        for (Node*& value : kept) use(value);
    }
};

struct Loop {
    Block* header;
    std::vector<Block*> blocks; // in order
    Memory writes = weakMemory; // any pass may collect
};

struct Block {
    explicit Block(Arena& arena) : phis(&arena), nodes(&arena), predecessors(&arena), successors(&arena) {}

    std::uint32_t index = 0;
    bool isCold = false;
    List<Node*> phis;
    List<Node*> nodes;
    List<Block*> predecessors; // a loop's first is its one way in, whose Goto has a place
    List<Block*> successors;   // of a Branch: if true, if false. Each has no other predecessor.
    Block* dominator = nullptr;
    Loop* loop = nullptr; // that this is the header of

    [[nodiscard]] Node* last() const { return nodes.back(); }
    [[nodiscard]] bool dominates(const Block* other) const;
    [[nodiscard]] std::size_t indexOfPredecessor(const Block* predecessor) const;
    void removePredecessor(const Block* predecessor);
    void insertBeforeLast(Node* node);
};

class Graph {
public:
    Node* make(Opcode op, std::span<Node* const> inputs = {});
    Node* make(Opcode op, std::initializer_list<Node*> inputs) { return make(op, std::span(inputs)); }
    Node* makeTesting(Opcode op, const Condition& condition);
    Node* makePhi(Block* block, std::span<Node* const> inputs = {});
    Block* makeBlock() { return create<Block>(); }

    // Constants belong to no block.
    Node* constant(Value value);
    Node* integer(std::int64_t number) { return constant(Value::integer(number)); }
    Node* doubleConstant(double number);

    // Drops what cannot be reached, and finds dominators and loops.
    void analyze();
    // Makes each use of a node with a replacement a use of that, and drops the node.
    void applyReplacements();

    void forEachNode(const auto& visit) {
        for (Block* block : blocks) {
            for (Node* phi : block->phis) visit(phi);
            for (Node* node : block->nodes) visit(node);
        }
    }

    [[nodiscard]] std::size_t nodeCount() const { return nodeCount_; }
    [[nodiscard]] std::string describe();

    std::vector<Block*> blocks; // each after all its predecessors, but for the ways back round a loop
    std::deque<Loop> loops;     // inner before outer
    std::deque<Place> places;
    std::vector<Node*> constants;
    std::size_t parameterCount = 0;

private:
    template <class Part> Part* create() { return new (arena_.allocate(sizeof(Part), alignof(Part))) Part(arena_); }

    Arena arena_{std::size_t{32} << 10};
    std::uint32_t nodeCount_ = 0;
};

inline Node* resolved(Node* node) {
    while (node->replacement) node = node->replacement;
    return node;
}

} // namespace tenure::jit
