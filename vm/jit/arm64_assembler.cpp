// Few operands fit in an instruction here, so x16, x17 and d31 are kept for fetching the others.
#include "vm/jit/asmjit_assembler.h"

#include <asmjit/arm/a64assembler.h>
#include <asmjit/arm/a64utils.h>

namespace tenure::jit {

namespace {

namespace a64 = asmjit::a64;
using a64::CondCode, a64::d31, a64::s31, a64::sp, a64::x16, a64::x17, a64::x30, a64::xzr;

using Id = a64::Inst::Id;

constexpr RegSet generalsFrom(std::uint32_t first, std::uint32_t last) {
    return (RegSet{2} << last) - (RegSet{1} << first);
}
constexpr RegSet doublesFrom(std::uint32_t first, std::uint32_t last) {
    return generalsFrom(first, last) << regCount / 2;
}

// C preserves d8 to d15, so to use them would cost each entry more than they are worth.
constexpr Conventions aapcs{
    .frame = general(19),
    .vm = general(20),
    .scratch = general(9),
    .secondScratch = general(10),
    .doubleScratch = forDoubles(30),
    .arguments = {general(0), general(1), general(2), general(3)},
    .cArguments = {general(0), general(1), general(2), general(3), general(4), general(5)},
    .cDoubleArguments = {forDoubles(0), forDoubles(1), forDoubles(2), forDoubles(3), forDoubles(4), forDoubles(5),
                         forDoubles(6), forDoubles(7)},
    .allocatable =
        generalsFrom(0, 8) | generalsFrom(11, 15) | generalsFrom(21, 28) | doublesFrom(0, 7) | doublesFrom(16, 29),
    .preservedByC = generalsFrom(19, 28) | bitOf(general(30)),
    .pushBytes = 16,
    .callBytes = 0,
    .dwarfReturnAddress = 30,
    .dwarfNumbers = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                     16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30},
};

bool fitsAddition(std::int64_t number) { return number >= 0 && number < 4096; }
bool fitsLogic(std::int64_t bits) { return a64::Utils::isLogicalImm(static_cast<std::uint64_t>(bits), 64); }
std::int64_t negated(std::int64_t number) { return static_cast<std::int64_t>(-static_cast<std::uint64_t>(number)); }

class Arm64 final : public AsmjitAssembler<a64::Assembler> {
public:
    Arm64() : AsmjitAssembler(asmjit::Arch::kAArch64) {}

    [[nodiscard]] const Conventions& conventions() const override { return aapcs; }

    void move(Reg to, const Source& from, unsigned bytes) override {
        if (is(from, to)) return;
        if (isForDoubles(to)) return moveDouble(d(to), from, bytes);
        moveWord(x(to), from, bytes);
    }

    void store(const Address& to, const Source& from, unsigned bytes) override {
        const Reg* reg = std::get_if<Reg>(&from);
        a64::Mem place = memory(to, bytes, x17);
        if (reg && isForDoubles(*reg)) {
            if (bytes == 4) a.fcvt(s31, d(*reg));
            return emit(Id::kIdStr_v, bytes == 4 ? a64::Vec(s31) : d(*reg), place);
        }
        a64::GpX value = from == Source(std::int64_t{0}) ? xzr : inRegister(from, x16);
        emit(bytes == 1 ? Id::kIdStrb : bytes == 2 ? Id::kIdStrh : Id::kIdStr, sized(value, bytes), place);
    }

    void clear(const Address& start, int bytes) override {
        for (int done = 0; done < bytes; done += 16) a.stp(xzr, xzr, a64::ptr(x(start.base), start.offset + done));
    }

    void loadAddress(Reg to, const Address& address) override {
        if (address.index == Reg::None) return add(x(to), x(address.base), std::int64_t{address.offset});
        a.add(x(to), x(address.base), x(address.index), a64::lsl(address.shift));
        if (address.offset != 0) add(x(to), x(to), std::int64_t{address.offset});
    }

    void push(Reg reg) override {
        isForDoubles(reg) ? a.str(d(reg), a64::ptr_pre(sp, -16)) : a.str(x(reg), a64::ptr_pre(sp, -16));
    }
    void pop(Reg reg) override {
        isForDoubles(reg) ? a.ldr(d(reg), a64::ptr_post(sp, 16)) : a.ldr(x(reg), a64::ptr_post(sp, 16));
    }

    void operate(Operation operation, Reg result, Reg left, const Source& right) override {
        using enum Operation;
        constexpr Id instructions[] = {Id::kIdAdd, Id::kIdSub,   Id::kIdMul, Id::kIdLsl, Id::kIdAsr,
                                       Id::kIdLsr, Id::kIdRor,   Id::kIdRor, Id::kIdAnd, Id::kIdOrr,
                                       Id::kIdEor, Id::kIdUmulh, Id::kIdUdiv};
        Id instruction = instructions[static_cast<std::size_t>(operation)];
        if (operation == Add) return add(x(result), x(left), right);
        if (operation == Subtract) return addOrSubtract(Id::kIdSub, Id::kIdAdd, x(result), x(left), right);

        unsigned bytes = operation == RotateLowRight ? 4 : 8;
        const auto* bits = std::get_if<std::int64_t>(&right);
        bool shifts = operation >= ShiftLeft && operation <= RotateLowRight,
             isLogic = operation >= BitAnd && operation <= BitXor;
        asmjit::Operand other;
        if (bits && (shifts || (isLogic && fitsLogic(*bits))))
            other = asmjit::Imm(shifts ? *bits & (8 * bytes - 1) : *bits);
        else
            other = sized(inRegister(right, x16), bytes);
        emit(instruction, sized(x(result), bytes), sized(x(left), bytes), other);
    }

