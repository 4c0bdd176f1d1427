#include "compiler/unit_builder.h"

namespace tenure::compiler {

Routine UnitBuilder::bareMethod(std::string_view wanted) {
    return read(Extent::Chunk, [&] {
        const Routine method = parser.bareMethod();
        if (!lexer.at(Token::Bang) && !lexer.at(Token::End)) lexer.missing(wanted);
        return method;
    });
}

void UnitBuilder::addMethod(const Routine& method, Owner owner, std::string_view category) {
    if (surveyor != nullptr) return surveyor->addMethod(method, owner.name, owner.classSide, lexer);
    if (parser.loops() == Loops::All && mayBeOverridden(method.selector)) throw DefinesLoop();
    add({method.pattern.start, MethodDefinition{&compile(method), qualified(owner.name), owner.classSide,
                                                method.category.empty() ? category : method.category}});
}

void UnitBuilder::addStatement(const Routine& routine, Statement statement) {
    if (surveyor != nullptr) return surveyor->addStatement(routine, statement.className);
    statement.function = &compile(routine);
    for (std::string_view* name : {&statement.className, &statement.definedClass, &statement.superclass})
        if (!name->empty()) *name = qualified(*name);
    add({routine.body.start, statement});
}

void UnitBuilder::addDefinition(ClassDefinition definition, std::uint32_t position, std::size_t index) {
    if (surveyor != nullptr)
        return surveyor->addDefinition(definition, qualified(definition.name), {position, lexer.previousEnd()});
    definition.name = qualified(definition.name);
    definition.superclass = qualified(definition.superclass);
    use(index, {position, definition});
}

void UnitBuilder::enter(std::string_view path, std::uint32_t position) {
    nameSpace = path;
    add({position, NamespaceChange{path}});
}

// In Outer.Inner, Name is Outer.Inner.Name, but Outer.Name and Smalltalk.Name start further out.
std::string_view UnitBuilder::qualified(std::string_view name) const {
    if (name.starts_with("Smalltalk.")) return name.substr(name.find('.') + 1);
    if (nameSpace.empty() || name.empty() || name == "nil") return name;
    std::string prefix = '.' + std::string(nameSpace) + '.';
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
        const std::size_t enclosing = prefix.rfind('.' + std::string(name.substr(0, dot + 1)));
        if (enclosing != std::string::npos) prefix.resize(enclosing + 1);
    }
    return keepText(arena, prefix.substr(1).append(name));
}

Owner UnitBuilder::owner() {
    if (!lexer.at(Token::Name)) lexer.expected("a class's name");
    const std::string_view name = parser.qualifiedName("a class's name");
    if (surveyor != nullptr && name != "Eval") surveyor->mentionClass(name, lexer.previousEnd());
    return {name, lexer.skip(Token::Name, "class") || lexer.skip(Token::Name, "classSide")};
}

void UnitBuilder::readNames(std::vector<std::string_view>& names) {
    const Lexer opening = lexer;
    for (lexer.skipMark('|'); !lexer.skipMark('|');) {
        if (!lexer.at(Token::Name)) return recoverFromNames(opening, names);
        names.push_back(parser.variableName(""));
    }
}

// The names on later lines were more likely meant to start what follows.
void UnitBuilder::recoverFromNames(const Lexer& opening, std::vector<std::string_view>& names) {
    lexer.missing("a variable's name or '|'");
    lexer = opening;
    for (lexer.skipMark('|'); !lexer.at(Token::End) && !startsLine(lexer) && !lexer.skipMark('|');) lexer.advance();
    const char* reached = lexer.source().data() + lexer.start();
    while (!names.empty() && names.back().data() >= reached) names.pop_back();
}

} // namespace tenure::compiler
