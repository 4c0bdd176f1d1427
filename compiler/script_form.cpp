// A script is statements with definitions between them. A file-out is a script too: its statements end
// in exclamation marks, and some of them announce that methods or a comment follow.
#include "compiler/literals.h"
#include "compiler/source_text.h"
#include "compiler/unit_builder.h"

namespace tenure::compiler {
namespace {

// A statement that is one message to a class, or to its metaclass.
struct ClassMessage {
    Owner owner;
    const Message* message = nullptr;

    [[nodiscard]] std::string_view selector() const { return message != nullptr ? message->selector : ""; }

    [[nodiscard]] const Literal* firstLiteral() const {
        const Constant* first = message->arguments.empty() ? nullptr : message->arguments[0]->ifIs<Constant>();
        return first != nullptr ? &first->value : nullptr;
    }
};

ClassMessage classMessageIn(Node& statement) {
    const Send* send = statement.ifIs<Send>();
    if (send == nullptr || send->cascade || send->messages.size() > 2) return {};
    const bool classSide = send->messages.size() == 2;
    if (classSide && send->messages[0].selector != "class" && send->messages[0].selector != "classTrait") return {};
    if (const auto* name = send->receiver->ifIs<NonLocal>()) return {{name->name, classSide}, &send->messages.back()};
    const auto* constant = send->receiver->ifIs<Constant>();
    if (constant == nullptr || constant->value.kind != Literal::Kind::Nil) return {};
    return {{"nil", classSide}, &send->messages.back()};
}

// The text of a Symbol that is the message's first argument, or none.
std::string_view symbolIn(const ClassMessage& sent) {
    const Literal* name = sent.message != nullptr && !sent.owner.classSide ? sent.firstLiteral() : nullptr;
    return name != nullptr && name->kind == Literal::Kind::Symbol ? name->text : "";
}

// Of `Object << #Name slots: {}; package: 'Some'`, the first message.
ClassMessage fluidDefinitionIn(Node& statement) {
    const Send* send = statement.ifIs<Send>();
    if (send == nullptr) return {};
    const std::string_view last = send->messages.back().selector;
    if (last != "package:" && last != "install") return {};
    while (send != nullptr && send->receiver->kind != NonLocal::tag) send = send->receiver->ifIs<Send>();
    if (send == nullptr || send->messages[0].selector != "<<") return {};
    return {{send->receiver->as<NonLocal>().name}, send->messages.data()};
}

// Tells which class a statement defines, if it is subclass:, weakSubclass:, Trait named: or one of their kin.
Statement describe(Node& statement, ClassMessage sent) {
    const std::string_view keyword = sent.selector().substr(0, sent.selector().find(':'));
    const bool definesTrait = sent.owner.name == "Trait" && keyword == "named";
    if (keyword != "subclass" && !keyword.ends_with("Subclass") && !definesTrait) sent = fluidDefinitionIn(statement);
    const std::string_view name = symbolIn(sent);
    return name.empty() ? Statement{} : Statement{nullptr, {}, name, sent.owner.name};
}

// The full name of the namespace in `Namespace current: Name` or `Namespace current: (Outer addSubspace: #Name)`.
std::optional<std::string> namespaceChosenBy(Node& statement) {
    const ClassMessage sent = classMessageIn(statement);
    if (sent.owner.name != "Namespace" || sent.selector() != "current:") return {};
    Node& argument = *sent.message->arguments[0];
    if (const auto* named = argument.ifIs<NonLocal>(); named != nullptr && isCapital(named->name.front()))
        return std::string(named->name);
    const ClassMessage inner = classMessageIn(argument);
    if (symbolIn(inner).empty() || (inner.selector() != "addSubspace:" && inner.selector() != "at:")) return {};
    return std::string(inner.owner.name).append(".").append(symbolIn(inner));
}

std::string_view withoutRoot(std::string_view path) {
    if (path == "Smalltalk") return {};
    return path.starts_with("Smalltalk.") ? path.substr(path.find('.') + 1) : path;
}

class ScriptReader {
public:
    explicit ScriptReader(UnitBuilder& unit) : unit_(unit), lexer_(unit.lexer) {}

    void readUpTo(Token closing) {
        while (!atEnd(closing)) unit_.readOrSkip([&] { readNext(closing); });
    }

private:
    void readNext(Token closing) {
        if (lexer_.at(Token::Bang))
            startChunk();
        else if (lexer_.atMark('|'))
            declaration();
        else if (atDefinition(lexer_))
            definition();
        else if (!lexer_.skip(Token::Period))
            statement(closing);
    }

    [[nodiscard]] bool atEnd(Token closing) const { return lexer_.at(closing) || lexer_.at(Token::End); }

    // Cuis's headers are not Smalltalk.
    void startChunk() {
        if (lexer_.atNotEqual()) lexer_.missing("");
        nextChunk();
        if (lexer_.at(Token::Keyword, "requires:")) requirement();
        for (const std::string_view header :
             {"provides:", "requires:", "classDefinition:", "classRemoval:", "methodRemoval:"})
            if (lexer_.at(Token::Keyword, header)) freeText();
    }

