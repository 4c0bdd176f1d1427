// The optimizer's one representation: blocks of SSA nodes.
//
// Arithmetic is on raw words and doubles. The nodes that make Values of them never fail, and are *lazy*: they run only
// where a Value is really wanted, and a checkpoint records how to make one instead.
//
// Besides its inputs a node has two edges. Its `checkpoint` is where the interpreter takes over, and its `guard` is the
// check that makes it safe to run. A pass may move a node anywhere that all of these dominate, if memory allows.
#pragma once

#include "vm/jit/kinds.h"
#include "vm/runtime/frame.h"

#include <deque>
#include <map>
#include <memory_resource>
#include <string>
#include <vector>

namespace tenure::jit {

// X(name, representation of its result, traits)
// clang-format off
#define TENURE_NODES(X)                                                                                               \
    /* These two belong to no block. */                                                                               \
    X(Constant, Tagged, pure)         /* `number` has its bits */                                                     \
    X(Removed, Tagged, pure)          /* in a checkpoint: the value that its `removed[number]` describes */           \
    X(Parameter, Tagged, 0)           /* the frame's register `number` on entry */                                    \
    X(Phi, Tagged, 0)                                                                                                 \
    X(Anchor, None, 0)                /* the start of its block, as a guard for what the way there has shown */       \
    X(Checkpoint, None, 0)            /* the registers of all the frames in `scope`, oldest first */                  \
    /* These have a condition. A Test is true or false, or as a Word one or zero. */                                  \
    X(Guard, None, pure | needed) X(Test, Tagged, pure)                                                               \
    /* On words. The first four wrap around, unless they have a checkpoint to leave by. Counts are from 0 to 63. */   \
    X(Add, Word, pure) X(Subtract, Word, pure) X(Multiply, Word, pure) X(ShiftLeft, Word, pure)                       \
    X(ShiftRight, Word, pure) X(ShiftRightUnsigned, Word, pure) X(RotateRight, Word, pure)                            \
    X(RotateLowRight, Word, pure)     /* the low 32 bits */                                                           \
    X(BitAnd, Word, pure) X(BitOr, Word, pure) X(BitXor, Word, pure)                                                  \
    X(MultiplyHigh, Word, pure) X(DivideUnsigned, Word, pure)                                                         \
    X(FloorDivide, Word, pure) X(FloorModulo, Word, pure) /* by a positive divisor */                                 \
    X(DoubleAdd, Double, pure) X(DoubleSubtract, Double, pure) X(DoubleMultiply, Double, pure)                        \
    X(DoubleDivide, Double, pure) X(SquareRoot, Double, pure) X(Magnitude, Double, pure) X(Negate, Double, pure)      \
    X(ToDouble, Double, pure) X(Truncate, Word, pure)                                                                 \
    /* From Values. With a checkpoint, the first two check for the kind in `number` themselves. */                    \
    X(Unbox, Double, pure)            /* of a Float or a SmallInteger; of anything else, some double */               \
    X(UntagUnsigned, Word, pure) X(Untag, Word, pure) X(CodePoint, Word, pure)                                        \
    /* To Values. */                                                                                                  \
    X(Box, Tagged, pure | lazy) X(Tag, Tagged, pure | lazy) X(ToCharacter, Tagged, pure | lazy)                       \
    X(AddTagged, Tagged, pure) X(SubtractTagged, Tagged, pure) /* of SmallIntegers; the result may be large */        \
    X(TagWide, Tagged, pure | lazy)   /* the low and high words of a signed integer */                                \
    X(Compute, Tagged, pure | lazy | callsC) /* `function` of integers too small to make it fail */                   \
    X(Mixed, Tagged, pure | lazy)     /* a witness and a double: that double if the witness is a Float, or else it */ \
    /* Objects. */                                                                                                    \
    X(KindOf, Word, pure) X(Size, Word, pure) X(HashBits, Word, pure)                                                 \
    X(Load, Tagged, 0)                /* slot `number` of an object */                                                \
    X(Store, None, needed)            /* object, value */                                                             \
    X(LoadElement, Tagged, 0)         /* object, index from 1; `number` is an Element */                              \
    X(StoreElement, None, needed)     /* object, index, value */                                                      \
    X(LoadState, Tagged, 0)           /* the word at byte `number` of the Vm, plus `offset` */                        \
    X(Allocate, Tagged, 0)            /* an object of `kind`, whose slots are the inputs */                           \
    X(AllocateArray, Tagged, 0)       /* a small one of the kind in `number`; its size */                             \
    X(Discard, None, needed)          /* an object that is made only to be garbage */                                 \
    X(Mark, Tagged, 0)                /* for a frame */                                                               \
    /* Calls. */                                                                                                      \
    X(CallC, Word, pure | callsC)     /* `function`, of raw operands */                                               \
    X(CallPrimitive, Tagged, needed | callsC) /* `function`; the result may be a Failure */                           \
    X(CallForeign, Tagged, needed | callsC)   /* the same, of raw operands */                                         \
    X(Call, Tagged, needed | waits)      /* `code` */                                                                 \
    X(CallFound, Tagged, needed | waits) /* the code that the last input names, as Method::code would */              \
    X(Send, Tagged, needed | waits)      /* looks up the selector in `number` */                                      \
    X(CallBlock, Tagged, needed | waits) /* a closure, or `code` if that takes another number of arguments */         \
    X(Switch, Tagged, needed | waits)    /* the function in `number`, or if that fails, `code` */                     \
    X(Transfer, Tagged, needed | waits)  /* result, open chunk, its size, and perhaps a process; see Handover */      \
    X(Poll, None, needed)             /* attends to requests */                                                       \
    /* These end a block. */                                                                                          \
    X(Goto, None, needed) X(Branch, None, needed) X(Return, None, needed) X(ReturnFromHome, None, needed | waits)     \
    X(Deoptimize, None, needed)
// clang-format on

enum class Opcode : std::uint8_t {
#define TENURE_NODE_NAME(name, representation, traits) name,
    TENURE_NODES(TENURE_NODE_NAME)
#undef TENURE_NODE_NAME
};

enum class Representation : std::uint8_t { None, Tagged, Word, Double };

enum Trait : std::uint8_t {
    pure = 1,   // its inputs decide its result
    needed = 2, // it stays even if nothing uses it
    lazy = 4,
    callsC = 8, // only the registers that C preserves survive it
    waits = 16, // other Smalltalk code runs, and no register survives
};

struct OpcodeTraits {
    std::string_view name;
    Representation representation;
    unsigned traits;
};

inline constexpr OpcodeTraits opcodeTraits[] = {
#define TENURE_NODE_TRAITS(name, representation, traits) {#name, Representation::representation, traits},
    TENURE_NODES(TENURE_NODE_TRAITS)
#undef TENURE_NODE_TRAITS
};

// clang-format off
#define TENURE_PREDICATES(X)                                                                                          \
    X(HasKind)        /* the right operand, if any, is the left one's KindOf */                                       \
    X(IsBoolean) X(IsFailure) X(IsWritable)                                                                           \
    X(FitsSmall)      /* a word, as a SmallInteger */                                                                 \
    X(IsExact)        /* not an integer that a double would round */                                                  \
    X(IsClosureOf)    /* a closure, and its block */                                                                  \
    X(HasIndex)       /* an index from 1, and an object: InBounds of its Size, once lowered */                        \
    X(Identical)      /* as ==, which looks inside boxed numbers */                                                   \
    X(Equal)          /* the same bits */                                                                             \
    X(Less) X(LessOrEqual) X(Below) /* the last as unsigned words */                                                  \
    X(InBounds)       /* an index from 1, and a size */                                                               \
    X(DoubleLess) X(DoubleLessOrEqual) X(DoubleEqual)
// clang-format on

enum class Predicate : std::uint8_t {
#define TENURE_PREDICATE_NAME(name) name,
    TENURE_PREDICATES(TENURE_PREDICATE_NAME)
#undef TENURE_PREDICATE_NAME
};

// The `number` of a FloorDivide or a FloorModulo whose dividend is not negative.
inline constexpr std::int64_t naturalDividend = 1;
// That of an Allocate which is part of a cycle, and so gets some of its slots from Stores.
inline constexpr std::int64_t finishedLater = 1;
// That of a Deoptimize for code that has never run.
inline constexpr std::int64_t newCode = 1;
// The `offset` of a Store that only tells the next simplification what the slot holds.
inline constexpr std::int32_t alreadyStored = 1;
// That of a Size which probably does not fit the header.
inline constexpr std::int32_t likelyLong = 1;
// The `number` of a Mark that others search for.
inline constexpr std::int64_t sought = 1;

// The `number` of a Transfer: why it leaves the running chunk for another.
enum class Handover : std::uint8_t { ToProcess, ToCoroutine, ToResumer };

enum class Element : std::uint8_t { Value, Byte, Short, Int, Long, Single, Double };

constexpr unsigned bytesIn(Element element) {
    return element == Element::Byte                                ? 1
           : element == Element::Short                             ? 2
           : element == Element::Int || element == Element::Single ? 4
                                                                   : 8;
}

// The parts of memory that a node reads or writes, a bit each. Fields and variables share out the low ones.
using Memory = std::uint64_t;
inline constexpr unsigned fieldBits = 42, bindingBits = 16;
inline constexpr Memory bindingMemory = ((Memory{1} << bindingBits) - 1) << fieldBits;
inline constexpr Memory boxMemory = Memory{1} << 58, elementMemory = Memory{1} << 59, bitsMemory = Memory{1} << 60;
inline constexpr Memory textShapeMemory = Memory{1} << 61; // a String changes its kind when it widens
inline constexpr Memory weakMemory = Memory{1} << 62;      // the collector may clear it
inline constexpr Memory processMemory = Memory{1} << 63;   // a coroutine may go on in another process
inline constexpr Memory allMemory = ~Memory{0};

// A graph lives in an arena, and goes all at once.
using Arena = std::pmr::monotonic_buffer_resource;
template <class Element> using List = std::pmr::vector<Element>;

struct Block;
struct Node;

struct Condition {
    [[nodiscard]] Condition operator!() const { return {predicate, left, right, kind, !negated, memory, isShort}; }

