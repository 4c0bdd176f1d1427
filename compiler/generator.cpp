#include "compiler/generator.h"

#include "compiler/analysis.h"
#include "compiler/arena.h"
#include "compiler/assembler.h"
#include "compiler/literals.h"

#include <algorithm>

namespace tenure::compiler {
namespace {

constexpr Register receiverRegister = 0;

// A register that is a destination is written last on every path, so it may be a variable that the node reads.
struct Destination {
    enum class Kind : std::uint8_t { Nowhere, InRegister, Answer, HomeAnswer, Branch };

    Kind kind;
    Register reg = 0;
    bool sense = false; // a branch jumps to the label if the value is this, and otherwise goes on
    Label label = 0;
    std::uint32_t position = 0; // what to blame if the branch or the return fails
};

using enum Destination::Kind;

constexpr Destination nowhere{Nowhere};
constexpr Destination answer{Answer};
constexpr Destination into(Register reg) { return {InRegister, reg}; }

constexpr Destination jumpIf(bool sense, Label label, std::uint32_t position) {
    return {.kind = Branch, .sense = sense, .label = label, .position = position};
}

bool isNil(Node* node) { return node->kind == Constant::tag && node->as<Constant>().value.kind == Literal::Kind::Nil; }

// Generates one function. The blocks inside it that are not inlined get generators of their own.
class Generator {
public:
    Generator(const Routine& routine, Block& block, Arena& tree, Arena& results)
        : routine_(routine), block_(block), tree_(tree), results_(results), code_(tree), pending_(&tree) {}

