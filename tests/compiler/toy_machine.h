// Runs bytecode in a world where every value is a number and every send is built in.
#pragma once

#include "tests/compiler/checker.h"

#include <functional>

namespace tenure::compiler::toy {

using Value = std::int64_t;

inline constexpr Value nil = -1, yes = -2, no = -3, self = -4;

struct HomeReturn {
    Value value;
};

struct World {
    Value send(std::string_view selector, Value receiver, Value argument = nil) {
        if (selector == "+") return receiver + argument;
        if (selector == "*") return (receiver * 31 + argument + 200) % 11;
        if (selector == "<=") return receiver <= argument ? yes : no;
        if (selector == "==") return receiver == argument ? yes : no;
        if (selector == "asLoopCounterFrom:" || selector == "checkInlinedRepeat") return receiver;
        if (selector == "small") return receiver % 3;
        if (selector == "tick") ++ticks;
        if (selector == "tick") return ticks % 4 != 0 && ticks < 30 ? yes : no;
        if (selector == "value") return call(receiver);
        if (selector == "keep") {
            kept.push_back(receiver);
            return nil;
        }
        if (selector == "runKept") return nextKept < kept.size() && nextKept < 20 ? call(kept[nextKept++]) : nil;
        trace.push_back(receiver);
        return receiver;
    }

    Value closure(std::function<Value()> code) {
        closures.push_back(std::move(code));
        return std::ssize(closures) - 1;
    }

    // By a copy, since the code may make more closures.
    Value call(Value which) { return std::function(closures.at(which))(); }

    // What the program logged, and last what it answered.
    std::vector<Value> observe(const std::function<Value()>& program) {
        try {
            trace.push_back(program());
        } catch (const HomeReturn& returned) {
            trace.push_back(returned.value);
        }
        return trace;
    }

    std::vector<Value> trace, kept, boxes;
    std::vector<std::function<Value()>> closures;
    std::size_t ticks = 0, nextKept = 0;
};

inline Value run(World& world, const Function& function, const std::vector<Value>& captured);

inline Value valueOf(World& world, const Literal& literal, const std::vector<Value>& captured = {nil}) {
    switch (literal.kind) {
    case Literal::Kind::Nil: return nil;
    case Literal::Kind::True: return yes;
    case Literal::Kind::False: return no;
    case Literal::Kind::Integer: return literal.integer;
    default: return world.closure([&world, &literal, captured] { return run(world, *literal.function, captured); });
    }
}

inline Value run(World& world, const Function& function, const std::vector<Value>& captured) {
    const std::vector<Decoded> code = decode(function.bytecode);
    std::vector<Value> registers(function.registerCount, captured[0]);
    for (std::size_t next = 0;;) {
        const Decoded& instruction = code.at(next++);
        const std::vector<std::uint32_t>& operands = instruction.operands;
        const auto reg = [&](std::size_t index) -> Value& { return registers.at(operands[index]); };
        const auto literal = [&](std::size_t index) -> const Literal& { return function.literals[operands[index]]; };
        const auto jumpIf = [&](bool taken) { next = taken ? operands.back() : next; };
        std::vector<Value> values;
        switch (instruction.opcode) {
        case Opcode::Move: reg(0) = reg(1); break;
        case Opcode::LoadLiteral: reg(0) = valueOf(world, literal(1)); break;
        case Opcode::LoadNils: std::fill_n(&reg(0), operands[1], nil); break;
        case Opcode::GetBox: reg(0) = world.boxes.at(reg(1)); break;
        case Opcode::SetBox: world.boxes.at(reg(0)) = reg(1); break;
        case Opcode::MakeBox:
            world.boxes.push_back(reg(1));
            reg(0) = std::ssize(world.boxes) - 1;
            break;
        case Opcode::MakeClosure:
            for (std::size_t index = 2; index < operands.size(); ++index) values.push_back(reg(index));
            reg(0) = valueOf(world, literal(1), values);
            break;
        case Opcode::Unpack: std::copy(captured.begin() + 1, captured.end(), registers.begin() + operands[0]); break;
        case Opcode::Send: reg(0) = world.send(literal(1).text, reg(2), reg(operands.size() - 1)); break;
        case Opcode::SendLiteral: reg(0) = world.send(literal(1).text, reg(2), valueOf(world, literal(3))); break;
        case Opcode::Jump:
        case Opcode::Loop: jumpIf(true); break;
        case Opcode::JumpIfTrue: jumpIf(reg(0) == yes); break;
        case Opcode::JumpIfFalse: jumpIf(reg(0) == no); break;
        case Opcode::JumpIfNil: jumpIf(reg(0) == nil); break;
        case Opcode::JumpIfNotNil: jumpIf(reg(0) != nil); break;
        case Opcode::Count:
            next += 2;
            jumpIf((reg(0) += literal(2).integer) <= reg(1));
            break;
        case Opcode::MarkHome: reg(0) = 0; break;
        case Opcode::Return: return reg(0);
        case Opcode::ReturnLiteral: return valueOf(world, literal(0));
        case Opcode::ReturnFromHome: throw HomeReturn{reg(0)};
        default: throw std::logic_error("the toy machine lacks " + std::string(infoOf(instruction.opcode).name));
        }
    }
}

} // namespace tenure::compiler::toy
