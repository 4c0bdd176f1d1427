// What a file says, for the checker and the editor: its parts, each name and message in them, and what is wrong with
// its syntax. Any text has a survey, however unfinished, and nothing is generated for it.
#pragma once

#include "compiler/compiler.h"

#include <vector>

namespace tenure::compiler {

// X(role, name). A mention's name is its text, unless the comment says otherwise.
// clang-format off
#define TENURE_MENTION_ROLES(X)                                                                                       \
    X(Self, "self") X(Super, "super")                                                                                 \
    X(Constant, "constant")           /* these four, and the next, are named by their class */                        \
    X(Number, "number") X(String, "string") X(Literal, "literal")                                                     \
    X(Compound, "compound")           /* a block or braces; it covers only the first character */                     \
    X(Symbol, "symbol")               /* also inside a literal array */                                               \
    X(Parameter, "parameter")         /* link: the position at which its scope ends */                                \
    X(Temporary, "temporary")         /* likewise */                                                                  \
    X(Local, "local")                 /* link: its declaration */                                                     \
    X(Variable, "variable")           /* any other name in code */                                                    \
    X(Send, "send")                   /* the first keyword, named by the whole selector; link: the receiver */        \
    X(Keyword, "keyword")             /* a later one, named likewise; link: the first */                              \
    X(Pattern, "pattern")             /* a keyword of a method's header, named likewise */                            \
    X(Class, "class")                 /* a class's name outside code */                                               \
    X(Field, "field") X(ClassField, "classField") X(Shared, "shared") X(Pool, "pool") X(Trait, "trait")               \
    X(Script, "script")               /* between bars at the top level */                                             \
    X(Comment, "comment") X(Pragma, "pragma")                                                                         \
    X(Unknown, "unknown")             /* a value that the text only implies; it covers nothing */
// clang-format on

// Mentions are a tree laid flat, in the order of each part's text. One is known by its number, from 1; 0 is none.
struct Mention {
    enum class Role : std::uint8_t {
#define TENURE_ROLE(role, name) role,
        TENURE_MENTION_ROLES(TENURE_ROLE)
#undef TENURE_ROLE
    };

    std::uint32_t role, name; // indexes into Survey::names, from 1
    std::uint32_t start, end;
    std::uint32_t link = 0;
    std::uint32_t value = 0; // that a variable is assigned, or that follows a keyword or a binary selector
    std::uint32_t last = 0;  // the last mention within that value
};

struct Part {
    enum class Kind : std::uint8_t { Class, Extension, Method, Initializer, Statement, Declaration };

    Kind kind;
    SourceRange range;
    std::uint32_t first = 0, last = 0; // its mentions
    std::uint32_t owner = 0;           // the mention of its class
    std::uint32_t superclass = 0;
    bool classSide = false;
    std::string_view name{};      // a selector; or the name of a class that is defined, with its namespaces
    std::string_view nameSpace{}; // that it stands in
    std::string_view comment{};   // of a class
};

struct Problem {
    enum class Kind : std::uint8_t { Syntax, Unused, Unread, Unreachable };

    Kind kind;
    SourceRange range;
    std::string text; // a syntax error's message, or a variable's name
};

// It points into the source text and into the arena.
struct Survey {
    SourceForm form{};
    std::vector<std::string_view> names;
    std::vector<Mention> mentions;
    std::vector<Part> parts;
    std::vector<Problem> problems;
    std::vector<SourceRange> damage; // statements with syntax errors, whose mentions are guesses
    std::vector<std::string_view> nameSpaces, requirements;
};

Survey surveyFile(std::string_view source, Arena& arena, Origin origin = {});

} // namespace tenure::compiler
