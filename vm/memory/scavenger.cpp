#include "vm/memory/scavenger.h"

#include "vm/memory/slices.h"

#include <cstring>

namespace tenure {

namespace {

// Most objects are a few words long, and two overlapping moves copy those without a call or a loop.
[[gnu::always_inline]] inline void copyWords(std::uint64_t* to, const std::uint64_t* from, WordCount count) {
    auto copyEnds = [&](WordCount each) {
        std::memcpy(to, from, each * wordBytes);
        std::memcpy(to + count - each, from + count - each, each * wordBytes);
    };
    if (count <= 4) return copyEnds(2);
    if (count <= 8) return copyEnds(4);
    std::memcpy(to, from, count * wordBytes);
}

} // namespace

ScavengeResult Scavenger::run(const Plan& plan) {
    ByteCount oldBefore = spaces_.old.used();
    prepare(plan);
    forwardInAdvance(plan);
    copyRoots();
    copyRemembered();
    do copyReachable();
    while (fireEphemerons());
    clearWeakSlots();
    updateSamples();

    spaces_.mourners.settleUntil([&](Value value) { return spaces_.nursery.holds(value); });
    spaces_.remembered.added = 0;
    return {.kept = Words{spaces_.nursery.toSpace().data(), top_}.size_bytes(),
            .tenured = spaces_.old.used() - oldBefore,
            .scanned = scanned_ * wordBytes};
}

void Scavenger::prepare(const Plan& plan) {
    Words toSpace = spaces_.nursery.toSpace();
    from_ = spaces_.nursery.fromSpace();
    to_ = {toSpace.data(), toSpace.size()};
    top_ = toSpace.data();
    limit_ = top_ + toSpace.size();
    tenuringAge_ = plan.tenuresAll ? 0 : spaces_.nursery.tenuringAge() * ageUnit;
    ignoresWeakness_ = plan.tenuresAll;
    isMarking_ = marker_.isActive();
    isEvacuating_ = evacuator_.isActive();
    scanned_ = 0;

    std::swap(wereRemembered_, spaces_.remembered.objects);
    std::swap(dirtyCards_, spaces_.remembered.cards);
}

[[gnu::always_inline]] inline Object* Scavenger::copy(Object* object) {
    if (hasBit(object, awaitedBit)) [[unlikely]]
        waiting_.wake(object, [&](Object* ephemeron) { unscanned_.push(ephemeron); });
    __builtin_prefetch(object - 64); // an object is usually made just after those that it points to
    std::uint64_t header = object->header;
    Shape shape = object->shape();
    WordCount words = shortSizeOf(*object) + 1, prefix = 0;
    if (!isShortAndStrong(*object)) {
        words = object->words();
        prefix = object->hasOverflow() ? 1 : 0;
    }

    std::uint64_t* start = top_;
    if ((header & ageMask) < tenuringAge_ && start + words <= limit_) {
        top_ = start + words;
        header += ageUnit;
    } else {
        start = spaces_.old.allocate(words);
        __builtin_prefetch(start + 128, 1);
        header = (header & ~ageMask) | Object::watchedBit;
        if (isMarking_) Marker::blacken(start, words);
    }
    if (isMarking_) marker_.noteClassOf(object);

    copyWords(start, &object->header - prefix, words);
    auto* survivor = reinterpret_cast<Object*>(start + prefix);
    survivor->header = header;
    forward(object, survivor);
    if (!holdsBits(shape)) unscanned_.push(survivor);
    return survivor;
}

[[gnu::always_inline]] inline Object* Scavenger::survivorOf(Object* object) {
    return object->shape() == Shape::Forwarded ? object->slot(0).asObject() : copy(object);
}

// Answers whether the slot still points to a young object.
[[gnu::always_inline]] inline bool Scavenger::update(Value& slot, bool shades) {
    if (!slot.isObject()) return false;
    Object* object = slot.asObject();
    if (from_.contains(object)) {
        object = survivorOf(object);
        slot = object;
    } else if (shades && !to_.contains(object)) {
        marker_.shade(object);
    }
    return to_.contains(object);
}

bool Scavenger::updateAll(std::span<Value> slots, bool shades) {
    bool pointsToYoung = false;
    for (Value& slot : slots) pointsToYoung |= update(slot, shades);
    return pointsToYoung;
}

inline void Scavenger::rememberIf(bool pointsToYoung, Object* object) {
    if (pointsToYoung && object->isWatched()) spaces_.remembered.add(object);
}

[[gnu::always_inline]] inline void Scavenger::scan(Object* object) {
    std::span<Value> slots{object->body<Value>(), shortSizeOf(*object)};
    if (!isShortAndStrong(*object)) [[unlikely]] {
        if (!isAllStrong(object->shape()) && !ignoresWeakness_) return scanWeakling(object);
        slots = object->references();
    }
    bool pointsToYoung = false;
    for (Value& slot : slots.first(sizeWithoutNils(slots.data(), slots.size())))
        pointsToYoung |= update(slot, isMarking_);
    rememberIf(pointsToYoung, object);
}

bool Scavenger::isUnreached(Value value) const {
    return value.isObject() && from_.contains(value.asObject()) && value.asObject()->shape() != Shape::Forwarded;
}

// The marker judges the old objects that an old weakling points to. A young one, which it never sees, keeps them.
void Scavenger::scanWeakling(Object* object) {
    if (object->shape() != Shape::Ephemeron) {
        weak_.push(object);
    } else if (object->size() > 0 && isUnreached(object->slot(0))) {
        return waiting_.add(object);
    }
    bool isYoung = to_.contains(object);
    std::span<Value> strong = object->slots().first(strongSlotsOf(object, spaces_.client));
    rememberIf(updateAll(strong, isMarking_ && isYoung), object);
    if (isMarking_ && !isYoung) marker_.revisit(object);
}

// Every target is copied before any source is overwritten, since an object may be both.
void Scavenger::forwardInAdvance(const Plan& plan) {
    std::vector<Value> targets(plan.to.begin(), plan.to.end());
    updateAll(targets, isMarking_);
    for (std::size_t index = 0; index < targets.size(); ++index) forward(plan.from[index], targets[index].asObject());
}

void Scavenger::copyRoots() {
    RootVisitor visit = [this](std::span<Value> roots) {
        updateAll(roots, isMarking_);
        scanned_ += roots.size();
    };
    spaces_.client.visitRoots(visit);
    visit(spaces_.samples.unplaced());
    visit(spaces_.mourners.unsettled());
}

void Scavenger::copyRemembered() {
    for (Object* object : wereRemembered_) {
        object->header |= Object::watchedBit;
        spaces_.base.noteChange(object);
        scanned_ += object->references().size();
        unscanned_.push(object);
    }
    wereRemembered_.reset();
    for (std::size_t index = 0; index < dirtyCards_.size(); ++index) {
        prefetchCard(index);
        scanCard(dirtyCards_[index], false);
    }
    scanned_ += dirtyCards_.size();
}

// Cards are in the order of the writes, so each is a cache miss in the card and in each slot.
[[gnu::always_inline]] inline void Scavenger::prefetchCard(std::size_t current) const {
    constexpr std::size_t distance = 8;
    if (current + 2 * distance >= dirtyCards_.size()) return;
    __builtin_prefetch(&dirtyCards_[current + 2 * distance].bits());
    Card card = dirtyCards_[current + distance];
    for (std::uint64_t bits = card.bits(); bits != 0; bits &= bits - 1)
        __builtin_prefetch(&card.object->slot(card.firstSlot() + static_cast<std::size_t>(std::countr_zero(bits))));
}

// Deals with a card's strong slots, or later with the rest. The barrier has shaded what it had to.
void Scavenger::scanCard(Card card, bool weakPart) {
    std::size_t size = card.object->references().size();
    std::size_t strong = ignoresWeakness_ ? size : strongSlotsOf(card.object, spaces_.client);
    std::uint64_t kept = card.bits();
    for (std::uint64_t bits = kept; bits != 0; bits &= bits - 1) {
        std::size_t slot = card.firstSlot() + static_cast<std::size_t>(std::countr_zero(bits));
        if ((slot >= strong) != weakPart) continue;
        bool isYoung =
            weakPart ? slot < size && updateWeak(card.object, slot, strong) : update(card.object->slot(slot), false);
        if (!isYoung) kept &= ~(bits & -bits);
        copyReachable();
    }
    card.bits() = kept;
}

void Scavenger::copyReachable() {
    while (!unscanned_.empty()) {
        Object* object = unscanned_.pop();
        scan(object);
        if (isEvacuating_ && !to_.contains(object)) [[unlikely]]
            evacuator_.noteObject(object);
    }
}

// Answers whether there were any.
bool Scavenger::fireEphemerons() {
    if (!waiting_.doom(doomed_)) return false;
    for (const EphemeronTable::Entry& entry : doomed_) {
        if (!entry.ephemeron) continue;
        spaces_.mourners.fire(entry.ephemeron);
        if (isMarking_ && !to_.contains(entry.ephemeron)) marker_.shade(entry.ephemeron);
        unscanned_.push(entry.ephemeron);
    }
    doomed_.reset();
    return true;
}

bool Scavenger::updateWeak(Object* object, std::size_t slot, std::size_t strongSlots) {
    if (!isUnreached(object->slot(slot))) return update(object->slot(slot), isMarking_ && to_.contains(object));
    spaces_.mourners.clearSlot(object, slot, strongSlots);
    if (isMarking_ && hasBit(object, mournsBit) && !to_.contains(object)) marker_.shade(object);
    return false;
}

void Scavenger::clearWeakSlots() {
    waiting_.clearSilent([this](Value value) { return isUnreached(value); }, SIZE_MAX);
    waiting_.forget();
    for (Object* object : weak_) {
        bool pointsToYoung = false;
        std::size_t strong = strongSlotsOf(object, spaces_.client);
        for (std::size_t slot = strong; slot < object->size(); ++slot)
            pointsToYoung |= updateWeak(object, slot, strong);
        rememberIf(pointsToYoung, object);
    }
    weak_.reset();
    for (Card card : dirtyCards_) {
        if (card.bits() != 0) scanCard(card, true);
        if (card.bits() != 0) spaces_.remembered.cards.push(card);
    }
    dirtyCards_.reset();
}

void Scavenger::updateSamples() {
    for (Value& object : spaces_.samples.mayBeYoung())
        isUnreached(object) ? void(object = Value::nil()) : void(update(object, false));
    spaces_.samples.noteScavenge([&](Value value) { return spaces_.nursery.holds(value); });
}

} // namespace tenure
