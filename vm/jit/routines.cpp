#include "vm/jit/routines.h"

#include "vm/memory/collector_bits.h"
#include "vm/runtime/formats.h"
#include "vm/runtime/integers.h"
#include "vm/runtime/messages.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

extern "C" void __register_frame(const void* table);
extern "C" void __deregister_frame(const void* table);

namespace tenure::jit {

namespace {

using Reason = Departure::Reason;
using Word = std::uint64_t;

Word allocate(Vm& vm, Word kind, Word size) {
    return reinterpret_cast<std::uintptr_t>(vm.heap.allocate(static_cast<Kind>(kind), size));
}
Word boxDouble(Vm& vm, Word bits, Word) { return boxFloat(vm, std::bit_cast<double>(bits)).bits(); }
Word boxInteger(Vm& vm, Word low, Word high) { return newInteger(vm, low, static_cast<std::int64_t>(high)).bits(); }
Word compareBoxes(Vm&, Word one, Word other) {
    return areIdentical(Value::fromBits(one), Value::fromBits(other)) ? 1 : 0;
}

Word noteStore(Vm& vm, Word object, Word slot) {
    Object* holder = Value::fromBits(object).asObject();
    if (hasBit(holder, largeBit)) { // the store has filled the log
        vm.heap.noteLoggedStores();
    } else {
        const Value& stored = *reinterpret_cast<const Value*>(slot);
        vm.heap.noteStore(holder, stored, stored);
    }
    return 0;
}

Word placeSamples(Vm& vm, Word scope, Word frame) {
    Safepoint point;
    point.call.op = Op::CompiledCall;
    point.scope = reinterpret_cast<const InlineScope*>(scope);
    vm.allocationObserver->placeSamples({vm.stack.top.chunk, reinterpret_cast<Value*>(frame), &point.call});
    return 0;
}

// In the order of the enumeration Helper.
constexpr Word (*helperFunctions[])(Vm&, Word, Word) = {allocate,  boxDouble,    boxInteger,
                                                        noteStore, compareBoxes, placeSamples};

// What the lookup cache did not have. A message that is not understood takes the place of the arguments.
Code* lookUp(Vm& vm, Value selector, std::size_t arity, Value* values) {
    if (Code* code = vm.code.lookup(classIndexOf(kindOf(values[0])), selector)) return code;
    auto [method, replacement] = notUnderstood(vm, values[0], selector, {values + 1, arity});
    std::ranges::copy(replacement, values);
    return vm.code.of(method);
}

std::vector<Reg> registersIn(RegSet set) {
    std::vector<Reg> registers;
    for (; set != 0; set &= set - 1) registers.push_back(static_cast<Reg>(std::countr_zero(set)));
    return registers;
}

} // namespace

class Routines::Writer {
public:
    Writer(Routines& routines, Assembler& assembler) : self_(routines), a(assembler), is(assembler.conventions()) {}

    std::vector<std::pair<const void**, std::size_t>> write() {
        begin(self_.enter_);
        enter();
        begin(self_.deoptimize);
        deoptimize();
        begin(self_.interpret);
        storeArguments();
        a.move(is.scratch, static_cast<std::int64_t>(Reason::Call));
        starts_.emplace_back(&self_.leave, a.offset());
        a.bind(leave_);
        leave();
        a.returnAfterDropping();
        begin(self_.send);
        send();
        for (std::size_t index = 0; index < self_.helpers.size(); ++index) {
            begin(self_.helpers[index]);
            if (static_cast<Helper>(index) == Helper::NoteStore) logStoreIfLarge();
            help(std::bit_cast<const void*>(helperFunctions[index]));
        }
        return starts_;
    }

private:
    void begin(const void*& address) {
        a.align(16);
        starts_.emplace_back(&address, a.offset());
    }

