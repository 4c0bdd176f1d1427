#include "vm/jit/compiled_code.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

#include <map>

namespace tenure::jit {

namespace {

using In = Recipe::Source::In;

Recipe recipeFor(CompiledCode& owner, const Node* node, bool allInSlots) {
    Recipe recipe{&owner, node->place, {}, {}};
    recipe.sources.reserve(node->kept.size());
    for (std::size_t index = 0; index < node->kept.size(); ++index) {
        const Node* value = node->kept[index];
        Reg reg = allInSlots ? atHome : node->where[node->inputs.size() + index];
        auto add = [&](In in, auto number) { recipe.sources.push_back({in, static_cast<std::uint32_t>(number)}); };
        if (value->isVirtual) {
            add(In::Removed, std::ranges::find(node->virtuals, value) - node->virtuals.begin());
        } else if (value->isConstant()) {
            add(In::Constant, value->slot);
        } else if (reg != atHome) {
            add(value->isDouble ? In::DoubleRegister : In::Register, reg);
        } else {
            add(value->isDouble ? In::DoubleSlots : In::Slot, value->slot);
        }
    }
    for (const Node* object : node->virtuals)
        recipe.removed.push_back({object->kind, static_cast<std::uint32_t>(object->inputs.size())});
    return recipe;
}

} // namespace

const Recipe& CompiledCode::addExit(const Node* node) { return exits.emplace_back(recipeFor(*this, node, false)); }

Safepoint& CompiledCode::addSafepoint(const Node* node, std::size_t slotCount) {
    Safepoint& point = safepoints.emplace_back(Safepoint{{}, {}, recipeFor(*this, node, true), {}});
    std::vector<bool> isUsed(slotCount);
    for (const auto& [value, reg] : node->survivors)
        std::fill_n(isUsed.begin() + value->slot, value->isDouble ? 2 : 1, true);
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        if (!isUsed[slot]) point.unusedSlots.push_back(static_cast<Register>(slot));
    }
    point.unusedSlots.push_back(noRegister);

    Instruction& call = point.call;
    const Place* root = node->place;
    for (call.d = 1; root->caller; root = root->caller) ++call.d;
    auto slotOf = [&](std::size_t index) {
        bool isInSlot = index != 0 && index < root->liveCount() && point.recipe.sources[index].in == In::Slot;
        return static_cast<Register>(isInSlot ? point.recipe.sources[index].index : 0);
    };
    call.op = Op::CompiledCall;
    call.top = static_cast<Register>(slotCount + frameHeaderWords);
    call.a = static_cast<Register>(slotCount); // a result waits just past the slots
    call.b = slotOf(code->homeRegister);
    call.c = slotOf(code->arity + 1U);
    call.kind = static_cast<Kind>(code->rolesAt(root->at));
    call.registers = point.unusedSlots.data();
    point.resume = call;
    point.resume.op = Op::ResumeCompiled;
    ++point.resume.top;
    return point;
}

ByteCount CompiledCode::footprint() const {
    ByteCount bytes = machineCode.size() + places.size() * sizeof(Place);
    for (const Recipe& exit : exits) bytes += sizeof exit + exit.sources.size() * sizeof(Recipe::Source);
    for (const Safepoint& point : safepoints)
        bytes += sizeof point + point.recipe.sources.size() * sizeof(Recipe::Source);
    return bytes;
}

void CompiledCode::invalidate() {
    machineCode = {};
    nameHashes = {};
    for (Safepoint& point : safepoints) point.call.index = 0;
}

std::vector<FrameImage> Recipe::rebuild(Vm& vm, const Value* frame, const SavedRegisters& saved) const {
    std::vector<Value> objects;
    objects.reserve(removed.size());
    for (auto [kind, size] : removed)
        objects.push_back(kind == Kind{} ? vm.roots.newMark() : vm.heap.allocate(kind, size));

    // Variables that shared a Float still do.
    std::map<std::uint64_t, Value> floats;
    auto box = [&](double number) {
        return floats.try_emplace(std::bit_cast<std::uint64_t>(number), newFloat(vm, number)).first->second;
    };
    auto source = sources.begin();
    auto next = [&]() -> Value {
        auto [in, index] = *source++;
        switch (in) {
        case In::Register: return saved.tagged[index];
        case In::DoubleRegister: return box(saved.doubles[index]);
        case In::Slot: return frame[index];
        case In::DoubleSlots: return box(doubleInSlots(frame + index));
        case In::Constant: return owner->constants.asObject()->slot(index);
        case In::Removed: break;
        }
        return objects[index];
    };

    std::vector<FrameImage> images;
    for (const Place* each = place; each; each = each->caller)
        images.push_back({each->code->method, each->at, std::vector<Value>(each->liveCount())});
    std::ranges::reverse(images);
    for (FrameImage& image : images) std::ranges::generate(image.registers, next);
    for (Value object : objects) {
        if (object.isObject()) std::ranges::generate(object.asObject()->slots(), next);
    }
    return images;
}

} // namespace tenure::jit
