// The machine code for calls: of methods and blocks, of primitives, and of C.
#include "vm/jit/code_generator.h"

#include "vm/runtime/vm.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace tenure::jit {

void CodeGenerator::storeArguments(const Node* node, std::size_t first) {
    for (std::size_t index = first; index < node->inputs.size(); ++index)
        store(slot(allocation_.slotCount + frameHeaderWords + index), input(node, index), is.scratch);
}

void CodeGenerator::passInRegisters(const Node* node, std::size_t count) {
    std::vector<Move> moves;
    moves.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
        moves.push_back({{node->inputs[index], is.arguments[index]}, operand(node, index)});
    moveAtOnce(std::move(moves));
}

void CodeGenerator::call(const Node* node) {
    Safepoint& point = compiled_.addSafepoint(node, allocation_);
    std::size_t count = node->inputs.size() - (node->op == Opcode::CallFound ? 1 : 0);
    std::size_t inRegisters = std::min(count, is.arguments.size());
    storeArguments(node, inRegisters);
    passInRegisters(node, inRegisters);
    a.operate(Operation::Add, is.frame, is.frame, constant(point.call.top * wordBytes));
    store(slotAt(is, returnSlot), bitsOf(&point.call), is.scratch);

    Label done = a.newLabel();
    if (node->op == Opcode::Send) {
        callSend(node, done);
    } else if (node->op == Opcode::CallBlock) {
        callBlock(node);
    } else if (node->op == Opcode::Call && node->code == compiled_.code && !compiled_.isLoop()) {
        a.call(entry_);
    } else {
        a.move(is.secondScratch, node->op == Opcode::Call ? Source(bitsOf(node->code)) : slot(count));
        if (node->op == Opcode::CallFound)
            a.operate(Operation::Add, is.secondScratch, is.secondScratch, -constant(Value::integerTag));
        callFound();
    }
    a.bind(done);
    finishCall(node, point);
}

void CodeGenerator::finishCall(const Node* node, Safepoint& point) {
    resumeHere(point);
    if (resultOf(node) != Reg::None) a.move(resultOf(node), is.scratch);
}

void CodeGenerator::callFound() { a.call(Address{is.secondScratch, offsetof(Code, machineCode)}); }

// As CodeCache::lookup.
void CodeGenerator::callSend(const Node* node, Label done) {
    using Entry = CodeCache::Entry;
    Value selector = node->value();
    Reg key = is.scratch, entry = is.secondScratch;
    loadKind(key, is.arguments[0], maxClasses - 1);
    a.operate(Operation::Add, entry, key, constant(CodeCache::slotFor({}, selector) % CodeCache::entryCount));
    a.operate(Operation::BitAnd, entry, entry, constant(CodeCache::entryCount - 1));
    a.operate(Operation::ShiftLeft, entry, entry, constant(std::countr_zero(sizeof(Entry))));
    a.operate(Operation::Add, entry, entry, bitsOf(vm_.code.entries()));
    a.operate(Operation::BitOr, key, key, constant(CodeCache::keyFor({}, selector)));
    Label missed = later([=, this] {
        a.move(is.scratch, node->number);
        a.move(is.secondScratch, std::ssize(node->inputs) - 1);
        a.call(bitsOf(routines_.send));
        a.jump(done);
    });
    a.jumpIf(!Comparison{Relation::Equal, key, Address{entry, offsetof(Entry, key)}}, missed);
    a.move(entry, Address{entry, offsetof(Entry, code)});
    callFound();
}

// A block that has never run has no Code yet.
void CodeGenerator::callBlock(const Node* node) {
    Reg code = is.secondScratch;
    Label found = a.newLabel();
    Label refused = later([=, this] {
        a.move(is.secondScratch, bitsOf(node->code));
        a.jump(found);
    });
    a.move(code, wordOf(is.arguments[0], 0));
    a.move(code, wordOf(code, slotAtOffset(offsetof(Method, code))));
    a.jumpIf({Relation::Equal, code, constant(0)}, refused);
    a.operate(Operation::Add, code, code, -constant(Value::integerTag));
    Address arity{code, offsetof(Code, arity)};
    a.jumpIf(!Comparison{Relation::Equal, arity, std::ssize(node->inputs) - 1, sizeof(Code::arity)}, refused);
    a.bind(found);
    callFound();
}

void CodeGenerator::resumeHere(Safepoint& point) {
    point.call.index = a.offset();
    a.operate(Operation::Add, is.frame, is.frame, -constant(point.call.top * wordBytes));
    fresh_.clear();
}

void CodeGenerator::callPrimitive(const Node* node) {
    storeArguments(node, 0);
    a.move(is.cArguments[0], is.vm);
    a.loadAddress(is.cArguments[1], slot(allocation_.slotCount + frameHeaderWords));
    a.callC(node->function);
    placeSamples(node);
    a.move(resultOf(node), is.scratch);
}

// A C function's arguments may be in any registers, the scratch ones too. So an operand goes by way of the frame if an
// earlier one takes its register, or if it would need a scratch.
void CodeGenerator::callC(const Node* node) {
    std::vector<std::pair<Reg, Source>> moves;
    const Reg *word = is.cArguments.data(), *real = is.cDoubleArguments.data();
    for (std::size_t index = 0; index < node->inputs.size(); ++index) {
        bool isDouble = node->inputs[index]->is(Representation::Double);
        Source from = input(node, index);
        bool isOverwritten = std::ranges::any_of(moves, [&](const auto& each) { return from == Source(each.first); });
        if (isOverwritten || (isDouble && node->inputs[index]->isConstant())) {
            Address place = slot(allocation_.slotCount + frameHeaderWords + index);
            store(place, std::exchange(from, place), is.scratch);
        }
        moves.emplace_back(isDouble ? *real++ : *word++, from);
    }
    for (const auto& [to, from] : moves) a.move(to, from);
    a.callC(node->function);
    a.move(resultOf(node), node->is(Representation::Double) ? is.cDoubleArguments[0] : is.scratch);
}

} // namespace tenure::jit
