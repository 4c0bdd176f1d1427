#include "vm/memory/compactor.h"

#include <cstring>

namespace tenure {

namespace {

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
        for (Segment* segment : spaces_.fixed.segments()) segment->forEachRun(true, [&](Words run) { updateAll(run); });
        for (Segment* segment : segments_) segment->forEachRun(true, [&](Words run) { slide(*segment, run); });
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

    // It cannot read the objects that the slots point to, which may have been overwritten.
    [[gnu::always_inline]] void update(std::span<Value> slots) const {
        for (Value& slot : slots) {
            if (!slot.isObject()) continue;
            Object* object = slot.asObject();
            if (LargeObject::mightBe(object) && std::ranges::binary_search(large_, object)) [[unlikely]]
                continue;
            if (!Segment::of(object)->isFixed) slot = reinterpret_cast<Object*>(destinationOf(&object->header));
        }
    }

    void updateAll(Words run) const {
        forEachObjectIn(run, [this](Object* object) { update(object->references()); });
    }

    void slide(Segment& segment, Words run) const {
        updateAll(run);
        std::size_t start = Segment::indexOf(run.data());
        std::size_t first = std::clamp(segment.split, start, start + run.size()) - start;
        for (Words part : {run.first(first), run.subspan(first)})
            if (!part.empty()) std::memmove(destinationOf(part.data()), part.data(), part.size_bytes());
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
