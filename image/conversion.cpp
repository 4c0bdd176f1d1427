#include "image/conversion.h"

#include "vm/runtime/classes.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/symbols.h"
#include "vm/runtime/vm.h"

#include <unordered_set>

namespace tenure {

namespace {

using Names = std::vector<std::string_view>;

bool includes(const Names& names, std::string_view name) { return std::ranges::count(names, name) != 0; }
std::size_t positionOf(std::string_view name, const Names& names) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

// Gives every object the slots that this VM expects, by name, and fixes those that code may point at.
class SlotConverter {
public:
    SlotConverter(Vm& vm, const VmDescription& saver)
        : vm_(vm), superclassSlot_(saver.slotOf("Behavior", "superclass")),
          instanceKindSlot_(saver.slotOf("Behavior", "instanceKind")),
          instVarNamesSlot_(saver.slotOf("Behavior", "instVarNames")), plans_(vm.classes.entries().size()) {
        for (std::string_view line : namesIn(saver.layouts, '\n')) {
            Names words = namesIn(line);
            if (words.empty()) throw ImageError("is damaged: its table of layouts has an empty line");
            knownNames_.push_back(words.front());
            knownSlots_.emplace_back(words.begin() + 1, words.end());
        }
    }

    void replaceObjects() {
        for (Value entry : vm_.classes.entries()) {
            if (!entry.isNil()) planFor(entry.asObject());
        }
        std::vector<Object*> originals = findOutdated(), replacements;
        replacements.reserve(originals.size());
        for (Object* each : originals) replacements.push_back(replacementFor(each));
        // They linger as garbage, which nothing may take for what it was.
        for (Object* each : originals)
            each->setKind(kindOf(savedIndexOf("Array"), holdsBits(each->shape()) ? each->shape() : Shape::Pointers));
        if (!originals.empty()) vm_.heap.redirect(originals, replacements);
    }

    // Once Symbols can be made. `indexes` has the present index for each saved one.
    void describeClasses(std::span<const ClassIndex> indexes) {
        for (std::size_t saved = 0; saved < plans_.size(); ++saved) {
            if (!plans_[saved] || shapeOf(vm_.classes[indexes[saved]]->kindOfInstances()) == Shape::Stack) continue;
            const Plan& plan = *plans_[saved];
            Behavior* behavior = vm_.classes[indexes[saved]];
            behavior->instSize = Value::integer(plan.after.size());
            behavior->trustedSize = Value::integer(plan.trustedSize);
            if (Behavior* parent = behavior->parent()) parent->set(Behavior::hasHadSubclasses);
            if (auto* next = behavior->nextSibling.asOrNull<Behavior>())
                vm_.heap.store(next, next->previousSibling, behavior);
            if (!plan.declared) continue;
            std::vector<Value> names;
            for (std::string_view name : *plan.declared) names.emplace_back(intern(vm_, name));
            vm_.heap.store(behavior, behavior->instVarNames, newConstantArray(vm_, names));
        }
    }

private:
    // The named slots of a class's instances.
    struct Plan {
        Names before, after;
        std::vector<std::optional<std::size_t>> sources; // for each slot after, the one before
        std::size_t trustedSize = 0;
        std::optional<Names> declared; // by the class itself, if the VM has a say in that
        bool isFixed = false;

        [[nodiscard]] bool changes() const { return before != after; }
    };

    [[nodiscard]] ClassIndex savedIndexOf(std::string_view className) const {
        if (!includes(knownNames_, className)) throw ImageError("lacks the layout of " + std::string(className));
        return static_cast<ClassIndex>(positionOf(className, knownNames_));
    }

    // Behavior inherits no slots, so its own can be read before anything else is known.
    const Plan& planFor(Object* behavior) {
        auto index = behavior->slot(instanceKindSlot_).asSize() % maxClasses;
        if (plans_.at(index)) return *plans_[index];
        Value superclass = behavior->slot(superclassSlot_);
        Plan plan = superclass.isNil() ? Plan{} : planFor(superclass.asObject());
        plan.declared.reset();

        // What a metaclass declares are not slots.
        Names own;
        if (behavior->classIndex() != savedIndexOf("Metaclass")) {
            for (Value name : behavior->slot(instVarNamesSlot_).asObject()->slots())
                own.push_back(name.asObject()->chars());
        }
        if (index < knownNames_.size()) return plans_[index].emplace(withKnownSlots(std::move(plan), index, own));
        return plans_[index].emplace(extended(std::move(plan), own, own));
    }

    static Plan extended(Plan plan, const Names& before, const Names& after) {
        for (std::string_view name : after) {
            plan.after.push_back(name);
            plan.sources.push_back(includes(before, name) ? std::optional(plan.before.size() + positionOf(name, before))
                                                          : std::nullopt);
        }
        plan.before.insert(plan.before.end(), before.begin(), before.end());
        return plan;
    }

    // The VM's slots come first, and then what else the class declares.
    [[nodiscard]] Plan withKnownSlots(Plan plan, std::size_t index, const Names& own) const {
        const auto* known = std::ranges::find(knownClasses, knownNames_[index], &KnownClass::name);
        if (known == std::end(knownClasses)) return extended(std::move(plan), own, own);
        Names before = knownSlots_[index], after = namesIn(known->trustedSlots);
        plan.trustedSize += after.size();
        std::ranges::copy(namesIn(known->openSlots), std::back_inserter(after));
        for (std::string_view name : own) {
            if (includes(knownSlots_[index], name)) continue;
            before.push_back(name);
            if (!includes(after, name)) after.push_back(name);
        }
        plan.declared = after;
        plan.isFixed |= includes({"Behavior", "CompiledMethod", "Symbol", "VariableBinding"}, known->name);
        return extended(std::move(plan), before, after);
    }

