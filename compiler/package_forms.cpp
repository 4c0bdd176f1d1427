// The forms in which Pharo keeps packages in git.
//
// A Tonel file is an optional class comment, a header, and methods. FileTree has a folder for each class, with the
// header in properties.json, the comment in README.md, and a file for each method.
#include "compiler/source_text.h"
#include "compiler/ston_map.h"
#include "compiler/unit_builder.h"

namespace tenure::compiler {
namespace {

std::string_view shapeOf(const StonMap& header) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> shapes{{
        {"normal", ""},
        {"variable", "pointer"},
        {"weak", "weak"},
        {"ephemeron", "ephemeron"},
        {"bytes", "byte"},
        {"doubleBytes", "short"},
        {"DoubleByteLayout", "short"},
        {"words", "word"},
        {"doubleWords", "long"},
        {"DoubleWordLayout", "long"},
    }};
    const std::string_view type = header.text("type", "normal");
    for (const auto& [name, shape] : shapes)
        if (name == type) return shape;
    throw SyntaxError("classes of type '" + std::string(type) + "' are not supported", header["type"].position);
}

std::string_view leadingComment(const UnitBuilder& unit) {
    const std::string_view before = unit.lexer.source().substr(0, unit.lexer.start());
    const std::size_t opening = before.find('"', codeStart(before));
    if (opening == std::string_view::npos) return {};
    return trimmed(unescape(before.substr(opening + 1, before.rfind('"') - opening - 1), "\"", unit.arena));
}

// Of a Class, a Trait or an Extension.
ClassDefinition definitionIn(const StonMap& header, std::string_view kind, std::uint32_t position) {
    if (header.text("name").empty()) throw SyntaxError("this header has no name", position);
    const std::string_view superclass = header.text("superclass", header.text("super", "nil"));
    return {
        .name = header.text("name"),
        .superclass = kind == "Extension" ? "" : (kind == "Trait" ? kind : superclass),
        .shape = shapeOf(header),
        .instanceVariables = header["instVars"].words,
        .classInstanceVariables = header["classInstVars"].words,
        .classVariables = header["classVars"].words,
        .sharedPools = header["pools"].words,
        .comment = {},
        .category = header.text("category", header.text("package")),
        .traits = header.text("traits", header.text("traitComposition")),
        .classTraits = header.text("classTraits", header.text("classTraitComposition")),
    };
}

void readTonelHeader(UnitBuilder& unit) {
    const std::uint32_t position = unit.lexer.start();
    const std::string_view comment = leadingComment(unit);
    const std::string_view kind = unit.lexer.take();
    const StonMap header(unit.lexer, unit.lexer.start(), unit.arena);
    if (kind == "Package") return;
    ClassDefinition definition = definitionIn(header, kind, position);
    if (kind != "Extension") definition.comment = comment;
    unit.addDefinition(definition, position);
}

void readTonelMethod(UnitBuilder& unit) {
    Lexer& lexer = unit.lexer;
    std::string_view category;
    if (lexer.at(Token::LeftBrace)) category = StonMap(lexer, lexer.start(), unit.arena).text("category");
    const Owner owner = unit.owner();
    if (!lexer.skipMark('>') || !lexer.skipMark('>')) lexer.expected("'>>' after the class's name");
    unit.addMethod(unit.bracketedMethod(Extent::Definition), owner, category);
}

// Takes the last name off a path.
std::string_view takeLast(std::string_view& path) {
    const std::size_t slash = path.rfind('/');
    const std::string_view name = path.substr(slash + 1);
    path = path.substr(0, slash);
    return name;
}

std::string_view withoutExtension(std::string_view name) { return name.substr(0, name.rfind('.')); }

// The first line is the category, unless the file starts with a comment.
void readFileTreeMethod(UnitBuilder& unit, Owner owner) {
    const std::uint32_t start = textStart(unit.lexer.source());
    const std::string_view text = unit.lexer.source().substr(start);
    const std::string_view category = text.substr(0, text.starts_with('"') ? 0 : text.find_first_of("\r\n"));
    unit.lexer.resumeAt(start + static_cast<std::uint32_t>(category.size()));
    unit.addMethod(unit.bareMethod("'.' to end the statement"), owner, trimmed(category));
}

} // namespace

bool atTonelHeader(const Lexer& lexer) {
    const std::string_view kind = lexer.text();
    return (kind == "Class" || kind == "Extension" || kind == "Package" || kind == "Trait") &&
           lexer.next().at(Token::LeftBrace);
}

void readTonel(UnitBuilder& unit) {
    unit.readOrSkip([&] { readTonelHeader(unit); });
    while (!unit.lexer.at(Token::End)) unit.readOrSkip([&] { readTonelMethod(unit); });
}

void readFileTree(UnitBuilder& unit, std::string_view path) {
    const std::string_view file = takeLast(path), folder = takeLast(path);
    if (file.ends_with(".st")) return readFileTreeMethod(unit, {withoutExtension(takeLast(path)), folder == "class"});
    const std::uint32_t start = textStart(unit.lexer.source());
    ClassDefinition definition{};
    if (file.ends_with(".json")) {
        const StonMap header(unit.lexer, start, unit.arena);
        definition = definitionIn(header, folder.ends_with(".trait") ? "Trait" : "Class", start);
    } else {
        definition.name = withoutExtension(folder);
        definition.comment = trimmed(unescape(unit.lexer.source().substr(start), "", unit.arena));
    }
    unit.addDefinition(definition, start);
}

} // namespace tenure::compiler
