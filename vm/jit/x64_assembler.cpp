#include "vm/jit/asmjit_assembler.h"

#include <asmjit/x86.h>

namespace tenure::jit {

namespace {

namespace x86 = asmjit::x86;
using x86::CondCode, x86::Inst::Id, x86::rax, x86::rcx, x86::rdx, x86::rsp, x86::xmm15;

constexpr RegSet setOf(std::initializer_list<std::uint32_t> numbers) {
    RegSet set = 0;
    for (std::uint32_t number : numbers) set |= bitOf(general(number));
    return set;
}

enum : std::uint32_t { Rax, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14, R15 };

// xmm15 is for this file alone.
constexpr Conventions systemV{
    .frame = general(Rbx),
    .vm = general(R15),
    .scratch = general(Rax),
    .secondScratch = general(Rcx),
    .doubleScratch = forDoubles(14),
    .arguments = {general(Rdi), general(Rsi), general(Rdx), general(R8)},
    .cArguments = {general(Rdi), general(Rsi), general(Rdx), general(Rcx), general(R8), general(R9)},
    .cDoubleArguments = {forDoubles(0), forDoubles(1), forDoubles(2), forDoubles(3), forDoubles(4), forDoubles(5),
                         forDoubles(6), forDoubles(7)},
    .allocatable = setOf({Rdx, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14}) | RegSet{0x3FFF} << regCount / 2,
    .preservedByC = setOf({Rbx, Rbp, R12, R13, R14, R15}),
    .pushBytes = 8,
    .callBytes = 8,
    .dwarfReturnAddress = 16,
    .dwarfNumbers = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15},
};

// The first time takes a while, which only the compiler's thread should have to wait for.
const asmjit::CpuFeatures::X86& features() { return asmjit::CpuInfo::host().features().x86(); }
bool hasThreeOperands() { return features().hasAVX() && features().hasBMI2(); }

class X64 final : public AsmjitAssembler<x86::Assembler> {
public:
    X64() : AsmjitAssembler(asmjit::Arch::kX64) { a.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign); }

    [[nodiscard]] const Conventions& conventions() const override { return systemV; }

    void move(Reg to, const Source& from, unsigned bytes) override {
        if (is(from, to)) return;
        if (isForDoubles(to)) return moveDouble(xmm(to), from, bytes);
        if (const auto* bits = std::get_if<std::int64_t>(&from))
            a.mov(gp(to, asmjit::Support::isUInt32(*bits) ? 4 : 8), *bits);
        else if (const auto* address = std::get_if<Address>(&from))
            a.emit(bytes < 4 ? Id::kIdMovzx : Id::kIdMov, gp(to, std::max(bytes, 4U)), memory(*address, bytes));
        else
            a.emit(isForDoubles(std::get<Reg>(from)) ? Id::kIdMovq : Id::kIdMov, gp(to), operand(from));
    }

    void store(const Address& to, const Source& from, unsigned bytes) override {
        const Reg* reg = std::get_if<Reg>(&from);
        if (reg && isForDoubles(*reg) && bytes == 4) {
            a.cvtsd2ss(xmm15, xmm(*reg));
            a.movss(memory(to, 4), xmm15);
        } else if (reg && isForDoubles(*reg)) {
            a.movsd(memory(to), xmm(*reg));
        } else if (asmjit::Operand value = operand(from, bytes); value.isMem()) {
            a.movsd(xmm15, value.as<x86::Mem>());
            a.movsd(memory(to), xmm15);
        } else {
            a.emit(Id::kIdMov, memory(to, bytes), value);
        }
    }

    void clear(const Address& start, int bytes) override {
        a.xorps(xmm15, xmm15);
        for (int done = 0; done < bytes; done += 16) a.movups(memory({start.base, start.offset + done}, 16), xmm15);
    }

    void loadAddress(Reg to, const Address& address) override { a.lea(gp(to), memory(address)); }

    void push(Reg reg) override {
        a.push(gp(isForDoubles(reg) ? systemV.scratch : reg));
        if (isForDoubles(reg)) a.movsd(x86::qword_ptr(rsp), xmm(reg));
    }

