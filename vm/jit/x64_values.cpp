#include "vm/jit/x64_emitter.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

namespace tenure::jit::x64 {

using x86::xmm14, x86::xmm15;
using x86::Inst::Id;

namespace {

constexpr int objectTag = Value::objectTag;

std::optional<std::int32_t> immediateOf(const Node* value, std::int64_t adjustment = 0) {
    std::int64_t bits = static_cast<std::int64_t>(value->constant.bits()) + adjustment;
    if (value->op != Opcode::Constant || !asmjit::Support::isInt32(bits)) return std::nullopt;
    return static_cast<std::int32_t>(bits);
}

bool mayBeObject(const Node* value) {
    if (value->isConstant()) return value->constant.isObject();
    return value->op != Opcode::Test &&
           (value->kind == floatKind || std::ranges::count(immediateKinds, value->kind) == 0);
}

std::uint64_t allocateSlowly(Vm& vm, std::uint64_t kind, std::uint64_t size) {
    return reinterpret_cast<std::uintptr_t>(vm.heap.allocate(static_cast<Kind>(kind), size));
}

std::uint64_t boxSlowly(Vm& vm, std::uint64_t bits, std::uint64_t) {
    return boxFloat(vm, std::bit_cast<double>(bits)).bits();
}

std::uint64_t noteStore(Vm& vm, std::uint64_t object, std::uint64_t slot) {
    vm.heap.noteStores(Value::fromBits(object).asObject(), {reinterpret_cast<Value*>(slot), 1});
    return 0;
}

} // namespace

// Operands

void Emitter::load(const x86::Gp& destination, const Operand& from) {
    if (from.node->isConstant()) return a.load(destination, from.node->constant.bits());
    if (from.reg == atHome) {
        a.mov(destination, Assembler::slot(from.node->slot));
    } else if (tagged(from.reg) != destination) {
        a.mov(destination, tagged(from.reg));
    }
}

void Emitter::load(const x86::Xmm& destination, const Operand& from) {
    if (from.node->isConstant()) {
        a.load(rax, static_cast<std::uint64_t>(from.node->number));
        a.movq(destination, rax);
    } else if (from.reg == atHome) {
        a.movups(destination, Assembler::slot(from.node->slot).cloneResized(16));
        a.pshufd(destination, destination, 0b1101);
    } else if (xmm(from.reg) != destination) {
        a.movaps(destination, xmm(from.reg));
    }
}

void Emitter::store(const x86::Mem& destination, const Operand& from) {
    if (from.node->isConstant()) return a.store(destination, from.node->constant.bits());
    a.mov(destination, inRegister(from, rcx));
}

void Emitter::move(const Operand& to, const Operand& from) {
    if (!to.node->isDouble)
        return to.reg == atHome ? store(Assembler::slot(to.node->slot), from) : load(tagged(to.reg), from);
    if (to.reg != atHome) return load(xmm(to.reg), from);
    x86::Mem slots = Assembler::slot(to.node->slot).cloneResized(16);
    if (from.reg != atHome) {
        a.pcmpeqd(xmm15, xmm15);
        a.punpckldq(xmm15, xmm(from.reg));
    } else if (from.node->isConstant()) {
        auto bits = static_cast<std::uint64_t>(from.node->number);
        a.store(Assembler::slot(to.node->slot), bits << 32 | UINT32_MAX);
        return a.store(Assembler::slot(to.node->slot + 1), bits | UINT32_MAX);
    } else {
        a.movups(xmm15, Assembler::slot(from.node->slot).cloneResized(16));
    }
    a.movups(slots, xmm15);
}

x86::Gp Emitter::inRegister(const Operand& operand, const x86::Gp& spare) {
    if (operand.reg != atHome) return tagged(operand.reg);
    load(spare, operand);
    return spare;
}

x86::Xmm Emitter::inRegister(const Operand& operand, const x86::Xmm& spare) {
    if (operand.reg != atHome) return xmm(operand.reg);
    load(spare, operand);
    return spare;
}

asmjit::Operand Emitter::anywhere(const Operand& operand, const x86::Gp& spare) {
    if (auto immediate = immediateOf(operand.node)) return asmjit::Imm(*immediate);
    if (operand.reg == atHome && !operand.node->isConstant()) return Assembler::slot(operand.node->slot);
    return inRegister(operand, spare);
}

void Emitter::compute(const Node* node) {
    x86::Gp result = tagged(node->isDouble ? atHome : node->reg);
    auto first = [&] { return inRegister(input(node, 0), rax); };
    auto bitwise = [&](Id instruction) {
        load(rax, input(node, 0));
        a.emit(instruction, rax, anywhere(input(node, 1), rcx));
        if (node->op == Opcode::BitXor) a.or_(rax, Value::integerTag);
        a.mov(result, rax);
    };
    auto tag = [&](const x86::Gp& number) { a.lea(result, x86::ptr(number, number, 0, 1)); };

    switch (node->op) {
    case Opcode::Add:
    case Opcode::Subtract: return addOrSubtract(node);
    case Opcode::Multiply:
        flagsOf(Opcode::Multiply, node);
        if (node->place) a.jo(exitFor(node));
        a.lea(result, x86::ptr(rax, 1));
        break;
    case Opcode::Quotient:
    case Opcode::Remainder:
    case Opcode::FloorDivide:
    case Opcode::FloorModulo:
        divide(node);
        return tag(node->op == Opcode::Quotient || node->op == Opcode::FloorDivide ? rax : rdx);
    case Opcode::BitAnd: return bitwise(Id::kIdAnd);
    case Opcode::BitOr: return bitwise(Id::kIdOr);
    case Opcode::BitXor: return bitwise(Id::kIdXor);
    case Opcode::ShiftLeft:
    case Opcode::ShiftRight: return shift(node);
    case Opcode::Scramble:
        load(rax, input(node, 0));
        a.sar(rax, 1);
        a.load(rcx, scrambleFactor);
        a.imul(rax, rcx);
        a.mov(rdx, rax);
        a.shr(rdx, 32);
        a.xor_(rax, rdx);
        a.imul(rax, rcx);
        a.shr(rax, 32);
        return tag(rax);
    case Opcode::CodePoint:
        load(result, input(node, 0));
        a.shr(result, 7);
        a.or_(result, Value::integerTag);
        break;
    case Opcode::ToCharacter:
        load(result, input(node, 0));
        a.shl(result, 7);
        a.sub(result, (Value::integerTag << 7) - Value::characterTag);
        break;
    case Opcode::Box: return box(node);
    case Opcode::Unbox:
        load(rax, input(node, 0));
        a.ror(rax, Value::floatRotation);
        a.sub(rax, x86::qword_ptr(floatBias_));
        a.movq(xmm(node->reg), rax);
        break;
    case Opcode::ToDouble:
        load(rax, input(node, 0));
        a.sar(rax, 1);
        a.xorps(xmm(node->reg), xmm(node->reg));
        a.cvtsi2sd(xmm(node->reg), rax);
        break;
    case Opcode::Truncate: a.cvttsd2si(rax, inRegister(input(node, 0), xmm15)); return tag(rax);
    case Opcode::DoubleAdd: return onDoubles(node, Id::kIdAddsd);
    case Opcode::DoubleSubtract: return onDoubles(node, Id::kIdSubsd);
    case Opcode::DoubleMultiply: return onDoubles(node, Id::kIdMulsd);
    case Opcode::DoubleDivide: return onDoubles(node, Id::kIdDivsd);
    case Opcode::SquareRoot:
        load(xmm(node->reg), input(node, 0));
        a.sqrtsd(xmm(node->reg), xmm(node->reg));
        break;
    case Opcode::Magnitude:
        load(xmm(node->reg), input(node, 0));
        a.psllq(xmm(node->reg), 1);
        a.psrlq(xmm(node->reg), 1);
        break;
    case Opcode::Negate:
        load(xmm(node->reg), input(node, 0));
        a.pcmpeqd(xmm14, xmm14);
        a.psllq(xmm14, 63);
        a.xorps(xmm(node->reg), xmm14);
        break;
    case Opcode::Size: size(node); return tag(rcx);
    case Opcode::Load: a.mov(result, Assembler::word(first(), node->number)); break;
    case Opcode::Store: return storeWithBarrier(node, Assembler::word(first(), node->number));
    case Opcode::LoadElement: return loadElement(node);
    case Opcode::StoreElement: return storeElement(node);
    case Opcode::Allocate: return allocate(node);
    case Opcode::AllocateArray: return allocateArray(node);
    case Opcode::Mark:
        a.mov(result, a.at(&vm_.roots.lastMark));
        a.add(result, 2);
        a.mov(a.at(&vm_.roots.lastMark), result);
        break;
    default: assert(false);
    }
}

// Integers

// Leaves the tagged sum or difference, or twice the product, in rax, and the overflow flag to match.
void Emitter::flagsOf(Opcode operation, const Node* node) {
    bool swaps = operation != Opcode::Subtract && node->inputs[0]->isConstant();
    Operand left = input(node, swaps ? 1 : 0), right = input(node, swaps ? 0 : 1);
    Id instruction = operation == Opcode::Add ? Id::kIdAdd : operation == Opcode::Subtract ? Id::kIdSub : Id::kIdImul;
    load(rax, left);
    if (operation == Opcode::Multiply) a.sar(rax, 1);
    if (auto untagged = immediateOf(right.node, -1)) {
        a.emit(instruction, rax, asmjit::Imm(*untagged));
    } else {
        a.lea(rcx, x86::ptr(inRegister(right, rcx), -1));
        a.emit(instruction, rax, rcx);
    }
}

void Emitter::addOrSubtract(const Node* node) {
    auto addend = immediateOf(node->inputs[1], -1);
    if (!node->place && addend && node->op == Opcode::Add) {
        a.lea(tagged(node->reg), x86::ptr(inRegister(input(node, 0), rax), *addend));
        return;
    }
    flagsOf(node->op, node);
    if (node->place) a.jo(exitFor(node));
    a.mov(tagged(node->reg), rax);
}

// Leaves the untagged quotient in rax and the remainder in rdx.
void Emitter::divide(const Node* node) {
    std::int64_t divisor = node->inputs[1]->integer().value_or(0);
    if (divisor > 1 && divisor <= INT32_MAX) {
        // Dividends have 62 bits and a sign, so this reciprocal is exact enough and fits a signed word.
        auto shift = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(divisor - 1)));
        load(rcx, input(node, 0));
        a.sar(rcx, 1);
        a.load(rax, static_cast<std::uint64_t>((static_cast<__uint128_t>(1) << (62 + shift)) /
                                               static_cast<std::uint64_t>(divisor)) +
                        1);
        a.lea(rdx, x86::ptr(rcx, rcx));
        a.imul(rdx, rax, rdx);
        a.sar(rdx, shift - 1);
        a.bt(rcx, 63);
        a.adc(rdx, 0);
        a.mov(rax, rdx);
        a.imul(rdx, rdx, -divisor);
        a.add(rdx, rcx);
        a.mov(ecx, divisor);
    } else {
        load(rax, input(node, 0));
        load(rcx, input(node, 1));
        a.sar(rax, 1);
        a.sar(rcx, 1);
        a.cqo();
        a.idiv(rcx);
    }
    if (node->op == Opcode::FloorDivide) {
        a.sar(rdx, 63);
        a.add(rax, rdx);
    } else if (node->op == Opcode::FloorModulo) {
        a.add(rcx, rdx);
        a.test(rdx, rdx);
        a.cmovs(rdx, rcx);
    }
}