    void storeArguments() {
        for (std::size_t index = 0; index < is.arguments.size(); ++index)
            a.store(slotAt(is, static_cast<std::ptrdiff_t>(index)), is.arguments[index]);
    }
    void loadArguments() {
        for (std::size_t index = 0; index < is.arguments.size(); ++index)
            a.move(is.arguments[index], slotAt(is, static_cast<std::ptrdiff_t>(index)));
    }

    // What returns to here has a caller with no address on the machine's stack.
    void enter() {
        Label again = a.newLabel(), interpreted = a.newLabel();
        for (Reg saved : registersIn(is.preservedByC)) a.push(saved);
        a.move(is.secondScratch, bitsOf(&self_.stackPointer_));
        a.saveStackPointer();
        a.move(is.vm, bitsOf(&self_.vm_));
        a.move(is.secondScratch, is.cArguments[0]);
        a.move(is.frame, is.cArguments[1]);
        a.move(is.scratch, is.cArguments[2]);
        loadArguments();
        a.bind(again);
        a.call(is.secondScratch);
        starts_.emplace_back(&self_.returned, a.offset());
        a.move(is.secondScratch, slotAt(is, returnSlot));
        a.jumpIf(!Comparison{Relation::Equal, Address{is.secondScratch, offsetof(Instruction, op)},
                             static_cast<std::int64_t>(Op::CompiledCall), 1},
                 interpreted);
        a.move(is.secondScratch, Address{is.secondScratch, offsetof(Instruction, machineCode)});
        a.jumpIf(!Comparison{Relation::Equal, is.secondScratch, std::int64_t{0}}, again);
        a.bind(interpreted);
        a.move(is.secondScratch, bitsOf(&self_.departure_));
        a.store(partOf(is.secondScratch, offsetof(Departure, result)), is.scratch);
        a.move(is.scratch, static_cast<std::int64_t>(Reason::Return));
        leave();
        a.returnToCaller();
    }

    void leave() {
        Reg departure = is.arguments[0];
        a.move(departure, bitsOf(&self_.departure_));
        a.store(partOf(departure, offsetof(Departure, reason)), is.scratch);
        a.store(partOf(departure, offsetof(Departure, subject)), is.secondScratch);
        a.store(partOf(departure, offsetof(Departure, frame)), is.frame);
        a.move(is.secondScratch, bitsOf(&self_.stackPointer_));
        a.restoreStackPointer();
        std::vector<Reg> saved = registersIn(is.preservedByC);
        std::for_each(saved.rbegin(), saved.rend(), [&](Reg reg) { a.pop(reg); });
    }

    void deoptimize() {
        a.push(is.secondScratch);
        a.move(is.secondScratch, bitsOf(&self_.departure_));
        a.store(partOf(is.secondScratch, offsetof(Departure, result)), is.scratch);
        for (Reg reg : registersIn(is.allocatable))
            a.store(partOf(is.secondScratch, offsetof(Departure, saved) + indexOf(reg) * wordBytes), reg);
        a.pop(is.secondScratch);
        a.move(is.scratch, static_cast<std::int64_t>(Reason::Deoptimize));
        a.jump(leave_);
    }

    void callWithScratches(const void* function) {
        a.move(is.cArguments[2], is.secondScratch);
        a.move(is.cArguments[1], is.scratch);
        a.move(is.cArguments[0], is.vm);
        a.move(is.cArguments[3], is.frame);
        a.callC(function);
    }

    void send() {
        storeArguments();
        callWithScratches(std::bit_cast<const void*>(&lookUp));
        a.move(is.secondScratch, is.scratch);
        loadArguments();
        a.jump(Address{is.secondScratch, offsetof(Code, machineCode)});
    }

