// The syntax tree. It lives only until its method is compiled.
//
// Whatever can be long is a list, not a spine, so the depth of a tree is the nesting of its text.
// The parser ties each local name to its Variable, and gives inlined control messages nodes of their own.
#pragma once

#include "compiler/compiler.h"

#include <cassert>
#include <vector>

namespace tenure::compiler {

struct Block;
struct Node;

struct Variable {
    std::string_view name; // empty if the program cannot see it
    Block* scope;
    bool readOnly;

    // From the parser.
    std::uint32_t mentions = 0;
    std::uint32_t firstStatement = 0; // the first statement of its scope that mentions it
    bool startsAssigned = false;      // that statement assigns it, and does not mention it otherwise

    // From the analysis.
    Block* function = nullptr; // the method or real block whose frame holds it
    std::uint32_t loopDepth = 0;
    std::uint32_t assignments = 0;
    const Node* assigningLoop = nullptr;
    bool captured = false;
    bool boxed = false;

    // Its place in the function that is being generated.
    std::uint32_t reg = 0;
};

struct Node {
    enum class Kind : std::uint8_t {
        Constant,
        Self,
        Super,
        Local,
        NonLocal,
        Send,
        Brace,
        Block,
        Return,
        Choice,
        NilChoice,
        Cases,
        While,
        Count,
    };

    template <class T> [[nodiscard]] T& as() {
        assert(kind == T::tag);
        return static_cast<T&>(*this);
    }
    template <class T> [[nodiscard]] T* ifIs() { return kind == T::tag ? &as<T>() : nullptr; }

    Kind kind;
    std::uint32_t position;
};

using Nodes = std::span<Node* const>;

struct Constant : Node {
    static constexpr Kind tag = Kind::Constant;
    Literal value;
    std::uint32_t end = 0; // of its text; 0 if that only implies it
};

inline bool isIntegerLiteral(Node& node) {
    return node.kind == Constant::tag && node.as<Constant>().value.kind == Literal::Kind::Integer;
}

// Reads a variable or, if there is a value, assigns it.
struct Local : Node {
    static constexpr Kind tag = Kind::Local;
    Variable* variable;
    Node* value = nullptr;
    std::uint32_t assignmentsSoFar = 0;
    bool overwritten = false; // the variable is assigned while this node's value waits to be used
};

struct NonLocal : Node {
    static constexpr Kind tag = Kind::NonLocal;
    std::string_view name;
    Node* value = nullptr;
};

struct Message {
    std::string_view selector;
    std::uint32_t position;
    bool afterSemicolon = false;
    Nodes arguments{};
    const std::uint32_t* keywords = nullptr; // in a survey, the position of each, if there are several
};

// Each message goes to the answer of the one before it, or after a semicolon to the receiver again.
struct Send : Node {
    static constexpr Kind tag = Kind::Send;
    Node* receiver;
    std::span<const Message> messages;
    bool cascade = false;
};

struct Brace : Node {
    static constexpr Kind tag = Kind::Brace;
    Nodes elements;
};

// A scope: a block, or the outermost one of a method or statement.
struct Block : Node {
    static constexpr Kind tag = Kind::Block;
    std::pmr::vector<Variable*> temporaries; // those that are mentioned, in the order of their first mention
    std::pmr::vector<Variable*> captures;
    std::span<Variable* const> parameters{};
    std::span<Variable* const> declared{}; // in a survey, all its variables
    Nodes statements{};
    std::uint32_t currentStatement = 0; // while it is parsed
    std::uint32_t end = 0;
    bool inlined = false;
    bool usesReceiver = false;
};

struct Return : Node {
    static constexpr Kind tag = Kind::Return;
    Node* value;
};

// ifTrue:, and: and their kin. Runs `first` if the condition is `sense`, and `second` if it is the opposite.
struct Choice : Node {
    static constexpr Kind tag = Kind::Choice;
    Node* condition;
    bool sense;
    Node *first, *second;
};

// ifNil: and its kin. Without an arm for it, the value is the subject's.
struct NilChoice : Node {
    static constexpr Kind tag = Kind::NilChoice;
    Node* subject;
    Block *ifNil, *ifNotNil;
};

// caseOf:, and caseOf:otherwise:.
struct Cases : Node {
    static constexpr Kind tag = Kind::Cases;
    struct Case {
        Block *key, *body;
    };
    Node* subject;
    std::span<const Case> cases;
    Block* otherwise; // may be missing
};

// whileTrue:, repeat and their kin. Either block may be missing.
struct While : Node {
    static constexpr Kind tag = Kind::While;
    Block* condition;
    bool sense;
    Block* body;
};

// to:do:, to:by:do: and timesRepeat:, which has no start.
struct Count : Node {
    static constexpr Kind tag = Kind::Count;
    Node *start, *limit;
    const Literal* step;
    bool descending;
    Block* body;
};

// Where the node's text starts, but for any parentheses.
std::uint32_t startOf(Node& node);

// A method or a statement, ready to compile.
struct Routine {
    enum class Kind : std::uint8_t {
        Method,
        Expression, // has a receiver, and answers its last value
        Script,     // the same, but the receiver is nil
    };

    Kind kind;
    Block* block;
    std::string_view selector{}, category{};
    SourceRange pattern{}, body{};
    std::span<const Pragma> pragmas{};
    std::optional<std::string_view> primitive{};
    std::uint32_t primitivePosition = 0;
    Variable* failure = nullptr; // why the primitive failed
    Variable* home = nullptr;    // the mark for blocks that return, if there are any
    Probes* probes = nullptr;
};

template <class T, class... Fields> T* makeNode(Arena& arena, std::uint32_t position, Fields&&... fields) {
    return new (arena.allocate(sizeof(T), alignof(T))) T{{T::tag, position}, std::forward<Fields>(fields)...};
}

} // namespace tenure::compiler
