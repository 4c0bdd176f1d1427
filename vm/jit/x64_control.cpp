#include "vm/jit/x64_emitter.h"

#include "vm/runtime/vm.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace tenure::jit::x64 {

using x86::CondCode;

namespace {

// Whether control only passes through.
bool isEmpty(const Block* block) {
    const Node* last = block->last();
    return block->index != 0 && block->nodes.size() == 1 && block->phis.empty() && last->op == Opcode::Goto &&
           last->moves.empty();
}

const Block* destinationOf(const Block* block) {
    while (isEmpty(block)) block = block->successors.front();
    return block;
}

} // namespace

void emitGraph(Vm& vm, const Routines& routines, Graph& graph, std::size_t slotCount, CompiledCode& compiled) {
    Emitter(vm, routines, slotCount, compiled).emit(graph);
}

void Emitter::emit(Graph& graph) {
    std::vector<Block*> order;
    std::ranges::remove_copy_if(graph.blocks, std::back_inserter(order), isEmpty);
    std::ranges::stable_partition(order, [](const Block* block) { return !block->isCold || block->index == 0; });
    labels_.resize(graph.blocks.size());
    for (const Block* block : order) labels_[block->index] = a.newLabel();

    prologue(graph);
    for (std::size_t index = 0; index < order.size(); ++index)
        emit(order[index], index + 1 < order.size() ? order[index + 1] : nullptr);
    for (; !rarePaths_.empty(); rarePaths_.pop_front()) {
        a.bind(rarePaths_.front().first);
        rarePaths_.front().second();
    }
    a.bind(deoptimize_);
    jumpTo(routines_.deoptimize);
    a.bind(help_); // no register is free here
    a.jmp(x86::ptr(x86::rip));
    a.embedUInt64(reinterpret_cast<std::uintptr_t>(routines_.help));
    a.align(asmjit::AlignMode::kData, wordBytes);
    a.bind(floatBias_);
    a.embedUInt64(Value::floatBias);

    compiled_.machineCode = a.finish();
    if (!compiled_.isValid()) return;
    for (auto [point, offset] : resumptions_)
        point->call.index = reinterpret_cast<std::uintptr_t>(compiled_.machineCode.start() + offset);
}

void Emitter::prologue(Graph& graph) {
    std::size_t above = 0;
    bool waits = false;
    graph.forEachNode([&](const Node* node) {
        // A message that is not understood needs a slot even if it has no arguments.
        if (node->has(calls)) above = std::max({above, node->inputs.size(), std::size_t{2}});
        if (node->op == Opcode::Poll)
            above = std::max<std::size_t>(above, allocatable.tagged + 2 * allocatable.doubles);
        waits |= node->op == Opcode::Poll || (node->has(calls) && node->op != Opcode::CallPrimitive);
    });
    compiled_.frameWords = slotCount_ + frameHeaderWords + above;
    if (compiled_.isLoop()) return;

    a.lea(rax, Assembler::slot(static_cast<std::ptrdiff_t>(compiled_.frameWords)));
    a.cmp(rax, a.at(vm_.guard.limitAddress()));
    a.ja(later([this] { leave(Departure::Reason::Call, compiled_.code); }));
    // A caller leaves this to its callee, since most that are compiled are never looked at.
    if (waits) a.store(Assembler::slot(methodSlot), compiled_.code->method.bits());
}

Label Emitter::labelOf(const Block* block) { return block ? labels_[destinationOf(block)->index] : Label(); }

void Emitter::emit(Block* block, const Block* next) {
    if (block->loop) a.align(asmjit::AlignMode::kCode, 16);
    a.bind(labels_[block->index]);
    fresh_.clear();
    auto saveIfNeeded = [&](Node* value) {
        if (value->reg != atHome && value->slot >= 0) move({value, atHome}, {value, value->reg});
    };
    std::ranges::for_each(block->phis, saveIfNeeded);
    for (Node* node : block->nodes) {
        for (const auto& [to, from] : node->moves) move(to, from);
        emit(node, next);
        saveIfNeeded(node);
    }
}

