#include "vm/jit/x64.h"

#include "vm/runtime/messages.h"
#include "vm/runtime/vm.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace tenure::jit {

namespace x64 {

Assembler::Assembler(Vm& vm) : vm_(vm) {
    holder_.init(asmjit::Environment(asmjit::Arch::kX64));
    holder_.setErrorHandler(&thrower_);
    holder_.attach(this);
    addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
}

x86::Mem Assembler::at(const void* member) const {
    return x86::qword_ptr(
        machine, static_cast<std::int32_t>(static_cast<const char*>(member) - reinterpret_cast<const char*>(&vm_)));
}

void Assembler::load(const x86::Gp& destination, std::uint64_t bits) {
    mov(bits <= UINT32_MAX ? x86::Gp(destination.r32()) : destination, bits);
}

void Assembler::store(const x86::Mem& destination, std::uint64_t bits) {
    if (asmjit::Support::isInt32(static_cast<std::int64_t>(bits))) {
        mov(destination, static_cast<std::int64_t>(bits));
    } else {
        load(rcx, bits);
        mov(destination, rcx);
    }
}

void Assembler::loadKind(const x86::Gp& value, const Label& ifImmediate) {
    lea(eax, x86::ptr(value, -static_cast<int>(Value::objectTag)));
    test(x86::al, 7);
    jnz(ifImmediate);
    mov(eax, word(value, -1, 4));
    and_(eax, Object::kindMask);
}

ExecutableMemory Assembler::finish() {
    const asmjit::CodeBuffer& buffer = holder_.textSection()->buffer();
    return ExecutableMemory({buffer.data(), buffer.size()});
}

namespace {

using Reason = Departure::Reason;
constexpr x86::Gpq calleeSaved[] = {x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};

// What the lookup cache did not have. A message that is not understood takes the place of the arguments.
Code* lookUp(Vm& vm, Value selector, std::uint32_t arity, Value* values) {
    if (Code* code = vm.code.lookup(classIndexOf(kindOf(values[0])), selector)) return code;
    auto [method, replacement] = notUnderstood(vm, values[0], selector, {values + 1, arity});
    std::ranges::copy(replacement, values);
    return vm.code.of(method);
}

class X64 final : public BackEnd {
public:
    explicit X64(Vm& vm) : vm_(vm) {
        Assembler a(vm);
        Label leave = a.newLabel(), send = a.newLabel();
        std::vector<std::pair<const void**, std::size_t>> starts;
        auto routine = [&](const void*& address) {
            a.align(asmjit::AlignMode::kCode, 16);
            starts.emplace_back(&address, a.offset());
        };
        routine(routines_.enter);
        emitEnter(a);
        routine(routines_.interpret);
        a.mov(rcx, rdi);
        a.mov(eax, Reason::Call);
        a.jmp(leave);
        routine(routines_.deoptimize);
        emitSaveRegisters(a);
        a.jmp(leave);
        routine(routines_.leave);
        a.bind(leave);
        emitLeave(a);
        a.pop(rcx); // the processor expects a return to one of the calls that were dropped
        a.jmp(rcx);
        routine(routines_.help);
        emitHelp(a);
        routine(routines_.callBlock);
        emitCallBlock(a, send);
        routine(routines_.send);
        a.bind(send);
        emitSend(a);
        shared_ = a.finish();
        for (auto [address, offset] : starts) *address = isUsable() ? shared_.start() + offset : nullptr;
        enter_ = std::bit_cast<decltype(enter_)>(routines_.enter);
    }

    [[nodiscard]] bool isUsable() const { return shared_.start() != nullptr; }
    [[nodiscard]] RegisterCounts registerCounts() const override { return allocatable; }
    [[nodiscard]] const void* interpreterEntry() const override { return routines_.interpret; }

    void emit(Graph& graph, std::size_t slotCount, CompiledCode& compiled) override {
        emitGraph(vm_, routines_, graph, slotCount, compiled);
    }

private:
    // What returns to here has a caller with no address on the machine's stack.
    void emitEnter(Assembler& a) {
        Label again = a.newLabel(), interpreted = a.newLabel();
        for (const x86::Gpq& saved : calleeSaved) a.push(saved);
        a.load(rax, &stackPointer_);
        a.mov(x86::ptr(rax), x86::rsp);
        a.load(machine, &vm_);
        a.mov(frame, rsi);
        a.mov(rax, rdx);
        a.mov(rcx, rdi);
        a.bind(again);
        a.call(rcx);
        a.mov(rdx, Assembler::slot(returnSlot));
        a.cmp(x86::word_ptr(rdx, offsetof(Instruction, op)), Op::CompiledCall);
        a.jne(interpreted);
        a.mov(rcx, x86::ptr(rdx, offsetof(Instruction, index)));
        a.test(rcx, rcx);
        a.jnz(again);
        a.bind(interpreted);
        a.mov(rsi, rax);
        a.mov(eax, Reason::Return);
        emitLeave(a);
        a.ret();
    }

    static x86::Mem savedTagged(std::size_t index) {
        return x86::ptr(rdx, static_cast<std::int32_t>(offsetof(Departure, saved.tagged) + 8 * index));
    }