    // Goes on if the object is small, or the log is now full.
    void logStoreIfLarge() {
        const StoreLog& log = self_.vm_.heap.storeLog();
        Reg object = is.scratch, slot = is.secondScratch, used = is.arguments[0];
        auto inLog = [&](const void* member, Reg index = Reg::None) {
            return Address{is.vm, offsetIn(self_.vm_, member), index};
        };
        Label goOn = a.newLabel();
        a.jumpIf({Relation::ShareNoBits, wordOf(object, -1, 7), static_cast<std::int64_t>(largeBit >> 56), 1}, goOn);
        a.push(used);
        a.move(used, inLog(&log.bytesUsed));
        a.store(inLog(&log.entries.front().object, used), object);
        a.store(inLog(&log.entries.front().slot, used), slot);
        a.operate(Operation::Add, slot, used, std::int64_t{sizeof(StoreLog::Entry)});
        a.store(inLog(&log.bytesUsed), slot);
        a.pop(used);
        a.jumpIf({Relation::Equal, slot, std::int64_t{sizeof log.entries}}, goOn);
        a.returnToCaller();
        a.bind(goOn);
    }

    void help(const void* function) {
        std::vector<Reg> saved = registersIn(is.allocatable & generalRegs & ~is.preservedByC);
        for (Reg reg : saved) a.push(reg);
        callWithScratches(function);
        std::for_each(saved.rbegin(), saved.rend(), [&](Reg reg) { a.pop(reg); });
        a.returnToCaller();
    }

    Routines& self_;
    Assembler& a;          // NOLINT(readability-identifier-naming): short, so that the instructions stand out
    const Conventions& is; // NOLINT(readability-identifier-naming)
    Label leave_ = a.newLabel();
    std::vector<std::pair<const void**, std::size_t>> starts_;
};

Routines::Routines(Vm& vm, CodeSpace& space, Assembler& assembler) : vm_(vm) {
    auto starts = Writer(*this, assembler).write();
    code_ = space.add(assembler.finish());
    if (!code_) throw std::bad_alloc();
    for (auto [address, offset] : starts) *address = code_.get() + offset;
    describeForUnwinding(assembler.conventions(), space.all());
}

Routines::~Routines() { __deregister_frame(unwindTable_.data()); }

// To C++, all compiled frames together are the one that run() has called. So an exception passes straight through.
void Routines::describeForUnwinding(const Conventions& conventions, std::span<const std::uint8_t> code) {
    enum : std::uint8_t {
        DefineFrameByExpression = 0x0F,
        SavedAtOffset = 0x80,
        Constant = 0x03,
        Fetch = 0x06,
        Plus = 0x23
    };
    std::vector<std::uint8_t>& table = unwindTable_;
    auto put = [&](auto value) {
        std::ranges::copy(std::bit_cast<std::array<std::uint8_t, sizeof value>>(value), std::back_inserter(table));
    };
    auto putBytes = [&](std::initializer_list<int> bytes) {
        std::ranges::transform(bytes, std::back_inserter(table),
                               [](int byte) { return static_cast<std::uint8_t>(byte); });
    };
    auto record = [&](const auto& body) {
        std::size_t start = table.size();
        put(std::uint32_t{0});
        body();
        table.resize(roundUp(table.size(), wordBytes));
        table[start] = static_cast<std::uint8_t>(table.size() - start - 4);
    };
    constexpr int minusEight = 0x78; // the unit of offsets, in LEB128
    record([&] { putBytes({0, 0, 0, 0, 1, 0, 1, minusEight, conventions.dwarfReturnAddress}); });
    record([&] {
        put(static_cast<std::uint32_t>(table.size()));
        put(code.data());
        put(code.size());
        int depth = conventions.callBytes;
        if (depth != 0) putBytes({SavedAtOffset | conventions.dwarfReturnAddress, 1});
        for (Reg saved : registersIn(conventions.preservedByC))
            putBytes({SavedAtOffset | conventions.dwarfNumbers[indexOf(saved)], (depth += conventions.pushBytes) / 8});
        putBytes({DefineFrameByExpression, 13, Constant});
        put(&stackPointer_);
        putBytes({Fetch, Plus, 0x80 | (depth & 0x7F), depth >> 7});
    });
    put(std::uint32_t{0});
    __register_frame(table.data());
}

} // namespace tenure::jit