    void pop(Reg reg) override {
        if (!isForDoubles(reg)) return static_cast<void>(a.pop(gp(reg)));
        a.movsd(xmm(reg), x86::qword_ptr(rsp));
        a.add(rsp, 8);
    }

    void operate(Operation operation, Reg result, Reg left, const Source& right) override {
        const auto* bits = std::get_if<std::int64_t>(&right);
        const Reg* other = std::get_if<Reg>(&right);
        if (operation == Operation::Add && result != left && (other || (bits && asmjit::Support::isInt32(*bits))))
            return loadAddress(result,
                               other ? Address{left, 0, *other} : Address{left, static_cast<std::int32_t>(*bits)});
        if (operation == Operation::BitAnd && bits && (*bits == UINT8_MAX || *bits == UINT32_MAX))
            return static_cast<void>(*bits == UINT8_MAX ? a.movzx(gp(result, 4), gp(left, 1))
                                                        : a.mov(gp(result, 4), gp(left, 4)));
        if (operation >= Operation::MultiplyHigh) return operateOnPair(operation, result, left, right);
        if (operation >= Operation::ShiftLeft && operation <= Operation::RotateLowRight)
            return shift(operation, result, left, right);
        operateInPlace(operation, result, left, right);
    }

    void operateOrJump(Operation operation, Reg result, Reg left, const Source& right, Label ifOverflow) override {
        operateInPlace(operation, result, left, right);
        a.jo(named(ifOverflow));
    }

    void operate(DoubleOperation operation, Reg result, Reg left, const Source& right) override {
        constexpr Id instructions[] = {Id::kIdAddsd,  Id::kIdSubsd, Id::kIdMulsd, Id::kIdDivsd,
                                       Id::kIdSqrtsd, Id::kIdAndps, Id::kIdXorps};
        asmjit::Operand other = indirect(right);
        if (hasThreeOperands() && operation <= DoubleOperation::SquareRoot) {
            constexpr Id vectorForms[] = {Id::kIdVaddsd, Id::kIdVsubsd, Id::kIdVmulsd, Id::kIdVdivsd, Id::kIdVsqrtsd};
            return static_cast<void>(
                a.emit(vectorForms[static_cast<std::size_t>(operation)], xmm(result), xmm(left), other));
        }
        if (operation >= DoubleOperation::Magnitude) {
            a.movsd(xmm15, x86::qword_ptr(pooled(operation == DoubleOperation::Negate ? INT64_MIN : INT64_MAX)));
            other = xmm15;
        } else if (operation == DoubleOperation::SquareRoot) {
            other = xmm(result);
        } else if (is(right, result) && left != result) {
            a.movaps(xmm15, xmm(result));
            other = xmm15;
        }
        move(result, left, 8);
        a.emit(instructions[static_cast<std::size_t>(operation)], xmm(result), other);
    }

    void convert(Reg to, Reg from) override {
        if (!isForDoubles(to)) return static_cast<void>(a.cvttsd2si(gp(to), xmm(from)));
        a.xorps(xmm(to), xmm(to)); // or it would wait for the half that it keeps
        a.cvtsi2sd(xmm(to), gp(from));
    }

    bool loadRotated(Reg to, const Address& from, int count, std::int64_t less) override {
        if (!features().hasAVX512_VL()) return false;
        a.vprorq(xmm(to), memory(from)._1to2(), count);
        a.vpsubq(xmm(to), xmm(to), x86::qword_ptr(pooled(less))._1to2());
        return true;
    }

    bool storeRotated(const Address& to, Reg from, int count, std::int64_t less, Reg copy) override {
        if (!features().hasAVX512_VL()) return false;
        a.vpaddq(xmm15, xmm(from), x86::qword_ptr(pooled(less))._1to2());
        a.vprolq(xmm15, xmm15, count);
        a.vmovq(memory(to), xmm15);
        a.vmovq(gp(copy), xmm15);
        return true;
    }