    void operateOrJump(Operation operation, Reg result, Reg left, const Source& right, Label ifOverflow) override {
        if (operation == Operation::Multiply) {
            a64::GpX factor = inRegister(right, x16);
            a.smulh(x17, x(left), factor);
            a.mul(x(result), x(left), factor);
            a.cmp(x17, x(result), a64::asr(63));
            return void(a.b_ne(named(ifOverflow)));
        }
        bool adds = operation == Operation::Add;
        addOrSubtract(adds ? Id::kIdAdds : Id::kIdSubs, adds ? Id::kIdSubs : Id::kIdAdds, x(result), x(left), right);
        a.b_vs(named(ifOverflow));
    }

    void operate(DoubleOperation operation, Reg result, Reg left, const Source& right) override {
        constexpr Id instructions[] = {Id::kIdFadd_v,  Id::kIdFsub_v, Id::kIdFmul_v, Id::kIdFdiv_v,
                                       Id::kIdFsqrt_v, Id::kIdFabs_v, Id::kIdFneg_v};
        Id instruction = instructions[static_cast<std::size_t>(operation)];
        if (operation >= DoubleOperation::SquareRoot) return emit(instruction, d(result), d(left));
        emit(instruction, d(result), d(left), inDouble(right));
    }

    // Left to itself, the processor would make 0 of a NaN.
    void convert(Reg to, Reg from) override {
        if (isForDoubles(to)) return void(a.scvtf(d(to), x(from)));
        a.fcvtzs(x(to), d(from));
        a.fcmp(d(from), d(from));
        a.mov(x16, INT64_MIN);
        a.csel(x(to), x(to), x16, CondCode::kVC);
    }

    // Of the jumps that test, only those that reach a megabyte are used.
    void jumpIf(const Comparison& comparison, Label target) override {
        if (comparison.relation == Relation::Equal && comparison.right == Source(std::int64_t{0}) &&
            !isOfDoubles(comparison)) {
            a64::Gp value = lowBytesOf(comparison.left, comparison.bytes, x16);
            return emit(comparison.negated ? Id::kIdCbnz : Id::kIdCbz, value, named(target));
        }
        a.b(compare(comparison), named(target));
    }

    void choose(const Comparison& comparison, Reg result, std::int64_t ifTrue, std::int64_t ifFalse) override {
        CondCode holds = compare(comparison);
        a.mov(x16, ifTrue);
        a.mov(x17, ifFalse);
        a.csel(x(result), x16, x17, holds);
    }

    void jump(Label target) override { a.b(named(target)); }
    void jump(const Source& target) override { a.br(inRegister(target, x16)); }
    void call(Label target) override { call(Id::kIdBl, named(target)); }
    void call(const Source& target) override { call(Id::kIdBlr, inRegister(target, x16)); }

    void callC(const void* function) override {
        call(bitsOf(function));
        a.mov(x(aapcs.scratch), a64::x0);
    }

    void returnToCaller() override { a.ret(x30); }
    void returnAfterDropping() override { a.br(x30); }
    void saveStackPointer() override {
        a.mov(x16, sp);
        a.str(x16, a64::ptr(x(aapcs.secondScratch)));
    }
    void restoreStackPointer() override {
        a.ldr(x16, a64::ptr(x(aapcs.secondScratch)));
        a.mov(sp, x16);
    }

private:
    static a64::GpX x(Reg reg) { return a64::x(numberOf(reg)); }
    static a64::VecD d(Reg reg) { return a64::d(numberOf(reg)); }
    static a64::Gp sized(const a64::GpX& whole, unsigned bytes) { return bytes == 8 ? a64::Gp(whole) : whole.w(); }

    void emit(Id instruction, const auto&... operands) { a.emit(instruction, operands...); }

    // The caller keeps its own return address, so code that calls nothing, and code that is resumed, need do nothing.
    void call(Id instruction, const asmjit::Operand& target) {
        a.str(x30, a64::ptr_pre(sp, -16));
        emit(instruction, target);
        a.ldr(x30, a64::ptr_post(sp, 16));
    }

    a64::Mem memory(const Address& address, unsigned bytes, const a64::GpX& spare) {
        auto [base, offset, index, shift] = address;
        auto width = static_cast<std::int32_t>(bytes);
        bool isNear = (offset >= -256 && offset < 256) || (offset > 0 && offset % width == 0 && offset / width < 4096);
        if (isNear && index == Reg::None) return a64::ptr(x(base), offset);
        if (isNear) {
            a.add(spare, x(base), x(index), a64::lsl(shift));
            return a64::ptr(spare, offset);
        }
        a.mov(spare, std::int64_t{offset});
        if (index != Reg::None) a.add(spare, spare, x(index), a64::lsl(shift));
        return a64::ptr(x(base), spare);
    }

