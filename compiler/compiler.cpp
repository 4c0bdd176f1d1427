#include "compiler/compiler.h"

#include "compiler/source_text.h"
#include "compiler/unit_builder.h"

namespace tenure::compiler {
namespace {

// Whether there is an exclamation mark outside strings, characters, symbols and comments.
bool hasChunks(std::string_view source) {
    if (source.find('!', codeStart(source)) == std::string_view::npos) return false;
    for (std::size_t at = codeStart(source); at < source.size(); ++at) {
        const char each = source[at];
        if (each == '!') return true;
        if (each == '$' || source.substr(at).starts_with("#!")) ++at;
        if (each == '\'' || each == '"') at = std::min(source.find(each, at + 1), source.size());
    }
    return false;
}

const Function& compileWhole(std::string_view source, Arena& arena, Routine (*parse)(Parser&)) {
    checkSource(source);
    const ItemUser noItems;
    UnitBuilder unit(Lexer(source, Bangs::Operator), Loops::All, arena, arena, noItems);
    const Routine routine = parse(unit.parser);
    if (!unit.lexer.at(Token::End)) unit.lexer.expected("'.' to end the statement");
    return unit.compile(routine);
}

} // namespace

// A file-out doubles every exclamation mark that does not end a chunk, and GNU Smalltalk doubles none.
// So a file with chunks is a file-out until a lone mark inside a literal proves otherwise.
Outline compileFile(std::string_view source, Origin origin, Arena& arena, Arena& functions, const ItemUser& use) {
    auto read = [&](const auto& reader, const Lexer& lexer, SourceForm form) {
        auto inlining = [&](Loops loops) {
            UnitBuilder unit(lexer, loops, arena, functions, use);
            if (!origin.nameSpace.empty()) unit.enter(origin.nameSpace, 0);
            reader(unit);
            return Outline{form, unit.itemCount};
        };
        try {
            return inlining(Loops::All);
        } catch (const DefinesLoop&) {
            return inlining(Loops::OfLiterals);
        }
    };
    checkSource(source);
    if (!origin.fileTreePath.empty()) {
        return read([&](UnitBuilder& unit) { readFileTree(unit, origin.fileTreePath); },
                    Lexer::atEndOf(source, Bangs::Operator), SourceForm::FileTree);
    }
    const Lexer script(source, Bangs::Separator);
    if (atTonelHeader(script)) return read(readTonel, Lexer(source, Bangs::Operator), SourceForm::Tonel);
    try {
        if (hasChunks(source)) return read(readScript, Lexer(source, Bangs::Doubled), SourceForm::Chunks);
    } catch (const BangsNotDoubled&) { // NOLINT(bugprone-empty-catch): the other reading follows
    }
    return read(readScript, script, SourceForm::Brackets);
}

Unit compileFile(std::string_view source, Arena& arena, Origin origin) {
    std::vector<Item> items;
    const Outline outline = compileFile(source, origin, arena, arena, [&](std::size_t index, const Item& item) {
        items.resize(std::max(items.size(), index + 1), item);
        items[index] = item;
    });
    return {outline.form, keep(arena, std::span(items).first(outline.itemCount))};
}

const Function& compileMethod(std::string_view source, Arena& arena) {
    return compileWhole(source, arena, [](Parser& parser) { return parser.bareMethod(); });
}

const Function& compileExpression(std::string_view source, Arena& arena) {
    return compileWhole(source, arena, [](Parser& parser) { return parser.statements(Routine::Kind::Expression); });
}

} // namespace tenure::compiler
