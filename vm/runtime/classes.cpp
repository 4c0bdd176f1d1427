#include "vm/runtime/classes.h"

#include "vm/runtime/objects.h"
#include "vm/runtime/text.h"
#include "vm/runtime/vm.h"

#include <unordered_map>
#include <unordered_set>

namespace tenure {

namespace {

constexpr std::size_t maxInstanceVariables = 65'535;
constexpr std::size_t maxAncestors = 1'000;

// A class's instances, with everything inherited worked out.
struct Format {
    struct Field {
        const Class* declarer;
        Value name;
        bool operator==(const Field&) const = default;
    };

    Shape shape = Shape::Fields;
    std::vector<Field> fields;
    std::size_t trustedSize = 0;
    std::int64_t flags = 0;
    std::size_t depth = 0;

    bool operator==(const Format& other) const {
        return shape == other.shape && fields == other.fields && trustedSize == other.trustedSize &&
               flags == other.flags;
    }
};

std::string nameOf(const Class* named) { return Text(named->name).utf8(); }
ClassIndex indexOf(const Behavior* behavior) { return classIndexOf(behavior->kindOfInstances()); }
bool isKnown(const Class* known) { return static_cast<std::size_t>(indexOf(known)) < std::size(knownClasses); }
Class* parentOf(const Class* child) { return child->superclass.asOrNull<Class>(); }

Format formatOf(const Class* described) {
    if (!described) return {};
    Format format = formatOf(parentOf(described));
    for (Value name : described->instVarNames.asObject()->slots()) format.fields.push_back({described, name});
    format.shape = shapeOf(described->kindOfInstances());
    format.trustedSize = described->trustedSize.asSize();
    format.flags = described->flags.asInteger() & ~Behavior::history;
    ++format.depth;
    return format;
}

void checkDistinct(const Class* owner, std::span<const Value> names) {
    std::unordered_set<std::uint64_t> seen;
    for (Value name : names) {
        if (!seen.insert(name.bits()).second)
            throw ClassError(nameOf(owner) + " declares " + Text(name).utf8() + " twice");
    }
}

void applyKnown(Format& format, const Format& inherited, const Class* declarer) {
    const KnownClass& known = knownClasses[static_cast<std::size_t>(indexOf(declarer))];
    format.shape = known.shape;
    if (known.madeByVm) format.flags |= Behavior::madeByVm;
    if (indexOf(declarer) == indexOf(Known::String)) format.flags |= Behavior::isText;
    if (known.shape == Shape::Stack) return; // its slots are no variables
    std::string expected = std::string(known.trustedSlots).append(known.openSlots), declared;
    for (auto field : std::span(format.fields).subspan(inherited.fields.size()))
        declared += Text(field.name).utf8() + ' ';
    bool followsOpenSlots = !known.trustedSlots.empty() && inherited.fields.size() != inherited.trustedSize;
    if (followsOpenSlots || !declared.starts_with(expected))
        throw ClassError(nameOf(declarer) + "'s variables must start with: " + expected);
    format.trustedSize += static_cast<std::size_t>(std::ranges::count(known.trustedSlots, ' '));
}

Format extend(const Format& inherited, const Class* declarer, std::optional<Shape> shape,
              std::span<const Value> names) {
    auto refuse = [&](const char* why) { return ClassError(nameOf(declarer) + ' ' + why); };
    checkDistinct(declarer, names);
    Format format = inherited;
    format.shape = shape.value_or(inherited.shape);
    for (Value name : names) format.fields.push_back({declarer, name});
    if (isKnown(declarer)) applyKnown(format, inherited, declarer);

    if (format.depth++ > maxAncestors) throw refuse("would have more than 1000 superclasses");
    if (format.fields.size() > maxInstanceVariables) throw refuse("would have more than 65535 instance variables");
    if (holdsBits(format.shape) && !format.fields.empty())
        throw refuse("holds raw bits, so it cannot have instance variables");
    if (format.shape == Shape::Ephemeron && format.fields.empty())
        throw refuse("is an ephemeron, so it needs a variable for its key");
    bool vmReliesOnShape = inherited.trustedSize != 0 || (inherited.flags & Behavior::isText) != 0;
    if (vmReliesOnShape && format.shape != inherited.shape) throw refuse("must keep the shape of its superclass");
    return format;
}

void adoptFormat(Behavior* behavior, const Format& format) {
    behavior->instanceKind = Value::integer(static_cast<std::uint32_t>(kindOf(indexOf(behavior), format.shape)));
    behavior->instSize = Value::integer(format.fields.size());
    behavior->trustedSize = Value::integer(format.trustedSize);
    behavior->flags = Value::integer(format.flags | (behavior->flags.asInteger() & Behavior::history));
}

// Compiled code may have taken all that run its methods for its own instances.
void noteSubclassOf(Vm& vm, Behavior* parent) {
    if (parent->has(Behavior::hasHadSubclasses)) return;
    parent->set(Behavior::hasHadSubclasses);
    vm.code.forgetClass(parent);
}

void attach(Vm& vm, Class* child, Class* parent) {
    Behavior* metaclass = vm.classes.of(child);
    if (!parent) {
        child->superclass = Value::nil();
        vm.heap.store(metaclass, metaclass->superclass, vm.classes.entries()[static_cast<std::size_t>(Known::Class)]);
        if (Behavior* above = metaclass->parent()) noteSubclassOf(vm, above);
        vm.code.noteNewRoot();
        return;
    }
    noteSubclassOf(vm, parent);
    noteSubclassOf(vm, vm.classes.of(parent));
    vm.heap.store(child, child->superclass, parent);
    vm.heap.store(metaclass, metaclass->superclass, vm.classes.of(parent));
    vm.heap.store(child, child->nextSibling, parent->firstSubclass);
    if (auto* next = child->nextSibling.asOrNull<Class>()) vm.heap.store(next, next->previousSibling, child);
    vm.heap.store(parent, parent->firstSubclass, child);
}

template <class Layout> Layout* newBehavior(Vm& vm, Kind kind, ClassIndex index) {
    auto* behavior = static_cast<Layout*>(vm.heap.allocateFixed(kind, slotsIn<Layout>));
    behavior->instanceKind = Value::integer(static_cast<std::uint32_t>(index));
    behavior->flags = Value::integer(0);
    behavior->instVarNames = newConstantArray(vm, {});
    return behavior;
}

ClassIndex freeIndex(Vm& vm) {
    if (auto index = vm.classes.freeIndex()) return *index;
    throw ClassError("There are too many classes");
}

void dropClassInstanceVariable(Vm& vm, Class* owner, Value name) {
    NameTable(owner->classInstanceVariables, owner).remove(vm, name);
    for (Value each = owner->firstSubclass; !each.isNil(); each = each.as<Class>()->nextSibling)
        dropClassInstanceVariable(vm, each.as<Class>(), name);
}

// Spares a file that is loaded again a look at every class and all linked code, for each of its classes.
bool isAsAsked(const Class* described, const ClassLayout& layout) {
    if (layout.superclass != parentOf(described)) return false;
    Shape inherited = layout.superclass ? shapeOf(layout.superclass->kindOfInstances()) : Shape::Fields;
    return layout.shape.value_or(inherited) == shapeOf(described->kindOfInstances()) &&
           std::ranges::equal(layout.instVarNames, described->instVarNames.asObject()->slots());
}

// A change of layout, planned in full before anything is touched.
class Reshaper {
public:
    Reshaper(Vm& vm, Class* reshaped, const ClassLayout& layout, Author author) : vm_(vm), author_(author) {
        // The table also has the detached classes that live on through their instances.
        for (Value entry : vm.classes.entries()) {
            if (entry.isNil() || entry.as<Behavior>()->isMetaclass() || entry.as<Class>()->superclass.isNil()) continue;
            subclasses_[parentOf(entry.as<Class>())].push_back(entry.as<Class>());
        }
        plan(reshaped, extend(formatOf(layout.superclass), reshaped, layout.shape, layout.instVarNames));
    }