    void moveWord(const a64::GpX& to, const Source& from, unsigned bytes) {
        if (const auto* address = std::get_if<Address>(&from)) {
            a64::Mem place = memory(*address, bytes, to == x16 ? x16 : x17);
            return emit(bytes == 1 ? Id::kIdLdrb : bytes == 2 ? Id::kIdLdrh : Id::kIdLdr, sized(to, bytes), place);
        }
        const Reg* reg = std::get_if<Reg>(&from);
        if (!reg) return void(a.mov(to, std::get<std::int64_t>(from)));
        isForDoubles(*reg) ? a.fmov(to, d(*reg)) : a.mov(to, x(*reg));
    }

    void moveDouble(const a64::VecD& to, const Source& from, unsigned bytes) {
        if (const auto* address = std::get_if<Address>(&from)) {
            emit(Id::kIdLdr_v, bytes == 4 ? a64::Vec(to.s()) : a64::Vec(to), memory(*address, bytes, x17));
            if (bytes == 4) a.fcvt(to, to.s());
            return;
        }
        const Reg* reg = std::get_if<Reg>(&from);
        reg&& isForDoubles(*reg) ? a.fmov(to, d(*reg)) : a.fmov(to, inRegister(from, x16));
    }

    a64::GpX inRegister(const Source& source, const a64::GpX& spare, unsigned bytes = 8) {
        if (const Reg* reg = std::get_if<Reg>(&source); reg && !isForDoubles(*reg)) return x(*reg);
        moveWord(spare, source, bytes);
        return spare;
    }

    a64::VecD inDouble(const Source& source) {
        if (const Reg* reg = std::get_if<Reg>(&source)) return d(*reg);
        moveDouble(d31, source, 8);
        return d31;
    }

    a64::Gp lowBytesOf(const Source& source, unsigned bytes, const a64::GpX& spare) {
        a64::GpX whole = inRegister(source, spare, bytes);
        if (bytes >= 4 || whole == spare) return sized(whole, bytes);
        a.and_(spare, whole, (std::uint64_t{1} << 8 * bytes) - 1);
        return spare.w();
    }

    void add(const a64::GpX& result, const a64::GpX& left, const Source& right) {
        addOrSubtract(Id::kIdAdd, Id::kIdSub, result, left, right);
    }

    // With a negative constant, the opposite instruction does the same, to the flags too.
    void addOrSubtract(Id instruction, Id opposite, const a64::Gp& result, const a64::Gp& left, const Source& right) {
        const auto* bits = std::get_if<std::int64_t>(&right);
        if (bits && fitsAddition(*bits)) return emit(instruction, result, left, asmjit::Imm(*bits));
        if (bits && fitsAddition(negated(*bits))) return emit(opposite, result, left, asmjit::Imm(negated(*bits)));
        emit(instruction, result, left, inRegister(right, x17));
    }

    static bool isOfDoubles(const Comparison& comparison) {
        auto isDouble = [](const Source& side) {
            return std::holds_alternative<Reg>(side) && isForDoubles(std::get<Reg>(side));
        };
        return isDouble(comparison.left) || isDouble(comparison.right);
    }

    // Of doubles, none of these conditions holds if they are unordered.
    CondCode compare(const Comparison& comparison) {
        constexpr CondCode ofWords[] = {CondCode::kEQ, CondCode::kLT, CondCode::kLO, CondCode::kEQ};
        constexpr CondCode ofDoubles[] = {CondCode::kEQ, CondCode::kMI, CondCode::kLS};
        bool isDouble = isOfDoubles(comparison);
        isDouble ? void(a.fcmp(inDouble(comparison.left), inDouble(comparison.right))) : compareWords(comparison);
        CondCode holds = (isDouble ? ofDoubles : ofWords)[static_cast<std::size_t>(comparison.relation)];
        return comparison.negated ? a64::negateCond(holds) : holds;
    }

    void compareWords(const Comparison& comparison) {
        const auto& [relation, left, right, bytes, isNegated] = comparison;
        const auto* bits = std::get_if<std::int64_t>(&right);
        if (relation == Relation::ShareNoBits && bits && *bits >> 8 == 0 && fitsLogic(*bits))
            return void(a.tst(inRegister(left, x16, bytes), *bits));

        a64::Gp value = lowBytesOf(left, bytes, x16);
        if (relation != Relation::ShareNoBits && bits && fitsAddition(*bits)) return void(a.cmp(value, *bits));
        emit(relation == Relation::ShareNoBits ? Id::kIdTst : Id::kIdCmp, value, lowBytesOf(right, bytes, x17));
    }
};

} // namespace

std::unique_ptr<Assembler> makeArm64Assembler() { return std::make_unique<Arm64>(); }

} // namespace tenure::jit
