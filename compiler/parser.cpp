#include "compiler/parser.h"

#include "compiler/arena.h"
#include "compiler/bytecode.h"
#include "compiler/c_pragmas.h"
#include "compiler/literals.h"

#include <algorithm>

namespace tenure::compiler {
namespace {

bool isReserved(std::string_view name) {
    return name == "self" || name == "super" || name == "thisContext" || constantNamed(name);
}

bool endsStatements(const Lexer& lexer) {
    return lexer.at(Token::RightBracket) || lexer.at(Token::End) || lexer.at(Token::Bang);
}

bool mayBeControl(const Message& message) {
    const Nodes& arguments = message.arguments;
    return !arguments.empty() && (arguments.back()->kind == Block::tag || arguments.back()->kind == Brace::tag);
}

void checkArity(const Lexer& lexer, std::size_t count) {
    if (count > maxArguments)
        lexer.report({"there can be at most " + std::to_string(maxArguments) + " arguments", lexer.start()});
}

} // namespace

// Routines

Routine Parser::begin(Routine::Kind kind) {
    tree_.release();
    visible_.clear();
    nodes_.clear();
    messages_.clear();
    keywords_.clear();
    keywordPositions_.clear();
    depth_ = 0;
    boundary_ = nullptr;
    return {.kind = kind, .block = openScope(), .body = {lexer_.start(), lexer_.start()}};
}

Routine Parser::bracketedMethod() {
    Routine method = pattern();
    const std::uint32_t opening = lexer_.start();
    const bool isOpen = !lexer_.take(Token::LeftBracket, "'[' to start the method's body").empty();
    methodBody(method, Token::RightBracket);
    if (isOpen || lexer_.at(Token::RightBracket)) lexer_.close(Token::RightBracket, opening, "'.' or ']'");
    return method;
}

Routine Parser::bareMethod() {
    Routine method = pattern();
    methodBody(method, Token::End);
    return method;
}

Routine Parser::statements(Routine::Kind kind, Token closing) {
    Routine routine = begin(kind);
    temporaries();
    endDeclarations(0);
    statementList(closing);
    routine.body.end = routine.block->end = std::max(routine.body.start, lexer_.previousEnd());
    return routine;
}

Routine Parser::statement(Routine::Kind kind, Token closing, Boundary boundary) {
    Routine routine = begin(kind);
    boundary_ = boundary;
    if (isRecovering())
        statementWithRecovery(closing);
    else
        nodes_.push_back(oneStatement());
    routine.block->statements = popList(tree_, nodes_, 0);
    routine.body.end = routine.block->end = lexer_.previousEnd();
    return routine;
}

Routine Parser::pattern() {
    Routine method = begin(Routine::Kind::Method);
    method.pattern.start = lexer_.start();
    if (lexer_.at(Token::Keyword)) {
        std::string selector;
        while (lexer_.at(Token::Keyword)) {
            selector += lexer_.take();
            parameter();
        }
        method.selector = keepText(results_, selector);
    } else if (lexer_.at(Token::Binary) || lexer_.atCuisSelector()) {
        method.selector = lexer_.take();
        parameter();
    } else {
        method.selector = lexer_.take(Token::Name, "a method's selector");
    }
    endParameters(0);
    method.pattern.end = lexer_.previousEnd();
    return method;
}

void Parser::methodBody(Routine& method, Token closing) {
    method.body.start = lexer_.previousEnd();
    std::vector<Pragma> pragmas;
    for (temporaries(); lexer_.atMark('<'); temporaries()) applyPragma(method, pragmas);
    method.pragmas = keep(results_, pragmas);
    endDeclarations(0);
    const bool isHeadDamaged = isRecovering() && lexer_.recovery()->lastError;
    statementList(closing);
    method.body.end = method.block->end = lexer_.start();
    if (isHeadDamaged) noteDamage(method.pattern.start);

    if (callCIfDeclared(method, lexer_, tree_)) return;
    adoptForeignPrimitive(method);
}

// Scopes

Block* Parser::openScope() {
    using Variables = std::pmr::vector<Variable*>;
    return scope_ = makeNode<Block>(tree_, lexer_.start(), Variables(&tree_), Variables(&tree_));
}

std::string_view Parser::variableName(std::string_view wanted) {
    if (isReserved(lexer_.text()))
        lexer_.report({"'" + std::string(lexer_.text()) + "' cannot be a variable's name", lexer_.start()});
    return lexer_.take(Token::Name, wanted);
}

std::string_view Parser::qualifiedName(std::string_view wanted) {
    return lexer_.joinQualifiedName() ? joinedName() : lexer_.take(Token::Name, wanted);
}

std::string_view Parser::joinedName() {
    if (lexer_.text().find("::") == std::string_view::npos) return lexer_.take();
    std::string name(lexer_.take());
    for (std::size_t at = 0; (at = name.find("::", at)) != std::string::npos;) name.replace(at, 2, ".");
    return keepText(results_, name);
}

Variable* Parser::declare(std::string_view name, std::uint32_t position, bool readOnly) {
    const Variable* known = lookUp(name);
    if (known != nullptr && known->scope == scope_ && name != "_")
        lexer_.report({"'" + std::string(name) + "' is declared twice", position});
    if (visible_.size() == maxRegisters)
        lexer_.report({"at most " + std::to_string(maxRegisters) + " variables can be in scope", position});
    return visible_.emplace_back(make<Variable>(tree_, name, scope_, readOnly));
}

void Parser::parameter() {
    const std::uint32_t position = lexer_.start();
    declare(variableName("an argument's name"), position, true);
}

void Parser::endParameters(std::size_t mark) {
    scope_->parameters = keep(tree_, std::span(visible_).subspan(mark));
    checkArity(lexer_, scope_->parameters.size());
}

void Parser::endDeclarations(std::size_t mark) {
    if (lexer_.recovery() != nullptr) scope_->declared = keep(tree_, std::span(visible_).subspan(mark));
}

void Parser::temporaries() {
    while (lexer_.skipMark('|')) {
        while (!lexer_.skipMark('|')) {
            const std::uint32_t position = lexer_.start();
            const std::string_view name = variableName("a variable's name or '|'");
            if (name.empty()) return;
            declare(name, position, false);
        }
    }
}

Variable* Parser::lookUp(std::string_view name) const {
    for (std::size_t index = visible_.size(); index-- > 0;)
        if (visible_[index]->name == name) return visible_[index];
    return nullptr;
}

// Statements

void Parser::statementList(Token closing) {
    if (isRecovering()) return statementsWithRecovery(closing);
    const std::size_t mark = nodes_.size();
    while (!endsStatements(lexer_) && !lexer_.at(closing)) {
        if (lexer_.skip(Token::Period)) continue;
        nodes_.push_back(oneStatement());
        if (!lexer_.at(Token::Period)) break;
    }
    scope_->statements = popList(tree_, nodes_, mark);
}

Node* Parser::oneStatement() {
    const std::uint32_t position = lexer_.start();
    Node* node = lexer_.skip(Token::Caret) ? makeNode<Return>(tree_, position, expression()) : expression();
    if (const Local* local = node->ifIs<Local>(); local != nullptr && local->value != nullptr) {
        Variable& assigned = *local->variable;
        if (assigned.scope == scope_ && assigned.mentions == 1) assigned.startsAssigned = true;
    }
    ++scope_->currentStatement;
    return node;
}

// Expressions

Node* Parser::expression() {
    if (depth_ > maxNesting) return refuseNesting();
    ++depth_;
    const std::string_view name = lexer_.at(Token::Name) ? lexer_.text() : "";
    Node* node = primary();
    node = !name.empty() && lexer_.atAssignment() ? assignment(node, name) : messagesTo(node);
    --depth_;
    return node;
}

Node* Parser::assignment(Node* target, std::string_view name) {
    Local* local = target->ifIs<Local>();
    if (isReserved(name)) lexer_.report({"cannot assign to '" + std::string(name) + "'", target->position});
    if (local != nullptr && local->variable->readOnly)
        lexer_.report({"cannot assign to the argument '" + std::string(name) + "'", target->position});
    lexer_.advance();
    if (local == nullptr && target->kind != NonLocal::tag) return expression();
    (local != nullptr ? local->value : target->as<NonLocal>().value) = expression();
    return target;
}

Node* Parser::messagesTo(Node* receiver) {
    const std::size_t mark = messages_.size();
    allMessages();
    Node* node = lexer_.at(Token::Semicolon) ? cascade(receiver, mark) : chain(receiver, mark);
    if (!lexer_.skip(Token::DoubleColon)) return node;

    // Cuis's `a foo: b :: bar` is `(a foo: b) bar`.
    if (!lexer_.at(Token::Name) && !lexer_.at(Token::Keyword) && !lexer_.atBinarySelector())
        lexer_.missing("a message after '::'");
    if (depth_ > maxNesting) return refuseNesting();
    ++depth_;
    node = messagesTo(node);
    --depth_;
    return node;
}

Node* Parser::cascade(Node* receiver, std::size_t mark) {
    if (messages_.size() == mark) {
        lexer_.report({"a cascade needs a message before its ';'", lexer_.start()});
        return receiver;
    }
    const Message first = messages_.back();
    messages_.pop_back();
    receiver = chain(receiver, mark);
    messages_.push_back(first);
    while (lexer_.skip(Token::Semicolon)) {
        const std::size_t part = messages_.size();
        allMessages();
        if (messages_.size() == part)
            lexer_.missing("a message after ';'");
        else
            messages_[part].afterSemicolon = true;
    }
    return makeNode<Send>(tree_, first.position, receiver, popList(tree_, messages_, mark), true);
}

// Sends the messages gathered since `mark`. Only the first and the last can be control messages:
// a unary one needs a literal block as its receiver, and a keyword message ends the chain.
Node* Parser::chain(Node* receiver, std::size_t mark) {
    if (messages_.size() == mark) return receiver;
    std::span<const Message> messages = popList(tree_, messages_, mark);
    const auto sendAll = [&](std::span<const Message> some) {
        return some.empty() ? receiver : makeNode<Send>(tree_, some.back().position, receiver, some);
    };
    if (receiver->kind == Block::tag) {
        if (Node* control = inlineControl(*receiver, messages.front(), loops_, tree_)) {
            receiver = control;
            messages = messages.subspan(1);
        }
    }
    if (!messages.empty() && mayBeControl(messages.back())) {
        Node* subject = sendAll(messages.first(messages.size() - 1));
        if (Node* control = inlineControl(*subject, messages.back(), loops_, tree_)) return control;
    }
    return sendAll(messages);
}

void Parser::allMessages() {
    unaryMessages();
    binaryMessages();
    keywordMessage();
}

void Parser::unaryMessages() {
    while (lexer_.at(Token::Name) && (boundary_ == nullptr || !boundary_(lexer_))) {
        messages_.push_back({lexer_.text(), lexer_.start()});
        lexer_.advance();
    }
}

void Parser::binaryMessages() {
    while (lexer_.atBinarySelector()) {
        const std::uint32_t position = lexer_.start();
        const std::string_view selector = lexer_.take();
        messages_.push_back({selector, position, false, keep(tree_, std::array{unaryOperand()})});
    }
}

void Parser::keywordMessage() {
    if (!lexer_.at(Token::Keyword)) return;
    Message message{lexer_.text(), lexer_.start()};
    const std::size_t mark = nodes_.size();
    const std::size_t keywordMark = keywords_.size();
    while (lexer_.at(Token::Keyword)) {
        checkArity(lexer_, nodes_.size() - mark + 1);
        if (lexer_.recovery() != nullptr) keywordPositions_.push_back(lexer_.start());
        keywords_ += lexer_.take();
        nodes_.push_back(binaryOperand());
    }
    message.arguments = popList(tree_, nodes_, mark);
    if (message.arguments.size() > 1)
        message.selector = keepText(results_, std::string_view(keywords_).substr(keywordMark));
    if (lexer_.recovery() != nullptr)
        message.keywords =
            popList(tree_, keywordPositions_, keywordPositions_.size() - message.arguments.size()).data();
    keywords_.resize(keywordMark);
    messages_.push_back(message);
}

Node* Parser::unaryOperand() {
    Node* receiver = primary();
    const std::size_t mark = messages_.size();
    unaryMessages();
    return chain(receiver, mark);
}

Node* Parser::binaryOperand() {
    Node* receiver = primary();
    const std::size_t mark = messages_.size();
    unaryMessages();
    binaryMessages();
    return chain(receiver, mark);
}

Node* Parser::primary() {
    const std::uint32_t position = lexer_.start();
    if (lexer_.at(Token::Name)) return named();
    if (lexer_.at(Token::LeftBracket)) return block(Token::RightBracket, "'.' or ']'");
    if (lexer_.at(Token::LeftBrace)) return brace();
    if (atLiteral(lexer_)) return isRecovering() ? constantWithRecovery() : constant();
    if (lexer_.at(Token::BindingOpen)) return binding();
    if (lexer_.at(Token::OnceOpen)) return once(block(Token::RightParenthesis, "'.' or ')'"));
    if (lexer_.at(Token::Backquote)) return once(block(Token::Backquote, "'.' or '`'"));
    if (lexer_.take(Token::LeftParenthesis, "an expression").empty()) return literal({}, position);
    Node* node = expression();
    lexer_.close(Token::RightParenthesis, position, "')'");
    return node;
}

Node* Parser::named() {
    const std::uint32_t position = lexer_.start();
    const std::string_view name = lexer_.joinQualifiedName() ? joinedName() : lexer_.take();
    if (name == "self") return make<Node>(tree_, Node::Kind::Self, position);
    if (name == "super") return make<Node>(tree_, Node::Kind::Super, position);
    if (const auto kind = constantNamed(name))
        return makeNode<Constant>(tree_, position, Literal{.kind = *kind}, lexer_.previousEnd());
    if (name == "thisContext") return send(literal({}, position), "senderContext");
    Variable* variable = lookUp(name);
    if (variable == nullptr) return makeNode<NonLocal>(tree_, position, name);
    if (variable->mentions++ == 0 && !variable->readOnly) {
        variable->firstStatement = variable->scope->currentStatement;
        variable->scope->temporaries.push_back(variable);
    }
    return makeNode<Local>(tree_, position, variable);
}

Block* Parser::block(Token closing, std::string_view wanted) {
    Block* outer = scope_;
    const std::size_t mark = visible_.size();
    Block* node = openScope();
    lexer_.advance();
    while (closing == Token::RightBracket && lexer_.skip(Token::Colon)) {
        lexer_.splitKeyword();
        parameter();
    }
    endParameters(mark);
    if (!node->parameters.empty() && !lexer_.at(Token::RightBracket) && !lexer_.skipMark('|'))
        lexer_.missing("'|' after the block's arguments");
    temporaries();
    endDeclarations(mark);
    statementList(closing);
    node->end = lexer_.end();
    lexer_.close(closing, node->position, wanted);
    visible_.resize(mark);
    scope_ = outer;
    return node;
}

Node* Parser::brace() {
    const std::uint32_t opening = lexer_.start();
    const std::size_t mark = nodes_.size();
    for (lexer_.advance(); !lexer_.at(Token::RightBrace) && !lexer_.at(Token::End);) {
        if (lexer_.skip(Token::Period)) continue;
        nodes_.push_back(expression());
        if (!lexer_.at(Token::Period)) break;
    }
    lexer_.close(Token::RightBrace, opening, "'.' or '}'");
    return makeNode<Brace>(tree_, opening, popList(tree_, nodes_, mark));
}

// GNU Smalltalk's #{Name}.
Node* Parser::binding() {
    const std::uint32_t opening = lexer_.start();
    lexer_.advance();
    Node* name = literal(symbolLiteral(qualifiedName("a variable's name")), opening);
    lexer_.close(Token::RightBrace, opening, "'}'");
    return send(send(literal({}, opening), "senderContext"), "bindingNamed:", name);
}

Node* Parser::constant() {
    if (lexer_.at(Token::BytesOpen) && atFloatArray(lexer_, tree_)) return floatArray();
    Constant* node = makeNode<Constant>(tree_, lexer_.start(), Literal{});
    node->value = readLiteral(lexer_, results_);
    node->end = lexer_.previousEnd();
    return node;
}

Node* Parser::floatArray() {
    const std::uint32_t position = lexer_.start();
    Block* outer = scope_;
    Block* code = openScope();
    scope_ = outer;
    Node* floats = send(literal(readFloatArray(lexer_, results_), position), "asFloat64Array");
    code->statements = keep(tree_, std::array{floats});
    code->end = lexer_.previousEnd();
    return once(code);
}

// Nodes that the text only implies

Node* Parser::literal(const Literal& value, std::uint32_t position) {
    return makeNode<Constant>(tree_, position, value);
}

Node* Parser::send(Node* receiver, std::string_view selector, Node* argument) {
    Message message{selector, receiver->position};
    if (argument != nullptr) message.arguments = keep(tree_, std::array{argument});
    return makeNode<Send>(tree_, message.position, receiver, keep(tree_, std::array{message}));
}

// For GNU Smalltalk's ##( ) and Cuis's backquotes. They run those while compiling, but here nothing exists by then.
Node* Parser::once(Block* code) { return send(literal({.kind = Literal::Kind::Cell}, code->position), "once:", code); }

} // namespace tenure::compiler
