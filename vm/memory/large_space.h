// Large objects have a mapping each, so they are never copied and their churn fragments nothing.
//
// Fresh pages cost several times more than clearing used ones, so dead mappings wait in a cache to be used again.
#pragma once

#include "vm/memory/collector_bits.h"
#include "vm/memory/mapping.h"

#include <map>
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
    bool isMarked;
};

class LargeSpace {
public:
    // Cleared and watched. Null if the system refuses.
    Object* allocate(Kind kind, std::size_t size);
    // Takes over memory that holds an object of so many words, and clean cards.
    void adopt(Mapping memory, WordCount words);

    // Moves the unmarked to the cache, and unmarks the rest.
    void sweep();
    void clearMarks();
    // Unmaps up to `budget` bytes of what the cache holds beyond `kept`. Answers whether it is down to that.
    bool trim(ByteCount kept, ByteCount budget);

    template <class Visitor> void forEachObject(Visitor&& visit) {
        for (Mapping& memory : objects_) visit(memory.as<LargeObject>()->object());
    }

    [[nodiscard]] std::size_t count() const { return objects_.size(); }
    [[nodiscard]] ByteCount size() const { return size_; }
    [[nodiscard]] ByteCount cached() const { return cached_; }

private:
    Mapping reuse(ByteCount size);
    Mapping takeCached(std::multimap<ByteCount, Mapping>::iterator entry);
    void cache(Mapping memory);

    std::vector<Mapping> objects_;
    std::multimap<ByteCount, Mapping> cache_;
    ByteCount size_ = 0;
    ByteCount cached_ = 0;
};

} // namespace tenure
