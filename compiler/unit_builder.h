// What the readers of the source forms share: a place in the text, the parser, and where items go.
//
// Each method and statement is compiled as soon as it is parsed, so only one tree exists at a time. In a survey, it
// goes to the Surveyor instead.
#pragma once

#include "compiler/arena.h"
#include "compiler/generator.h"
#include "compiler/parser.h"
#include "compiler/surveyor.h"

namespace tenure::compiler {

// Of Outer.Inner.Name, Outer.Inner; of Name, nothing.
inline std::string_view namespacePartOf(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

// One side of a class.
struct Owner {
    std::string_view name;
    bool classSide = false;
};

// Thrown when a file whose counting loops are being inlined turns out to define one, or caseOf:.
struct DefinesLoop : std::exception {};

struct UnitBuilder {
    UnitBuilder(const Lexer& start, Loops loops, Arena& results, Arena& forFunctions, const ItemUser& user)
        : arena(results), functions(forFunctions), use(user), lexer(start), parser(lexer, loops, results) {}

    template <class Parse> Routine read(Extent extent, const Parse& parse) {
        return surveyor != nullptr ? parseWithRecovery(lexer, extent, parse) : parse();
    }
    Routine bracketedMethod(Extent extent) {
        return read(extent, [&] { return parser.bracketedMethod(); });
    }
    // It must end with its chunk or with the text.
    Routine bareMethod(std::string_view wanted);
    // Reads something other than code. In a survey, an error there loses the text up to the next header.
    template <class Read> void readOrSkip(const Read& readIt) {
        try {
            readIt();
        } catch (const SyntaxError& error) {
            lexer.report(error);
            skipToHeader(lexer);
        }
    }

    const Function& compile(const Routine& routine) { return generate(routine, probes, parser.tree(), functions); }

    void add(const Item& item) { use(itemCount++, item); }

    void addMethod(const Routine& method, Owner owner, std::string_view category = {});
    void addStatement(const Routine& routine, Statement statement = {});
    // A class's head comes before its members, but is complete only after them.
    void addDefinition(ClassDefinition definition, std::uint32_t position, std::size_t index);
    void addDefinition(const ClassDefinition& definition, std::uint32_t position) {
        addDefinition(definition, position, itemCount++);
    }

    void enter(std::string_view path, std::uint32_t position);
    // The name by which a loader finds what this one means here.
    [[nodiscard]] std::string_view qualified(std::string_view name) const;

    // Reads `Name` or `Name class`.
    Owner owner();
    // Reads `| a b |`, and adds the names to those given.
    void readNames(std::vector<std::string_view>& names);
    void recoverFromNames(const Lexer& opening, std::vector<std::string_view>& names);

    Arena &arena, &functions;
    const ItemUser& use;
    Lexer lexer;
    Parser parser;
    std::size_t itemCount = 0;
    std::string_view nameSpace;
    std::uint32_t nesting = 0; // of namespaces
    Probes* probes = nullptr;
    Surveyor* surveyor = nullptr;
};

// bracket_form.cpp: classes, extensions and methods in GNU Smalltalk's syntax.
bool atDefinition(const Lexer& lexer);
void readDefinition(UnitBuilder& unit);

// script_form.cpp: statements, with definitions or chunks between them.
void readScript(UnitBuilder& unit);
// The same up to a closing bracket, in a namespace.
void readNamespace(UnitBuilder& unit, std::string_view name);
// Adds statements that may include `Namespace current: Name`, which is meant for the reader.
void addScriptCode(UnitBuilder& unit, const Routine& routine, Statement statement = {});

// package_forms.cpp: Tonel and FileTree.
bool atTonelHeader(const Lexer& lexer);
void readTonel(UnitBuilder& unit);
void readFileTree(UnitBuilder& unit, std::string_view path);

} // namespace tenure::compiler