    const Function& outermost() {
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

private:
    const Function& inner() {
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

    static bool isClean(const Block& block) { return block.captures.empty() && !block.usesReceiver; }
    [[nodiscard]] bool isOutermost() const { return &block_ == routine_.block; }

    void openFrame() {
        code_.setLive(1, block_.position);
        for (Variable* each : block_.parameters) introduce(*each, block_.position);
    }

    void tryPrimitive(std::string_view name) {
        const std::uint32_t at = routine_.primitivePosition;
        code_.emit(Opcode::Primitive, at, {live(), symbol(name)});
        introduce(*routine_.failure, at);
        code_.emit(Opcode::Return, at, {routine_.failure->reg});
    }

    void probe(std::uint32_t at) {
        const Register base = live();
        constant(integerLiteral(routine_.probes->firstNumber + std::ssize(routine_.probes->positions)), into(base), at);
        code_.emit(Opcode::Send, at, {base, symbol(probeSelector), base});
        release(base);
        routine_.probes->positions.push_back(at);
    }

    const Function& finish(Function function) {
        function.arity = static_cast<std::uint32_t>(block_.parameters.size());
        code_.finish(function, results_);
        return *make<Function>(results_, function);
    }

    // Registers

    [[nodiscard]] Register live() const { return code_.live(); }
    void release(Register count) { code_.setLive(count, 0); }
    std::uint32_t symbol(std::string_view text) { return code_.literal(symbolLiteral(text)); }

    // Gives the variable the first free register, which has just been written.
    void introduce(Variable& variable, std::uint32_t position) {
        place(variable, live());
        code_.setLive(live() + 1, position);
    }

    void place(Variable& variable, Register reg) {
        variable.reg = reg;
        code_.name(variable.name, reg, variable.boxed);
    }

    Register fresh(Node& node) {
        const Register reg = live();
        compile(node, into(reg));
        return reg;
    }

    // A register that holds the node's value: a variable's own if possible.
    Register operand(Node& node) {
        if (node.kind == Node::Kind::Self || node.kind == Node::Kind::Super) return receiverRegister;
        Local* local = node.ifIs<Local>();
        if (local == nullptr || local->variable->boxed || local->overwritten) return fresh(node);
        if (local->value != nullptr) compile(node, nowhere);
        return local->variable->reg;
    }

    // Destinations. `base` is how many registers were live when the node began; those above it were its own.

    void deliver(Register reg, const Destination& to, std::uint32_t at) {
        switch (to.kind) {
        case Nowhere: return;
        case Answer: return code_.emit(Opcode::Return, at, {reg});
        case HomeAnswer: return code_.emit(Opcode::ReturnFromHome, to.position, {reg, routine_.home->reg});
        case Branch:
            return code_.emit(to.sense ? Opcode::JumpIfTrue : Opcode::JumpIfFalse, to.position, {reg, to.label});
        case InRegister:
            if (reg != to.reg) code_.emit(Opcode::Move, at, {to.reg, reg});
        }
    }

    // Where an instruction should write a value that is bound for `to`.
    static Register target(const Destination& to, Register base) { return to.kind == InRegister ? to.reg : base; }

    // Follows the instruction that wrote to the target.
    void written(const Destination& to, Register base, std::uint32_t at) {
        code_.setLive(std::max(base, target(to, base) + 1), at);
        deliver(target(to, base), to, at);
    }

    void settle(const Destination& to, Register base, std::uint32_t at) {
        code_.setLive(to.kind == InRegister ? std::max(base, to.reg + 1) : base, at);
    }

    // Nodes

    void compile(Node& node, const Destination& to) {
        const Register base = live();
        dispatch(node, to);
        settle(to, base, node.position);
    }

    void dispatch(Node& node, const Destination& to) {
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
        case Node::Kind::While: return whileLoop(node.as<While>(), to);
        case Node::Kind::Count: return countingLoop(node.as<Count>(), to);
        }
    }

    void constant(const Literal& value, const Destination& to, std::uint32_t at) {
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

    void read(const Variable& variable, const Destination& to, std::uint32_t at) {
        if (!variable.boxed || to.kind == Nowhere) return deliver(variable.reg, to, at);
        code_.emit(Opcode::GetBox, at, {target(to, live()), variable.reg});
        written(to, live(), at);
    }

    void local(Local& node, const Destination& to) {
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
    void nonLocal(NonLocal& node, const Destination& to) {
        if (node.value == nullptr) {
            code_.emit(Opcode::GetVariable, node.position, {target(to, live()), symbol(node.name)});
            return written(to, live(), node.position);
        }
        const Register value = operand(*node.value);
        code_.emit(Opcode::SetVariable, node.position, {value, symbol(node.name)});
        deliver(value, to, node.position);
    }

    void send(Send& node, const Destination& to) {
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

    void message(const Message& sent, Register receiver, bool toSuper, const Destination& to, Register base) {
        Constant* literal = sent.arguments.size() == 1 && !toSuper ? sent.arguments[0]->ifIs<Constant>() : nullptr;
        if (literal == nullptr) {
            const std::size_t mark = pending_.size();
            pending_.push_back(receiver);
            for (Node* each : sent.arguments) pending_.push_back(operand(*each));
            emitPending(toSuper ? Opcode::SendSuper : Opcode::Send, sent.position, target(to, base),
                        symbol(sent.selector), mark);
        } else if (to.kind == Branch && isNil(literal) && (sent.selector == "==" || sent.selector == "~~")) {
            const bool jumpsIfNil = (sent.selector == "==") == to.sense;
            return code_.emit(jumpsIfNil ? Opcode::JumpIfNil : Opcode::JumpIfNotNil, sent.position,
                              {receiver, to.label});
        } else {
            code_.emit(Opcode::SendLiteral, sent.position,
                       {target(to, base), symbol(sent.selector), receiver, code_.literal(literal->value)});
        }
        written(to, base, sent.position);
    }

    void emitPending(Opcode opcode, std::uint32_t at, Register result, std::uint32_t literal, std::size_t mark) {
        code_.emit(opcode, at, {result, literal}, std::span(pending_).subspan(mark));
        pending_.resize(mark);
    }

    void brace(Brace& node, const Destination& to) {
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

    void closure(Block& block, const Destination& to) {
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

    [[nodiscard]] bool receiverIsNil() const {
        return isOutermost() ? routine_.kind == Routine::Kind::Script : !isClean(block_) && !block_.usesReceiver;
    }

    void body(Block& block, const Destination& to) {
        if (block.statements.empty()) return constant({}, to, block.position);
        const std::size_t names = code_.namedCount();
        std::span<Variable* const> waiting = block.temporaries;
        for (std::size_t index = 0; index < block.statements.size(); ++index) {
            if (routine_.probes != nullptr) probe(startOf(*block.statements[index]));
            std::size_t count = 0;
            while (count < waiting.size() && waiting[count]->firstStatement == index) ++count;
            statement(*block.statements[index], waiting.first(count),
                      index + 1 == block.statements.size() ? to : nowhere);
            waiting = waiting.subspan(count);
        }
        code_.forgetNames(names);
    }

    // `newcomers` are the temporaries that this statement is the first to mention.
    void statement(Node& node, std::span<Variable* const> newcomers, const Destination& to) {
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
    void adopt(Variable& variable, Register reg, std::uint32_t at) {
        if (variable.boxed) code_.emit(Opcode::MakeBox, at, {reg, reg});
        place(variable, reg);
    }

    // Runs an inlined block whose parameter, if it has one, is in the register.
    void bodyWith(Block& block, Register argument, const Destination& to) {
        const std::size_t names = code_.namedCount();
        if (!block.parameters.empty()) place(*block.parameters[0], argument);
        compile(block, to);
        code_.forgetNames(names);
    }

    // Control

    // Ends the first arm of two and starts the second. Answers the label that belongs after both.
    Label otherwise(Label second, const Destination& to, Register base, std::uint32_t at) {
        const Label end = code_.newLabel();
        settle(to, base, at);
        if (to.kind != Answer && to.kind != HomeAnswer) code_.emit(Opcode::Jump, at, {end});
        code_.bind(second);
        release(base);
        return end;
    }

    void choice(Choice& node, const Destination& to) {
        const Register base = live();
        const Label second = code_.newLabel();
        compile(*node.condition, jumpIf(!node.sense, second, node.position));
        compile(*node.first, to);
        const Label end = otherwise(second, to, base, node.position);
        compile(*node.second, to);
        code_.bind(end);
    }

    void nilChoice(NilChoice& node, const Destination& to) {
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

    void whileLoop(While& node, const Destination& to) {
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
    void countingLoop(Count& node, const Destination& to) {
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

    void repeatingLoop(Count& node, const Destination& to) {
        const std::uint32_t at = node.position;
        const Register times = operand(*node.limit);
        const Register counter = live();
        if (!isIntegerLiteral(*node.limit))
            code_.emit(Opcode::Send, at, {counter, symbol("checkInlinedRepeat"), times});
        constant(integerLiteral(1), into(counter), at);
        passes(node, counter, times, std::nullopt);
        release(counter);
        deliver(times, to, at);
    }

    // Count skips the head while it has SmallIntegers. A Float comes through it each time, and sheds its rounding.
    void passes(Count& node, Register counter, Register limit, std::optional<Register> start) {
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
    void multiplyingPasses(Count& node, Register counter, Register limit, Register start) {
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

    void leaveIfPast(Count& node, Register counter, Register limit, Label exit) {
        const Register base = live();
        code_.emit(Opcode::Send, node.position, {base, symbol(node.descending ? ">=" : "<="), counter, limit});
        written(jumpIf(false, exit, node.position), base, node.position);
        release(base);
    }

    const Routine& routine_;
    Block& block_;
    Arena &tree_, &results_;
    Assembler code_;
    std::pmr::vector<Register> pending_; // the operands of the sends and closures that are under way
};

} // namespace

const Function& generate(Routine routine, Probes* probes, Arena& tree, Arena& results) {
    routine.probes = probes;
    analyze(routine, tree);
    return Generator(routine, *routine.block, tree, results).outermost();
}

} // namespace tenure::compiler
