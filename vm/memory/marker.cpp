#include "vm/memory/marker.h"

#include "vm/memory/slices.h"
#include "vm/object/layouts.h"

namespace tenure {

namespace {

constexpr WordCount lookAhead = 128;
constexpr Marker::Budget objectCost = 2, ephemeronCost = 16, searchCost = 4;

} // namespace

void Marker::begin() {
    if (!classFlags_ && !classFlags_.resize(maxClasses)) throw std::bad_alloc();
    hasInstances_ = classFlags_.as<bool>();
    std::fill_n(hasInstances_, spaces_.client.classTable().size(), false);
    std::fill_n(hasInstances_, std::size(knownClasses), true);
    spaces_.mourners.unsettle();
    stage_ = Stage::Tracing;
}

void Marker::presumeBaseAlive() {
    const BaseObjects& base = spaces_.base;
    for (Words run : base.runs) blacken(run.data(), run.size());
    for (Object* exit : base.exits) scanExit(exit);
    if (!base.hasBeenSearched) unsearched_ = base.runs;
}

void Marker::abandon() {
    spaces_.old.clearMarks();
    spaces_.fixed.clearMarks();
    spaces_.large.clearMarks();
    stop();
}

void Marker::stop() {
    for (const Slice& slice : weak_) slice.object->header &= ~listedBit;
    spaces_.helper.unmap(weak_.reset());
    weakRecords_.reset();
    spaces_.helper.unmap(grey_.reset());
    slices_.reset();
    unsearched_.clear();
    doomed_.reset();
    waiting_.forget();
    stage_ = Stage::Idle;
}

void Marker::shadeAll(std::span<Value> values) {
    for (Value value : values)
        if (value.isObject() && !spaces_.nursery.contains(value.asObject())) shade(value.asObject());
}

void Marker::revisit(Object* old) {
    if (!isMarked(old)) return;
    noteClassOf(old);
    scanReferences(old);
}

bool Marker::drain(Budget& budget) {
    while (budget > 0) {
        if (!grey_.empty()) {
            scanGrey(budget);
        } else if (!slices_.empty()) {
            scanSlice(budget);
        } else if (!unsearched_.empty()) {
            searchBase(budget);
        } else if (!doomed_.empty()) {
            fire(doomed_.pop());
            budget -= ephemeronCost;
        } else if (!isClearing() || clearSome(budget)) {
            return true;
        }
    }
    return false;
}

bool Marker::complete(Budget& budget) {
    while (drain(budget)) {
        if (shadeClasses() || waiting_.doom(doomed_)) continue;
        if (hasJudged()) return true;
        beginClearing();
    }
    return false;
}

// The inner loop of a global collection. It keeps its state in registers, and so leaves all that is rare to others.
void Marker::scanGrey(Budget& budget) {
    constexpr Budget burst = 16384;
    grey_.reserve(burst + Object::overflowSize);
    const AddressRange young = spaces_.nursery.range();
    const bool* hasInstances = hasInstances_;
    Object **bottom = grey_.begin(), **top = grey_.end(), *unusual = nullptr;
    Budget left = std::min(budget, burst);
    budget -= left;
    Object** lowest = top;
    Budget leftAtLowest = left;
    do {
        Object* object = *--top;
        if (top < lowest && top != bottom) {
            // A whole structure is done. Its neighbours on the stack tend to be alike, and each to lie in one piece.
            prefetch(&top[-1]->header,
                     std::min(static_cast<WordCount>(std::exchange(leftAtLowest, left) - left), 2 * lookAhead));
            lowest = top;
        }
        Object header = *object;
        bool isClassNoted = hasInstances[static_cast<std::size_t>(header.classIndex())];
        if (!isShortAndStrong(header) || !isClassNoted) [[unlikely]] {
            if (isClassNoted && holdsBits(header.shape()) && !hasBit(&header, awaitedBit | largeBit)) {
                blacken(object->start(), object->words());
                left -= 2 * objectCost;
                continue;
            }
            unusual = object;
            break;
        }
        __builtin_prefetch(object + lookAhead); // what was tenured next is likely to be scanned next
        std::size_t size = shortSizeOf(header);
        blacken(&object->header, size + 1);
        left -= static_cast<Budget>(size) + objectCost;
        Value *slot = object->body<Value>(), *end = slot + sizeWithoutNils(slot, size);
        do {
            Value value = *slot;
            if (!value.isObject() || young.contains(value.asObject()) || !claim(value.asObject())) continue;
            __builtin_prefetch(value.asObject());
            *top++ = value.asObject();
        } while (++slot != end);
    } while (left > 0 && top != bottom);
    grey_.setEnd(top);
    budget += left;
    if (unusual) budget -= scanUnusual(unusual);
}

// Answers the cost.
Marker::Budget Marker::scanUnusual(Object* object) {
    noteClassOf(object);
    hasBit(object, largeBit) ? spaces_.large.noteMarked(object) : blacken(object->start(), object->words());
    if (hasBit(object, awaitedBit)) waiting_.wake(object, [&](Object* ephemeron) { scanReferences(ephemeron); });
    if (!object->references().empty()) scanReferences(object);
    return object->shape() == Shape::Ephemeron ? ephemeronCost : 2 * objectCost;
}

void Marker::scanReferences(Object* object) {
    if (object->shape() == Shape::Ephemeron && object->size() > 0 && isDead(object->slot(0))) {
        return isClearing() && !hasBit(object, mournsBit) ? clearWeakSlots(object, 0, 1) : waiting_.add(object);
    }
    if (hasWeakSlots(object->shape())) noteWeak(object);
    slices_.push({object, 0});
}

void Marker::noteWeak(Object* object) {
    if (stage_ == Stage::Finished) return;
    if (isClearing() && !hasBit(object, largeBit)) return clearWeakSlots(object, 0, object->size());
    if (hasBit(object, listedBit)) return;
    object->header |= listedBit;
    weak_.push({object, 0});
    if (object->shape() == Shape::Weak && spaces_.client.namedSlotsOf(object->classIndex()) > 0)
        weakRecords_.push(object);
}

// The object may have changed since its last slice, so this asks afresh how much there is.
void Marker::scanSlice(Budget& budget) {
    auto [object, start] = slices_.pop();
    std::size_t strong = strongSlotsOf(object, spaces_.client), end = std::min(strong, start + sliceSlots);
    if (start >= end) return;
    if (end < strong) slices_.push({object, end});
    std::span<Value> slice(&object->slot(start), end - start);
    if (mayHavePointers(slice)) shadeAll(slice);
    budget -= static_cast<Budget>(end - start);
}

void Marker::scanExit(Object* object) {
    noteClassOf(object);
    scanReferences(object);
}

void Marker::searchBase(Budget& budget) {
    BaseObjects& base = spaces_.base;
    std::span<Value> classes = spaces_.client.classTable();
    Words& run = unsearched_.back();
    auto leadsOut = [&](Value value) { return value.isObject() && !base.contains(value.asObject()); };
    for (; !run.empty() && budget > 0; budget -= searchCost) {
        Object* object = Object::startingAt(run.data());
        run = run.subspan(object->words());
        bool isExit = std::ranges::any_of(object->references(), leadsOut) ||
                      leadsOut(classes[static_cast<std::size_t>(object->classIndex())]);
        if (isExit && base.exits.insert(object).second) scanExit(object);
    }
    if (run.empty()) unsearched_.pop_back();
    base.hasBeenSearched = unsearched_.empty();
}

void Marker::fire(const EphemeronTable::Entry& entry) {
    if (entry.isCurrent()) spaces_.mourners.fire(entry.ephemeron);
    if (entry.ephemeron) scanReferences(entry.ephemeron);
}

// Answers whether that made work.
bool Marker::shadeClasses() {
    std::span<Value> classes = spaces_.client.classTable();
    for (std::size_t index = 0; index < classes.size(); ++index)
        if (hasInstances_[index]) shadeAll(classes.subspan(index, 1));
    return !grey_.empty();
}

void Marker::beginClearing() {
    stage_ = Stage::Clearing;
    for (Object* object : weakRecords_) clearWeakSlots(object, 0, spaces_.client.namedSlotsOf(object->classIndex()));
}

// Answers whether there is no more.
bool Marker::clearSome(Budget& budget) {
    constexpr std::size_t ephemeronsAtOnce = 64;
    if (weak_.empty()) {
        if (waiting_.clearSilent([this](Value value) { return isDead(value); }, ephemeronsAtOnce)) return true;
        budget -= ephemeronsAtOnce * objectCost;
        return false;
    }
    auto [object, start] = weak_.pop();
    std::size_t end = std::min(object->size(), start + sliceSlots);
    end < object->size() ? weak_.push({object, end}) : void(object->header &= ~listedBit);
    clearWeakSlots(object, start, end);
    budget -= static_cast<Budget>(end - start) + objectCost;
    return false;
}

void Marker::clearWeakSlots(Object* object, std::size_t first, std::size_t end) {
    if (object->shape() == Shape::Ephemeron && !hasBit(object, mournsBit) && isDead(object->slot(0)))
        std::ranges::fill(object->slots(), Value::nil());
    std::size_t strong = strongSlotsOf(object, spaces_.client);
    for (std::size_t slot = std::max(first, strong); slot < std::min(end, object->references().size()); ++slot)
        if (isDead(object->slot(slot))) spaces_.mourners.clearSlot(object, slot, strong);
}

void Marker::finish() {
    stage_ = Stage::Finished;
    spaces_.remembered.removeIf([this](Object* object) { return isDead(object); });
    for (Value& object : spaces_.samples.placed()) {
        if (isDead(object)) object = Value::nil();
    }
    std::span<Value> classes = spaces_.client.classTable();
    for (std::size_t index = 0; index < classes.size(); ++index) {
        if (!isDead(classes[index])) continue;
        classes[index] = Value::nil();
        spaces_.client.forgetClass(static_cast<ClassIndex>(index));
    }
}

} // namespace tenure