    void emitSaveRegisters(Assembler& a) {
        a.load(rdx, &departure_);
        for (std::size_t index = 0; index < allocatable.tagged; ++index)
            a.mov(savedTagged(index), taggedRegisters[index]);
        for (std::uint32_t index = 0; index < allocatable.doubles; ++index) {
            a.movsd(
                x86::ptr(rdx, static_cast<std::int32_t>(offsetof(Departure, saved.doubles) + sizeof(double) * index)),
                x86::xmm(index));
        }
        a.mov(rcx, rax);
        a.mov(eax, Reason::Deoptimize);
    }

    void emitLeave(Assembler& a) {
        a.load(rdx, &departure_);
        a.mov(x86::ptr(rdx, offsetof(Departure, reason)), rax);
        a.mov(x86::ptr(rdx, offsetof(Departure, subject)), rcx);
        a.mov(x86::ptr(rdx, offsetof(Departure, frame)), frame);
        a.mov(savedTagged(0), rsi);
        a.mov(savedTagged(1), rdi);
        a.load(rax, &stackPointer_);
        a.mov(x86::rsp, x86::ptr(rax));
        for (auto saved = std::rbegin(calleeSaved); saved != std::rend(calleeSaved); ++saved) a.pop(*saved);
    }

    static void emitHelp(Assembler& a) {
        constexpr x86::Gpq callerSaved[] = {rsi, rdi, x86::r8, x86::r9, x86::r10, x86::r11, x86::rbp};
        for (const x86::Gpq& saved : callerSaved) a.push(saved);
        a.mov(x86::rbp, x86::rsp);
        a.and_(x86::rsp, -16);
        a.sub(x86::rsp, 8 * allocatable.doubles);
        for (int index = 0; index < allocatable.doubles; ++index)
            a.movsd(x86::ptr(x86::rsp, 8 * index), x86::xmm(static_cast<std::uint32_t>(index)));
        a.mov(rdi, machine);
        a.mov(rsi, rax);
        a.call(rcx);
        for (int index = 0; index < allocatable.doubles; ++index)
            a.movsd(x86::xmm(static_cast<std::uint32_t>(index)), x86::ptr(x86::rsp, 8 * index));
        a.mov(x86::rsp, x86::rbp);
        for (auto saved = std::rbegin(callerSaved); saved != std::rend(callerSaved); ++saved) a.pop(*saved);
        a.ret();
    }

    static void emitCallBlock(Assembler& a, const Label& send) {
        a.mov(rdi, Assembler::slot(0));
        a.mov(rdi, Assembler::word(rdi, 0));
        a.mov(rdi, Assembler::word(rdi, offsetof(Method, code) / wordBytes - 1));
        a.and_(rdi, ~static_cast<std::int64_t>(Value::integerTag));
        a.jz(send);
        a.cmp(x86::word_ptr(rdi, offsetof(Code, arity)), x86::dx);
        a.jne(send);
        a.jmp(x86::ptr(rdi, offsetof(Code, machineCode)));
    }

    void emitSend(Assembler& a) {
        using Entry = CodeCache::Entry;
        static_assert(sizeof(Entry) == 24);
        Label immediate = a.newLabel(), probe = a.newLabel(), missed = a.newLabel();
        a.mov(rdi, Assembler::slot(0));
        a.loadKind(rdi, immediate);
        a.bind(probe);
        a.and_(eax, maxClasses - 1);
        a.lea(x86::r8d, x86::ptr(rax, rax, 2));
        a.mov(ecx, x86::esi);
        a.shr(ecx, 3);
        a.xor_(ecx, x86::r8d);
        a.and_(ecx, CodeCache::entryCount - 1);
        a.lea(ecx, x86::ptr(rcx, rcx, 1));
        auto entry = [&](std::size_t offset) {
            return x86::ptr(machine, rcx, 3, a.at(vm_.code.entries()).offsetLo32() + static_cast<std::int32_t>(offset));
        };
        a.cmp(entry(offsetof(Entry, selector)), rsi);
        a.jne(missed);
        a.cmp(entry(offsetof(Entry, index)), eax);
        a.jne(missed);
        a.mov(rdi, entry(offsetof(Entry, code)));
        a.test(rdi, rdi);
        a.jz(missed);
        a.jmp(x86::ptr(rdi, offsetof(Code, machineCode)));

        a.bind(immediate);
        a.and_(x86::edi, immediateKinds.size() - 1);
        a.load(rax, immediateKinds.data());
        a.mov(eax, x86::ptr(rax, rdi, 2));
        a.jmp(probe);

        a.bind(missed);
        a.mov(rdi, machine);
        a.mov(rcx, frame);
        a.callAligned(std::bit_cast<const void*>(&lookUp));
        a.mov(rdi, rax);
        a.jmp(x86::ptr(rdi, offsetof(Code, machineCode)));
    }

    Vm& vm_;
    Routines routines_{};
    ExecutableMemory shared_;
    void* stackPointer_ = nullptr;
};

} // namespace

void Assembler::callAligned(const void* function) {
    load(rax, function);
    mov(x86::rbp, x86::rsp);
    and_(x86::rsp, -16);
    call(rax);
    mov(x86::rsp, x86::rbp);
}

} // namespace x64

std::unique_ptr<BackEnd> BackEnd::create(Vm& vm) {
    if (asmjit::Arch::kHost != asmjit::Arch::kX64) return nullptr;
    auto backEnd = std::make_unique<x64::X64>(vm);
    return backEnd->isUsable() ? std::move(backEnd) : nullptr;
}

} // namespace tenure::jit
