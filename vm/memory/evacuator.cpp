#include "vm/memory/evacuator.h"

#include "vm/memory/slices.h"

#include <cstring>

namespace tenure {

namespace {

// Roughly, in nanoseconds.
constexpr std::size_t wordCost = 3, referrerCost = 25;
constexpr std::size_t wordsSearchedAtOnce = 8192;

void update(std::span<Value> slots, const Segment* moved) {
    for (Value& slot : slots) {
        if (slot.isObject() && Segment::of(slot.asObject()) == moved) slot = slot.asObject()->slot(0);
    }
}

} // namespace

void Evacuator::begin(std::span<Segment* const> sparse, std::size_t mostWork) {
    if (sparse.empty()) return;
    table_.assign(tableSize, nullptr);
    for (Segment* segment : sparse) {
        std::size_t copying = segment->markedWords * wordCost;
        Condemned*& entry = table_[indexOf(segment)];
        if (entry || copying > mostWork) continue;
        entry = &condemned_.emplace_back(Condemned{segment, (mostWork - copying) / referrerCost});
        segment->isCondemned = true;
    }
    next_ = moves_ = searchedSlots_ = 0;
    searched_ = nullptr;
    hasListedLarge_ = false;
    unsearched_.clear();
    for (OldSpace* space : {&spaces_.old, &spaces_.fixed})
        std::ranges::copy(space->segments(), std::back_inserter(unsearched_));
}

void Evacuator::abandon() {
    std::ranges::for_each(condemned_, spare);
    condemned_.clear();
    unsearchedLarge_.clear();
}

// Its holes stay unused until the next sweep.
void Evacuator::spare(Condemned& condemned) {
    if (std::exchange(condemned.isWaiting, false)) condemned.segment->isCondemned = false;
    condemned.referrers.clear();
}

// Searching

void Evacuator::noteSlots(Object* holder, std::size_t first, std::size_t end) {
    bool isLong = holder->hasOverflow();
    for (std::size_t slot = first; slot < end; ++slot) {
        if (slot % sliceSlots == 0 && end - slot >= sliceSlots && !mayHavePointers({&holder->slot(slot), sliceSlots})) {
            slot += sliceSlots - 1;
            continue;
        }
        Condemned* target = targetOf(holder->slot(slot));
        if (!target || target->segment == Segment::of(holder)) continue;
        Referrer referrer{holder, isLong ? slot / groupSlots : 0, moves_};
        std::deque<Referrer>& listed = target->referrers;
        if (!listed.empty() && std::memcmp(&listed.back(), &referrer, sizeof referrer) == 0) continue;
        listed.size() < target->room ? listed.push_back(referrer) : spare(*target);
    }
}

bool Evacuator::searchSome() { return searchSegments() && searchLargeObjects(); }

// Free chunks are only ever split, so where an object or a chunk began, one still does.
bool Evacuator::searchSegments() {
    if (unsearched_.empty()) return true;
    Words area = unsearched_.back()->area();
    (unsearched_.back()->isFixed ? spaces_.fixed : spaces_.old).settle();
    std::uint64_t *next = searched_ ? searched_ : area.data(), *end = std::to_address(area.end());
    for (std::size_t work = 0; next < end && work < wordsSearchedAtOnce; work += 8) {
        Object* object = Object::startingAt(next);
        if (object->shape() == Shape::Free) {
            next += reinterpret_cast<FreeChunk*>(object)->size();
            continue;
        }
        next += object->words();
        __builtin_prefetch(next + 32);
        work += object->references().size();
        noteObject(object);
    }
    searched_ = next < end ? next : nullptr;
    if (!searched_) unsearched_.pop_back();
    return false;
}

bool Evacuator::searchLargeObjects() {
    if (!std::exchange(hasListedLarge_, true))
        spaces_.large.forEachObject([&](Object* object) { unsearchedLarge_.push_back(object); });
    if (unsearchedLarge_.empty()) return true;
    Object* object = unsearchedLarge_.back();
    std::size_t size = object->references().size(), end = std::min(size, searchedSlots_ + wordsSearchedAtOnce / 4);
    noteSlots(object, searchedSlots_, end);
    searchedSlots_ = end < size ? end : 0;
    if (end == size) unsearchedLarge_.pop_back();
    return false;
}

// Moving

bool Evacuator::moveOne() {
    while (next_ < condemned_.size() && !condemned_[next_].isWaiting) ++next_;
    if (next_ == condemned_.size()) {
        abandon();
        return false;
    }
    Condemned& condemned = condemned_[next_];
    condemned.movesBefore = moves_++;
    copyObjectsOf(condemned.segment);
    updateReferrersOf(condemned);
    updateUnlisted(condemned.segment);
    spare(condemned);
    spaces_.old.release(condemned.segment);
    return true;
}

void Evacuator::copyObjectsOf(Segment* segment) {
    forEachObjectIn(segment->area(), [&](Object* object) {
        std::uint64_t* start = spaces_.old.allocate(object->words());
        std::memcpy(start, object->start(), object->words() * wordBytes);
        Object* copy = Object::startingAt(start);
        forward(object, copy);
        if (!holdsBits(copy->shape())) copies_.push(copy);
    });
    for (Object* copy : copies_) {
        update(copy->references(), segment);
        noteObject(copy);
    }
    copies_.reset();
}

void Evacuator::updateReferrersOf(const Condemned& condemned) {
    constexpr std::size_t lookAhead = 8;
    const std::deque<Referrer>& referrers = condemned.referrers;
    for (std::size_t index = 0; index < referrers.size(); ++index) {
        const Referrer& later = referrers[std::min(index + lookAhead, referrers.size() - 1)];
        __builtin_prefetch(&later.holder->slot(later.group * groupSlots));

        // A holder that has moved since was listed again, and its old place may have been used for anything.
        Object* holder = referrers[index].holder;
        std::size_t group = referrers[index].group, movesBefore = referrers[index].movesBefore;
        if (const Condemned* home = holding(holder); home && home->movesBefore >= movesBefore) continue;
        std::span<Value> slots = holder->references();
        if (holder->hasOverflow()) {
            slots = slots.subspan(std::min(group * groupSlots, slots.size()));
            slots = slots.first(std::min(groupSlots, slots.size()));
        }
        update(slots, condemned.segment);
    }
}

void Evacuator::updateUnlisted(const Segment* moved) {
    auto updateObject = [moved](Object* object) { update(object->references(), moved); };
    spaces_.visitOutsidePointers([moved](std::span<Value> slots) { update(slots, moved); });
    forEachObjectIn(spaces_.nursery.survivors(), updateObject);
    forEachObjectIn(spaces_.nursery.edenObjects(), updateObject);
    for (Object*& object : spaces_.remembered.objects) {
        if (Segment::of(object) == moved) object = object->slot(0).asObject();
        updateObject(object);
    }
}

} // namespace tenure
