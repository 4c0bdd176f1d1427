// The compiler's interface: text in, plain data out.
//
// It knows nothing of the heap or of which classes exist, so a whole file compiles before any of it
// runs. Results point into the source text and into the arena that the caller supplies.
#pragma once

#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tenure::compiler {

using Arena = std::pmr::monotonic_buffer_resource;
using Names = std::span<const std::string_view>;

// Byte offsets into the source text.
struct SourceRange {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
};

struct Function;

struct Literal {
    enum class Kind : std::uint8_t {
        Nil,
        True,
        False,
        Integer,   // integer, which needs at most 62 bits and a sign
        Exact,     // any other exact number: text * radix^exponent; a ScaledDecimal if it has a scale
        Float,     // real
        Character, // integer
        String,    // text, as UTF-8
        Symbol,    // text, as UTF-8
        ByteArray, // text
        Array,     // elements
        Block,     // function, for MakeClosure
        Closure,   // function, of a block that captures nothing
        Cell,      // a variable that belongs to this one place in the code
    };

    Kind kind = Kind::Nil;
    std::uint8_t radix = 10;
    std::int32_t exponent = 0;
    std::optional<std::uint32_t> scale{};
    std::int64_t integer = 0;
    double real = 0;
    std::string_view text{}; // of an Exact: digits, after a minus sign if negative
    std::span<const Literal> elements{};
    const Function* function = nullptr;
};

struct Pragma {
    std::string_view selector;
    std::span<const Literal> arguments;
};

// Where a named variable is, for those who inspect a frame.
struct LocalVariable {
    std::string_view name;
    std::uint32_t reg;
    std::uint32_t from, to; // it is there before instructions from .. to-1
    bool boxed;
};

// A method, a block or a top-level statement.
struct Function {
    std::string_view selector; // empty unless a method
    std::uint32_t arity = 0;
    std::uint32_t registerCount = 0;
    std::span<const std::uint8_t> bytecode;
    std::span<const Literal> literals;
    std::span<const Pragma> pragmas; // all but primitive:, primitive:error: and category:
    std::span<const LocalVariable> variables;
    SourceRange pattern; // a method's selector and parameters
    SourceRange body;    // without the brackets around a method; with those of a block
};

// Code to run now. The receiver is nil, or in a class body the class named `className`.
struct Statement {
    const Function* function;
    std::string_view className;
    // Set for `Superclass subclass: #Name ...` and its kin, so that a loader can order files.
    std::string_view definedClass, superclass;
};

// `| a b |` at the top level.
struct Declaration {
    Names names;
};

// `Superclass subclass: Name [ ... ]` or Tonel's `Class { ... }`, without its methods and statements,
// which follow it as items. `Name extend [ ... ]` has no superclass, and adds to what is there.
struct ClassDefinition {
    std::string_view name;
    std::string_view superclass; // "nil" for a root class
    std::string_view shape;      // empty, or pointer, weak, ephemeron, byte, short, word or long
    Names instanceVariables, classInstanceVariables, classVariables, sharedPools;
    std::string_view comment, category;
    std::string_view traits, classTraits; // expressions, as text
};

struct MethodDefinition {
    const Function* function;
    std::string_view className;
    bool classSide = false;
    std::string_view category;
};

// The text from here on stands in this namespace. The items there name classes by way of it, as in Outer.Inner.Object.
struct NamespaceChange {
    std::string_view path; // empty for Smalltalk
};

// Cuis's `!requires: 'Name' ...!`
struct Requirement {
    std::string_view package;
};

struct Item {
    std::uint32_t position;
    std::variant<Statement, Declaration, ClassDefinition, MethodDefinition, NamespaceChange, Requirement> what;
};

enum class SourceForm : std::uint8_t { Brackets, Chunks, Tonel, FileTree };
inline constexpr std::string_view formNames[] = {"brackets", "chunks", "tonel", "fileTree"};

// For measuring coverage, each method and each statement can start by sending a number of its own this message.
inline constexpr std::string_view probeSelector = "countPass";

struct Probes {
    std::int64_t firstNumber;
    std::vector<std::uint32_t> positions{}; // of what each counts, in the order of their numbers
};

// What a file's text does not say about itself.
struct Origin {
    std::string_view nameSpace;    // the one that it is loaded into
    std::string_view fileTreePath; // for a file of a FileTree package, where the path tells what it holds
    Probes* probes = nullptr;      // to be filled in, if the code is to have any
};

struct Unit {
    SourceForm form; // Chunks if `!` is doubled in its strings and comments
    std::span<const Item> items;
};

struct Outline {
    SourceForm form;
    std::size_t itemCount;
};

using ItemUser = std::function<void(std::size_t index, const Item&)>;

class SyntaxError : public std::runtime_error {
public:
    SyntaxError(const std::string& message, std::uint32_t at, bool endedEarly = false)
        : std::runtime_error(message), position(at), unfinished(endedEarly) {}

    std::uint32_t position;
    bool unfinished; // more text could mend it
};

// These throw SyntaxError.
Unit compileFile(std::string_view source, Arena& arena, Origin origin = {});
// The same, an item at a time, so that `use` can release `functions` and a big file takes little memory. Items do not
// come in order, and a later one with the same index replaces an earlier.
Outline compileFile(std::string_view source, Origin origin, Arena& arena, Arena& functions, const ItemUser& use);
// A pattern and a body without brackets, as `compile:` takes.
const Function& compileMethod(std::string_view source, Arena& arena);
// Temporaries and statements, as one function that answers the last value.
const Function& compileExpression(std::string_view source, Arena& arena);

struct Location {
    std::uint32_t line, column; // from 1; the column counts characters
    std::string_view lineText;
};

Location locate(std::string_view source, std::uint32_t position);

// An instruction a line, with its source line. `literals` has the text to show for each literal.
std::string disassemble(std::span<const std::uint8_t> bytecode, std::span<const std::string> literals,
                        std::string_view source);

} // namespace tenure::compiler
