// A set of objects, kept beside the heap so that looking disturbs neither headers nor a collection in progress.
//
// It has a bit for every two words, the least that an object takes, in each stretch of addresses that has a member.
// Counting the bits before a member's gives it a dense number, which spares a table from addresses to numbers.
#pragma once

#include "vm/object/object.h"

#include <array>
#include <memory>
#include <vector>

namespace tenure {

class ObjectSet {
public:
    // Answers whether it is new.
    bool insert(const Object* object) {
        Region* region = entryFor(object).region;
        if (!region) [[unlikely]]
            region = addRegionFor(object);
        std::uint64_t& word = region->bits[wordOf(object)];
        if ((word & bitOf(object)) != 0) return false;
        word |= bitOf(object);
        return true;
    }

    [[nodiscard]] bool contains(const Object* object) const {
        const Region* region = entryFor(object).region;
        return region && (region->bits[wordOf(object)] & bitOf(object)) != 0;
    }

    // Numbers the members from 0, until the next insertion. Answers how many there are.
    std::size_t number();
    [[nodiscard]] std::size_t numberOf(const Object* member) const {
        const Region& region = *entryFor(member).region;
        std::uint64_t earlier = region.bits[wordOf(member)] & (bitOf(member) - 1);
        return region.before[wordOf(member)] + static_cast<std::size_t>(std::popcount(earlier));
    }

private:
    static constexpr unsigned grainShift = 4, regionShift = 21;
    static constexpr std::size_t regionWords = (std::size_t{1} << (regionShift - grainShift)) / 64;

    struct Region {
        std::uintptr_t key;
        std::array<std::uint64_t, regionWords> bits;
        std::vector<std::uint32_t> before;
    };
    struct Entry {
        std::uintptr_t key = 0;
        Region* region = nullptr;
    };

    static std::uintptr_t addressOf(const Object* object) { return reinterpret_cast<std::uintptr_t>(object); }
    static std::size_t wordOf(const Object* object) { return (addressOf(object) >> grainShift) / 64 % regionWords; }
    static std::uint64_t bitOf(const Object* object) {
        return std::uint64_t{1} << (addressOf(object) >> grainShift) % 64;
    }

    // Mappings tend to be neighbours, so the low bits of their addresses seldom collide.
    [[nodiscard]] std::size_t probe(std::uintptr_t key) const {
        std::size_t index = key & mask_;
        while (table_[index].key != key && table_[index].region) [[unlikely]] index = (index + 1021) & mask_;
        return index;
    }
    [[nodiscard]] const Entry& entryFor(const Object* object) const {
        return table_[probe(addressOf(object) >> regionShift)];
    }
    Region* addRegionFor(const Object* object);

    std::size_t mask_ = 255;
    std::vector<Entry> table_{mask_ + 1};
    std::vector<std::unique_ptr<Region>> regions_;
};

} // namespace tenure