    Predicate predicate;
    Node* left;
    Node* right = nullptr;
    Kind kind{};
    bool negated = false;
    Memory memory = 0;    // that could change the answer
    bool isShort = false; // the low 16 bits of a header tell this kind from all others
};

// A value that compiled code has done without: an Allocate, a Mark or a lazy node.
struct RemovedValue {
    Opcode op;
    Kind kind;
    std::uint32_t firstOperand, operandCount; // among the checkpoint's inputs
    NativeFunction function;
};

struct Node {
    explicit Node(Arena& arena) : inputs(&arena) {}

    [[nodiscard]] bool has(unsigned trait) const {
        return (opcodeTraits[static_cast<std::size_t>(op)].traits & trait) != 0;
    }
    [[nodiscard]] bool is(Representation wanted) const { return representation == wanted; }
    [[nodiscard]] bool isConstant() const { return op == Opcode::Constant; }
    [[nodiscard]] bool isFloating() const { return isConstant() || op == Opcode::Removed; }
    [[nodiscard]] bool isNew() const { return op == Opcode::Allocate || op == Opcode::AllocateArray; }
    [[nodiscard]] bool isLoad() const {
        return op == Opcode::Load || op == Opcode::LoadElement || op == Opcode::LoadState;
    }
    [[nodiscard]] bool isStore() const { return op == Opcode::Store || op == Opcode::StoreElement; }
    [[nodiscard]] bool hasCondition() const {
        return op == Opcode::Test || op == Opcode::Guard || op == Opcode::Branch;
    }
    [[nodiscard]] Memory writes() const {
        return isStore() || has(waits) || op == Opcode::CallPrimitive || op == Opcode::CallForeign ? memory : 0;
    }

