#include "image/frames.h"

#include "vm/runtime/vm.h"

namespace tenure {

namespace {

const Instruction* firstInstruction(Vm& vm, const Value* registers) {
    auto* method = registers[methodSlot].asOrNull<Method>();
    return method ? vm.code.of(method)->entry() : trapLink;
}

} // namespace

void unlinkFrames(Vm& vm, StackChunk* chunk, std::span<Value> slots) {
    auto copyOf = [&](const Value& slot) -> Value& {
        return slots[static_cast<std::size_t>(&slot - chunk->body<Value>())];
    };
    const Value* place = &chunk->resume;
    for (Frame frame = Frame::newestIn(chunk); frame.chunk == chunk; frame = frame.caller()) {
        copyOf(*place) =
            SavedPlace{static_cast<std::size_t>(frame.at - firstInstruction(vm, frame.registers)), frame.at->top}
                .value();
        place = &frame.registers[returnSlot];
    }
    copyOf(*place) = Value::nil();
}

void linkFrames(Vm& vm, StackChunk* chunk) {
    Value* place = &chunk->resume;
    for (Value* registers = &chunk->slot(chunk->frame.asSize());;) {
        *place = returnAddress(firstInstruction(vm, registers) + SavedPlace::of(*place).index);
        place = &registers[returnSlot];
        if (registers == chunk->bottom()) break;
        registers -= SavedPlace::of(*place).distance;
    }
    *place = returnAddress(chunkLink);
}

} // namespace tenure
