// Empties sparse segments of old space, one at a time, so that fragmentation needs no long pause.
//
// A round begins when marking has told which segments are sparse. Nothing more is put in those. A search through the
// heap, in steps, lists for each one the places that point into it, and the scavenger and the barrier add those that
// the program has changed meanwhile. Then a segment's move costs only its own objects and its own list.
// No object is freed during a round, so a listed place stays an object.
#pragma once

#include "vm/memory/spaces.h"

#include <deque>

namespace tenure {

class Evacuator {
public:
    explicit Evacuator(Spaces& spaces) : spaces_(spaces) {}

    // Before the segments are swept. One whose move would take more than `mostWork` nanoseconds or so is spared.
    void begin(std::span<Segment* const> sparse, std::size_t mostWork);
    void abandon();
    [[nodiscard]] bool isActive() const { return !condemned_.empty(); }

    // Once old space is swept, this does a short piece of the search. It answers whether that was the last.
    bool searchSome();
    // After that, this moves the next segment, and answers whether there was one. It reads the roots too, and all
    // young and remembered objects.
    bool moveOne();

    // For an old object that has changed; and for a slot of a large one.
    void noteObject(Object* holder) { noteSlots(holder, 0, holder->references().size()); }
    void noteSlot(Object* holder, std::size_t slot) { noteSlots(holder, slot, slot + 1); }
    [[nodiscard]] bool willMove(Value value) const { return targetOf(value) != nullptr; }

private:
    // A short object, or a few slots of a long one.
    struct Referrer {
        Object* holder;
        std::uint64_t group : 48;
        std::uint64_t movesBefore : 16;
    };
    struct Condemned {
        Segment* segment;
        std::size_t room; // for more referrers
        bool isWaiting = true;
        std::optional<std::size_t> movesBefore{}; // once it has been moved
        std::deque<Referrer> referrers{};
    };
    static constexpr std::size_t tableSize = 1 << 13, groupSlots = 8;

    static std::size_t indexOf(const void* address) {
        return reinterpret_cast<std::uintptr_t>(address) / Segment::bytes % tableSize;
    }
    [[nodiscard]] Condemned* holding(const Object* object) const {
        Condemned* found = table_[indexOf(object)];
        return found && found->segment == Segment::of(object) ? found : nullptr;
    }
    [[nodiscard]] Condemned* targetOf(Value value) const {
        Condemned* found = value.isObject() ? holding(value.asObject()) : nullptr;
        return found && found->isWaiting ? found : nullptr;
    }

    void noteSlots(Object* holder, std::size_t first, std::size_t end);
    static void spare(Condemned& condemned);
    bool searchSegments();
    bool searchLargeObjects();
    void copyObjectsOf(Segment* segment);
    void updateReferrersOf(const Condemned& condemned);
    void updateUnlisted(const Segment* moved);

    Spaces& spaces_;
    std::deque<Condemned> condemned_;
    std::vector<Condemned*> table_; // by address
    std::size_t next_ = 0, moves_ = 0;

    std::vector<Segment*> unsearched_;
    std::uint64_t* searched_ = nullptr; // in the last of those
    std::vector<Object*> unsearchedLarge_;
    std::size_t searchedSlots_ = 0; // of the last of those
    bool hasListedLarge_ = false;
    WorkList<Object*> copies_;
};

} // namespace tenure
