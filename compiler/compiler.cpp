#include "compiler/compiler.h"

#include "compiler/source_text.h"
#include "compiler/unit_builder.h"

namespace tenure::compiler {
namespace {

// Whether there is an exclamation mark outside strings, characters and comments.
bool hasChunks(std::string_view source) {
    if (source.find('!', codeStart(source)) == std::string_view::npos) return false;
    for (std::size_t at = codeStart(source); at < source.size(); ++at) {
        const char each = source[at];
        if (each == '!') return true;
        if (each == '$') ++at;
        if (each == '\'' || each == '"') at = std::min(source.find(each, at + 1), source.size());
    }
    return false;
}

Unit read(void (*reader)(UnitBuilder&), std::string_view source, Bangs bangs, SourceForm form, Arena& arena) {
    UnitBuilder unit(source, bangs, arena);
    reader(unit);
    return unit.finish(form);
}

const Function& compileWhole(UnitBuilder& unit, const Routine& routine) {
    if (!unit.lexer.at(Token::End)) unit.lexer.expected("'.' to end the statement");
    return unit.compile(routine);
}

} // namespace

// A file-out doubles every exclamation mark that does not end a chunk, and GNU Smalltalk doubles none.
// So a file with chunks is a file-out until a lone mark inside a literal proves otherwise.
Unit compileFile(std::string_view source, Arena& arena) {
    checkSource(source);
    if (atTonelHeader(Lexer(source, Bangs::Separator)))
        return read(readTonel, source, Bangs::Operator, SourceForm::Tonel, arena);
    try {
        if (hasChunks(source)) return read(readScript, source, Bangs::Doubled, SourceForm::Chunks, arena);
    } catch (const BangsNotDoubled&) { // NOLINT(bugprone-empty-catch): the other reading follows
    }
    return read(readScript, source, Bangs::Separator, SourceForm::Brackets, arena);
}

const Function& compileMethod(std::string_view source, Arena& arena) {
    checkSource(source);
    UnitBuilder unit(source, Bangs::Operator, arena);
    return compileWhole(unit, unit.parser.bareMethod());
}

const Function& compileExpression(std::string_view source, Arena& arena) {
    checkSource(source);
    UnitBuilder unit(source, Bangs::Operator, arena);
    return compileWhole(unit, unit.parser.statements(Routine::Kind::Expression));
}

} // namespace tenure::compiler