    void requirement() {
        Lexer name = lexer_.next();
        if (name.at(Token::Invalid)) name.missing("a package's name");
        if (name.at(Token::String)) unit_.add({lexer_.start(), Requirement{readLiteral(name, unit_.arena).text}});
    }

    // Passes the mark that ends a chunk, and what Squeak may put after it: runs of the text's fonts or languages.
    bool nextChunk() {
        while (lexer_.skip(Token::Bang)) {
            const std::string_view rest = lexer_.source().substr(lexer_.start());
            if (!rest.starts_with("]style[") && !rest.starts_with("]lang[")) return true;
            freeText();
        }
        return false;
    }

    // Takes the text from the end of this token to the end of the chunk.
    std::string_view freeText() {
        const std::size_t start = lexer_.end();
        const std::size_t end = findLoneBang(lexer_.source(), start);
        lexer_.resumeAt(static_cast<std::uint32_t>(end));
        return lexer_.source().substr(start, end - start);
    }

    void declaration() {
        const std::uint32_t position = lexer_.start();
        std::vector<std::string_view> names;
        unit_.readNames(names);
        unit_.add({position, Declaration{keep(unit_.arena, names)}});
    }

    void definition() {
        if (lexer_.bangs() == Bangs::Doubled) throw BangsNotDoubled();
        readDefinition(unit_);
    }

    void statement(Token closing) {
        const Routine routine = unit_.read(Extent::Statement, [&] {
            const Routine read = unit_.parser.statement(Routine::Kind::Script, closing, atDefinition);
            const bool endsChunk = lexer_.at(Token::Bang) && !lexer_.atNotEqual();
            if (!lexer_.at(Token::Period) && !endsChunk && !atEnd(closing) && !atDefinition(lexer_))
                lexer_.missing("'.' to end the statement");
            return read;
        });
        Node& code = *routine.block->statements[0];
        const ClassMessage sent = classMessageIn(code);
        if (lexer_.at(Token::Bang) && followAnnouncement(sent, routine.body.start)) return;
        addScriptCode(unit_, routine, describe(code, sent));
    }

    // Answers whether the statement was meant for the reader of the file-out, and so is not to be run.
    bool followAnnouncement(const ClassMessage& sent, std::uint32_t position) {
        const std::string_view selector = sent.selector();
        if (selector.starts_with("methodsFor:") || selector == "methodsFor" || selector == "methods")
            methods(sent.owner, sent.firstLiteral() != nullptr ? sent.firstLiteral()->text : "");
        else if (selector.starts_with("commentStamp:"))
            comment(sent.owner, position);
        else if (selector == "reorganize")
            freeText();
        else
            return sent.owner.name == "SystemOrganization";
        return true;
    }

    // An empty chunk ends them.
    void methods(Owner owner, std::string_view category) {
        while (nextChunk() && !lexer_.at(Token::Bang) && !lexer_.at(Token::End)) {
            unit_.addMethod(unit_.bareMethod("'.' or '!'"), owner, category);
        }
    }

    void comment(Owner owner, std::uint32_t position) {
        ClassDefinition commented{};
        commented.name = owner.name;
        commented.comment = trimmed(unescape(freeText(), "!", unit_.arena));
        if (!owner.classSide) unit_.addDefinition(commented, position);
    }

    UnitBuilder& unit_;
    Lexer& lexer_;
};

} // namespace

void readScript(UnitBuilder& unit) { ScriptReader(unit).readUpTo(Token::End); }

void readNamespace(UnitBuilder& unit, std::string_view name) {
    const std::string_view outer = unit.nameSpace;
    const std::uint32_t opening = unit.lexer.start();
    checkNesting(unit.lexer, unit.nesting++);
    // With a period after it, the name of an enclosing namespace is taken for that namespace.
    unit.enter(namespacePartOf(unit.qualified(keepText(unit.arena, std::string(name) + '.'))), opening);
    unit.lexer.advance();
    ScriptReader(unit).readUpTo(Token::RightBracket);
    unit.enter(outer, unit.lexer.start());
    unit.lexer.close(Token::RightBracket, opening, "']'");
    --unit.nesting;
}

void addScriptCode(UnitBuilder& unit, const Routine& routine, Statement statement) {
    std::optional<std::string> chosen;
    for (Node* each : routine.block->statements) {
        if (auto path = namespaceChosenBy(*each)) {
            chosen = std::move(path);
            each->as<Send>().messages = keep(unit.parser.tree(), std::array{Message{"yourself", each->position}});
        }
    }
    unit.addStatement(routine, statement);
    if (chosen) unit.enter(keepText(unit.arena, withoutRoot(*chosen)), routine.body.end);
}

} // namespace tenure::compiler