    void migrate() {
        if (changes_.empty()) return;
        if (vm_.optimizer) vm_.optimizer->deoptimizeFrames(); // they would make removed instances in the old layout
        std::vector<Object*> instances;
        vm_.heap.forEachObject([&](Object* object) {
            if (changes_.contains(object->classIndex())) instances.push_back(object);
        });
        std::vector<Object*> replacements;
        replacements.reserve(instances.size());
        for (Object* instance : instances) replacements.push_back(replacementFor(instance));
        for (const auto& [index, change] : changes_) {
            adoptFormat(vm_.classes[index], change.after);
            vm_.code.forgetClass(vm_.classes.of(vm_.classes[index])); // its sends of #new know the size
        }
        pending_ = {std::move(instances), std::move(replacements)};
    }

    // Objects may move, so this comes last.
    void finish() {
        // The old instances linger as garbage, which the next reshape must not take for instances of this layout.
        for (Object* old : pending_.first) vm_.heap.changeKind(old, kindOf(Known::Array));
        if (!pending_.first.empty()) vm_.heap.redirect(pending_.first, pending_.second);
    }

private:
    struct Change {
        Format before, after;
        std::vector<std::optional<std::size_t>> sources; // for each new field, the old one
    };

    static std::optional<std::size_t> sourceOf(const Format::Field& field, const Format& before) {
        auto found = std::ranges::find(before.fields, field);
        if (found == before.fields.end()) found = std::ranges::find(before.fields, field.name, &Format::Field::name);
        if (found == before.fields.end()) return std::nullopt;
        return found - before.fields.begin();
    }

