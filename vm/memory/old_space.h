// Segments of tenured objects. Fixed space is a second one of these that the compactor leaves alone.
//
// Objects are cut one after another from the current chunk, so those tenured together lie together. Sweeping is
// lazy: after marking, a segment's free memory is found when it is needed or there is time, and before any growth.
#pragma once

#include "vm/memory/free_lists.h"
#include "vm/memory/heap_statistics.h"

namespace tenure {

class OldSpace {
public:
    OldSpace(SegmentPool& pool, bool isFixed) : pool_(pool), isFixed_(isFixed) {}
    OldSpace(const OldSpace&) = delete;
    OldSpace& operator=(const OldSpace&) = delete;
    ~OldSpace();

    // Not cleared. Throws std::bad_alloc if it must grow and the system refuses.
    std::uint64_t* allocate(WordCount size) {
        if (!FreeLists::fits(size, static_cast<WordCount>(limit_ - top_))) [[unlikely]]
            refill(size);
        return std::exchange(top_, top_ + size);
    }

    // Takes over a segment whose area starts with so many words of objects.
    void adopt(Mapping memory, WordCount words);

    // Takes the marks as the truth: all that is unmarked is free from now on.
    void beginSweeping();
    // Sweeps up to `count` segments. Answers whether all are swept.
    bool sweep(std::size_t count);
    void finishSweeping() { sweep(unswept_.size()); }
    void clearMarks();
    // Leaves every word in an object that is not known to be dead, or in a free chunk.
    void settle();
    // Of a condemned segment whose objects have gone.
    void release(Segment* segment);

    template <class Visitor> void forEachObject(Visitor&& visit) {
        settle();
        for (Segment* segment : segments_) forEachObjectIn(segment->area(), visit);
    }
    FreeSpace freeSpace();

    [[nodiscard]] const std::vector<Segment*>& segments() const { return segments_; }
    [[nodiscard]] ByteCount size() const { return segments_.size() * Segment::bytes; }
    [[nodiscard]] ByteCount used() const { return (taken_ - static_cast<WordCount>(limit_ - top_)) * wordBytes; }

private:
    void refill(WordCount size);
    Words add(Segment* segment);
    void use(Words chunk);
    void returnCurrentChunk();

    SegmentPool& pool_;
    bool isFixed_;
    std::uint64_t* top_ = nullptr;
    std::uint64_t* limit_ = nullptr;
    WordCount taken_ = 0; // by objects and the current chunk
    FreeLists free_;
    std::vector<Segment*> segments_;
    std::vector<Segment*> unswept_;
};

} // namespace tenure
