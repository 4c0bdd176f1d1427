#include "compiler/assembler.h"

#include "compiler/arena.h"
#include "compiler/encoder.h"

#include <algorithm>

namespace tenure::compiler {
namespace {

bool hasTarget(Opcode opcode) { return infoOf(opcode).operands.ends_with('t'); }
bool jumpsBack(Opcode opcode) { return opcode == Opcode::Loop || opcode == Opcode::Count; }

bool returns(Opcode opcode) {
    return opcode == Opcode::Return || opcode == Opcode::ReturnLiteral || opcode == Opcode::ReturnFromHome;
}

// Literals of the other kinds have an identity of their own, or are seldom repeated.
bool isShareable(const Literal& value) {
    using enum Literal::Kind;
    return value.kind == Symbol || value.kind == Integer || value.kind == Character || value.kind == Nil ||
           value.kind == True || value.kind == False;
}

std::size_t quickHash(const Literal& value) {
    const std::string_view text = value.text;
    if (text.empty()) return static_cast<std::size_t>(value.integer) + static_cast<std::size_t>(value.kind) * 19;
    const auto byte = [&](std::size_t index) -> std::size_t { return static_cast<unsigned char>(text[index]); };
    return text.size() * 29 + byte(0) * 11 + byte(text.size() / 2) * 5 + byte(text.size() - 1);
}

} // namespace

Assembler::Assembler(Arena& scratch)
    : scratch_(scratch), code_(&scratch), operands_(&scratch), labels_(&scratch), literals_(&scratch),
      variables_(&scratch), inScope_(&scratch) {
    code_.reserve(16);
    operands_.reserve(64);
    literals_.reserve(8);
}

void Assembler::setLive(Register count, std::uint32_t position) {
    if (count > maxRegisters)
        throw SyntaxError("a method or block can hold at most " + std::to_string(maxRegisters) +
                              " variables and intermediate values at once",
                          position);
    live_ = count;
    registerCount_ = std::max(registerCount_, count);
}

void Assembler::emit(Opcode opcode, std::uint32_t position, std::initializer_list<std::uint32_t> operands,
                     std::span<const Register> further) {
    const auto first = static_cast<std::uint32_t>(operands_.size());
    for (const std::uint32_t each : operands) operands_.push_back(each);
    for (const Register each : further) operands_.push_back(each);
    const auto count = static_cast<std::uint32_t>(operands_.size()) - first;
    code_.push_back({opcode, false, live_, position, first, count, operands_.back()});
}

std::uint32_t Assembler::literal(const Literal& value) {
    const auto index = static_cast<std::uint32_t>(literals_.size());
    if (isShareable(value)) {
        std::uint32_t& recent = recentLiterals_[quickHash(value) % recentLiterals_.size()];
        if (recent < index) {
            const Literal& known = literals_[recent];
            if (known.kind == value.kind && known.integer == value.integer && known.text == value.text) return recent;
        }
        recent = index;
    }
    literals_.push_back(value);
    return index;
}

Label Assembler::newLabel() {
    labels_.push_back(0);
    return static_cast<Label>(labels_.size() - 1);
}

void Assembler::bind(Label label) { labels_[label] = here(); }

void Assembler::name(std::string_view text, Register reg, bool boxed) {
    if (text.empty()) return;
    inScope_.push_back(variables_.size());
    variables_.push_back({text, reg, here(), here(), boxed});
}

void Assembler::forgetNames(std::size_t mark) {
    for (; inScope_.size() > mark; inScope_.pop_back()) variables_[inScope_.back()].to = here();
}

void Assembler::finish(Function& function, Arena& results) {
    forgetNames(0);
    threadJumps();
    do {
        keepReachable();
        dropJumpsToNext();
    } while (copyExits());
    const std::pmr::vector<std::uint32_t> numbers = renumber();
    for (LocalVariable& each : variables_) {
        each.from = numbers[each.from];
        each.to = numbers[each.to];
    }
    function.registerCount = registerCount_;
    function.bytecode = encode(numbers, results);
    function.literals = keep(results, literals_);
    function.variables = keep(results, variables_);
}

// Working backwards, whatever a forward jump lands on has been threaded already.
void Assembler::threadJumps() {
    for (std::uint32_t index = here(); index-- > 0;) {
        Instruction& jump = code_[index];
        if (!hasTarget(jump.opcode)) continue;
        jump.target = labels_[jump.target];
        const Instruction& landing = code_[jump.target];
        if (!jumpsBack(jump.opcode) && landing.opcode == Opcode::Jump) jump.target = landing.target;
    }
}

// A Jump to a Return or a Loop becomes a copy of it, which saves a dispatch. Answers whether any did.
bool Assembler::copyExits() {
    bool copied = false;
    for (std::uint32_t index = 0; index < here(); ++index) {
        Instruction& jump = code_[index];
        if (!jump.kept || jump.opcode != Opcode::Jump) continue;
        Instruction landing = code_[jump.target];
        landing.live = jump.live;
        if (returns(landing.opcode) || (landing.opcode == Opcode::Loop && landing.target <= index)) {
            jump = landing;
            copied = true;
        }
    }
    return copied;
}

void Assembler::keepReachable() {
    for (Instruction& each : code_) each.kept = false;
    code_.front().kept = true;
    for (std::uint32_t index = 0; index < here(); ++index) {
        const Opcode opcode = code_[index].opcode;
        if (!code_[index].kept) continue;
        if (hasTarget(opcode) && !jumpsBack(opcode)) code_[code_[index].target].kept = true;
        if (opcode == Opcode::Primitive) code_[index + 2].kept = true;
        if (opcode == Opcode::Count) code_[index + 3].kept = true;
        if (opcode != Opcode::Jump && opcode != Opcode::Loop && !returns(opcode)) code_[index + 1].kept = true;
    }
}

void Assembler::dropJumpsToNext() {
    std::uint32_t next = here();
    for (std::uint32_t index = here(); index-- > 0;) {
        Instruction& each = code_[index];
        if (each.opcode == Opcode::Jump && each.target <= next) each.kept = false;
        if (each.kept) next = index;
    }
}

// Each instruction's final index. One that is dropped stands for the next that is kept.
std::pmr::vector<std::uint32_t> Assembler::renumber() const {
    std::pmr::vector<std::uint32_t> numbers(code_.size() + 1, 0, &scratch_);
    for (std::size_t index = 0; index < code_.size(); ++index)
        numbers[index + 1] = numbers[index] + (code_[index].kept ? 1 : 0);
    return numbers;
}

std::span<const std::uint8_t> Assembler::encode(std::span<const std::uint32_t> numbers, Arena& results) {
    std::size_t room = 0;
    for (const Instruction& each : code_) room += Encoder::roomFor(each.operandCount);
    Encoder encoder(allocate<std::uint8_t>(scratch_, room));
    for (const Instruction& each : code_) {
        if (!each.kept) continue;
        const auto operands = std::span(operands_).subspan(each.firstOperand, each.operandCount);
        if (hasTarget(each.opcode)) operands.back() = numbers[each.target];
        encoder.put({each.opcode, each.live, each.position, operands});
    }
    return keep(results, encoder.bytecode());
}

} // namespace tenure::compiler