    void jumpIf(const Comparison& comparison, Label target) override {
        const Reg* left = std::get_if<Reg>(&comparison.left);
        const Reg* right = std::get_if<Reg>(&comparison.right);
        if ((left && isForDoubles(*left)) || (right && isForDoubles(*right)))
            return jumpOnDoubles(comparison, named(target));
        a.j(compare(comparison), named(target));
    }

    void choose(const Comparison& comparison, Reg result, std::int64_t ifTrue, std::int64_t ifFalse) override {
        CondCode holds = compare(comparison);
        move(systemV.scratch, ifTrue, 8);
        move(result, ifFalse, 8);
        a.cmov(holds, gp(result), rax);
    }

    void jump(Label target) override { a.jmp(named(target)); }
    void jump(const Source& target) override { a.emit(Id::kIdJmp, indirect(target)); }
    void call(Label target) override { a.call(named(target)); }
    void call(const Source& target) override { a.emit(Id::kIdCall, indirect(target)); }

    // Compiled code does not keep the stack aligned.
    void callC(const void* function) override {
        a.mov(rax, rsp);
        a.and_(rsp, -16);
        a.push(rax);
        a.push(rax);
        call(bitsOf(function));
        a.pop(rsp);
    }

    void returnToCaller() override { a.ret(); }
    void returnAfterDropping() override {
        a.pop(rcx);
        a.jmp(rcx);
    }
    void saveStackPointer() override { a.mov(x86::qword_ptr(rcx), rsp); }
    void restoreStackPointer() override { a.mov(rsp, x86::qword_ptr(rcx)); }

private:
    static x86::Gp gp(Reg reg, unsigned bytes = 8) {
        x86::Gpq whole = x86::gpq(numberOf(reg));
        return bytes == 1   ? x86::Gp(whole.r8())
               : bytes == 2 ? x86::Gp(whole.r16())
               : bytes == 4 ? x86::Gp(whole.r32())
                            : whole;
    }
    static x86::Xmm xmm(Reg reg) { return x86::xmm(numberOf(reg)); }

    static x86::Mem memory(const Address& address, unsigned bytes = 8) {
        if (address.index == Reg::None) return x86::ptr(gp(address.base), address.offset, bytes);
        return x86::ptr(gp(address.base), gp(address.index), address.shift, address.offset, bytes);
    }

    asmjit::Operand operand(const Source& source, unsigned bytes = 8) {
        if (const Reg* reg = std::get_if<Reg>(&source))
            return isForDoubles(*reg) ? asmjit::Operand(xmm(*reg)) : gp(*reg, bytes);
        if (const auto* address = std::get_if<Address>(&source)) return memory(*address, bytes);
        std::int64_t bits = std::get<std::int64_t>(source);
        if (bytes < 8 || asmjit::Support::isInt32(bits)) return asmjit::Imm(bits);
        return x86::qword_ptr(pooled(bits));
    }

    // For an instruction that takes no constant.
    asmjit::Operand indirect(const Source& source) {
        const auto* bits = std::get_if<std::int64_t>(&source);
        return bits ? x86::qword_ptr(pooled(*bits)) : operand(source);
    }

    void moveDouble(const x86::Xmm& to, const Source& from, unsigned bytes) {
        const Reg* reg = std::get_if<Reg>(&from);
        if (from == Source(std::int64_t{0})) return static_cast<void>(a.xorps(to, to));
        a.emit(reg          ? (isForDoubles(*reg) ? Id::kIdMovaps : Id::kIdMovq)
               : bytes == 4 ? Id::kIdMovss
                            : Id::kIdMovsd,
               to, bytes == 4 ? operand(from, 4) : indirect(from));
        if (bytes == 4) a.cvtss2sd(to, to);
    }

    void operateInPlace(Operation operation, Reg result, Reg left, Source right) {
        Id instruction = operation == Operation::Add        ? Id::kIdAdd
                         : operation == Operation::Subtract ? Id::kIdSub
                         : operation == Operation::Multiply ? Id::kIdImul
                         : operation == Operation::BitAnd   ? Id::kIdAnd
                         : operation == Operation::BitOr    ? Id::kIdOr
                                                            : Id::kIdXor;
        if (is(right, result) && left != result) {
            if (operation == Operation::Subtract) move(systemV.secondScratch, right, 8);
            right = operation == Operation::Subtract ? systemV.secondScratch : std::exchange(left, result);
        }
        asmjit::Operand other = operand(right);
        if (operation == Operation::Multiply && other.isImm())
            return static_cast<void>(a.emit(instruction, gp(result), gp(left), other));
        move(result, left, 8);
        a.emit(instruction, gp(result), other);
    }

