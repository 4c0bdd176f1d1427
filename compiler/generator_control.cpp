// The jumps and loops that inlined control messages become. See inlining.h.
#include "compiler/function_generator.h"

namespace tenure::compiler {

// Ends the first arm of two and starts the second. Answers the label that belongs after both.
Label Generator::otherwise(Label second, const Destination& to, Register base, std::uint32_t at) {
    const Label end = code_.newLabel();
    settle(to, base, at);
    if (to.kind != Answer && to.kind != HomeAnswer) code_.emit(Opcode::Jump, at, {end});
    code_.bind(second);
    release(base);
    return end;
}

void Generator::choice(Choice& node, const Destination& to) {
    const Register base = live();
    const Label second = code_.newLabel();
    compile(*node.condition, jumpIf(!node.sense, second, node.position));
    compile(*node.first, to);
    const Label end = otherwise(second, to, base, node.position);
    compile(*node.second, to);
    code_.bind(end);
}

void Generator::nilChoice(NilChoice& node, const Destination& to) {
    const Register base = live();
    const Register subject = operand(*node.subject);
    const Register withSubject = live();
    const Label second = code_.newLabel();
    const bool nilFirst = node.ifNotNil == nullptr;
    Block& first = nilFirst ? *node.ifNil : *node.ifNotNil;
    code_.emit(nilFirst ? Opcode::JumpIfNotNil : Opcode::JumpIfNil, node.position, {subject, second});
    if (first.parameters.empty()) release(base);
    bodyWith(first, subject, to);
    const Label end = otherwise(second, to, base, node.position);
    if (nilFirst || node.ifNil == nullptr) {
        release(withSubject);
        deliver(subject, to, node.position);
    } else {
        compile(*node.ifNil, to);
    }
    code_.bind(end);
}

void Generator::cases(Cases& node, const Destination& to) {
    const Register base = live();
    const Register subject = fresh(*node.subject);
    std::pmr::vector<Label> ends(&tree_);
    for (const auto& [key, body] : node.cases) {
        const Label next = code_.newLabel();
        const Register matches = fresh(*key);
        code_.emit(Opcode::Send, key->position, {matches, symbol("="), matches, subject});
        deliver(matches, jumpIf(false, next, key->position), key->position);
        release(base);
        compile(*body, to);
        ends.push_back(otherwise(next, to, base, node.position));
        release(subject + 1);
    }
    if (node.otherwise != nullptr) {
        bodyWith(*node.otherwise, subject, to);
    } else {
        code_.emit(Opcode::Send, node.position, {target(to, base), symbol("caseError"), subject});
        written(to, base, node.position);
    }
    settle(to, base, node.position);
    for (const Label end : ends) code_.bind(end);
}

void Generator::whileLoop(While& node, const Destination& to) {
    const Label head = code_.newLabel();
    const Label exit = code_.newLabel();
    code_.bind(head);
    if (node.condition != nullptr) compile(*node.condition, jumpIf(!node.sense, exit, node.position));
    if (node.body != nullptr) compile(*node.body, nowhere);
    code_.emit(Opcode::Loop, node.position, {head});
    code_.bind(exit);
    constant({}, to, node.position);
}

// A receiver that is not written as an integer is first sent a message of the library's. An Integer just answers
// itself, and an object that has the loop's selector but cannot be reached says so.
void Generator::countingLoop(Count& node, const Destination& to) {
    if (node.start == nullptr) return repeatingLoop(node, to);
    const std::uint32_t at = node.position;
    const Register base = live();
    const bool countsIntegers = isIntegerLiteral(*node.start) && node.step->kind == Literal::Kind::Integer;
    const Register start = fresh(*node.start);
    if (countsIntegers) {
        passes(node, start, operand(*node.limit), std::nullopt);
        release(base);
        return compile(*node.start, to);
    }
    const Register counter = live();
    deliver(start, into(counter), at);
    code_.setLive(counter + 1, at);
    const Register limit = operand(*node.limit);
    if (node.step->kind == Literal::Kind::Integer && node.start->kind != Constant::tag)
        passes(node, counter, limit, start);
    else
        multiplyingPasses(node, counter, limit, start);
    release(counter);
    deliver(start, to, at);
}

void Generator::repeatingLoop(Count& node, const Destination& to) {
    const std::uint32_t at = node.position;
    const Register times = operand(*node.limit);
    const Register counter = live();
    if (!isIntegerLiteral(*node.limit)) code_.emit(Opcode::Send, at, {counter, symbol("checkInlinedRepeat"), times});
    constant(integerLiteral(1), into(counter), at);
    passes(node, counter, times, std::nullopt);
    release(counter);
    deliver(times, to, at);
}

// Count skips the head while it has SmallIntegers. A Float comes through it each time, and sheds its rounding.
void Generator::passes(Count& node, Register counter, Register limit, std::optional<Register> start) {
    const std::uint32_t at = node.position;
    const Label head = code_.newLabel();
    const Label pass = code_.newLabel();
    const Label exit = code_.newLabel();
    code_.bind(head);
    if (start) code_.emit(Opcode::Send, at, {counter, symbol("asLoopCounterFrom:"), counter, *start});
    leaveIfPast(node, counter, limit, exit);
    code_.bind(pass);
    bodyWith(*node.body, counter, nowhere);
    const std::uint32_t step = code_.literal(*node.step);
    code_.emit(Opcode::Count, at, {counter, limit, step, pass});
    code_.emit(Opcode::SendLiteral, at, {counter, symbol("+"), counter, step});
    code_.emit(Opcode::Loop, at, {head});
    code_.bind(exit);
}

// Adding a step such as 0.1 again and again would add up its error. This multiplies it, as an Interval does.
void Generator::multiplyingPasses(Count& node, Register counter, Register limit, Register start) {
    const std::uint32_t at = node.position;
    const Register steps = live();
    const Label head = code_.newLabel();
    const Label exit = code_.newLabel();
    code_.emit(Opcode::Send, at, {counter, symbol("asLoopCounterFrom:"), counter, start});
    constant(integerLiteral(0), into(steps), at);
    code_.bind(head);
    leaveIfPast(node, counter, limit, exit);
    bodyWith(*node.body, counter, nowhere);
    code_.emit(Opcode::SendLiteral, at, {steps, symbol("+"), steps, code_.literal(integerLiteral(1))});
    code_.emit(Opcode::SendLiteral, at, {counter, symbol("*"), steps, code_.literal(*node.step)});
    code_.emit(Opcode::Send, at, {counter, symbol("+"), start, counter});
    code_.emit(Opcode::Loop, at, {head});
    code_.bind(exit);
}

void Generator::leaveIfPast(Count& node, Register counter, Register limit, Label exit) {
    const Register base = live();
    code_.emit(Opcode::Send, node.position, {base, symbol(node.descending ? ">=" : "<="), counter, limit});
    written(jumpIf(false, exit, node.position), base, node.position);
    release(base);
}

} // namespace tenure::compiler