    [[nodiscard]] Condition condition() const;
    void setCondition(const Condition& condition);

    // Of a constant.
    [[nodiscard]] Value value() const { return Value::fromBits(static_cast<std::uint64_t>(number)); }
    [[nodiscard]] std::optional<std::int64_t> word() const {
        return isConstant() && is(Representation::Word) ? std::optional(number) : std::nullopt;
    }

    void forEachEdge(const auto& visit) {
        for (Node*& input : inputs) visit(input);
        if (checkpoint) visit(checkpoint);
        if (guard) visit(guard);
    }
    // The values that must be at hand when it runs.
    void forEachUse(const auto& use) const {
        if (op == Opcode::Checkpoint) return;
        for (Node* input : inputs) use(input);
        if (!checkpoint) return;
        for (Node* kept : checkpoint->inputs) use(kept);
    }

    Opcode op{};
    Representation representation{};
    Predicate predicate{};
    bool negated = false, isShort = false;
    bool mayFailEarly = false; // it may be tried before a loop, even if the loop would not have come to it
    Kind kind{};               // of its result, if known
    std::uint32_t id = 0;
    float likelihood = 0.5F; // that its condition holds
    std::int32_t offset = 0; // to add to an index, once lowered
    std::int64_t number = 0;
    Memory memory = 0;
    union {
        Code* code = nullptr;
        const void* function;
        List<RemovedValue>* removed; // of a checkpoint, or null
    };
    const InlineScope* scope = nullptr; // what it comes from, and so what is to blame if it fails
    Block* block = nullptr;
    Node* replacement = nullptr;
    Node* checkpoint = nullptr;
    Node* guard = nullptr;
    List<Node*> inputs;
};

struct Loop {
    [[nodiscard]] Block* entrance() const;
    [[nodiscard]] bool contains(const Node* node) const;