void Emitter::shift(const Node* node) {
    Id instruction = node->op == Opcode::ShiftLeft ? Id::kIdShl : Id::kIdSar;
    a.lea(rax, x86::ptr(inRegister(input(node, 0), rax), -1));
    if (auto count = node->inputs[1]->integer()) {
        a.emit(instruction, rax, asmjit::Imm(*count & 63));
    } else {
        load(rcx, input(node, 1));
        a.shr(ecx, 1);
        a.emit(instruction, rax, x86::cl);
    }
    a.or_(rax, Value::integerTag);
    a.mov(tagged(node->reg), rax);
}

// Floats

void Emitter::box(const Node* node) {
    Label done = a.newLabel();
    x86::Gp result = tagged(node->reg);
    x86::Xmm number = inRegister(input(node, 0), xmm15);
    a.movq(result, number);
    a.add(result, x86::qword_ptr(floatBias_));
    a.rol(result, Value::floatRotation);
    a.lea(ecx, x86::ptr(result, -static_cast<int>(Value::floatTag)));
    a.test(x86::cl, 3);
    Label slowly = later([this, result, number, done] {
        a.movq(rax, number);
        help(boxSlowly);
        a.mov(result, rax);
        a.jmp(done);
    });
    a.jnz(later([this, result, number, slowly, done] {
        bump(heapFloatKind, 1, slowly);
        a.movsd(x86::qword_ptr(rax, wordBytes), number);
        a.lea(result, x86::ptr(rax, objectTag));
        a.jmp(done);
    }));
    a.bind(done);
}

