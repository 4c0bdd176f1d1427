#include "vm/memory/old_space.h"

namespace tenure {

OldSpace::~OldSpace() {
    for (Segment* segment : segments_) Mapping unmapped = std::move(segment->memory);
}

void OldSpace::refill(WordCount size) {
    returnCurrentChunk();
    Words chunk = free_.take(size);
    // A request that no hole suits must not sweep the whole space in one pause.
    for (int tries = 4; chunk.empty() && !unswept_.empty() && tries > 0; --tries) {
        sweep(1);
        chunk = free_.take(size);
    }
    use(chunk.empty() ? add(pool_.take()) : chunk);
}

void OldSpace::adopt(Mapping memory, WordCount words) {
    returnCurrentChunk();
    use(add(Segment::in(std::move(memory))));
    top_ += words;
}

Words OldSpace::add(Segment* segment) {
    segments_.push_back(segment);
    segment->isFixed = isFixed_;
    segment->isCondemned = false;
    segment->takenWords = 0;
    return segment->area();
}

void OldSpace::use(Words chunk) {
    top_ = chunk.data();
    limit_ = top_ + chunk.size();
    taken_ += chunk.size();
    Segment::of(top_)->takenWords += chunk.size();
}

void OldSpace::returnCurrentChunk() {
    Words rest{top_, limit_};
    free_.give(rest);
    taken_ -= rest.size();
    if (!rest.empty()) Segment::of(top_)->takenWords -= rest.size();
    top_ = limit_ = nullptr;
}

void OldSpace::settle() {
    finishSweeping();
    returnCurrentChunk();
}

void OldSpace::release(Segment* segment) {
    std::erase(segments_, segment);
    taken_ -= segment->takenWords;
    pool_.give(segment);
}

void OldSpace::beginSweeping() {
    free_.clear();
    top_ = limit_ = nullptr;
    taken_ = 0;
    std::erase_if(segments_, [&](Segment* segment) {
        taken_ += segment->takenWords = segment->markedWords;
        if (segment->markedWords > 0) return false;
        pool_.give(segment);
        return true;
    });
    unswept_.assign(segments_.rbegin(), segments_.rend());
}

bool OldSpace::sweep(std::size_t count) {
    for (; count > 0 && !unswept_.empty(); --count) {
        Segment* segment = unswept_.back();
        unswept_.pop_back();
        segment->forEachRun(false, [&](Words run) { segment->isCondemned ? FreeChunk::format(run) : free_.give(run); });
        segment->clearMarks();
    }
    return unswept_.empty();
}

FreeSpace OldSpace::freeSpace() {
    settle();
    FreeSpace free{.bySegment = {}, .largestChunk = free_.largest() * wordBytes};
    for (const Segment* segment : segments_)
        free.bySegment.push_back((Segment::capacity() - segment->takenWords) * wordBytes);
    return free;
}

void OldSpace::clearMarks() {
    for (Segment* segment : segments_) segment->clearMarks();
}

} // namespace tenure
