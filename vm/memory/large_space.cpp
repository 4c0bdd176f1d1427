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

    Mapping memory = reuse(bytes);
    if (!memory) {
        if (bytes > largestReused)
            trim(cached_ - std::min(cached_, bytes), bytes); // the cache must not add to the peak
        memory = freshMapping(bytes);
    }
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

// The cached mapping that fits best, or else a smaller one stretched; cleared.
Mapping LargeSpace::reuse(ByteCount size) {
    if (cache_.empty() || size > largestReused) return {};
    auto nearest = cache_.lower_bound(size);
    if (nearest == cache_.end() || nearest->first > 2 * size) {
        if (nearest == cache_.begin()) return {};
        --nearest;
    }
    Mapping memory = takeCached(nearest);
    ByteCount dirty = std::min(memory.size(), size);
    if (memory.size() < size && !memory.resize(size)) return {};
    std::memset(memory.as<char>(), 0, dirty);
    return memory;
}

Mapping LargeSpace::takeCached(std::multimap<ByteCount, Mapping>::iterator entry) {
    cached_ -= entry->first;
    return std::move(cache_.extract(entry).mapped());
}

void LargeSpace::cache(Mapping memory) {
    ByteCount size = memory.size();
    cached_ += size;
    cache_.emplace(size, std::move(memory));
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
        if (objects_.back().as<LargeObject>()->isReusable) cache(std::move(objects_.back()));
        objects_.pop_back();
    }
    return unswept_ == 0;
}

void LargeSpace::clearMarks() {
    marked_ = 0;
    for (Mapping& memory : objects_) memory.as<LargeObject>()->isMarked = false;
}

bool LargeSpace::trim(ByteCount kept, ByteCount budget) {
    while (cached_ > kept && budget > 0) {
        bool largestIsUseless = cache_.rbegin()->first > largestReused;
        Mapping memory = takeCached(largestIsUseless ? std::prev(cache_.end()) : cache_.begin());
        budget -= std::min(memory.size(), budget);
        helper_.unmap(std::move(memory));
    }
    return cached_ <= kept;
}

} // namespace tenure
