// Large objects have whole pages each, so they are never copied, and what one leaves can go back to the system.
#pragma once

#include "vm/memory/collector_bits.h"
#include "vm/memory/page_cache.h"
#include "vm/memory/page_helper.h"

#include <vector>

namespace tenure {

// The start of a large object's mapping. The object follows, and then its cards.
struct LargeObject {
    // A card covers this many slots, and has a bit for each that may point to a young object.
    static constexpr std::size_t cardSlots = 64;
    static constexpr ByteCount headerOffset = 56; // so that the body starts a cache line
    static constexpr ByteCount startOffset = headerOffset - wordBytes;

    static constexpr ByteCount bytesFor(WordCount words, std::size_t slots) {
        return startOffset + (words + 1 + slots / cardSlots) * wordBytes;
    }

    // Every large object has the same place in its page, which rules out nearly all others without reading them.
    static bool mightBe(const Object* object) {
        return reinterpret_cast<std::uintptr_t>(object) % smallestPageBytes == headerOffset;
    }
    static bool is(const Object* object) { return mightBe(object) && hasBit(object, largeBit); }
    static LargeObject* of(Object* object) {
        return reinterpret_cast<LargeObject*>(reinterpret_cast<char*>(object) - headerOffset);
    }
    [[nodiscard]] Object* object() { return reinterpret_cast<Object*>(reinterpret_cast<char*>(this) + headerOffset); }

    std::uint64_t* cards;
    ByteCount bytes; // of the mapping
    bool isMarked;
    bool isReusable; // or it may be a part of a file
};

class LargeSpace {
public:
    explicit LargeSpace(PageHelper& helper) : helper_(helper) {}

    // Cleared and watched. Null if the system refuses.
    Object* allocate(Kind kind, std::size_t size);
    // Takes over memory that holds an object of so many words, and clean cards.
    void adopt(Mapping memory, WordCount words) { add(std::move(memory), words, false); }

    void noteMarked(Object* object) { marked_ += LargeObject::of(object)->bytes; }
    // Takes the marks as the truth.
    void beginSweeping();
    // Moves the unmarked among so many to the cache, and unmarks the rest. Answers whether all are swept.
    bool sweep(std::size_t count);
    void clearMarks();
    // Unmaps up to `budget` bytes of what the cache holds beyond `kept`. Answers whether it is down to that.
    bool trim(ByteCount kept, ByteCount budget);

    template <class Visitor> void forEachObject(Visitor&& visit) {
        sweep(unswept_);
        for (Mapping& memory : objects_) visit(memory.as<LargeObject>()->object());
    }

    [[nodiscard]] std::size_t count() const { return objects_.size(); }
    [[nodiscard]] ByteCount size() const { return size_; }
    [[nodiscard]] ByteCount cached() const { return cache_.size(); }

private:
    void add(Mapping memory, WordCount words, bool isReusable);
    Mapping clearedPages(ByteCount size);

    PageHelper& helper_;
    std::vector<Mapping> objects_;
    std::size_t unswept_ = 0; // at the start of those
    PageCache cache_;
    ByteCount size_ = 0, marked_ = 0;
};

} // namespace tenure