    const Plan& planOf(const Object* object) const { return *plans_[static_cast<std::size_t>(object->classIndex())]; }

    std::vector<Object*> findOutdated() {
        std::vector<Object*> outdated;
        ClassIndex methods = savedIndexOf("CompiledMethod");
        auto fix = [&](Object* object) {
            if (!vm_.heap.isFixed(object) && toFix_.insert(object).second && !planOf(object).changes())
                outdated.push_back(object);
        };
        vm_.heap.forEachObject([&](Object* object) {
            const Plan& plan = planOf(object);
            if (plan.changes()) outdated.push_back(object);
            if (plan.isFixed) fix(object);
            if (object->classIndex() != methods) return;
            for (Value literal : object->slots().subspan(plan.before.size())) {
                if (literal.isObject()) fix(literal.asObject());
            }
        });
        return outdated;
    }

    Object* replacementFor(Object* original) {
        const Plan& plan = planOf(original);
        std::size_t size = original->size() - plan.before.size() + plan.after.size();
        bool isFixed = vm_.heap.isFixed(original) || toFix_.contains(original);
        Object* copy =
            isFixed ? vm_.heap.allocateFixed(original->kind(), size) : vm_.heap.allocateOld(original->kind(), size);
        Heap::copyIdentity(original, copy);
        if (holdsBits(original->shape())) {
            std::ranges::copy(original->bytes(), copy->bytes().begin());
            return copy;
        }
        std::vector<Value> slots;
        slots.reserve(size);
        for (auto source : plan.sources) slots.push_back(source ? original->slot(*source) : Value::nil());
        std::ranges::copy(original->slots().subspan(plan.before.size()), std::back_inserter(slots));
        if (original->shape() == Shape::Stack) {
            // These two are indexes into the chunk.
            for (std::string_view name : {"used", "frame"}) {
                Value& index = slots[positionOf(name, plan.after)];
                index = Value::integer(index.asSize() - plan.before.size() + plan.after.size());
            }
        }
        storeAll(vm_, copy, 0, slots);
        return copy;
    }

    Vm& vm_;
    std::size_t superclassSlot_, instanceKindSlot_, instVarNamesSlot_;
    Names knownNames_{""}; // by saved class index, as are the next two
    std::vector<Names> knownSlots_{1};
    std::vector<std::optional<Plan>> plans_;
    std::unordered_set<const Object*> toFix_;
};

// Known classes take the indexes that this VM has for their names, and any class in their way moves to the end.
std::vector<ClassIndex> renumberClassTable(Vm& vm) {
    std::span<const Value> before = vm.classes.entries();
    std::vector<Value> after(std::size(knownClasses));
    std::vector<ClassIndex> indexes(before.size());
    for (Value entry : NameTable(vm.roots.libraryGlobals).entries()) {
        if (entry.isNil()) continue;
        auto* binding = entry.as<Binding>();
        const auto* known = std::ranges::find(knownClasses, binding->key.asObject()->chars(), &KnownClass::name);
        if (known == std::end(knownClasses) || binding->value.isNil()) continue;
        auto old = std::ranges::find(before, binding->value);
        if (old == before.end()) continue;
        auto index = static_cast<std::size_t>(known - knownClasses);
        after[index] = *old;
        indexes[static_cast<std::size_t>(old - before.begin())] = static_cast<ClassIndex>(index);
    }
    after.resize(std::max(after.size(), before.size()));
    for (std::size_t old = 0; old < before.size(); ++old) {
        if (before[old].isNil() || indexes[old] != ClassIndex{}) continue;
        std::size_t index = old < std::size(knownClasses) ? after.size() : old;
        if (index == maxClasses) throw ImageError("has too many classes for this Tenure");
        after.resize(std::max(after.size(), index + 1));
        after[index] = before[old];
        indexes[old] = static_cast<ClassIndex>(index);
    }
    vm.classes.restore(after);
    return indexes;
}

std::vector<ClassIndex> renumberClasses(Vm& vm) {
    std::vector<ClassIndex> indexes = renumberClassTable(vm);
    auto renumbered = [&](Kind kind) {
        return kindOf(indexes[static_cast<std::size_t>(classIndexOf(kind))], shapeOf(kind));
    };
    for (Value entry : vm.classes.entries()) {
        if (auto* behavior = entry.asOrNull<Behavior>())
            behavior->instanceKind =
                Value::integer(static_cast<std::uint32_t>(renumbered(behavior->kindOfInstances())));
    }
    vm.heap.forEachObject([&](Object* object) { object->setKind(renumbered(object->kind())); });
    return indexes;
}

void rehashNames(Vm& vm) {
    rehashSymbols(vm);
    for (Value* table : {&vm.roots.libraryGlobals, &vm.roots.programGlobals, &vm.roots.scriptVariables})
        NameTable(*table).rehash(vm);
    for (Value entry : vm.classes.entries()) {
        if (entry.isNil()) continue;
        methodsOf(entry.as<Behavior>()).rehash(vm);
        if (entry.as<Behavior>()->isMetaclass()) continue;
        auto* owner = entry.as<Class>();
        classVariablesOf(owner).rehash(vm);
        NameTable(owner->classInstanceVariables, owner).rehash(vm);
    }
}

} // namespace

void convertObjects(Vm& vm, const VmDescription& saver) {
    SlotConverter slots(vm, saver);
    slots.replaceObjects();
    std::vector<ClassIndex> indexes = renumberClasses(vm);
    rehashNames(vm);
    slots.describeClasses(indexes);
    convertBytecode(vm, saver.opcodes);
}

} // namespace tenure
