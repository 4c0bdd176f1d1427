// One compiled method or loop: its machine code, and how to get back to the interpreter from each point in it.
//
// The machine code goes as soon as it is invalid. The rest stays for the frames that are still on some stack,
// which turn into interpreter frames when they are returned to.
#pragma once

#include "vm/jit/executable_memory.h"
#include "vm/jit/ir.h"

#include <unordered_set>

namespace tenure::jit {

struct CompiledCode;

// The machine's registers as they were when a guard failed, by the register allocator's numbers.
struct SavedRegisters {
    std::array<Value, 16> tagged;
    std::array<double, 16> doubles;
};

// Where the values of a Place's frames are.
struct Recipe {
    struct Source {
        enum class In : std::uint8_t { Register, DoubleRegister, Slot, DoubleSlots, Constant, Removed };
        In in;
        std::uint32_t index;
    };
    struct Removed {
        Kind kind; // none for a mark
        std::uint32_t size;
    };

    CompiledCode* owner;
    const Place* place;
    std::vector<Source> sources; // the registers, oldest frame first; then the slots of each removed object
    std::vector<Removed> removed;

    std::vector<FrameImage> rebuild(Vm& vm, const Value* frame, const SavedRegisters& saved) const;
};

// A point where the frame waits with everything in its slots. Its address is the frame's return address.
struct Safepoint {
    Instruction call, resume;
    Recipe recipe;
    std::vector<Register> unusedSlots;

    static Safepoint& of(Instruction* at) {
        return *reinterpret_cast<Safepoint*>(at->op == Op::CompiledCall ? at : at - 1);
    }
};

struct CompiledCode {
    // For a back end, once registers are allocated.
    const Recipe& addExit(const Node* node);
    Safepoint& addSafepoint(const Node* node, std::size_t slotCount);

    [[nodiscard]] bool isValid() const { return machineCode.start() != nullptr; }
    [[nodiscard]] bool isLoop() const { return start != code->entry(); }
    [[nodiscard]] ByteCount footprint() const;
    void invalidate();

    Code* code = nullptr;
    Instruction* start = nullptr;
    std::size_t frameWords = 0;
    ExecutableMemory machineCode;
    Value constants; // an Array, of all that it points at
    std::unordered_set<std::uint32_t> nameHashes;
    std::deque<Place> places;
    std::deque<Recipe> exits;
    std::deque<Safepoint> safepoints;
};

// A double takes two slots, half of it above a run of ones in each, so that both look like SmallIntegers.
inline double doubleInSlots(const Value* slots) {
    return std::bit_cast<double>(slots[0].bits() >> 32 | (slots[1].bits() & ~std::uint64_t{UINT32_MAX}));
}

} // namespace tenure::jit
