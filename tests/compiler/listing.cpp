#include "tests/compiler/listing.h"

#include "tests/compiler/checker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenure::compiler {
namespace {

std::string labelled(std::string_view label, std::string_view text) {
    return text.empty() ? "" : fmt::format(" {}={}", label, text);
}

std::string labelled(std::string_view label, Names names) {
    return labelled(label, fmt::format("{}", fmt::join(names, ",")));
}

std::string line(const Declaration& declaration) { return "declare" + labelled("names", declaration.names); }

std::string line(const NamespaceChange& change) { return "enter" + labelled("namespace", change.path); }
std::string line(const Requirement& requirement) { return "require" + labelled("package", requirement.package); }

std::string line(const Statement& statement) {
    return "run" + labelled("in", statement.className) + labelled("defines", statement.definedClass) +
           labelled("under", statement.superclass) +
           (statement.definedClass.empty() ? ": " + describe(*statement.function) : "");
}

std::string line(const MethodDefinition& method) {
    return fmt::format("{}{}>>{}{}: {}", method.className, method.classSide ? " class" : "", method.function->selector,
                       labelled("category", method.category), describe(*method.function));
}

std::string line(const ClassDefinition& each) {
    return fmt::format("class {}", each.name) + labelled("under", each.superclass) + labelled("shape", each.shape) +
           labelled("fields", each.instanceVariables) + labelled("classFields", each.classInstanceVariables) +
           labelled("shared", each.classVariables) + labelled("pools", each.sharedPools) +
           labelled("comment", each.comment) + labelled("category", each.category) + labelled("traits", each.traits) +
           labelled("classTraits", each.classTraits);
}

} // namespace

std::string describe(const Literal& literal) {
    using enum Literal::Kind;
    std::vector<std::string> parts;
    switch (literal.kind) {
    case Nil: return "nil";
    case True: return "true";
    case False: return "false";
    case Integer: return std::to_string(literal.integer);
    case Float: return fmt::format("{}f", literal.real);
    case Character: return fmt::format("${}", literal.integer);
    case String: return fmt::format("'{}'", literal.text);
    case Symbol: return fmt::format("#{}", literal.text);
    case Cell: return "cell";
    case Block:
    case Closure: return "[" + describe(*literal.function) + "]";
    case Exact:
        return fmt::format("{}*{}^{}{}", literal.text, literal.radix, literal.exponent,
                           literal.scale ? fmt::format("s{}", *literal.scale) : "");
    case ByteArray:
        for (const char each : literal.text) parts.push_back(std::to_string(static_cast<unsigned char>(each)));
        return fmt::format("#[{}]", fmt::join(parts, " "));
    case Array:
        for (const Literal& each : literal.elements) parts.push_back(describe(each));
    }
    return fmt::format("({})", fmt::join(parts, " "));
}

std::string describe(const Function& function) {
    std::vector<std::string> instructions;
    for (const Decoded& each : decode(function.bytecode)) {
        const auto [name, letters] = infoOf(each.opcode);
        std::string& text = instructions.emplace_back(name);
        for (std::size_t index = 0; index < each.operands.size(); ++index) {
            const char letter = letters[std::min(index, letters.size() - 1)];
            const std::uint32_t operand = each.operands[index];
            text += letter == 'l' ? " " + describe(function.literals[operand])
                                  : (letter == 'n' || letter == 't' ? " " : " r") + std::to_string(operand);
        }
    }
    return fmt::format("{}", fmt::join(instructions, "; "));
}

std::string methodCode(std::string_view source) {
    Arena arena;
    const Function& method = compileMethod(source, arena);
    check(method);
    return describe(method);
}

std::string outline(std::string_view source, Origin origin) {
    Arena arena;
    const Unit unit = compileFile(source, arena, origin);
    check(unit);
    std::string text;
    for (const Item& item : unit.items)
        text += std::visit([](const auto& what) { return line(what); }, item.what) + "\n";
    return text;
}

std::string errorIn(std::string_view source) {
    try {
        Arena arena;
        check(compileFile(source, arena));
        return "none";
    } catch (const SyntaxError& error) {
        const Location where = locate(source, error.position);
        return fmt::format("{}:{} {}{}", where.line, where.column, error.what(), error.unfinished ? " ..." : "");
    }
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    while (times-- > 0) result += text;
    return result;
}

} // namespace tenure::compiler