void Emitter::onDoubles(const Node* node, Id instruction) {
    x86::Xmm right = inRegister(input(node, 1), xmm14);
    x86::Xmm work = xmm(node->reg) == right ? xmm15 : xmm(node->reg);
    load(work, input(node, 0));
    a.emit(instruction, work, right);
    if (work != xmm(node->reg)) a.movaps(xmm(node->reg), work);
}

// Memory

// Leaves it untagged in rcx.
void Emitter::size(const Node* node) {
    Label done = a.newLabel();
    x86::Gp object = inRegister(input(node, 0), rax);
    a.movzx(ecx, Assembler::word(object, -1, 1, Object::sizeShift / 8));
    a.cmp(ecx, Object::overflowSize);
    a.short_().jne(done);
    a.mov(rcx, Assembler::word(object, -2));
    a.ror(rcx, Object::sizeShift);
    a.shr(rcx, 8);
    a.bind(done);
}

// Uses rax for the object and rdx for the index, if they are not in registers.
x86::Mem Emitter::elementAt(const Node* node) {
    auto element = static_cast<Element>(node->number);
    int width = element == Element::Byte ? 1 : element == Element::Word ? 4 : 8;
    auto bytes = static_cast<std::uint32_t>(width);
    x86::Gp object = inRegister(input(node, 0), rax);
    int first = 8 - objectTag;
    if (auto index = node->inputs[1]->integer(); index && *index > 0 && *index < 1'000'000) {
        return x86::ptr(object, first + static_cast<int>(*index - 1) * width, bytes);
    }
    // A tagged index is twice too big, and one more.
    if (element != Element::Byte)
        return x86::ptr(object, inRegister(input(node, 1), rdx), width == 8 ? 2 : 1, first - width - width / 2, bytes);
    load(rdx, input(node, 1));
    a.shr(rdx, 1);
    return x86::ptr(object, rdx, 0, first - 1, bytes);
}