    void shift(Operation operation, Reg result, Reg left, const Source& count) {
        constexpr Id instructions[] = {Id::kIdShl, Id::kIdSar, Id::kIdShr, Id::kIdRor, Id::kIdRor};
        const auto* bits = std::get_if<std::int64_t>(&count);
        if (bits && *bits == 1 && operation == Operation::ShiftLeft) return loadAddress(result, {left, 0, left});
        unsigned bytes = operation == Operation::RotateLowRight ? 4 : 8;
        if (hasThreeOperands() && bits && operation >= Operation::RotateRight)
            return static_cast<void>(a.rorx(gp(result, bytes), gp(left, bytes), *bits & 63));
        if (!bits) move(systemV.secondScratch, count, 8);
        if (result != left) a.mov(gp(result, bytes), gp(left, bytes));
        a.emit(instructions[static_cast<int>(operation) - static_cast<int>(Operation::ShiftLeft)], gp(result, bytes),
               bits ? asmjit::Operand(asmjit::Imm(*bits & 63)) : asmjit::Operand(x86::cl));
    }

    // These work in rdx and rax, so rdx waits in rcx.
    void operateOnPair(Operation operation, Reg result, Reg left, const Source& right) {
        move(systemV.scratch, left, 8);
        a.mov(rcx, rdx);
        if (operation == Operation::DivideUnsigned) a.xor_(x86::edx, x86::edx);
        a.emit(operation == Operation::DivideUnsigned ? Id::kIdDiv : Id::kIdMul, rdx, rax,
               indirect(is(right, general(Rdx)) ? general(Rcx) : right));
        if (operation == Operation::MultiplyHigh) a.mov(rax, rdx);
        a.mov(rdx, rcx);
        move(result, systemV.scratch, 8);
    }

    CondCode compare(const Comparison& comparison) {
        constexpr CondCode conditions[] = {CondCode::kEqual, CondCode::kSignedLT, CondCode::kUnsignedLT,
                                           CondCode::kZero};
        CondCode holds = conditions[static_cast<std::size_t>(comparison.relation)];
        asmjit::Operand left = operand(comparison.left, comparison.bytes),
                        right = operand(comparison.right, comparison.bytes);
        bool masks = comparison.relation == Relation::ShareNoBits;
        if (left.isImm() || (masks && right.isMem())) {
            std::swap(left, right);
            holds = x86::reverseCond(holds);
        }
        bool isWithZero = !masks && left.isReg() && right.isImm() && right.as<asmjit::Imm>().value() == 0;
        a.emit(masks || isWithZero ? Id::kIdTest : Id::kIdCmp, left, isWithZero ? left : right);
        return comparison.negated ? x86::negateCond(holds) : holds;
    }

    // Backward, so that an unordered result is neither above nor equal.
    void jumpOnDoubles(const Comparison& comparison, const asmjit::Label& target) {
        const Reg* right = std::get_if<Reg>(&comparison.right);
        if (!right) moveDouble(xmm15, comparison.right, 8);
        a.emit(Id::kIdUcomisd, right ? xmm(*right) : xmm15, indirect(comparison.left));
        CondCode holds = comparison.relation == Relation::Equal  ? CondCode::kEqual
                         : comparison.relation == Relation::Less ? CondCode::kUnsignedGT
                                                                 : CondCode::kUnsignedGE;
        asmjit::Label onward = a.newLabel();
        if (holds == CondCode::kEqual) a.jp(comparison.negated ? target : onward);
        a.j(comparison.negated ? x86::negateCond(holds) : holds, target);
        a.bind(onward);
    }
};

} // namespace

std::unique_ptr<Assembler> makeX64Assembler() { return std::make_unique<X64>(); }

} // namespace tenure::jit
