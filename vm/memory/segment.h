// Old space comes in segments, aligned so that an object's address leads to its mark bits.
//
// The bitmap has a bit for each word, and marking sets those of an object's whole extent. So the sweeper finds
// free memory, and the compactor new addresses, without reading any object. Between collections it is all zero.
#pragma once

#include "vm/memory/page_helper.h"

#include <array>
#include <vector>

namespace tenure {

using Words = std::span<std::uint64_t>;

// Unless it is inlined, the compiler takes this for a function without effect.
[[gnu::always_inline]] inline void prefetch(const std::uint64_t* start, WordCount words) {
    constexpr WordCount lineWords = 8;
    for (WordCount word = 0; word < words; word += lineWords) __builtin_prefetch(start + word);
}

struct Segment {
    static constexpr ByteCount bytes = hugePageBytes;
    static constexpr WordCount words = bytes / wordBytes, blockWords = 64, blocks = words / blockWords;

    // Zeroed memory is a valid Segment, and an empty one's marks are clear.
    static Segment* in(Mapping memory);
    static Segment* of(const void* address) {
        return reinterpret_cast<Segment*>(reinterpret_cast<std::uintptr_t>(address) & ~(bytes - 1));
    }
    static std::size_t indexOf(const void* address) {
        return reinterpret_cast<std::uintptr_t>(address) % bytes / wordBytes;
    }
    static constexpr WordCount capacity() { return words - sizeof(Segment) / wordBytes; }

    [[nodiscard]] std::uint64_t* at(std::size_t index) { return reinterpret_cast<std::uint64_t*>(this) + index; }
    [[nodiscard]] Words area() { return {at(words - capacity()), capacity()}; }

    [[nodiscard]] bool isMarked(std::size_t index) const { return (marks[index / 64] >> index % 64 & 1) != 0; }
    void mark(std::size_t index) { marks[index / 64] |= std::uint64_t{1} << index % 64; }
    void markExtent(std::size_t index, WordCount count) {
        markedWords += count;
        std::uint64_t* block = &marks[index / 64];
        std::size_t offset = index % 64;
        for (; offset + count > 64; count -= 64 - offset, offset = 0) [[unlikely]]* block++ |= allBits << offset;
        *block |= allBits >> (64 - count) << offset;
    }
    void clearMarks() {
        marks.fill(0);
        markedWords = 0;
    }

    // Visits each longest stretch of the area, or of a part of it, whose words are all marked, or all unmarked.
    void forEachRun(bool marked, const auto& visit) { forEachRun(marked, area(), visit); }
    void forEachRun(bool marked, Words part, const auto& visit) {
        std::size_t first = indexOf(part.data()), limit = first + part.size();
        for (std::size_t start = find(marked, first); start < limit;) {
            std::size_t end = std::min(find(!marked, start), limit);
            visit(Words{at(start), end - start});
            start = find(marked, end);
        }
    }

    Mapping memory; // of the segment itself
    bool isFixed;
    bool isCondemned; // its objects are to be evacuated, so its holes are not used
    WordCount markedWords;
    WordCount takenWords; // not on the free lists, once it is swept

    // The compactor's plan: marked words slide to `destination`, but from `split` on to `splitDestination`.
    // Each is the address that the segment's first marked word would get.
    std::size_t split;
    std::uint64_t* destination;
    std::uint64_t* splitDestination;

    std::array<std::uint64_t, blocks> marks;
    std::array<std::uint32_t, blocks> markedBefore;

private:
    static constexpr std::uint64_t allBits = ~std::uint64_t{0};

    [[nodiscard]] std::size_t find(bool marked, std::size_t from) const {
        std::uint64_t flip = marked ? 0 : allBits, wanted = allBits << from % 64;
        for (std::size_t block = from / 64; block < blocks; ++block, wanted = allBits)
            if (std::uint64_t found = (marks[block] ^ flip) & wanted)
                return block * 64 + static_cast<std::size_t>(std::countr_zero(found));
        return words;
    }
};

// Empty segments: those mapped ahead so that a collection cannot fail, and those soon to be wanted again.
class SegmentPool {
public:
    explicit SegmentPool(PageHelper& helper) : helper_(helper) {}

    // Throws std::bad_alloc if there is none and the system refuses.
    Segment* take();
    void give(Segment* segment) { spare_.push_back(std::move(segment->memory)); }

    // Makes sure that objects of this many bytes in all can be placed. False if the system refuses.
    [[nodiscard]] bool reserve(ByteCount bytes);
    // Unmaps up to `budget` bytes of what exceeds `kept`. Answers whether it is down to that.
    bool trim(ByteCount kept, ByteCount budget);

    [[nodiscard]] ByteCount size() const { return spare_.size() * Segment::bytes; }

private:
    PageHelper& helper_;
    std::vector<Mapping> spare_; // the most recently used last
};

} // namespace tenure