void Emitter::loadElement(const Node* node) {
    x86::Mem element = elementAt(node);
    switch (static_cast<Element>(node->number)) {
    case Element::Value: a.mov(tagged(node->reg), element); return;
    case Element::Double: a.movsd(xmm(node->reg), element); return;
    case Element::Byte: a.movzx(eax, element); break;
    case Element::Word: a.mov(eax, element); break;
    }
    a.lea(tagged(node->reg), x86::ptr(rax, rax, 0, 1));
}

void Emitter::storeElement(const Node* node) {
    auto element = static_cast<Element>(node->number);
    if (element == Element::Value) return storeWithBarrier(node, elementAt(node));
    if (element == Element::Double) {
        x86::Xmm number = inRegister(input(node, 2), xmm15);
        a.movsd(elementAt(node), number);
        return;
    }
    load(rcx, input(node, 2));
    a.shr(rcx, 1);
    a.mov(elementAt(node), element == Element::Byte ? x86::Gp(x86::cl) : x86::Gp(ecx));
}

void Emitter::storeWithBarrier(const Node* node, const x86::Mem& destination) {
    Operand value = input(node, node->inputs.size() - 1);
    store(destination, value);
    if (!mayBeObject(value.node) || std::ranges::count(fresh_, node->inputs[0]) != 0) return;

    // Most stores into old objects that need no more are of numbers, so that test comes first.
    Label done = a.newLabel();
    x86::Gp object = tagged(node->where[0]);
    bool isObject = value.node->kind != Kind{} && value.node->kind != floatKind;
    if (value.node->kind == floatKind) {
        a.test((value.reg == atHome ? x86::Gp(rcx) : tagged(value.reg)).r8(), Value::floatTag);
        a.short_().jnz(done);
    } else if (!isObject) {
        a.lea(ecx, x86::ptr(value.reg == atHome ? x86::Gp(rcx) : tagged(value.reg), -objectTag));
        a.test(x86::cl, 7);
        a.short_().jnz(done);
    }
    a.test(Assembler::word(object, -1, 1, 2), Object::watchedBit >> 16);
    a.jnz(later([this, object, destination, done] {
        a.lea(rdx, destination);
        a.mov(rax, object);
        help(noteStore);
        a.jmp(done);
    }));
    a.bind(done);
}

