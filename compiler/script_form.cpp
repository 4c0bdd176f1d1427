// A script is statements with definitions between them. A file-out is a script too: its statements end
// in exclamation marks, and some of them announce that methods or a comment follow.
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
    if (classSide && send->messages[0].selector == "classTrait")
        throw SyntaxError(noTraits, send->messages[0].position);
    if (classSide && send->messages[0].selector != "class") return {};
    if (const auto* name = send->receiver->ifIs<NonLocal>()) return {{name->name, classSide}, &send->messages.back()};
    const auto* constant = send->receiver->ifIs<Constant>();
    if (constant == nullptr || constant->value.kind != Literal::Kind::Nil) return {};
    return {{"nil", classSide}, &send->messages.back()};
}

// subclass:, variableSubclass:, weakSubclass: and so on.
bool definesClass(const ClassMessage& sent) {
    const std::string_view keyword = sent.selector().substr(0, sent.selector().find(':'));
    if (sent.owner.classSide || (keyword != "subclass" && !keyword.ends_with("Subclass"))) return false;
    const Literal* name = sent.firstLiteral();
    return name != nullptr && name->kind == Literal::Kind::Symbol;
}

void refuseUnsupported(const ClassMessage& sent) {
    const std::string_view selector = sent.selector();
    if ((sent.owner.name == "Trait" && selector.starts_with("named:uses:")) ||
        (definesClass(sent) && selector.find(":uses:") != std::string_view::npos))
        throw SyntaxError(noTraits, sent.message->position);
    if (sent.owner.name == "Smalltalk" && selector == "addSubspace:")
        throw SyntaxError("namespaces are not supported", sent.message->position);
}

class ScriptReader {
public:
    explicit ScriptReader(UnitBuilder& unit) : unit_(unit), lexer_(unit.lexer) {}

    void read() {
        while (!lexer_.at(Token::End)) {
            if (lexer_.at(Token::Bang))
                startChunk();
            else if (lexer_.atMark('|'))
                declaration();
            else if (atDefinition(lexer_))
                definition();
            else if (!lexer_.skip(Token::Period))
                statement();
        }
    }

private:
    // Cuis's package headers are not Smalltalk, and say nothing that loading needs.
    void startChunk() {
        if (lexer_.source().substr(lexer_.start()).starts_with("!=")) lexer_.fail("'not equal' is written ~=, not !=");
        nextChunk();
        for (const std::string_view header : {"provides:", "requires:", "classDefinition:"})
            if (lexer_.at(Token::Keyword, header)) freeText();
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

    void statement() {
        const Routine routine = unit_.parser.statement(Routine::Kind::Script, atDefinition);
        const ClassMessage sent = classMessageIn(*routine.block->statements[0]);
        refuseUnsupported(sent);
        if (lexer_.at(Token::Bang) && followAnnouncement(sent, routine.body.start)) return;
        if (!lexer_.at(Token::Period) && !lexer_.at(Token::Bang) && !lexer_.at(Token::End) && !atDefinition(lexer_))
            lexer_.expected("'.' to end the statement");
        if (!definesClass(sent)) return unit_.addStatement(routine);
        unit_.addStatement(routine, {nullptr, {}, sent.firstLiteral()->text, sent.owner.name});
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
            unit_.addMethod(unit_.parser.bareMethod(), owner, category);
            if (!lexer_.at(Token::Bang) && !lexer_.at(Token::End)) lexer_.expected("'.' or '!'");
        }
    }

    void comment(Owner owner, std::uint32_t position) {
        ClassDefinition commented{};
        commented.name = owner.name;
        commented.comment = trimmed(unescape(freeText(), "!", unit_.arena));
        if (!owner.classSide) unit_.add({position, commented});
    }

    UnitBuilder& unit_;
    Lexer& lexer_;
};

} // namespace

void readScript(UnitBuilder& unit) { ScriptReader(unit).read(); }

} // namespace tenure::compiler
