// Verifies all that the compiler makes, and that it is as tidy as promised.
#pragma once

#include "compiler/compiler.h"
#include "compiler/verifier.h"

#include <stdexcept>

namespace tenure::compiler {

// Throws at the first fault in the function or in its blocks.
inline void check(const Function& function) {
    const std::vector<Decoded> code = decode(function.bytecode);
    verify(code, {function.arity, function.registerCount, function.literals.size()});
    for (std::size_t index = 0; index < code.size(); ++index) {
        if (!infoOf(code[index].opcode).name.starts_with("Jump")) continue;
        const std::uint32_t target = code[index].operands.back();
        if (code[target].opcode == Opcode::Jump || (code[index].opcode == Opcode::Jump && target == index + 1))
            throw std::logic_error("a jump is needless");
    }
    for (const LocalVariable& each : function.variables)
        for (std::size_t index = each.from; index < each.to; ++index)
            if (each.reg >= code.at(index).live) throw std::logic_error("a variable is in a dead register");
    for (const Literal& each : function.literals)
        if (each.function != nullptr) check(*each.function);
}

inline void check(const Unit& unit) {
    for (const Item& item : unit.items) {
        if (const auto* statement = std::get_if<Statement>(&item.what)) check(*statement->function);
        if (const auto* method = std::get_if<MethodDefinition>(&item.what)) check(*method->function);
    }
}

} // namespace tenure::compiler
