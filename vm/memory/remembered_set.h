// The old objects that were written to since the last scavenge, or that still point to young ones.
//
// An old object is either watched or in this set, so only its first store leaves the inline barrier. A large one
// stays watched, and is remembered a card at a time: a scavenge then costs as much as the writes, whatever its size.
#pragma once

#include "vm/memory/large_space.h"
#include "vm/memory/work_list.h"

namespace tenure {

struct Card {
    [[nodiscard]] std::uint64_t& bits() const { return LargeObject::of(object)->cards[index]; }
    [[nodiscard]] std::size_t firstSlot() const { return index * LargeObject::cardSlots; }

    Object* object;
    std::size_t index;
};

struct RememberedSet {
    static constexpr std::size_t slotsPerUnit = 32;

    void add(Object* object) {
        object->header &= ~Object::watchedBit;
        objects.push(object);
        added += 1 + object->size() / slotsPerUnit;
    }

    void addSlot(Object* large, std::size_t slot) {
        Card card{large, slot / LargeObject::cardSlots};
        std::uint64_t bit = std::uint64_t{1} << slot % LargeObject::cardSlots;
        if (card.bits() == 0) cards.push(card);
        added += (card.bits() & bit) == 0 ? 1 : 0;
        card.bits() |= bit;
    }

    // Moves the cards' bits as memmove() has moved the slots.
    void moveSlots(Object* large, std::size_t from, std::size_t to, std::size_t count) {
        constexpr std::size_t width = LargeObject::cardSlots;
        const std::uint64_t* bits = LargeObject::of(large)->cards;
        for (std::size_t done = 0, length = 0; done < count; done += length) {
            length =
                std::min(count - done, to < from ? width - (to + done) % width : (to + count - done - 1) % width + 1);
            std::size_t offset = to < from ? done : count - done - length, source = from + offset;
            std::uint64_t moved = bits[source / width] >> source % width;
            if (source % width + length > width) moved |= bits[source / width + 1] << (width - source % width);
            Card card{large, (to + offset) / width};
            std::uint64_t mask = ~std::uint64_t{0} >> (width - length) << (to + offset) % width;
            std::uint64_t after = (card.bits() & ~mask) | (moved << (to + offset) % width & mask);
            if (after == 0) continue; // a listed card must not look clean, and a stale bit does no harm
            if (card.bits() == 0) cards.push(card);
            card.bits() = after;
        }
    }

    template <class Predicate> void removeIf(Predicate isDead) {
        objects.setEnd(std::remove_if(objects.begin(), objects.end(), isDead));
        cards.setEnd(std::remove_if(cards.begin(), cards.end(), [&](Card card) { return isDead(card.object); }));
    }

    // Whether so much has been added that a scavenge should not wait for eden to fill.
    [[nodiscard]] bool isFull() const { return added > mostAdded; }

    WorkList<Object*> objects;
    WorkList<Card> cards;
    // Since the last scavenge, in units of about a cache miss.
    std::size_t added = 0, mostAdded = 0;
};

} // namespace tenure
