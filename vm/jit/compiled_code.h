// One compiled method or loop: its machine code, and how to get back to the interpreter from each point in it.
//
// The machine code goes as soon as it is invalid. The rest stays for the frames that are still on some stack, which
// turn into interpreter frames when they are returned to. They hold its `keeper`, and when that dies, so does this.
#pragma once

#include "vm/jit/code_space.h"
#include "vm/jit/register_allocator.h"

#include <functional>

namespace tenure::jit {

using SavedRegisters = std::array<std::uint64_t, regCount>;

// Where a checkpoint's values are.
struct Recipe {
    struct Source {
        enum class In : std::uint8_t { Register, Slot, RawSlots, Constant, Removed };
        bool operator==(const Source&) const = default;

        In in : 8;
        std::uint32_t index : 24;
    };

    // Only a frame whose guard has failed has anything in registers.
    std::vector<FrameImage> rebuild(Vm& vm, const Frame& frame, const SavedRegisters* saved = nullptr) const;

    const InlineScope* scope;
    struct CompiledCode* owner;
    std::vector<Source> sources;
    std::vector<RemovedValue> removed;
};

struct Exit {
    const Recipe* recipe;
    const InlineScope* blamed;
    bool isForNewCode;
};

struct CompiledCode final : Dependent {
    // For the code generator.
    std::size_t addExit(const Node* node, const Allocation& allocation);
    Safepoint& addSafepoint(const Node* node, const Allocation& allocation);
    // On the VM's own thread, once the machine code has its place.
    void finishSafepoints();

    [[nodiscard]] bool isLoop() const { return start != code->entry(); }
    [[nodiscard]] ByteCount footprint() const;
    void invalidate();

    Code* code = nullptr;
    Instruction* start = nullptr;
    std::size_t frameWords = 0;
    CodeSpace::Piece machineCode;
    bool isValid = true, placesSamples = false;
    std::function<void(CompiledCode&)> whenOutdated;
    Value keeper;              // a fixed Array, of all that it points at
    std::size_t rootIndex = 0; // of that in Roots::compiledCode, while it is valid
    std::deque<InlineScope> scopes;
    std::vector<std::int64_t> constants;
    std::deque<Recipe> recipes;
    std::vector<Exit> exits;
    std::deque<Safepoint> safepoints; // until it is installed, `call.index` is where each goes on in the code

private:
    void assumptionFailed() override { whenOutdated(*this); }
    const Recipe& addRecipe(const Node* checkpoint, std::span<const Operand> held, const Allocation& allocation);

    const Node* lastCheckpoint_ = nullptr;
};

} // namespace tenure::jit
