#include "vm/jit/compiled_code.h"

#include "vm/runtime/integers.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

using In = Recipe::Source::In;

// Makes the values that a frame has done without, each once.
class Rebuilder {
public:
    Rebuilder(Vm& vm, const Recipe& recipe, const Frame& frame, const SavedRegisters* saved)
        : vm_(vm), recipe_(recipe), frame_(frame), saved_(saved), made_(recipe.removed.size()) {}

    Value valueAt(std::size_t position) { return Value::fromBits(bitsAt(position)); }

private:
    std::uint64_t bitsAt(std::size_t position) {
        std::size_t index = recipe_.sources[position].index;
        switch (recipe_.sources[position].in) {
        case In::Register: return (*saved_)[index];
        case In::RawSlots:
            if (!frame_.chunk->isOpen()) return rawWordInSealed(frame_.registers + index);
            [[fallthrough]];
        case In::Slot: return frame_.registers[index].bits();
        case In::Constant: return static_cast<std::uint64_t>(recipe_.owner->constants[index]);
        case In::Removed: break;
        }
        if (!made_[index]) make(recipe_.removed[index], made_[index]);
        return made_[index]->bits();
    }

    void make(const RemovedValue& removed, std::optional<Value>& made) {
        std::size_t first = removed.firstOperand;
        auto box = [&](std::size_t position) { return newFloat(vm_, std::bit_cast<double>(bitsAt(position))); };
        switch (removed.op) {
        case Opcode::Mark: made = vm_.roots.newMark(); break;
        case Opcode::Box: made = box(first); break;
        case Opcode::Mixed: made = isFloat(valueAt(first)) ? box(first + 1) : valueAt(first); break;
        case Opcode::Tag: made = newInteger(vm_, static_cast<std::int64_t>(bitsAt(first))); break;
        case Opcode::TagWide:
            made = newInteger(vm_, bitsAt(first), static_cast<std::int64_t>(bitsAt(first + 1)));
            break;
        case Opcode::ToCharacter: made = Value::character(static_cast<char32_t>(bitsAt(first))); break;
        case Opcode::Compute:
            made = removed.function(vm_, std::array{valueAt(first), valueAt(first + 1)}.data());
            break;
        default:
            Object* object = vm_.heap.allocate(removed.kind, removed.operandCount);
            made = object; // before its slots, which may lead back to it
            for (Value& slot : object->slots()) slot = valueAt(first++);
        }
    }

    Vm& vm_;
    const Recipe& recipe_;
    const Frame& frame_;
    const SavedRegisters* saved_;
    std::vector<std::optional<Value>> made_;
};

// Oldest first.
std::vector<const InlineScope*> chainOf(const InlineScope* scope) {
    std::vector<const InlineScope*> chain;
    for (; scope; scope = scope->caller) chain.push_back(scope);
    std::ranges::reverse(chain);
    return chain;
}

// Notes the roles of a safepoint's scopes, and which slots have their marks.
void noteRoles(Safepoint& point, const Recipe& recipe) {
    std::size_t first = 0;
    for (const InlineScope* scope : chainOf(recipe.scope)) {
        Roles roles = scope->code->rolesAt(scope->at);
        auto slotOf = [&](Roles role, std::size_t index) {
            bool isInSlot =
                (roles & role) != 0 && index < scope->at->liveCount() && recipe.sources[first + index].in == In::Slot;
            return static_cast<Register>(isInSlot ? recipe.sources[first + index].index : 0);
        };
        Register home = slotOf(Role::Home, scope->code->homeRegister),
                 handler = slotOf(Role::Handler, scope->code->arity + 1U);
        point.roles |= roles;
        if (scope->caller) {
            point.inlinedRoles |= roles;
            for (Register slot : {home, handler}) {
                if (slot != 0) point.inlinedMarks.push_back(slot);
            }
        } else {
            point.homeSlot = home;
            point.markSlot = handler;
        }
        first += scope->at->liveCount();
    }
}

} // namespace