    void plan(Class* changed, const Format& after) {
        Change change{formatOf(changed), after, {}};
        for (Class* subclass : subclasses_[changed]) {
            Shape shape = shapeOf(subclass->kindOfInstances());
            plan(subclass, extend(after, subclass, shape == change.before.shape ? after.shape : shape,
                                  subclass->instVarNames.asObject()->slots()));
        }
        if (change.before == after) return;
        bool mayGrow = indexOf(changed) == indexOf(Known::Process) || indexOf(changed) == indexOf(Known::Semaphore);
        if (isKnown(changed) && !mayGrow && author_ == Author::Program)
            throw ClassError("The VM relies on the layout of " + nameOf(changed));
        for (const Format::Field& field : after.fields) change.sources.push_back(sourceOf(field, change.before));
        changes_.emplace(indexOf(changed), std::move(change));
    }

    Object* replacementFor(Object* instance) {
        const auto& [before, after, sources] = changes_.at(instance->classIndex());
        bool sameElements = before.shape == after.shape || (before.shape == Shape::Fields && holdsValues(after.shape));
        bool sameTrust =
            before.flags == after.flags && before.trustedSize == after.trustedSize &&
            std::equal(before.fields.begin(), before.fields.begin() + static_cast<std::ptrdiff_t>(before.trustedSize),
                       after.fields.begin());
        if (!sameElements || !sameTrust || !holdsValues(after.shape)) {
            throw ClassError(nameOf(static_cast<Class*>(vm_.classes.of(instance))) +
                             " cannot change its shape while it has instances");
        }
        std::vector<Value> slots;
        slots.reserve(sources.size());
        for (auto source : sources) slots.push_back(source ? instance->slot(*source) : Value::nil());
        std::ranges::copy(instance->slots().subspan(before.fields.size()), std::back_inserter(slots));
        Shape shape = instance->shape() == before.shape ? after.shape : instance->shape();
        Kind kind = kindOf(instance->classIndex(), shape);
        Object* replacement = vm_.heap.isFixed(instance) ? vm_.heap.allocateFixed(kind, slots.size())
                                                         : vm_.heap.allocate(kind, slots.size());
        storeAll(vm_, replacement, 0, slots);
        Heap::copyIdentity(instance, replacement);
        return replacement;
    }

