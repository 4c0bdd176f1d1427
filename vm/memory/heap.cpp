#include "vm/memory/heap.h"

#include "vm/memory/collector.h"
#include "vm/memory/slices.h"

#include <cstring>
#include <unordered_map>

namespace tenure {

namespace {

bool isLarge(WordCount words) { return words * wordBytes >= Heap::largeObjectBytes; }

[[gnu::always_inline]] inline Object* formatCleared(std::uint64_t* start, Kind kind, std::size_t size,
                                                    WordCount words) {
    if (words <= 4) { // most are, and it spares a call
        start[1] = start[words - 2] = start[words - 1] = 0;
        return Object::format(start, kind, size);
    }
    // No one reads a stack beyond the count in its first slot, which its maker sets.
    if (shapeOf(kind) != Shape::Stack) std::fill_n(start, words, 0);
    return Object::format(start, kind, size);
}

// It is born remembered, so that its first stores need no barrier.
Object* allocateIn(OldSpace& space, Collector& collector, Kind kind, std::size_t size) {
    WordCount words = Object::wordsFor(shapeOf(kind), size);
    Object* object = formatCleared(space.allocate(words), kind, size, words);
    collector.spaces.remembered.add(object);
    return object;
}

} // namespace

Heap::Heap(HeapClient& client, const HeapOptions& options)
    : collector_(std::make_unique<Collector>(client, options, edenTop_, edenLimit_, storeLog_)) {}

Heap::~Heap() = default;

Object* Heap::allocate(Kind kind, std::size_t size) {
    WordCount words = Object::wordsFor(shapeOf(kind), size);
    if (isLarge(words)) return allocateOld(kind, size);
    std::uint64_t* start = bump(words);
    return start ? formatCleared(start, kind, size, words) : allocateAtLimit(kind, size);
}

Object* Heap::allocateAtLimit(Kind kind, std::size_t size) {
    WordCount words = Object::wordsFor(shapeOf(kind), size);
    if (!collector_->hasRoomBeforeSafepoint(words)) collector_->requestSafepoint();
    std::uint64_t* start = collector_->spaces.nursery.allocate(words);
    return start ? sampleIfDue(formatCleared(start, kind, size, words)) : allocateOld(kind, size);
}

Object* Heap::bornOld(Object* object) {
    if (collector_->marker.hasJudged()) collector_->marker.shade(object);
    collector_->noteAllocation(object->words() * wordBytes);
    return sampleIfDue(object);
}

Object* Heap::sampleIfDue(Object* object) {
    AllocationSamples& taken = samples();
    if (!taken.isOn()) return object;
    if (collector_->allocated() > taken.next()) {
        taken.take(object, collector_->allocated());
        hasUnplacedSamples = true;
    }
    collector_->stopAtNextSample();
    return object;
}

Object* Heap::allocateOld(Kind kind, std::size_t size) {
    if (!isLarge(Object::wordsFor(shapeOf(kind), size)))
        return bornOld(allocateIn(collector_->spaces.old, *collector_, kind, size));
    Object* object = allocateLarge(kind, size);
    if (!object) throw std::bad_alloc();
    return object;
}

Object* Heap::allocateFixed(Kind kind, std::size_t size) {
    if (isLarge(Object::wordsFor(shapeOf(kind), size))) return allocateOld(kind, size);
    return bornOld(allocateIn(collector_->spaces.fixed, *collector_, kind, size));
}

Object* Heap::tryAllocate(Kind kind, std::size_t size) {
    WordCount words = Object::wordsFor(shapeOf(kind), std::min(size, Object::maxSize));
    if (!isLarge(words)) return allocate(kind, size);
    bool isAllowed = size <= Object::maxSize && collector_->pacer.allowsGrowthBy(words * wordBytes);
    Object* object = isAllowed ? allocateLarge(kind, size) : nullptr;
    if (!object) bytesRefused_ = words * wordBytes;
    return object;
}

bool Heap::allowsGrowthBy(ByteCount bytes) { return collector_->pacer.allowsGrowthBy(bytes); }

bool Heap::hasRoomFor(ByteCount bytes) {
    return allowsGrowthBy(bytes) && Mapping::ofSize(bytes + bytes / 32 + 2 * Segment::bytes);
}

bool Heap::hasScratchFor(ByteCount bytes) {
    if (Mapping::ofSize(bytes)) return true;
    bytesRefused_ = bytes;
    return false;
}

Object* Heap::allocateLarge(Kind kind, std::size_t size) {
    Object* object = collector_->spaces.large.allocate(kind, size);
    return object ? bornOld(object) : nullptr;
}

void Heap::noteStore(Object* object, const Value& slot, Value value) { collector_->noteStore(object, slot, value); }
void Heap::noteLoggedStores() { collector_->noteLoggedStores(); }

void Heap::noteStores(Object* object, std::span<Value> slots) {
    // Having the scavenger scan it once is cheaper than looking through much of it at every insertion.
    if (object->isWatched() && !hasBit(object, largeBit) && slots.size() > std::max(sliceSlots, object->size() / 8))
        return noteStore(object, slots.front(), slots.front());
    const Nursery& nursery = collector_->spaces.nursery;
    bool onlyYoungMatter = hasBit(object, largeBit) && !collector_->followsOldPointers();
    while (!slots.empty() && object->isWatched()) {
        std::span<Value> slice = slots.first(std::min(slots.size(), sliceSlots));
        slots = slots.subspan(slice.size());
        if (!mayHavePointers(slice)) continue;
        for (const Value& slot : slice) {
            if (!slot.isObject() || (onlyYoungMatter && !nursery.contains(slot.asObject()))) continue;
            if (object->isWatched()) noteStore(object, slot, slot);
        }
    }
}

void Heap::shift(Object* object, std::span<const Value> slots, Value* to) {
    noteLoggedStores(); // while they are where the log says
    std::memmove(static_cast<void*>(to), slots.data(), slots.size_bytes());
    if (!hasBit(object, largeBit) || collector_->followsOldPointers()) return noteStores(object, {to, slots.size()});
    auto indexOf = [&](const Value* slot) { return static_cast<std::size_t>(slot - object->body<Value>()); };
    collector_->spaces.remembered.moveSlots(object, indexOf(slots.data()), indexOf(to), slots.size());
}

void Heap::beforeReading(Object* object, std::size_t first, std::size_t count) {
    if (collector_->marker.isClearing() && !isYoung(object) && !isAllStrong(object->shape()))
        collector_->marker.clearWeakSlots(object, first, first + count);
}

std::uint32_t Heap::identityHash(Object* object) {
    while (object->hash() == 0) {
        hashState = hashState * 6364136223846793005ULL + 1442695040888963407ULL; // Knuth's MMIX generator
        object->setHash(hashState >> (64 - Object::hashBits));
    }
    return object->hash();
}

void Heap::changeKind(Object* object, Kind kind) {
    object->setKind(kind);
    collector_->spaces.base.noteChange(object);
    if (collector_->marker.isActive() && !isYoung(object)) collector_->marker.revisit(object);
}

void Heap::setMourns(Object* object, bool mourns) {
    object->header = mourns ? object->header | mournsBit : object->header & ~mournsBit;
}

void Heap::copyIdentity(const Object* original, Object* replacement) {
    replacement->header |= original->header & (Object::readOnlyBit | mournsBit);
    replacement->setHash(original->hash());
}

bool Heap::verifies() const { return collector_->options().verify; }
bool Heap::isYoung(const Object* object) const { return collector_->spaces.nursery.contains(object); }

bool Heap::isFixed(const Object* object) const {
    return !isYoung(object) && (hasBit(object, largeBit) || Segment::of(object)->isFixed);
}

void Heap::collectAsNeeded() { collector_->collectAsNeeded(); }
void Heap::scavenge() { collector_->scavenge(); }
void Heap::collectAll() { collector_->collectAll(Collector::Compaction::IfWorthwhile); }
void Heap::compact() { collector_->collectAll(Collector::Compaction::Always); }
bool Heap::collectStep(std::size_t slotsToMark) {
    return collector_->collectStep(static_cast<Marker::Budget>(slotsToMark));
}

Object* Heap::makeFixed(Object* object) {
    if (isFixed(object)) return object;
    Object* fixed = allocateFixed(object->kind(), object->size());
    std::copy_n(object->start(), object->words(), fixed->start());
    fixed->header = object->header & ~placeBits;
    // The original lingers as garbage, and must have nothing to mourn a second time.
    if (!isAllStrong(object->shape())) std::ranges::fill(object->slots(), Value::nil());
    redirect({&object, 1}, {&fixed, 1});
    return fixed;
}

// A scavenge meets every pointer to a young object anyway.
void Heap::redirect(std::span<Object* const> from, std::span<Object* const> to) {
    collector_->prepareToRedirect(to);
    if (std::ranges::all_of(from, [this](Object* object) { return isYoung(object); }))
        collector_->scavenge({.from = from, .to = to});
    else
        redirectEverywhere(from, to);
}

void Heap::redirectEverywhere(std::span<Object* const> from, std::span<Object* const> to) {
    std::unordered_map<Object*, Object*> targets(from.size());
    for (std::size_t index = 0; index < from.size(); ++index) targets[from[index]] = to[index];
    // A filter spares nearly every slot the table.
    std::vector<bool> mayBeSource(std::bit_ceil(64 * from.size()));
    auto bitFor = [&](Value value) { return mayBeSource[value.bits() / wordBytes & (mayBeSource.size() - 1)]; };
    for (Object* object : from) bitFor(object) = true;

    auto redirectSlot = [&](Value& slot) {
        if (!slot.isObject() || !bitFor(slot)) return false;
        auto found = targets.find(slot.asObject());
        if (found != targets.end()) slot = found->second;
        return found != targets.end();
    };
    Collector::Pause pause(*collector_);
    collector_->finishForgetting();
    Spaces& spaces = collector_->spaces;
    spaces.visitOutsidePointers([&](std::span<Value> slots) { std::ranges::for_each(slots, redirectSlot); });
    spaces.mourners.unsettle();
    spaces.samples.unsettle();
    spaces.forEachObject([&](Object* object) {
        for (Value& slot : object->references())
            if (redirectSlot(slot)) noteStores(object, {&slot, 1});
    });
}

HeapEvents Heap::takeEvents() { return collector_->takeEvents(); }

bool Heap::hasEvents() const { return collector_->hasEvents() || collector_->hasGrown(); }
bool Heap::isExhausted() const { return collector_->pacer.isExhausted(); }

std::optional<Mourner> Heap::nextMourner() {
    auto next = collector_->spaces.mourners.take();
    if (!next) return {};
    return Mourner{next->first, next->second};
}

std::size_t Heap::weakSlotsCleared() const { return collector_->spaces.mourners.slotsCleared(); }
void Heap::reportScavenges(bool reports) { collector_->reportsScavenges = reports; }
ByteCount Heap::ceiling() { return collector_->pacer.ceiling(); }
HeapThresholds Heap::thresholds() { return collector_->pacer.thresholds(); }
void Heap::setThresholds(const HeapThresholds& thresholds) { collector_->setThresholds(thresholds); }
void Heap::releaseSpareMemory() { collector_->releaseSpareMemory(); }

void Heap::setOutsideBytes(ByteCount bytes) {
    bool grows = bytes > collector_->pacer.outside();
    collector_->pacer.setOutside(bytes);
    if (grows) collector_->noteAllocation(0);
}

HeapStatistics Heap::statistics() const {
    const Spaces& spaces = collector_->spaces;
    return {.eden = {spaces.nursery.edenSize(), spaces.nursery.edenObjects().size_bytes()},
            .survivor = {spaces.nursery.survivorSize(), spaces.nursery.survivors().size_bytes()},
            .old = {spaces.old.size(), spaces.old.used()},
            .fixed = {spaces.fixed.size(), spaces.fixed.used()},

            .oldSegments = spaces.old.segments().size(),
            .largeBytes = spaces.large.size(),
            .largeObjects = spaces.large.count(),
            .spare = spaces.pool.size() + spaces.large.cached(),
            .outside = collector_->pacer.outside(),
            .liveAtCollection = collector_->pacer.live(),
            .counts = collector_->counts()};
}

HeapHistory& Heap::history() { return collector_->history; }
FreeSpace Heap::freeSpace() { return collector_->spaces.old.freeSpace(); }

Heap::Stop::~Stop() { heap_.collector_->noteCompiling(std::chrono::steady_clock::now() - start_); }

AllocationSamples& Heap::samples() { return collector_->spaces.samples; }

void Heap::startSampling(ByteCount meanGap) {
    samples().start(collector_->allocated(), meanGap);
    collector_->stopAtNextSample();
}

void Heap::stopSampling() {
    samples().stop();
    hasUnplacedSamples = false;
}

void Heap::forEachObject(const std::function<void(Object*)>& visit) {
    collector_->finishForgetting();
    collector_->spaces.forEachObject(visit);
}

std::vector<ObjectRun> Heap::collectIntoRuns() {
    collector_->collectAll(Collector::Compaction::IfScattered);
    std::vector<ObjectRun> runs;
    auto addRunsOf = [&](auto& space, Place place) {
        Words run;
        space.forEachObject([&](Object* object) {
            if (object->start() != std::to_address(run.end())) {
                if (!run.empty()) runs.push_back({place, run});
                run = {object->start(), 0};
            }
            run = {run.data(), run.size() + object->words()};
        });
        if (!run.empty()) runs.push_back({place, run});
    };
    addRunsOf(collector_->spaces.old, Place::Old);
    addRunsOf(collector_->spaces.fixed, Place::Fixed);
    addRunsOf(collector_->spaces.large, Place::Large);
    return runs;
}

std::span<const Value> Heap::mourners() { return collector_->spaces.mourners.all(); }

bool Heap::canAdopt(Place place, WordCount words) {
    if (place == Place::Large) return words >= Object::wordsFor(Shape::Pointers, Object::overflowSize);
    return place < Place::Large && words >= FreeChunk::smallest && FreeLists::fits(words, Segment::capacity());
}

std::uint64_t Heap::headerBitsIn(Place place) { return Object::watchedBit | (place == Place::Large ? largeBit : 0); }

Words Heap::adopt(Place place, WordCount words) {
    Spaces& spaces = collector_->spaces;
    if (place != Place::Large) {
        Words run{(place == Place::Old ? spaces.old : spaces.fixed).allocate(words), words};
        if (place == Place::Fixed) spaces.base.addRun(run);
        return run;
    }
    Object* room = spaces.large.allocate(kindOf(ClassIndex{}, Shape::Pointers), words - 2);
    if (!room) throw std::bad_alloc();
    return {room->start(), words};
}

Heap::Footprint Heap::footprintOf(Place place, WordCount words) {
    if (place != Place::Large) return {sizeof(Segment), Segment::bytes};
    return {LargeObject::startOffset, LargeObject::bytesFor(words, words)};
}

void Heap::adopt(Place place, WordCount words, Mapping memory) {
    Spaces& spaces = collector_->spaces;
    if (place == Place::Large) return spaces.large.adopt(std::move(memory), words);
    if (place == Place::Fixed) spaces.base.addRun(memory.as<Segment>()->area().first(words));
    (place == Place::Old ? spaces.old : spaces.fixed).adopt(std::move(memory), words);
}

void Heap::finishAdopting(std::span<const Value> mourners, bool isBaseImage) {
    if (!isBaseImage) collector_->spaces.base = {}; // a program's own classes and variables are among them
    for (; mourners.size() >= 2; mourners = mourners.subspan(2))
        collector_->spaces.mourners.add(mourners[0].asObject(), mourners[1].asSize());
    collector_->pacer.noteCollection(std::nullopt); // all of it is alive
}

} // namespace tenure
