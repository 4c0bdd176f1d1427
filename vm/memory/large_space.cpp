#include "vm/memory/large_space.h"

#include <cstring>

namespace tenure {

namespace {

// Beyond this, fresh huge pages are as cheap as clearing, and cost nothing where they stay untouched.
constexpr ByteCount largestReused = 16 * megabyte;

Mapping freshMapping(ByteCount size) {
    if (size < hugePageBytes) return Mapping::ofSize(size);
    Mapping memory = Mapping::alignedToHugePage(size);
    if (memory) memory.preferHugePages();
    return memory;
}

std::uint64_t* startIn(const Mapping& memory) {
    return memory.as<std::uint64_t>() + LargeObject::startOffset / wordBytes;
}

} // namespace

Object* LargeSpace::allocate(Kind kind, std::size_t size) {
    WordCount words = Object::wordsFor(shapeOf(kind), size);
    ByteCount bytes = LargeObject::bytesFor(words, holdsValues(shapeOf(kind)) ? size : 0);

    Mapping memory = clearedPages(bytes);
    if (!memory) return nullptr;

    Object* object = Object::format(startIn(memory), kind, size);
    object->header |= largeBit | Object::watchedBit;
    add(std::move(memory), words, true);
    return object;
}

void LargeSpace::add(Mapping memory, WordCount words, bool isReusable) {
    *memory.as<LargeObject>() = {
        .cards = startIn(memory) + words, .bytes = memory.size(), .isMarked = false, .isReusable = isReusable};
    size_ += memory.size();
    objects_.push_back(std::move(memory));
}

Mapping LargeSpace::clearedPages(ByteCount size) {
    if (Mapping used = size <= largestReused ? cache_.take(size) : Mapping()) {
        std::memset(used.as<char>(), 0, size);
        return used;
    }
    // What a growing table has left behind would only add to the peak.
    if (size > std::min(cached() / 2, largestReused)) trim(cached() - std::min(cached(), size), size);
    return freshMapping(size);
}

void LargeSpace::beginSweeping() {
    size_ = std::exchange(marked_, 0);
    unswept_ = objects_.size();
}

bool LargeSpace::sweep(std::size_t count) {
    for (; count > 0 && unswept_ > 0; --count) {
        Mapping& memory = objects_[--unswept_];
        if (std::exchange(memory.as<LargeObject>()->isMarked, false)) continue;
        std::swap(memory, objects_.back());
        if (objects_.back().as<LargeObject>()->isReusable) cache_.give(std::move(objects_.back()));
        objects_.pop_back();
    }
    return unswept_ == 0;
}

void LargeSpace::clearMarks() {
    marked_ = 0;
    for (Mapping& memory : objects_) memory.as<LargeObject>()->isMarked = false;
}

bool LargeSpace::trim(ByteCount kept, ByteCount budget) {
    while (cached() > kept && budget > 0) {
        ByteCount excess = cached() - kept;
        Mapping memory = cache_.takeShortest();
        cache_.give(memory.splitAt(excess));
        budget -= std::min(memory.size(), budget);
        helper_.unmap(std::move(memory));
    }
    return cached() <= kept;
}

} // namespace tenure