// Leaves in rax the address of a new header, with so many words after it.
void Emitter::bump(Kind kind, std::size_t size, const Label& ifFull) {
    a.mov(rax, a.at(vm_.heap.edenTopAddress()));
    a.lea(rcx, x86::ptr(rax, static_cast<std::int32_t>(Object::wordsFor(Shape::Fields, size) * wordBytes)));
    a.cmp(rcx, a.at(vm_.heap.edenLimitAddress()));
    a.ja(ifFull);
    a.mov(a.at(vm_.heap.edenTopAddress()), rcx);
    a.store(x86::qword_ptr(rax), Object::headerFor(kind, size));
}

void Emitter::allocate(const Node* node) {
    std::size_t size = node->inputs.size();
    Label made = a.newLabel();
    Label slowly = later([this, node, size, made] {
        a.mov(eax, node->kind);
        a.mov(edx, size);
        help(allocateSlowly);
        a.jmp(made);
    });
    if (size >= Object::overflowSize) a.jmp(slowly);
    bump(node->kind, size, slowly);
    a.bind(made);
    for (std::size_t index = 0; index < size; ++index)
        store(x86::qword_ptr(rax, static_cast<std::int32_t>((index + 1) * wordBytes)), input(node, index));
    a.lea(tagged(node->reg), x86::ptr(rax, objectTag));
    fresh_.push_back(node);
}

void Emitter::allocateArray(const Node* node) {
    Label clear = a.newLabel(), made = a.newLabel();
    auto kind = static_cast<Kind>(node->number);
    load(rdx, input(node, 0));
    a.shr(edx, 1);
    a.mov(rax, a.at(vm_.heap.edenTopAddress()));
    a.lea(ecx, x86::ptr(rdx, shapeOf(kind) == Shape::Bytes ? 7 : 0));
    if (shapeOf(kind) == Shape::Bytes) a.shr(ecx, 3);
    a.cmp(ecx, 1); // the carry makes room for the one word that even an empty array has
    a.adc(ecx, 1);
    a.lea(rcx, x86::ptr(rax, rcx, 3));
    a.cmp(rcx, a.at(vm_.heap.edenLimitAddress()));
    a.ja(later([this, kind, made] {
        a.mov(eax, kind);
        help(allocateSlowly);
        a.jmp(made);
    }));
    a.mov(a.at(vm_.heap.edenTopAddress()), rcx);
    a.bind(clear);
    a.sub(rcx, wordBytes);
    a.mov(x86::qword_ptr(rcx), 0);
    a.cmp(rcx, rax);
    a.jne(clear);
    a.shl(edx, Object::sizeShift);
    a.or_(edx, kind);
    a.mov(x86::ptr(rax), rdx);
    a.bind(made);
    a.lea(tagged(node->reg), x86::ptr(rax, objectTag));
    fresh_.push_back(node);
}

} // namespace tenure::jit::x64
