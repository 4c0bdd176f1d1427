// What the readers of the three source forms share: a place in the text, the parser, and where items go.
//
// Each method and statement is compiled as soon as it is parsed, so only one tree exists at a time.
#pragma once

#include "compiler/arena.h"
#include "compiler/generator.h"
#include "compiler/parser.h"

namespace tenure::compiler {

// One side of a class.
struct Owner {
    std::string_view name;
    bool classSide = false;
};

// Thrown when a file whose counting loops are being inlined turns out to define one.
struct DefinesLoop : std::exception {};

struct UnitBuilder {
    UnitBuilder(std::string_view source, Bangs bangs, Loops loops, Arena& results, Arena& forFunctions,
                const ItemUser& user)
        : arena(results), functions(forFunctions), use(user), lexer(source, bangs), parser(lexer, loops, results) {}

    const Function& compile(const Routine& routine) { return generate(routine, parser.tree(), functions); }

    void add(const Item& item) { use(itemCount++, item); }

    void addMethod(const Routine& method, Owner owner, std::string_view category = {}) {
        if (parser.loops() == Loops::All && isCountingLoop(method.selector)) throw DefinesLoop();
        add({method.pattern.start, MethodDefinition{&compile(method), owner.name, owner.classSide,
                                                    method.category.empty() ? category : method.category}});
    }

    void addStatement(const Routine& routine, Statement statement = {}) {
        statement.function = &compile(routine);
        add({routine.body.start, statement});
    }

    // Reads `Name` or `Name class`.
    Owner owner() {
        const std::string_view name = lexer.take(Token::Name, "a class's name");
        return {name, lexer.skip(Token::Name, "class")};
    }

    // Reads `| a b |`, and adds the names to those given.
    void readNames(std::vector<std::string_view>& names) {
        for (lexer.skipMark('|'); !lexer.skipMark('|');)
            names.push_back(parser.variableName("a variable's name or '|'"));
    }

    Arena &arena, &functions;
    const ItemUser& use;
    Lexer lexer;
    Parser parser;
    std::size_t itemCount = 0;
};

inline constexpr const char* noTraits = "traits are not supported";

// bracket_form.cpp: classes, extensions and methods in GNU Smalltalk's syntax.
bool atDefinition(const Lexer& lexer);
void readDefinition(UnitBuilder& unit);

// script_form.cpp: statements, with definitions or chunks between them.
void readScript(UnitBuilder& unit);

// tonel_form.cpp
bool atTonelHeader(const Lexer& lexer);
void readTonel(UnitBuilder& unit);

} // namespace tenure::compiler
