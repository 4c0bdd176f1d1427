#include "compiler/generator.h"

#include "compiler/analysis.h"
#include "compiler/arena.h"
#include "compiler/function_generator.h"

#include <algorithm>

namespace tenure::compiler {
namespace {

bool isNil(Node* node) { return node->kind == Constant::tag && node->as<Constant>().value.kind == Literal::Kind::Nil; }

} // namespace

const Function& Generator::outermost() {
    openFrame();
    if (routine_.primitive) tryPrimitive(*routine_.primitive);
    if (routine_.home != nullptr) {
        code_.emit(Opcode::MarkHome, block_.position, {live()});
        introduce(*routine_.home, block_.position);
    }
    const bool isMethod = routine_.kind == Routine::Kind::Method;
    if (isMethod && routine_.probes != nullptr) probe(routine_.pattern.start);
    body(block_, isMethod ? nowhere : answer);
    if (isMethod) code_.emit(Opcode::Return, block_.end, {receiverRegister});
    return finish({.selector = routine_.selector,
                   .bytecode = {},
                   .literals = {},
                   .pragmas = routine_.pragmas,
                   .variables = {},
                   .pattern = routine_.pattern,
                   .body = routine_.body});
}

const Function& Generator::inner() {
    openFrame();
    if (!isClean(block_)) {
        code_.emit(Opcode::Unpack, block_.position, {live(), static_cast<std::uint32_t>(block_.captures.size())});
        for (Variable* each : block_.captures) introduce(*each, block_.position);
    }
    body(block_, answer);
    Function function;
    function.body = {block_.position, block_.end};
    return finish(function);
}

void Generator::openFrame() {
    code_.setLive(1, block_.position);
    for (Variable* each : block_.parameters) introduce(*each, block_.position);
}

void Generator::tryPrimitive(std::string_view name) {
    const std::uint32_t at = routine_.primitivePosition;
    code_.emit(Opcode::Primitive, at, {live(), symbol(name)});
    introduce(*routine_.failure, at);
    code_.emit(Opcode::Return, at, {routine_.failure->reg});
}

void Generator::probe(std::uint32_t at) {
    const Register base = live();
    constant(integerLiteral(routine_.probes->firstNumber + std::ssize(routine_.probes->positions)), into(base), at);
    code_.emit(Opcode::Send, at, {base, symbol(probeSelector), base});
    release(base);
    routine_.probes->positions.push_back(at);
}

const Function& Generator::finish(Function function) {
    function.arity = static_cast<std::uint32_t>(block_.parameters.size());
    code_.finish(function, results_);
    return *make<Function>(results_, function);
}

// Registers

// Gives the variable the first free register, which has just been written.
void Generator::introduce(Variable& variable, std::uint32_t position) {
    place(variable, live());
    code_.setLive(live() + 1, position);
}

void Generator::place(Variable& variable, Register reg) {
    variable.reg = reg;
    code_.name(variable.name, reg, variable.boxed);
}

Register Generator::fresh(Node& node) {
    const Register reg = live();
    compile(node, into(reg));
    return reg;
}

// A register that holds the node's value: a variable's own if possible.
Register Generator::operand(Node& node) {
    if (node.kind == Node::Kind::Self || node.kind == Node::Kind::Super) return receiverRegister;
    Local* local = node.ifIs<Local>();
    if (local == nullptr || local->variable->boxed || local->overwritten) return fresh(node);
    if (local->value != nullptr) compile(node, nowhere);
    return local->variable->reg;
}

// Destinations

void Generator::deliver(Register reg, const Destination& to, std::uint32_t at) {
    switch (to.kind) {
    case Nowhere: return;
    case Answer: return code_.emit(Opcode::Return, at, {reg});
    case HomeAnswer: return code_.emit(Opcode::ReturnFromHome, to.position, {reg, routine_.home->reg});
    case Branch: return code_.emit(to.sense ? Opcode::JumpIfTrue : Opcode::JumpIfFalse, to.position, {reg, to.label});
    case InRegister:
        if (reg != to.reg) code_.emit(Opcode::Move, at, {to.reg, reg});
    }
}

// Follows the instruction that wrote to the target.
void Generator::written(const Destination& to, Register base, std::uint32_t at) {
    code_.setLive(std::max(base, target(to, base) + 1), at);
    deliver(target(to, base), to, at);
}

void Generator::settle(const Destination& to, Register base, std::uint32_t at) {
    code_.setLive(to.kind == InRegister ? std::max(base, to.reg + 1) : base, at);
}

// Nodes

void Generator::compile(Node& node, const Destination& to) {
    const Register base = live();
    dispatch(node, to);
    settle(to, base, node.position);
}

void Generator::dispatch(Node& node, const Destination& to) {
    switch (node.kind) {
    case Node::Kind::Constant: return constant(node.as<Constant>().value, to, node.position);
    case Node::Kind::Self:
    case Node::Kind::Super: return deliver(receiverRegister, to, node.position);
    case Node::Kind::Local: return local(node.as<Local>(), to);
    case Node::Kind::NonLocal: return nonLocal(node.as<NonLocal>(), to);
    case Node::Kind::Send: return send(node.as<Send>(), to);
    case Node::Kind::Brace: return brace(node.as<Brace>(), to);
    case Node::Kind::Block:
        return node.as<Block>().inlined ? body(node.as<Block>(), to) : closure(node.as<Block>(), to);
    case Node::Kind::Return:
        return compile(*node.as<Return>().value,
                       {.kind = isOutermost() ? Answer : HomeAnswer, .position = node.position});
    case Node::Kind::Choice: return choice(node.as<Choice>(), to);
    case Node::Kind::NilChoice: return nilChoice(node.as<NilChoice>(), to);
    case Node::Kind::Cases: return cases(node.as<Cases>(), to);
    case Node::Kind::While: return whileLoop(node.as<While>(), to);
    case Node::Kind::Count: return countingLoop(node.as<Count>(), to);
    }
}

void Generator::constant(const Literal& value, const Destination& to, std::uint32_t at) {
    const bool isTrue = value.kind == Literal::Kind::True;
    if (to.kind == Nowhere) return;
    if (to.kind == Answer) return code_.emit(Opcode::ReturnLiteral, at, {code_.literal(value)});
    if (to.kind == Branch && (isTrue || value.kind == Literal::Kind::False)) {
        if (isTrue == to.sense) code_.emit(Opcode::Jump, at, {to.label});
        return;
    }
    code_.emit(Opcode::LoadLiteral, at, {target(to, live()), code_.literal(value)});
    written(to, live(), at);
}

void Generator::read(const Variable& variable, const Destination& to, std::uint32_t at) {
    if (!variable.boxed || to.kind == Nowhere) return deliver(variable.reg, to, at);
    code_.emit(Opcode::GetBox, at, {target(to, live()), variable.reg});
    written(to, live(), at);
}

void Generator::local(Local& node, const Destination& to) {
    const Variable& variable = *node.variable;
    if (node.value != nullptr && variable.boxed) {
        const Register value = operand(*node.value);
        code_.emit(Opcode::SetBox, node.position, {variable.reg, value});
        return deliver(value, to, node.position);
    }
    if (node.value != nullptr) compile(*node.value, into(variable.reg));
    read(variable, to, node.position);
}

// Even a read for no purpose stays, since it fails if the name is undefined.
void Generator::nonLocal(NonLocal& node, const Destination& to) {
    if (node.value == nullptr) {
        code_.emit(Opcode::GetVariable, node.position, {target(to, live()), symbol(node.name)});
        return written(to, live(), node.position);
    }
    const Register value = operand(*node.value);
    code_.emit(Opcode::SetVariable, node.position, {value, symbol(node.name)});
    deliver(value, to, node.position);
}

void Generator::send(Send& node, const Destination& to) {
    const Register base = live();
    const Register receiver = operand(*node.receiver);
    const Register scratch = node.cascade ? live() : base;
    Register current = receiver;
    for (const Message& each : node.messages) {
        if (each.afterSemicolon) {
            current = receiver;
            release(scratch);
        }
        const bool toSuper = node.receiver->kind == Node::Kind::Super && current == receiver;
        if (&each == &node.messages.back()) return message(each, current, toSuper, to, base);
        message(each, current, toSuper, into(scratch), scratch);
        current = scratch;
    }
}

void Generator::message(const Message& sent, Register receiver, bool toSuper, const Destination& to, Register base) {
    Constant* literal = sent.arguments.size() == 1 && !toSuper ? sent.arguments[0]->ifIs<Constant>() : nullptr;
    if (literal == nullptr) {
        const std::size_t mark = pending_.size();
        pending_.push_back(receiver);
        for (Node* each : sent.arguments) pending_.push_back(operand(*each));
        emitPending(toSuper ? Opcode::SendSuper : Opcode::Send, sent.position, target(to, base), symbol(sent.selector),
                    mark);
    } else if (to.kind == Branch && isNil(literal) && (sent.selector == "==" || sent.selector == "~~")) {
        const bool jumpsIfNil = (sent.selector == "==") == to.sense;
        return code_.emit(jumpsIfNil ? Opcode::JumpIfNil : Opcode::JumpIfNotNil, sent.position, {receiver, to.label});
    } else {
        code_.emit(Opcode::SendLiteral, sent.position,
                   {target(to, base), symbol(sent.selector), receiver, code_.literal(literal->value)});
    }
    written(to, base, sent.position);
}

void Generator::emitPending(Opcode opcode, std::uint32_t at, Register result, std::uint32_t literal, std::size_t mark) {
    code_.emit(opcode, at, {result, literal}, std::span(pending_).subspan(mark));
    pending_.resize(mark);
}

void Generator::brace(Brace& node, const Destination& to) {
    if (to.kind == Nowhere) {
        for (Node* each : node.elements) compile(*each, nowhere);
        return;
    }
    const Register array = live();
    const auto size = static_cast<std::uint32_t>(node.elements.size());
    code_.emit(Opcode::MakeArray, node.position, {array, size});
    code_.setLive(array + 1, node.position);
    for (std::uint32_t index = 0; index < size; ++index) {
        Node* element = node.elements[index];
        if (!isNil(element)) code_.emit(Opcode::SetElement, element->position, {array, operand(*element), index});
        release(array + 1);
    }
    deliver(array, to, node.position);
}

// Blocks

void Generator::closure(Block& block, const Destination& to) {
    if (to.kind == Nowhere) return;
    const Register base = live();
    const std::size_t mark = pending_.size();
    pending_.push_back(receiverRegister);
    for (const Variable* each : block.captures) pending_.push_back(each->reg);
    Literal literal{.function = &Generator(routine_, block, tree_, results_).inner()};
    // The inner generator moved the captured variables to its own registers.
    for (std::size_t index = 0; index < block.captures.size(); ++index)
        block.captures[index]->reg = pending_[mark + 1 + index];

    literal.kind = isClean(block) ? Literal::Kind::Closure : Literal::Kind::Block;
    if (isClean(block)) {
        pending_.resize(mark);
        return constant(literal, to, block.position);
    }
    if (!block.usesReceiver && !receiverIsNil()) {
        pending_[mark] = base;
        constant({}, into(base), block.position);
    }
    emitPending(Opcode::MakeClosure, block.position, target(to, base), code_.literal(literal), mark);
    written(to, base, block.position);
}

bool Generator::receiverIsNil() const {
    return isOutermost() ? routine_.kind == Routine::Kind::Script : !isClean(block_) && !block_.usesReceiver;
}

void Generator::body(Block& block, const Destination& to) {
    if (block.statements.empty()) return constant({}, to, block.position);
    const std::size_t names = code_.namedCount();
    std::span<Variable* const> waiting = block.temporaries;
    for (std::size_t index = 0; index < block.statements.size(); ++index) {
        if (routine_.probes != nullptr) probe(startOf(*block.statements[index]));
        std::size_t count = 0;
        while (count < waiting.size() && waiting[count]->firstStatement == index) ++count;
        statement(*block.statements[index], waiting.first(count), index + 1 == block.statements.size() ? to : nowhere);
        waiting = waiting.subspan(count);
    }
    code_.forgetNames(names);
}

// `newcomers` are the temporaries that this statement is the first to mention.
void Generator::statement(Node& node, std::span<Variable* const> newcomers, const Destination& to) {
    Variable* assigned = !newcomers.empty() && newcomers[0]->startsAssigned ? newcomers[0] : nullptr;
    if (const auto nils = newcomers.subspan(assigned != nullptr ? 1 : 0); !nils.empty()) {
        Register reg = live();
        const auto count = static_cast<std::uint32_t>(nils.size());
        code_.emit(Opcode::LoadNils, node.position, {reg, count});
        code_.setLive(reg + count, node.position);
        for (Variable* each : nils) adopt(*each, reg++, node.position);
    }
    if (assigned == nullptr) return compile(node, to);
    adopt(*assigned, fresh(*node.as<Local>().value), node.position);
    read(*assigned, to, node.position);
}

// The register holds the temporary's first value.
void Generator::adopt(Variable& variable, Register reg, std::uint32_t at) {
    if (variable.boxed) code_.emit(Opcode::MakeBox, at, {reg, reg});
    place(variable, reg);
}

// Runs an inlined block whose parameter, if it has one, is in the register.
void Generator::bodyWith(Block& block, Register argument, const Destination& to) {
    const std::size_t names = code_.namedCount();
    if (!block.parameters.empty()) place(*block.parameters[0], argument);
    compile(block, to);
    code_.forgetNames(names);
}

const Function& generate(Routine routine, Probes* probes, Arena& tree, Arena& results) {
    routine.probes = probes;
    analyze(routine, tree);
    return Generator(routine, *routine.block, tree, results).outermost();
}

} // namespace tenure::compiler
