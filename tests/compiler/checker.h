// Checks what the VM takes on trust in bytecode, above all that `live` tells the truth on every path.
#pragma once

#include "compiler/bytecode.h"
#include "compiler/compiler.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace tenure::compiler {

struct Decoded {
    Opcode opcode;
    std::uint32_t live, position;
    std::vector<std::uint32_t> operands;
};

inline std::vector<Decoded> decode(const Function& function) {
    std::vector<Decoded> code;
    for (Decoder decoder(function.bytecode); !decoder.atEnd();) {
        const Operation each = decoder.next();
        code.push_back({each.opcode, each.live, each.position, {each.operands.begin(), each.operands.end()}});
    }
    return code;
}

class Checker {
public:
    // Throws at the first fault in the function or in its blocks.
    static void check(const Function& function) {
        Checker(function).run();
        for (const Literal& each : function.literals)
            if (each.function != nullptr) check(*each.function);
    }

private:
    explicit Checker(const Function& function) : function_(function), code_(decode(function)), reached_(code_.size()) {}

    void run() {
        flowTo(0, function_.arity + 1);
        for (; index_ < code_.size(); ++index_) {
            require(reached_[index_], "cannot be reached");
            checkSuccessors(checkOperands());
        }
        for (const LocalVariable& each : function_.variables)
            for (index_ = each.from; index_ < each.to; ++index_)
                require(each.reg < code_.at(index_).live, "has a variable in a dead register");
    }

    void require(bool holds, const char* fault) const {
        if (!holds)
            throw std::logic_error("instruction " + std::to_string(index_) + " of the function at byte " +
                                   std::to_string(function_.body.start) + " " + fault);
    }

    // Answers how many registers hold values afterwards.
    [[nodiscard]] std::uint32_t checkOperands() const {
        const auto& [opcode, live, position, operands] = code_[index_];
        const std::string_view letters = infoOf(opcode).operands;
        std::uint32_t after = live;
        for (std::size_t each = 0; each < operands.size(); ++each) {
            const char letter = letters[std::min(each, letters.size() - 1)];
            if (letter == 'r' || letter == '*') require(operands[each] < live, "reads a dead register");
            if (letter == 'l') require(operands[each] < function_.literals.size(), "names a missing literal");
            if (letter != 'w') continue;
            require(operands[0] <= live && operands[0] > function_.arity, "writes to the wrong register");
            after = std::max(live,
                             operands[0] + (opcode == Opcode::LoadNils || opcode == Opcode::Unpack ? operands[1] : 1));
        }
        require(after <= function_.registerCount, "needs more registers than there are");
        return after;
    }

    void checkSuccessors(std::uint32_t written) {
        const Decoded& instruction = code_[index_];
        const Opcode opcode = instruction.opcode;
        if (infoOf(opcode).operands.ends_with('t')) {
            const std::uint32_t target = instruction.operands.back();
            const bool backward = opcode == Opcode::Loop || opcode == Opcode::Count;
            require(backward == (target <= index_), "jumps the wrong way");
            require(backward || code_.at(target).opcode != Opcode::Jump, "jumps to a jump");
            require(opcode != Opcode::Jump || target != index_ + 1, "jumps to the next instruction");
            flowTo(target, written);
        }
        if (opcode == Opcode::Primitive) flowTo(index_ + 2, written);
        if (opcode == Opcode::Count) {
            require(code_.at(index_ + 1).opcode == Opcode::SendLiteral && code_.at(index_ + 2).opcode == Opcode::Loop,
                    "lacks its slow path");
            flowTo(index_ + 3, written);
        }
        if (opcode != Opcode::Jump && opcode != Opcode::Loop && !infoOf(opcode).name.starts_with("Return"))
            flowTo(index_ + 1, written);
    }

    void flowTo(std::size_t next, std::uint32_t written) {
        require(next < code_.size(), "runs off the end");
        require(code_[next].live <= written, "leaves a live register unwritten");
        reached_[next] = true;
    }

    const Function& function_;
    std::vector<Decoded> code_;
    std::vector<bool> reached_;
    std::size_t index_ = 0;
};

inline void check(const Unit& unit) {
    for (const Item& item : unit.items) {
        if (const auto* statement = std::get_if<Statement>(&item.what)) Checker::check(*statement->function);
        if (const auto* method = std::get_if<MethodDefinition>(&item.what)) Checker::check(*method->function);
    }
}

} // namespace tenure::compiler
