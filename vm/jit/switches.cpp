// The machine code that goes on in another frame, or on another stack.
//
// Each site has its own copy of it, so that the processor learns where each one leads.
#include "vm/jit/code_generator.h"

#include "vm/runtime/vm.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace tenure::jit {

namespace {

using enum Relation;

// Nothing survives a switch, so the registers for arguments are free for these.
struct Arrival {
    explicit Arrival(const Conventions& is)
        : at(is.arguments[0]), machineCode(is.arguments[1]), callee(is.arguments[2]), registers(is.arguments[3]) {}

    Reg at;
    Reg machineCode; // for that instruction
    Reg callee;      // where that frame's callee would be
    Reg registers;
};

} // namespace

// The primitive gets no frame: it sees its caller as if it had already answered. If it fails, it is called properly.
void CodeGenerator::switchFrames(const Node* node) {
    const Frame& top = vm_.stack.top;
    Safepoint& point = compiled_.addSafepoint(node, allocation_);
    storeArguments(node, 0);
    a.store(inVm(&top.registers), is.frame);
    a.operate(Operation::Add, is.frame, is.frame, constant(point.call.top * wordBytes));
    store(slotAt(is, methodSlot), slot(0), is.scratch);
    store(inVm(&top.at), bitsOf(&point.resume), is.scratch);
    a.move(is.cArguments[0], is.vm);
    a.move(is.cArguments[1], is.frame);
    a.callC(std::bit_cast<const void*>(node->number));

    Label failed = later([=, this, call = &point.call] {
        store(slotAt(is, returnSlot), bitsOf(call), is.scratch);
        for (std::size_t index = 0; index < is.arguments.size(); ++index) a.move(is.arguments[index], slot(index));
        a.move(is.secondScratch, bitsOf(node->code));
        a.jump(bitsOf(routines_.interpret));
    });
    a.jumpIf({Equal, is.scratch, constant(Value::failureTag), 1}, failed);

    Arrival next(is);
    Label interpreted = later([this] { leave(Departure::Reason::Switch, nullptr); });
    a.jumpIf(!Comparison{Equal, inVm(&vm_.isLeaving), constant(0), 1}, interpreted);
    a.move(next.at, inVm(&top.at));
    a.move(next.registers, inVm(&top.registers));
    findResumption(interpreted);

    // If the newest frame is still this one, the machine's stack is still right.
    Label elsewhere = a.newLabel(), here = a.newLabel();
    a.move(is.secondScratch, bitsOf(&point.resume));
    a.jumpIf(!Comparison{Equal, next.at, is.secondScratch}, elsewhere);
    a.jumpIf({Equal, next.callee, is.frame}, here);
    a.bind(elsewhere);
    jumpToResumption();
    a.bind(here);
    finishCall(node, point);
}

// What Stack::switchTo, resumeCoroutine and suspendCoroutine do to the chunks. The graph has done the rest.
void CodeGenerator::transfer(const Node* node) {
    const Frame& top = vm_.stack.top;
    auto handover = static_cast<Handover>(node->number);
    Safepoint& point = compiled_.addSafepoint(node, allocation_);
    auto [result, chunk, size, process] = is.arguments;
    passInRegisters(node, node->inputs.size());
    a.store(slot(point.call.result), result);
    if (handover == Handover::ToProcess) a.store(inVm(&vm_.roots.activeProcess), process);

    Reg running = result;
    a.move(running, inVm(&top.chunk));
    a.operate(Operation::Add, chunk, chunk, -constant(Value::objectTag));
    bookmark(running, handover == Handover::ToCoroutine ? &point.call : &point.resume);
    if (handover == Handover::ToCoroutine) {
        a.operate(Operation::Add, is.scratch, is.scratch, partOf(running, offsetof(StackChunk, depth)));
        a.operate(Operation::Add, is.scratch, is.scratch, -constant(Value::integerTag));
        a.store(partOf(chunk, offsetof(StackChunk, depth)), is.scratch);
    }
    enterChunk(chunk, size);

    Arrival next(is);
    if (handover == Handover::ToResumer) { // whose call answers nil
        a.move(is.scratch, partOf(next.at, offsetof(Instruction, result)), sizeof(Register));
        a.store({next.registers, 0, is.scratch, 3}, constant(Value::nil().bits()));
        a.operate(Operation::Add, next.at, next.at, constant(sizeof(Instruction)));
    }
    findResumption(later([=, this, &top] {
        a.store(inVm(&top.at), next.at);
        a.store(inVm(&top.registers), next.registers);
        leave(Departure::Reason::Switch, nullptr);
    }));
    jumpToResumption();
    finishCall(node, point);
}