    Vm& vm_;
    Author author_;
    std::unordered_map<const Class*, std::vector<Class*>> subclasses_;
    std::unordered_map<ClassIndex, Change> changes_;
    std::pair<std::vector<Object*>, std::vector<Object*>> pending_;
};

} // namespace

constexpr std::pair<std::string_view, Shape> shapes[] = {
    {"fixed", Shape::Fields},        {"pointer", Shape::Pointers}, {"weak", Shape::WeakElements},
    {"ephemeron", Shape::Ephemeron}, {"byte", Shape::Bytes},       {"short", Shape::Shorts},
    {"word", Shape::Words},          {"long", Shape::Longs},
};

std::string_view nameOf(Shape shape) {
    for (auto [name, each] : shapes) {
        if (each == shape) return name;
    }
    return nameOf(Shape::Fields); // a stack's slots are not the program's to index
}

std::optional<Shape> shapeNamed(std::string_view name) {
    if (name.empty()) return std::nullopt;
    for (auto [each, shape] : shapes) {
        if (each == name) return shape;
    }
    throw ClassError("There is no shape named " + std::string(name));
}

Class* newClass(Vm& vm, Value name, const ClassLayout& layout, std::optional<Known> known) {
    ClassIndex index = known ? indexOf(*known) : freeIndex(vm);
    ClassIndex metaIndex = freeIndex(vm);
    auto* metaclass = newBehavior<Metaclass>(vm, kindOf(Known::Metaclass), metaIndex);
    metaclass->instSize = Value::integer(slotsIn<Class>);
    metaclass->trustedSize = Value::integer(slotsIn<Class> - std::ranges::count(layoutOf(Known::Class).openSlots, ' '));
    metaclass->flags = Value::integer(Behavior::madeByVm);
    vm.classes.put(metaIndex, metaclass);

    auto* created = newBehavior<Class>(vm, kindOf(metaIndex, Shape::Fields), index);
    metaclass->thisClass = created;
    created->name = name;
    created->sharedPoolNames = created->instVarNames;
    adoptFormat(created, {});
    vm.classes.put(index, created);
    if (static_cast<std::size_t>(index) == ClassTable::shortIndexes ||
        static_cast<std::size_t>(metaIndex) == ClassTable::shortIndexes)
        vm.code.forgetAll();

    adoptFormat(created, extend(formatOf(layout.superclass), created, layout.shape, layout.instVarNames));
    created->instVarNames = newConstantArray(vm, layout.instVarNames);
    attach(vm, created, layout.superclass);
    return created;
}

void reshape(Vm& vm, Class* reshaped, const ClassLayout& layout, Author author) {
    Class* oldParent = parentOf(reshaped);
    if (inheritsFrom(layout.superclass, reshaped)) throw ClassError(nameOf(reshaped) + " cannot inherit from itself");
    if (layout.superclass != oldParent && author == Author::Program) {
        for (Value known : vm.classes.entries().subspan(1, std::size(knownClasses) - 1)) {
            if (inheritsFrom(known.as<Class>(), reshaped))
                throw ClassError("The VM relies on the superclass of " + nameOf(reshaped));
        }
    }
    if (isAsAsked(reshaped, layout)) return;
    Reshaper reshaper(vm, reshaped, layout, author);
    reshaper.migrate();
    vm.heap.store(reshaped, reshaped->instVarNames, newConstantArray(vm, layout.instVarNames));
    if (layout.superclass != oldParent) {
        noteStrayReceivers(vm, oldParent, layout.superclass);
        // A stray receiver reaches the new superclass's methods through `super`.
        if (reshaped->has(Behavior::hasStrayReceivers)) noteStrayReceivers(vm, layout.superclass, nullptr);
        detach(vm, reshaped);
        attach(vm, reshaped, layout.superclass);
    }
    vm.code.forgetFamily(reshaped);
    if (layout.superclass != oldParent) vm.code.forgetFamily(vm.classes.of(reshaped));
    reshaper.finish();
}

void setClassInstanceVariables(Vm& vm, Class* owner, std::span<const Value> names) {
    checkDistinct(owner, names);
    Behavior* metaclass = vm.classes.of(owner);
    for (Value old : metaclass->instVarNames.asObject()->slots()) {
        if (std::ranges::find(names, old) == names.end()) dropClassInstanceVariable(vm, owner, old);
    }
    vm.heap.store(metaclass, metaclass->instVarNames, newConstantArray(vm, names));
    for (Value name : names) vm.code.forget(name);
}

void setSharedPools(Vm& vm, Class* owner, std::span<const Value> names) {
    if (std::ranges::equal(names, owner->sharedPoolNames.asObject()->slots())) return;
    vm.heap.store(owner, owner->sharedPoolNames, newConstantArray(vm, names));
    // A class that has only just been defined has no code to correct.
    bool isBare = owner->methods.isNil() && vm.classes.of(owner)->methods.isNil() && owner->firstSubclass.isNil();
    if (isBare) return;
    vm.code.forgetFamily(owner);
    vm.code.forgetFamily(vm.classes.of(owner));
}

void detach(Vm& vm, Class* detached) {
    // Code that has met it would keep it alive.
    vm.code.forgetClass(detached);
    vm.code.forgetClass(vm.classes.of(detached));
    Behavior* parent = detached->parent();
    auto* next = std::exchange(detached->nextSibling, Value::nil()).asOrNull<Class>();
    auto* previous = std::exchange(detached->previousSibling, Value::nil()).asOrNull<Class>();
    Value after = next ? next : Value::nil();
    if (next) vm.heap.store(next, next->previousSibling, previous ? previous : Value::nil());
    if (previous) vm.heap.store(previous, previous->nextSibling, after);
    if (parent && parent->firstSubclass == detached) vm.heap.store(parent, parent->firstSubclass, after);
}

void noteStrayReceivers(Vm& vm, Behavior* before, const Behavior* after) {
    for (Behavior* each = before; each && !inheritsFrom(after, each); each = each->parent()) {
        if (each->has(Behavior::hasStrayReceivers)) continue;
        each->set(Behavior::hasStrayReceivers);
        vm.code.forgetClass(each);
    }
}

Method* findMethod(Behavior* start, Value selector) {
    for (Behavior* each = start; each; each = each->parent()) {
        if (auto* method = methodsOf(each).find<Method>(selector)) return method;
    }
    return nullptr;
}

void install(Vm& vm, Behavior* behavior, Method* method) {
    assert(method->methodClass.isNil() || method->methodClass == behavior);
    vm.heap.store(method, method->methodClass, behavior);
    methodsOf(behavior).put(vm, method);
    vm.code.forgetMethod(behavior, method->selector);
}

void uninstall(Vm& vm, Behavior* behavior, Value selector) {
    methodsOf(behavior).remove(vm, selector);
    vm.code.forgetMethod(behavior, selector);
}

} // namespace tenure
