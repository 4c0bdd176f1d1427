#include "compiler/c_pragmas.h"

#include "compiler/arena.h"

#include <algorithm>
#include <array>

namespace tenure::compiler {

namespace {

constexpr std::string_view valueSelectors = "value:value:value:value:value:value:";

bool isOurs(const Pragma& pragma) { return pragma.selector == "c:" || pragma.selector == "c:in:"; }
bool isGnus(const Pragma& pragma) {
    return pragma.selector.starts_with("cCall:") || pragma.selector.starts_with("asyncCCall:");
}

Message callFor(const Routine& method, Arena& tree) {
    const std::uint32_t at = method.pattern.start;
    std::vector<Node*> arguments;
    for (Variable* parameter : method.block->parameters) {
        ++parameter->mentions;
        arguments.push_back(makeNode<Local>(tree, at, parameter));
    }
    Node* all = makeNode<Brace>(tree, at, keep(tree, arguments));
    if (std::ranges::any_of(method.pragmas, isGnus))
        return {"receiver:arguments:", at, false, keep(tree, std::array{make<Node>(tree, Node::Kind::Self, at), all})};
    const std::size_t length = arguments.size() * std::string_view("value:").size();
    if (length > valueSelectors.size()) return {"valueWithArguments:", at, false, keep(tree, std::array{all})};
    return {length == 0 ? "value" : valueSelectors.substr(0, length), at, false, keep(tree, arguments)};
}

} // namespace

bool callCIfDeclared(Routine& method, const Lexer& lexer, Arena& tree) {
    if (std::ranges::none_of(method.pragmas, isOurs) && std::ranges::none_of(method.pragmas, isGnus)) return false;
    if (std::ranges::any_of(method.pragmas, isOurs) && !method.block->statements.empty())
        lexer.report({"a method that calls C has no statements", method.block->statements.front()->position});
    const std::uint32_t at = method.pattern.start;
    Node* cache = makeNode<Constant>(tree, at, Literal{.kind = Literal::Kind::Cell});
    Node* call =
        makeNode<Send>(tree, at, cache, keep(tree, std::array{Message{"cFunction", at}, callFor(method, tree)}));
    method.block->temporaries.clear();
    method.block->statements = keep(tree, std::array<Node*, 1>{makeNode<Return>(tree, at, call)});
    return true;
}

} // namespace tenure::compiler
