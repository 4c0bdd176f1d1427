#include "vm/inspection/old_space_map.h"

#include "vm/inspection/trace.h"
#include "vm/memory/segment.h"

namespace tenure {

namespace {

constexpr std::size_t mostCells = 8192, mostCellsPerSegment = 256;

// Takes the objects of old space in the order of their segments and addresses.
class Surveyor {
public:
    explicit Surveyor(OldSpaceMap& map)
        : map_(map), cellWords_(Segment::words / map.cellsPerSegment), live_(map.cellsPerSegment), dead_(live_) {}

    void add(Object* object, bool isLive) {
        if (Segment::of(object) != segment_) {
            endSegment();
            segment_ = Segment::of(object);
            next_ = Segment::words - Segment::capacity();
            cover(live_, 0, next_); // its mark bits
        }
        std::size_t start = Segment::indexOf(object->start());
        addFree(start - next_);
        next_ = start + object->words();
        cover(isLive ? live_ : dead_, start, next_);
        (isLive ? map_.live : map_.dead) += object->words() * wordBytes;
        hasLive_ |= isLive;
    }

    void endSegment() {
        if (!segment_) return;
        addFree(Segment::words - next_);
        if (std::exchange(hasLive_, false)) map_.sizeAfterCollecting += Segment::bytes;
        for (WordCount& words : live_) map_.livePercent.push_back(percentOf(std::exchange(words, 0)));
        for (WordCount& words : dead_) map_.deadPercent.push_back(percentOf(std::exchange(words, 0)));
    }

private:
    [[nodiscard]] std::uint8_t percentOf(WordCount words) const {
        return static_cast<std::uint8_t>(100 * words / cellWords_);
    }

    void cover(std::vector<WordCount>& cells, std::size_t start, std::size_t end) const {
        for (std::size_t cell = start / cellWords_; start < end; start = ++cell * cellWords_)
            cells[cell] += std::min(end, (cell + 1) * cellWords_) - start;
    }

    void addFree(WordCount words) {
        if (words == 0) return;
        ByteCount bytes = words * wordBytes;
        map_.free += bytes;
        map_.largestChunk = std::max(map_.largestChunk, bytes);
        ++map_.freeChunks[static_cast<std::size_t>(std::bit_width(bytes)) - 1];
    }

    OldSpaceMap& map_;
    WordCount cellWords_;
    std::vector<WordCount> live_, dead_;
    Segment* segment_ = nullptr;
    std::size_t next_ = 0;
    bool hasLive_ = false;
};

} // namespace

OldSpaceMap OldSpaceMap::of(Scope& scope) {
    auto start = std::chrono::steady_clock::now();
    Heap& heap = scope.vm.heap;
    Trace trace(scope);
    trace.from(scope.roots);
    for (Value root : scope.vm.roots.all())
        if (root.isObject()) trace.from(root.asObject());

    OldSpaceMap map;
    std::size_t segments = std::max<std::size_t>(heap.statistics().oldSegments, 1);
    map.cellsPerSegment = std::bit_floor(std::clamp<std::size_t>(mostCells / segments, 1, mostCellsPerSegment));
    map.freeChunks.resize(static_cast<std::size_t>(std::bit_width(Segment::bytes - 1)));
    Surveyor surveyor(map);
    scope.progress.begin("Mapping old space");
    heap.forEachObject([&](Object* object) {
        scope.progress.advance();
        if (!heap.isYoung(object) && !heap.isFixed(object)) surveyor.add(object, trace.reached.contains(object));
    });
    surveyor.endSegment();

    constexpr ByteCount capacity = Segment::capacity() * wordBytes;
    map.sizeAfterCompacting = roundUp(map.live, capacity) / capacity * Segment::bytes;
    map.compactionTime = std::chrono::steady_clock::now() - start;
    return map;
}

} // namespace tenure
