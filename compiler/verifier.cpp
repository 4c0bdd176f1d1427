#include "compiler/verifier.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace tenure::compiler {
namespace {

class Verifier {
public:
    Verifier(std::span<const Decoded> code, const BytecodeBounds& bounds)
        : code_(code), bounds_(bounds), reached_(code.size()) {}

    void run() {
        flowTo(0, bounds_.arity + 1);
        for (; index_ < code_.size(); ++index_) {
            require(reached_[index_], "cannot be reached");
            checkSuccessors(checkOperands());
        }
    }

private:
    void require(bool holds, const char* fault) const {
        if (!holds) throw std::logic_error("instruction " + std::to_string(index_) + " " + fault);
    }

    // Answers how many registers hold values afterwards.
    [[nodiscard]] std::size_t checkOperands() const {
        const auto& [opcode, live, position, operands] = code_[index_];
        const std::string_view letters = infoOf(opcode).operands;
        std::size_t after = live;
        for (std::size_t each = 0; each < operands.size(); ++each) {
            const char letter = letters[std::min(each, letters.size() - 1)];
            if (letter == 'r' || letter == '*') require(operands[each] < live, "reads a dead register");
            if (letter == 'l') require(operands[each] < bounds_.literalCount, "names a missing literal");
            if (letter != 'w') continue;
            require(operands[0] <= live && operands[0] > bounds_.arity, "writes to the wrong register");
            const std::size_t written = opcode == Opcode::LoadNils || opcode == Opcode::Unpack ? operands[1] : 1;
            after = std::max(after, operands[0] + written);
        }
        require(after <= bounds_.registerCount, "needs more registers than there are");
        if (opcode == Opcode::Send || opcode == Opcode::SendSuper) require(operands.size() > 2, "has no receiver");
        return after;
    }

    void checkSuccessors(std::size_t written) {
        const Opcode opcode = code_[index_].opcode;
        if (infoOf(opcode).operands.ends_with('t')) {
            const std::uint32_t target = code_[index_].operands.back();
            require((opcode == Opcode::Loop || opcode == Opcode::Count) == (target <= index_), "jumps the wrong way");
            flowTo(target, written);
        }
        if (opcode == Opcode::Primitive) flowTo(index_ + 2, written);
        if (opcode == Opcode::Count) {
            flowTo(index_ + 3, written);
            require(code_[index_ + 1].opcode == Opcode::SendLiteral && code_[index_ + 2].opcode == Opcode::Loop,
                    "lacks its slow path");
        }
        if (opcode != Opcode::Jump && opcode != Opcode::Loop && !infoOf(opcode).name.starts_with("Return"))
            flowTo(index_ + 1, written);
    }

    void flowTo(std::size_t next, std::size_t written) {
        require(next < code_.size(), "runs off the end");
        require(code_[next].live <= written, "leaves a live register unwritten");
        reached_[next] = true;
    }

    std::span<const Decoded> code_;
    BytecodeBounds bounds_;
    std::vector<bool> reached_;
    std::size_t index_ = 0;
};

} // namespace

std::vector<Decoded> decode(std::span<const std::uint8_t> bytecode) {
    std::vector<Decoded> code;
    for (Decoder decoder(bytecode); !decoder.atEnd();) {
        const Operation each = decoder.next();
        code.push_back({each.opcode, each.live, each.position, {each.operands.begin(), each.operands.end()}});
    }
    return code;
}

void verify(std::span<const Decoded> code, const BytecodeBounds& bounds) { Verifier(code, bounds).run(); }

} // namespace tenure::compiler