void Emitter::emit(Node* node, const Block* next) {
    const List<Block*>& successors = node->block->successors;
    switch (node->op) {
    case Opcode::Parameter:
    case Opcode::Discard: break;
    case Opcode::Test: return test(node);
    case Opcode::Guard: {
        Label holds = a.newLabel();
        jumpOn(node, holds, exitFor(node), holds);
        a.bind(holds);
        break;
    }
    case Opcode::CallPrimitive: return callPrimitive(node);
    case Opcode::Call:
    case Opcode::CallFound:
    case Opcode::Send:
    case Opcode::CallBlock: return call(node);
    case Opcode::Poll: return poll(node);
    case Opcode::Goto:
        if (destinationOf(successors[0]) != next) a.jmp(labelOf(successors[0]));
        break;
    case Opcode::Branch: return jumpOn(node, labelOf(successors[0]), labelOf(successors[1]), labelOf(next));
    case Opcode::Return:
        load(rax, input(node, 0));
        a.ret();
        break;
    case Opcode::ReturnFromHome:
        load(rax, input(node, 0));
        load(rdi, input(node, 1));
        a.mov(rsi, rax);
        return leave(Departure::Reason::ReturnFromHome, &compiled_.addSafepoint(node, slotCount_));
    case Opcode::Deoptimize:
        a.load(rax, &compiled_.addExit(node));
        a.jmp(deoptimize_);
        break;
    default: compute(node);
    }
}

// Conditions

CondCode Emitter::evaluateKind(const Node* node, const Label& whenFalse) {
    Kind kind = node->condition().kind;
    x86::Gp value = inRegister(input(node, 0), rcx);
    if (kind == integerKind) {
        a.test(value.r8(), Value::integerTag);
        return CondCode::kNotZero;
    }
    if (kind == floatKind) {
        a.lea(eax, x86::ptr(value, -static_cast<int>(Value::floatTag)));
        a.test(x86::al, 3);
    } else if (kind == characterKind) {
        a.cmp(value.r8(), Value::characterTag);
    } else if (const auto* found = std::ranges::find(immediateKinds, kind); found != immediateKinds.end()) {
        a.cmp(value, found - immediateKinds.begin()); // nil, false or true
    } else {
        a.loadKind(value, whenFalse);
        a.cmp(eax, kind);
    }
    return CondCode::kEqual;
}

// Answers the flags that say that the predicate holds, unless it has jumped already.
CondCode Emitter::evaluate(const Node* node, const Label& whenFalse) {
    auto compare = [&](CondCode holds) {
        bool swaps = node->inputs[0]->isConstant();
        x86::Gp left = inRegister(input(node, swaps ? 1 : 0), rax);
        a.emit(x86::Inst::kIdCmp, left, anywhere(input(node, swaps ? 0 : 1), rcx));
        return swaps ? x86::reverseCond(holds) : holds;
    };
    // Backward, so that an unordered result is neither above nor equal.
    auto compareDoubles = [&](CondCode holds) {
        x86::Xmm right = inRegister(input(node, 1), x86::xmm14);
        a.ucomisd(right, inRegister(input(node, 0), x86::xmm15));
        if (holds == CondCode::kEqual) a.jp(whenFalse);
        return holds;
    };
    switch (node->predicate) {
    case Predicate::HasKind: return evaluateKind(node, whenFalse);
    case Predicate::IsBoolean:
        a.lea(rax, x86::ptr(inRegister(input(node, 0), rax), -static_cast<int>(Value::falseBits)));
        a.test(rax, ~static_cast<std::int64_t>(Value::trueBits - Value::falseBits));
        return CondCode::kZero;
    case Predicate::IsFailure: a.cmp(inRegister(input(node, 0), rax).r8(), Value::failureTag); return CondCode::kEqual;
    case Predicate::IsWritable:
        a.test(Assembler::word(inRegister(input(node, 0), rax), -1, 1, 2), Object::readOnlyBit >> 16);
        return CondCode::kZero;
    case Predicate::Identical: return compare(CondCode::kEqual);
    case Predicate::Less: return compare(CondCode::kSignedLT);
    case Predicate::LessOrEqual: return compare(CondCode::kSignedLE);
    case Predicate::Below: return compare(CondCode::kUnsignedLT);
    case Predicate::InBounds:
        a.lea(rax, x86::ptr(inRegister(input(node, 0), rax), -2));
        a.emit(x86::Inst::kIdCmp, rax, anywhere(input(node, 1), rcx));
        return CondCode::kUnsignedLT;
    case Predicate::SumFits: flagsOf(Opcode::Add, node); return CondCode::kNO;
    case Predicate::DifferenceFits: flagsOf(Opcode::Subtract, node); return CondCode::kNO;
    case Predicate::ProductFits: flagsOf(Opcode::Multiply, node); return CondCode::kNO;
    case Predicate::DoubleLess: return compareDoubles(CondCode::kUnsignedGT);
    case Predicate::DoubleLessOrEqual: return compareDoubles(CondCode::kUnsignedGE);
    case Predicate::DoubleEqual: break;
    }
    return compareDoubles(CondCode::kEqual);
}

