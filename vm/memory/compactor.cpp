#include "vm/memory/compactor.h"

#include <cstring>

namespace tenure {

namespace {

constexpr WordCount lookAhead = 512;

WordCount markedWordsBefore(const Segment& segment, std::size_t index) {
    std::uint64_t earlier = segment.marks[index / 64] & ((std::uint64_t{1} << index % 64) - 1);
    return segment.markedBefore[index / 64] + static_cast<WordCount>(std::popcount(earlier));
}

std::uint64_t* destinationOf(const std::uint64_t* word) {
    const Segment& segment = *Segment::of(word);
    std::size_t index = Segment::indexOf(word);
    return (index < segment.split ? segment.destination : segment.splitDestination) + markedWordsBefore(segment, index);
}

void countMarks(Segment& segment) {
    std::uint32_t count = 0;
    for (std::size_t block = 0; block < Segment::blocks; ++block) {
        segment.markedBefore[block] = count;
        count += static_cast<std::uint32_t>(std::popcount(segment.marks[block]));
    }
}

// Where the first marked object starts that does not fit in `room` together with those before it.
std::size_t findSplit(Segment& segment, WordCount room) {
    std::uint64_t* split = nullptr;
    segment.forEachRun(true, [&](Words run) {
        if (split) return;
        if (run.size() <= room) {
            room -= run.size();
            return;
        }
        split = run.data();
        for (WordCount words = 0; (words = Object::startingAt(split)->words()) <= room; room -= words) split += words;
    });
    return Segment::indexOf(split);
}

class Compactor {
public:
    explicit Compactor(Spaces& spaces) : spaces_(spaces), segments_(spaces.old.segments()), filled_(segments_.size()) {
        spaces.large.forEachObject([&](Object* object) { large_.push_back(object); });
        std::ranges::sort(large_);
    }

    void run() {
        plan();
        spaces_.visitOutsidePointers([this](std::span<Value> slots) { update(slots); });
        for (Object* object : large_) update(object->references());
        for (Segment* segment : spaces_.fixed.segments())
            segment->forEachRun(true, [&](Words run) { move(run, run.data()); });
        for (Segment* segment : segments_) slide(*segment);
        markNewPlaces();
    }

private:
    void plan() {
        std::size_t target = 0;
        for (Segment* segment : segments_) {
            countMarks(*segment);
            segment->destination = segments_[target]->area().data() + filled_[target];
            segment->split = Segment::words;
            WordCount room = Segment::capacity() - filled_[target], first = 0;
            if (segment->markedWords > room) {
                segment->split = findSplit(*segment, room);
                first = markedWordsBefore(*segment, segment->split);
                filled_[target++] += first;
                segment->splitDestination = segments_[target]->area().data() - first;
            }
            filled_[target] += segment->markedWords - first;
        }
    }

    // It cannot read the object, which may have been overwritten.
    [[nodiscard]] Object* newPlaceOf(Object* object) const {
        if (LargeObject::mightBe(object) && std::ranges::binary_search(large_, object)) [[unlikely]]
            return object;
        return Segment::of(object)->isFixed ? object : reinterpret_cast<Object*>(destinationOf(&object->header));
    }

    void update(std::span<Value> slots) const {
        for (Value& slot : slots)
            if (slot.isObject()) slot = newPlaceOf(slot.asObject());
    }

    // Most pointers lead to a near neighbour, which moves just as far.
    void move(Words run, std::uint64_t* destination) const {
        const AddressRange neighbours{run.data(), run.size()};
        const auto distance = reinterpret_cast<std::uintptr_t>(destination) - neighbours.start;
        for (std::uint64_t *next = run.data(), *end = next + run.size(); next != end;) {
            __builtin_prefetch(next + lookAhead);
            std::span<Value> slots{reinterpret_cast<Value*>(next + 1), shortSizeOf({*next})};
            if (isShortAndStrong({*next})) [[likely]] {
                next += slots.size() + 1;
            } else {
                slots = Object::startingAt(next)->references();
                next += Object::startingAt(next)->words();
            }
            for (Value& slot : slots) {
                if (!slot.isObject()) continue;
                Object* object = slot.asObject();
                slot = neighbours.contains(object) ? Value::fromBits(slot.bits() + distance) : newPlaceOf(object);
            }
        }
        if (distance != 0) std::memmove(destination, run.data(), run.size_bytes());
    }

    // Each run is on its way to the cache while the one before it moves.
    void slide(Segment& segment) const {
        Words previous;
        segment.forEachRun(true, [&](Words run) {
            prefetch(run.data(), std::min(run.size(), lookAhead));
            slide(segment, std::exchange(previous, run));
        });
        slide(segment, previous);
    }

    void slide(Segment& segment, Words run) const {
        std::size_t start = Segment::indexOf(run.data());
        std::size_t first = std::clamp(segment.split, start, start + run.size()) - start;
        for (Words part : {run.first(first), run.subspan(first)})
            if (!part.empty()) move(part, destinationOf(part.data()));
    }

    void markNewPlaces() {
        for (std::size_t index = 0; index < segments_.size(); ++index) {
            Segment& segment = *segments_[index];
            segment.clearMarks();
            if (filled_[index] > 0) segment.markExtent(Segment::indexOf(segment.area().data()), filled_[index]);
        }
    }

    Spaces& spaces_;
    const std::vector<Segment*>& segments_;
    std::vector<WordCount> filled_; // what each segment will hold
    std::vector<Object*> large_;
};

} // namespace

void compactOldSpace(Spaces& spaces) { Compactor(spaces).run(); }

} // namespace tenure