// Leaves the frame's index in the scratch register, as a SmallInteger.
void CodeGenerator::bookmark(Reg chunk, const Instruction* at) {
    store(partOf(chunk, offsetof(StackChunk, resume)), bitsOf(at), is.scratch);
    a.operate(Operation::Subtract, is.scratch, is.frame, chunk);
    a.operate(Operation::ShiftRightUnsigned, is.scratch, is.scratch, constant(2));
    a.operate(Operation::Add, is.scratch, is.scratch, constant(-1)); // less the header, plus the tag
    a.store(partOf(chunk, offsetof(StackChunk, frame)), is.scratch);
}

// As Stack::enter, but the instruction and the registers are left in the Arrival.
void CodeGenerator::enterChunk(Reg chunk, Reg size) {
    Arrival next(is);
    a.store(inVm(&vm_.stack.top.chunk), chunk);
    a.move(next.at, partOf(chunk, offsetof(StackChunk, resume)));
    a.move(next.registers, partOf(chunk, offsetof(StackChunk, frame)));
    a.loadAddress(next.registers, {chunk, wordBytes / 2, next.registers, 2}); // the tag makes up the header
    for (Address stale : {partOf(chunk, offsetof(StackChunk, resume)), partOf(chunk, offsetof(StackChunk, roles)),
                          inVm(vm_.stack.lastFoundChunkAddress())})
        a.store(stale, constant(Value::nil().bits()));

    Address limit = inVm(vm_.guard.limitAddress());
    Label done = a.newLabel();
    Label isRequested = later([=, this] {
        a.store(limit, constant(0));
        a.jump(done);
    });
    a.loadAddress(is.scratch, {chunk, wordBytes, size, 3});
    a.store(limit, is.scratch);
    a.jumpIf(!Comparison{Equal, inVm(vm_.guard.pendingAddress()), constant(0), sizeof(Request)}, isRequested);
    a.bind(done);
}

// As Routines::resumptionOf. Completes the Arrival, and leaves the call's result in the scratch register.
void CodeGenerator::findResumption(Label ifInterpreted) {
    Arrival next(is);
    auto ofCall = [&](std::size_t offset) { return partOf(next.at, offset - sizeof(Instruction)); };
    a.jumpIf(!Comparison{Equal, partOf(next.at, offsetof(Instruction, op)), constant(Op::ResumeCompiled), 1},
             ifInterpreted);
    a.move(next.machineCode, ofCall(offsetof(Instruction, machineCode)));
    a.jumpIf({Equal, next.machineCode, constant(0)}, ifInterpreted);
    a.move(next.callee, ofCall(offsetof(Instruction, top)), sizeof(Register));
    a.loadAddress(next.callee, {next.registers, 0, next.callee, 3});
    a.move(is.scratch, Address{next.callee, methodSlot * std::int32_t{wordBytes}});
}

void CodeGenerator::jumpToResumption() {
    Arrival next(is);
    a.move(is.frame, next.callee);
    a.move(is.secondScratch, bitsOf(routines_.stackPointerAddress()));
    a.restoreStackPointer();
    a.call(next.machineCode);
    a.jump(bitsOf(routines_.returned));
}

} // namespace tenure::jit
