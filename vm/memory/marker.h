// Finds the live old objects, a little at a time.
//
// It never follows a pointer to a young object. Instead, while it is active, each scavenge shades the old objects
// that it meets from roots, survivors and the remembered set, and so makes up for all that the program has changed.
// Marking is therefore complete when no work is left right after a scavenge.
//
// Shading sets only the bit of an object's header, without reading it. Scanning marks the rest of its extent.
//
// Once all that lives is marked, weak slots are cleared, also in steps. The program must see that happen all at once,
// so the primitives that read weak elements clear ahead of it; see Heap::beforeReading. Named weak slots, which any
// instruction may read, go in the first step. A read that escapes all this only brings its object back to life.
#pragma once

#include "vm/memory/ephemeron_table.h"
#include "vm/memory/spaces.h"

namespace tenure {

class Marker {
public:
    // Work is counted in slots scanned.
    using Budget = std::int64_t;

    explicit Marker(Spaces& spaces) : spaces_(spaces) {}

    void begin();
    void presumeBaseAlive(); // see base_objects.h
    void abandon();
    [[nodiscard]] bool isActive() const { return stage_ != Stage::Idle; }
    // Whether what is unmarked counts as dead. A new old object must then be shaded.
    [[nodiscard]] bool hasJudged() const { return stage_ >= Stage::Clearing; }
    [[nodiscard]] bool isClearing() const { return stage_ == Stage::Clearing; }

    // Answers whether it ran out of work before it ran out of budget.
    bool drain(Budget& budget);
    // The same, right after a scavenge, when running out of work means that marking and clearing are complete.
    bool complete(Budget& budget);
    // Then this drops the last pointers to the dead, but for the client's. The marks stay true until it is stopped.
    void finish();
    void stop();

    // Clears those of the slots that are weak and point to the dead.
    void clearWeakSlots(Object* object, std::size_t first, std::size_t end);
    [[nodiscard]] bool isDead(Value value) const {
        return value.isObject() && !spaces_.nursery.contains(value.asObject()) && !isMarked(value.asObject());
    }

    static bool isMarked(Object* old) {
        if (LargeObject::is(old)) [[unlikely]]
            return LargeObject::of(old)->isMarked;
        return Segment::of(old)->isMarked(Segment::indexOf(old));
    }
    void shade(Object* old) {
        if (!claim(old)) return;
        __builtin_prefetch(old);
        grey_.push(old);
    }
    void shadeAll(std::span<Value> values);
    // For an object that the scavenger has just tenured, and will scan.
    static void blacken(std::uint64_t* start, WordCount words) {
        Segment::of(start)->markExtent(Segment::indexOf(start), words);
    }
    void noteClassOf(const Object* object) { hasInstances_[static_cast<std::size_t>(object->classIndex())] = true; }
    // For an old object whose slots or shape have changed in a way that the scavenger does not make up for.
    void revisit(Object* old);

private:
    enum class Stage : std::uint8_t { Idle, Tracing, Clearing, Finished };

    // The part of an object that is still to be scanned.
    struct Slice {
        Object* object;
        std::size_t start;
    };

    // Marks it, and answers whether it was unmarked.
    static bool claim(Object* old) {
        if (LargeObject::is(old)) [[unlikely]]
            return !std::exchange(LargeObject::of(old)->isMarked, true);
        if (Segment::of(old)->isMarked(Segment::indexOf(old))) return false;
        Segment::of(old)->mark(Segment::indexOf(old));
        return true;
    }

    void scanGrey(Budget& budget);
    Budget scanUnusual(Object* object);
    void scanReferences(Object* object);
    void scanSlice(Budget& budget);
    void searchBase(Budget& budget);
    void scanExit(Object* object);
    void fire(const EphemeronTable::Entry& entry);
    bool shadeClasses();
    void noteWeak(Object* object);
    void beginClearing();
    bool clearSome(Budget& budget);

    Spaces& spaces_;
    Stage stage_ = Stage::Idle;
    WorkList<Object*> grey_;
    WorkList<Slice> slices_;
    std::vector<Words> unsearched_; // of the base
    WorkList<Slice> weak_;
    WorkList<Object*> weakRecords_; // those whose named slots are weak
    WaitingEphemerons waiting_{spaces_.helper};
    WorkList<EphemeronTable::Entry> doomed_; // their keys were dead together, and they have yet to fire
    Mapping classFlags_;
    bool* hasInstances_ = nullptr; // by class index
};

} // namespace tenure