std::vector<FrameImage> Recipe::rebuild(Vm& vm, const Frame& frame, const SavedRegisters* saved) const {
    Rebuilder rebuilder(vm, *this, frame, saved);
    std::vector<FrameImage> images;
    std::size_t position = 0;
    for (const InlineScope* each : chainOf(scope)) {
        images.push_back({each->code->method, each->at, std::vector<Value>(each->at->liveCount())});
        for (Value& value : images.back().registers) value = rebuilder.valueAt(position++);
    }
    return images;
}

// Guards that follow one another can often share one.
const Recipe& CompiledCode::addRecipe(const Node* checkpoint, std::span<const Operand> held,
                                      const Allocation& allocation) {
    Recipe recipe{checkpoint->scope, this, {}, {}};
    recipe.sources.reserve(checkpoint->inputs.size());
    auto add = [&](In in, auto index) { recipe.sources.push_back({in, static_cast<std::uint32_t>(index) & 0xFFFFFF}); };
    for (const Node* value : checkpoint->inputs) {
        if (value->op == Opcode::Removed) {
            add(In::Removed, value->number);
        } else if (value->isConstant()) {
            add(In::Constant, std::ranges::find(constants, value->number) - constants.begin());
            if (recipe.sources.back().index == constants.size()) constants.push_back(value->number);
        } else if (auto found = std::ranges::find(held, value, &Operand::node); found != held.end()) {
            add(In::Register, found->reg);
        } else {
            add(value->is(Representation::Tagged) ? In::Slot : In::RawSlots, allocation.of(value).slot);
        }
    }
    if (checkpoint == lastCheckpoint_ && recipes.back().sources == recipe.sources) return recipes.back();
    lastCheckpoint_ = checkpoint;
    if (checkpoint->removed) recipe.removed.assign(checkpoint->removed->begin(), checkpoint->removed->end());
    return recipes.emplace_back(std::move(recipe));
}

std::size_t CompiledCode::addExit(const Node* node, const Allocation& allocation) {
    const Recipe& recipe = addRecipe(node->checkpoint, allocation.of(node).held, allocation);
    exits.push_back({&recipe, node->scope, node->op == Opcode::Deoptimize && node->number == newCode});
    return exits.size() - 1;
}

Safepoint& CompiledCode::addSafepoint(const Node* node, const Allocation& allocation) {
    const Recipe& recipe = addRecipe(node->checkpoint, {}, allocation);
    Safepoint& point = safepoints.emplace_back();
    point.scope = recipe.scope;
    point.recipe = &recipe;
    point.keeper = keeper;
    point.hasRemovedObjects = std::ranges::count(recipe.removed, Opcode::Allocate, &RemovedValue::op) != 0;
    point.slots.resize(allocation.slotCount);
    for (const Node* value : allocation.of(node).survivors) {
        auto slot = static_cast<std::size_t>(allocation.of(value).slot);
        point.slots[slot] = value->is(Representation::Tagged) ? Safepoint::Slot::Tagged : Safepoint::Slot::Raw;
        if (slotsFor(value) == 2) point.slots[slot + 1] = Safepoint::Slot::Lent;
    }

    point.call.op = Op::CompiledCall;
    point.call.top = static_cast<Register>(allocation.slotCount + frameHeaderWords);
    point.call.result = static_cast<Register>(allocation.slotCount);
    point.resume = point.call;
    point.resume.op = Op::ResumeCompiled;
    ++point.resume.top;
    return point;
}

void CompiledCode::finishSafepoints() {
    for (Safepoint& point : safepoints) {
        point.call.machineCode = machineCode.get() + point.call.index;
        noteRoles(point, *static_cast<const Recipe*>(point.recipe));
    }
}

ByteCount CompiledCode::footprint() const {
    ByteCount bytes = machineCode.size() + scopes.size() * sizeof(InlineScope) + exits.size() * sizeof(Exit);
    for (const Recipe& recipe : recipes)
        bytes += sizeof recipe + std::span(recipe.sources).size_bytes() + std::span(recipe.removed).size_bytes();
    for (const Safepoint& point : safepoints) bytes += sizeof point + point.slots.size();
    return bytes;
}

void CompiledCode::invalidate() {
    isValid = false;
    dependOnNothing();
}

} // namespace tenure::jit