void Emitter::jumpOn(const Node* node, Label whenTrue, Label whenFalse, const Label& next) {
    if (node->negated) std::swap(whenTrue, whenFalse);
    CondCode holds = evaluate(node, whenFalse);
    if (whenTrue.id() == next.id()) {
        a.j(x86::negateCond(holds), whenFalse);
        return;
    }
    a.j(holds, whenTrue);
    if (whenFalse.id() != next.id()) a.jmp(whenFalse);
}

void Emitter::test(const Node* node) {
    Label done = a.newLabel();
    a.mov(edx, Value::boolean(node->negated).bits());
    CondCode holds = evaluate(node, done);
    a.mov(eax, Value::boolean(!node->negated).bits());
    a.cmov(holds, edx, eax);
    a.bind(done);
    a.mov(tagged(node->reg), rdx);
}

// Calls

void Emitter::passArguments(const Node* node) {
    for (std::size_t index = 0; index < node->inputs.size(); ++index) {
        store(Assembler::slot(static_cast<std::ptrdiff_t>(slotCount_ + frameHeaderWords + index)), input(node, index));
    }
}

void Emitter::call(Node* node) {
    Safepoint& point = compiled_.addSafepoint(node, slotCount_);
    passArguments(node);
    a.add(frame, point.call.top * wordBytes);
    a.store(Assembler::slot(returnSlot), returnAddress(&point.call).bits());
    if (node->op == Opcode::Call) {
        a.load(rdi, node->code);
        a.call(x86::ptr(rdi, offsetof(Code, machineCode)));
    } else if (node->op == Opcode::CallFound) {
        a.mov(rdi, Assembler::slot(std::ssize(node->inputs) - 1));
        a.sub(rdi, Value::integerTag);
        a.call(x86::ptr(rdi, offsetof(Code, machineCode)));
    } else {
        a.load(rsi, node->constant.bits());
        a.mov(edx, node->inputs.size() - 1);
        a.load(rax, node->op == Opcode::Send ? routines_.send : routines_.callBlock);
        a.call(rax);
    }
    resumeHere(point);
    if (node->reg != atHome) a.mov(tagged(node->reg), rax);
}

void Emitter::resumeHere(Safepoint& point) {
    resumptions_.emplace_back(&point, a.offset());
    a.sub(frame, point.call.top * wordBytes);
    fresh_.clear();
}

void Emitter::callPrimitive(const Node* node) {
    passArguments(node);
    a.mov(rdi, machine);
    a.lea(rsi, Assembler::slot(static_cast<std::ptrdiff_t>(slotCount_ + frameHeaderWords)));
    a.callAligned(std::bit_cast<const void*>(node->function));
    if (node->reg != atHome) a.mov(tagged(node->reg), rax);
}

// What is only in a register borrows a slot past the others while the collector looks.
void Emitter::poll(Node* node) {
    Label back = a.newLabel();
    a.cmp(frame, a.at(vm_.guard.limitAddress()));
    a.ja(later([this, node, back] {
        std::size_t slots = slotCount_;
        for (auto [value, reg] : node->survivors) {
            if (value->slot >= 0) continue;
            value->slot = static_cast<int>(std::exchange(slots, slots + (value->isDouble ? 2 : 1)));
            move({value, atHome}, {value, reg});
        }
        Safepoint& point = compiled_.addSafepoint(node, slots);
        leave(Departure::Reason::Poll, &point);
        resumeHere(point);
        for (auto [value, reg] : node->survivors) {
            if (reg != atHome) move({value, reg}, {value, atHome});
            if (value->slot >= static_cast<int>(slotCount_)) value->slot = -1;
        }
        a.jmp(back);
    }));
    a.bind(back);
    fresh_.clear();
}

// Rare paths

void Emitter::jumpTo(const void* routine) {
    a.load(rdx, routine);
    a.jmp(rdx);
}

void Emitter::leave(Departure::Reason reason, const void* subject) {
    a.mov(eax, reason);
    a.load(rcx, subject);
    jumpTo(routines_.leave);
}

Label Emitter::later(std::function<void()> rarePath) {
    return rarePaths_.emplace_back(a.newLabel(), std::move(rarePath)).first;
}

Label Emitter::exitFor(const Node* node) {
    return later([this, node] {
        a.load(rax, &compiled_.addExit(node));
        a.jmp(deoptimize_);
    });
}

void Emitter::help(Helper helper) {
    a.load(rcx, std::bit_cast<const void*>(helper));
    a.call(help_);
}

} // namespace tenure::jit::x64