    Block* header;
    std::vector<Block*> blocks; // in order
    std::vector<bool> isInside; // by a block's index
    Memory writes = weakMemory; // any pass may collect
};

struct Block {
    explicit Block(Arena& arena) : phis(&arena), nodes(&arena), predecessors(&arena), successors(&arena) {}

    [[nodiscard]] Node* last() const { return nodes.back(); }
    [[nodiscard]] bool dominates(const Block* other) const;
    [[nodiscard]] std::size_t indexOfPredecessor(const Block* predecessor) const;
    void removePredecessor(const Block* predecessor);
    void insertBeforeLast(Node* node);

    std::uint32_t index = 0;
    float frequency = 1; // how often it runs, for each time that the whole graph does
    bool isCold = false;
    Node* anchor = nullptr; // is in neither list
    List<Node*> phis;
    List<Node*> nodes;
    List<Block*> predecessors; // a loop's first is its one way in, whose Goto has a checkpoint until the last passes
    List<Block*> successors;   // of a Branch: if true, if false. Each has no other predecessor.
    Block* dominator = nullptr;
    Loop* loop = nullptr; // that this is the header of
};

class Graph {
public:
    Node* make(Opcode op, std::span<Node* const> inputs = {});
    Node* make(Opcode op, std::initializer_list<Node*> inputs) { return make(op, std::span(inputs)); }
    Node* makeTesting(Opcode op, const Condition& condition);
    Node* makePhi(Block* block, Representation representation, std::span<Node* const> inputs = {});
    Node* copy(const Node* original);
    List<RemovedValue>* copy(const List<RemovedValue>& original);
    Block* makeBlock(float frequency = 1);
    Node* anchorOf(Block* block);
    // Has the checkpoint do without the node, and keep its operands instead. Answers what stands for it.
    Node* noteRemoved(Node* checkpoint, const Node* node, std::span<Node* const> operands);

    // An object must be one that never moves. Passes run on another thread, and make only immediates.
    Node* constant(Value value);
    Node* boolean(bool truth) { return constant(Value::boolean(truth)); }
    Node* nil() { return constant(Value::nil()); }
    Node* word(std::int64_t number) { return constant(Representation::Word, number); }
    Node* real(double number) { return constant(Representation::Double, std::bit_cast<std::int64_t>(number)); }

    // Drops what cannot be reached, and finds dominators and loops.
    void analyze();
    // Makes each edge to a node with a replacement an edge to that, and drops the node.
    void applyReplacements();

    void forEachNode(const auto& visit) {
        for (Block* block : blocks) {
            for (Node* phi : block->phis) visit(phi);
            for (Node* node : block->nodes) visit(node);
        }
    }

    [[nodiscard]] std::size_t nodeCount() const { return nodeCount_; }
    [[nodiscard]] std::string describe();

    Arena arena{std::size_t{32} << 10};
    std::vector<Block*> blocks; // each after all its predecessors, but for the ways back round a loop
    std::deque<Loop> loops;     // inner before outer
    std::deque<InlineScope> scopes;
    std::vector<Value> objects; // that the code points at
    std::size_t parameterCount = 0;

private:
    template <class Part> Part* create() { return new (arena.allocate(sizeof(Part), alignof(Part))) Part(arena); }
    Node* constant(Representation representation, std::int64_t bits);

    std::pmr::map<std::pair<Representation, std::int64_t>, Node*> constants_{&arena};
    std::vector<Node*> removed_;
    std::uint32_t nodeCount_ = 0;
};

inline Node* resolved(Node* node) {
    while (node->replacement) node = node->replacement;
    return node;
}

} // namespace tenure::jit
