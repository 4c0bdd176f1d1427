#include "vm/memory/collector.h"

#include "vm/memory/compactor.h"
#include "vm/memory/system_limits.h"
#include "vm/memory/verifier.h"
#include "vm/system/processor_time.h"

#include <cstdio>
#include <limits>

namespace tenure {

namespace {

constexpr ByteCount unmappedAtOnce = 2 * megabyte, largestCache = 128 * megabyte;
constexpr ByteCount leastHelped = 12 * megabyte;
constexpr ByteCount reportedGrowth = 4 * megabyte, plentyOfAddresses = 1024 * megabyte;
constexpr Marker::Budget stressStep = 2'000, markedAtOnce = 4096;
constexpr std::size_t forgottenAtOnce = 128, largeSweptAtOnce = 64;
constexpr std::chrono::nanoseconds timeForRemembered{100};

std::string inMegabytes(ByteCount bytes) { return std::to_string((bytes + megabyte / 2) / megabyte) + " MB"; }

// Settles the options that the limits on the address space bear on.
HeapOptions withinAddressSpace(HeapOptions options) {
    ByteCount allowed = heapAllowedByAddressSpace();
    if (options.maxHeap != 0 || allowed < plentyOfAddresses)
        options.maxHeap = std::min(options.maxHeap != 0 ? options.maxHeap : heapAllowedByMemory(), allowed);
    return options;
}

ByteCount largestEdenFor(const HeapOptions& options) {
    if (options.eden != 0) return roundUp(options.eden, smallestPageBytes);
    ByteCount heap = options.maxHeap != 0 ? options.maxHeap : plentyOfAddresses;
    return std::bit_floor(std::clamp(heap / 32, 256 * kilobyte, 16 * megabyte));
}

ByteCount smallestEdenFor(const HeapOptions& options) {
    return options.eden != 0 ? largestEdenFor(options) : 128 * kilobyte;
}

} // namespace

Collector::Pause::Pause(Collector& collector)
    : collector_(collector), countsBefore_(collector.counts_), useBefore_(collector.use()) {
    collector.pauseStart_ = Clock::now();
    collector.noteLoggedStores();
}

Collector::Pause::~Pause() {
    collector_.notePause(Clock::now() - collector_.pauseStart_, work(), useBefore_);
    collector_.setEdenLimit();
    if (collector_.hasEvents()) collector_.spaces.client.requestSafepoint();
}

HeapHistory::Work Collector::Pause::work() const {
    using Work = HeapHistory::Work;
    const CollectionCounts& counts = collector_.counts_;
    if (counts.compactions != countsBefore_.compactions) return Work::Compaction;
    if (counts.fullCollections != countsBefore_.fullCollections) return Work::Full;
    return counts.scavenges != countsBefore_.scavenges ? Work::Scavenge : Work::Increment;
}

void Collector::notePause(std::chrono::nanoseconds length, HeapHistory::Work work, HeapHistory::Use before) {
    ++counts_.pauses;
    counts_.totalPause += length;
    counts_.longestPause = std::max(counts_.longestPause, length);
    history.notePause(length, work, before, use());
}

void Collector::noteCompiling(std::chrono::nanoseconds time) {
    counts_.compiling += time;
    notePause(time, HeapHistory::Work::Compilation, use());
}

HeapHistory::Use Collector::use() const {
    return {spaces.nursery.used(), spaces.old.used() + spaces.fixed.used(), spaces.large.size()};
}

Collector::Collector(HeapClient& client, const HeapOptions& options, std::uint64_t*& edenTop, std::uint64_t*& edenLimit,
                     StoreLog& storeLog)
    : options_(withinAddressSpace(options)),
      spaces(client, edenTop, smallestEdenFor(options_), largestEdenFor(options_)),
      pacer(spaces, options_.maxHeap, largestEdenFor(options_)), edenLimit_(edenLimit), storeLog_(storeLog) {
    spaces.remembered.mostAdded = pacer.pauseGoal() / timeForRemembered;
    setEdenLimit();
}

void Collector::setThresholds(const HeapThresholds& thresholds) {
    pacer.setThresholds(thresholds);
    spaces.remembered.mostAdded = pacer.pauseGoal() / timeForRemembered;
}

void Collector::requestSafepoint() {
    edenLimit_ = safepointAt_ = nullptr;
    spaces.client.requestSafepoint();
}

void Collector::noteAllocation(ByteCount bytes) {
    counts_.bornOld += bytes;
    if (!isAtRest() || options_.stress || pacer.wantsMarking() || !pacer.allowsGrowthBy(0) ||
        spaces.remembered.isFull())
        requestSafepoint();
}

[[gnu::always_inline]] inline void Collector::noteStoreInLarge(Object* object, const Value& slot, Object* stored) {
    auto index = static_cast<std::size_t>(&slot - object->body<Value>());
    if (spaces.nursery.contains(stored))
        spaces.remembered.addSlot(object, index);
    else if (evacuator.isActive())
        evacuator.noteSlot(object, index);
    else if (marker.isActive() && Marker::isMarked(object) &&
             (marker.hasJudged() || index < strongSlotsOf(object, spaces.client)))
        marker.shade(stored);
}

// It is given the value, because to read the slot back would wait for a cache miss that the store does not.
void Collector::noteStore(Object* object, const Value& slot, Value value) {
    hasBit(object, largeBit) ? noteStoreInLarge(object, slot, value.asObject()) : spaces.remembered.add(object);
    if (spaces.remembered.isFull()) requestSafepoint();
}

void Collector::noteLoggedStores() {
    for (const auto& [object, slot] : storeLog_.take()) {
        if (slot->isObject()) noteStoreInLarge(object.asObject(), *slot, slot->asObject());
    }
    if (spaces.remembered.isFull()) requestSafepoint();
}

// Allocated between steps. Shorter ones must come more often.
WordCount Collector::stepWords() const {
    auto microseconds = static_cast<std::size_t>(pacer.pauseGoal() / std::chrono::microseconds(1));
    return std::min<std::size_t>(microseconds, 1024) * 128 / wordBytes;
}

void Collector::setEdenLimit() {
    Words eden = spaces.nursery.edenObjects();
    safepointAt_ = spaces.nursery.edenEnd();
    if (!isAtRest()) safepointAt_ = std::min(safepointAt_, eden.data() + eden.size() + stepWords());
    // Stress starts with a scavenge for every allocation, and eases off so that long programs still end.
    if (options_.stress) safepointAt_ = std::min(safepointAt_, eden.data() + counts_.scavenges / 32);
    stopAtNextSample();
}

void Collector::stopAtNextSample() {
    edenLimit_ = safepointAt_;
    WordCount ahead = (spaces.samples.next() - allocated()) / wordBytes;
    if (hasRoomBeforeSafepoint(ahead)) edenLimit_ = std::to_address(spaces.nursery.edenObjects().end()) + ahead;
}

bool Collector::hasRoomBeforeSafepoint(WordCount words) const {
    const std::uint64_t* top = std::to_address(spaces.nursery.edenObjects().end());
    return safepointAt_ && safepointAt_ >= top && words <= static_cast<WordCount>(safepointAt_ - top);
}

void Collector::collectAsNeeded() {
    // The VM has safepoints for other reasons too.
    bool isReminded = spaces.helper.takeReminder() && !isAtRest();
    if (edenLimit_ && !isReminded) return;
    Pause pause(*this);
    bool scavenges = spaces.nursery.isFull() || spaces.remembered.isFull() || options_.stress;
    if (scavenges) runScavenger({});
    if (pacer.isOutrun()) runFullCollection(Compaction::IfWorthwhile);
    if (phase_ >= Phase::Searching && pacer.wantsMarking()) {
        evacuator.abandon();
        phase_ = Phase::Rest;
    }
    if (isAtRest() && (pacer.wantsMarking() || (scavenges && pacer.wantsCheckUp()))) {
        beginMarking();
        scavenges = false;
    }
    if (!isAtRest()) step(stepBudget(), scavenges);
    if (options_.stress) stress();
    checkSpace();
    if (!isAtRest()) spaces.helper.remindAfter(pacer.pauseGoal());
}

Marker::Budget Collector::stepBudget() {
    if (phase_ != Phase::Marking) return 0;
    if (options_.stress && !pacer.wantsMarking()) return stressStep;
    ByteCount eden = spaces.nursery.edenSize(), used = std::min(eden, spaces.nursery.edenObjects().size_bytes());
    return pacer.takeBudget((eden - used) / wordBytes / stepWords());
}

// Keeps a global collection going nearly all the time, and moves old objects as often as their number allows.
void Collector::stress() {
    if (counts_.scavenges >= nextStressCompaction_) {
        runFullCollection(Compaction::Always);
        nextStressCompaction_ = counts_.scavenges + counts_.scavenges / 8 + spaces.used() / (8 * kilobyte) + 16;
    } else if (isAtRest() && counts_.scavenges % 64 == 0) {
        beginMarking();
    }
}

void Collector::scavenge(const Scavenger::Plan& plan) {
    Pause pause(*this);
    runScavenger(plan);
    checkSpace();
    if (isAtRest() && pacer.wantsMarking()) beginMarking();
}

void Collector::collectAll(Compaction compaction) {
    Pause pause(*this);
    runFullCollection(compaction);
}

bool Collector::collectStep(Marker::Budget budget) {
    Pause pause(*this);
    if (isAtRest()) {
        runScavenger({}); // or the remembered set would keep alive what its dead members point to
        beginMarking();
    }
    step(budget, false);
    return !isAtRest();
}

void Collector::runScavenger(const Scavenger::Plan& plan) {
    verifyNowAndThen();
    Clock::time_point start = Clock::now();
    ByteCount before = spaces.nursery.used();
    if (!spaces.pool.reserve(before)) {
        spaces.large.trim(0, spaces.large.cached());
        spaces.helper.releaseAll();
        if (!spaces.pool.reserve(before)) throw std::bad_alloc();
    }
    bool wasFull = spaces.nursery.isFull(), wasDue = wasFull || spaces.remembered.isFull();
    ByteCount allocated = spaces.nursery.edenObjects().size_bytes();
    scavenged_ += allocated;
    std::chrono::nanoseconds usedBefore = processorTime(); // eden is not to blame if the machine is busy
    ScavengeResult result = scavenger_.run(plan);
    result.shareOfGoal = std::chrono::duration<double>(processorTime() - usedBefore) / pacer.pauseGoal();
    if (options_.stress || options_.verify) spaces.nursery.poison();
    spaces.nursery.flip(result.kept);
    if (wasDue) spaces.nursery.adaptTenuring(result, allocated);
    if (wasFull) spaces.nursery.adaptEden(result, spaces.used());

    ++counts_.scavenges;
    counts_.tenured += result.tenured;
    events_.scavenged |= reportsScavenges;
    if (!plan.tenuresAll) log("scavenge", before, result.kept + result.tenured, Clock::now() - start);
}

void Collector::beginMarking() {
    if (pacer.wantsMarking())
        history.noteDecision("Collect incrementally", inMegabytes(spaces.used()) + " is in use, and " +
                                                          inMegabytes(pacer.live()) + " was alive at the last count");
    marker.begin();
    marker.presumeBaseAlive();
    pacer.noteMarkingBegun();
    markingTime_ = {};
    phase_ = Phase::Marking;
}

bool Collector::hasTime(int eighthsOfGoal) const {
    return Clock::now() - pauseStart_ < pacer.pauseGoal() * eighthsOfGoal / 8;
}

// At least once. Answers whether the piece said that it was the last.
bool Collector::repeatInTime(const std::function<bool()>& piece) {
    while (!piece()) {
        if (!hasTime(2) || options_.stress) return false;
    }
    return true;
}

void Collector::step(Marker::Budget budget, bool hasJustScavenged) {
    if (phase_ == Phase::Marking) mark(budget, hasJustScavenged);
    if (phase_ == Phase::Forgetting &&
        repeatInTime([&] { return forgetSome(options_.stress ? 16 * forgottenAtOnce : forgottenAtOnce); }))
        return finishForgetting();
    if (phase_ == Phase::Sweeping && repeatInTime([&] { return sweepSome(1); }))
        phase_ = evacuator.isActive() ? Phase::Searching : Phase::Releasing;
    if (phase_ == Phase::Searching && repeatInTime([&] { return evacuator.searchSome(); })) phase_ = Phase::Evacuating;
    if (phase_ == Phase::Evacuating) evacuateSome();
    if (phase_ == Phase::Releasing && repeatInTime([&] { return releaseSome(); })) phase_ = Phase::Rest;
}

void Collector::mark(Marker::Budget budget, bool hasJustScavenged) {
    Clock::time_point start = Clock::now();
    bool isOverdue = pacer.isOverdue();
    auto inPieces = [&](bool (Marker::*work)(Marker::Budget&)) {
        for (;;) {
            Marker::Budget piece = std::clamp<Marker::Budget>(budget, 1, markedAtOnce);
            budget -= piece;
            bool isDone = (marker.*work)(piece);
            budget += piece;
            if (isDone || budget <= 0 || !(isOverdue || hasTime(4))) return isDone;
        }
    };
    Marker::Budget before = budget;
    bool isDrained = inPieces(&Marker::drain), hadWork = budget != before;
    // If the scavenge would not fit in this pause, it has the next one to itself.
    bool mayComplete = isDrained && (hasJustScavenged || isOverdue || hasTime(1) || !hadWork);
    if (mayComplete && !hasJustScavenged) runScavenger({});
    if (mayComplete && inPieces(&Marker::complete)) beginForgetting();
    if (!isDrained) pacer.giveBack(budget);
    markingTime_ += Clock::now() - start;
}

void Collector::beginForgetting() {
    marker.finish();
    spaces.client.beginSweeping([this](Object* object) { return marker.isDead(object); });
    phase_ = Phase::Forgetting;
}

bool Collector::forgetSome(std::size_t count) {
    // What has been born since is only shaded.
    Marker::Budget budget = static_cast<Marker::Budget>(std::min<std::size_t>(count, INT32_MAX)) * markedAtOnce;
    return spaces.client.sweep([this](Object* object) { return marker.isDead(object); }, count) && marker.drain(budget);
}

void Collector::finishForgetting() {
    noteLoggedStores();
    Marker::Budget unlimited = std::numeric_limits<Marker::Budget>::max();
    if (marker.isClearing()) marker.drain(unlimited);
    if (phase_ != Phase::Forgetting) return;
    forgetSome(SIZE_MAX);
    marker.stop();
    ByteCount before = spaces.used();
    spaces.large.beginSweeping();
    spaces.large.sweep(largeSweptAtOnce);
    beginSweeping();
    pacer.noteCollection(markingTime_);
    planEvacuation();
    ++counts_.incrementalCollections;
    log("incremental", before, spaces.used(), markingTime_);
}

void Collector::beginSweeping() {
    spaces.old.beginSweeping();
    spaces.fixed.beginSweeping();
    phase_ = Phase::Sweeping;
}

bool Collector::sweepSome(std::size_t count) {
    return spaces.large.sweep(std::max(count, largeSweptAtOnce)) && spaces.old.sweep(count) &&
           spaces.fixed.sweep(count);
}

void Collector::planEvacuation() {
    bool movesAll = options_.stress && counts_.incrementalCollections % 4 == 0;
    hasEvacuated_ = false;
    if (!movesAll && !pacer.wantsEvacuation(spaces.old.size() - spaces.old.used())) return;
    std::vector<Segment*> sparse;
    for (Segment* segment : spaces.old.segments()) {
        if (movesAll || segment->markedWords < Segment::capacity() / 100 * pacer.thresholds().sparseOccupancy)
            sparse.push_back(segment);
    }
    evacuator.begin(sparse, movesAll ? SIZE_MAX : static_cast<std::size_t>(pacer.pauseGoal().count()));
    if (evacuator.isActive() && !movesAll)
        history.noteDecision("Evacuate", std::to_string(sparse.size()) + " segments of old space are sparse");
}

// It waits for a step at which the young objects, which it must read, are few.
void Collector::evacuateSome() {
    if (!hasTime(1) && !options_.stress) return;
    if (spaces.nursery.edenObjects().size() > 8 * stepWords()) return runScavenger({});
    if (!spaces.pool.reserve(Segment::bytes + spaces.nursery.capacity())) evacuator.abandon();
    if (evacuator.isActive() && evacuator.moveOne()) {
        ++counts_.segmentsEvacuated;
        hasEvacuated_ = true;
        releaseSome();
    }
    if (!evacuator.isActive()) phase_ = Phase::Releasing;
}

void Collector::prepareToRedirect(std::span<Object* const> targets) {
    if (!evacuator.isActive() || std::ranges::none_of(targets, [&](Object* each) { return evacuator.willMove(each); }))
        return;
    evacuator.abandon();
    if (phase_ != Phase::Sweeping) phase_ = Phase::Releasing;
}

// Answers whether all is done. What the program will soon fill again stays mapped, unless it has been shrinking.
bool Collector::releaseSome() {
    ByteCount headroom = hasEvacuated_ ? 0 : pacer.headroom();
    ByteCount holes = std::min(headroom, spaces.size() - spaces.used());
    ByteCount cache = std::min(2 * headroom, largestCache); // some of its runs are too short to be of use yet
    return spaces.large.trim(cache, unmappedAtOnce) &&
           spaces.pool.trim(headroom - holes + 2 * spaces.nursery.capacity() + Segment::bytes, unmappedAtOnce);
}

void Collector::runFullCollection(Compaction compaction) {
    Clock::time_point start = Clock::now();
    ByteCount before = spaces.used() + spaces.nursery.used();
    finishForgetting();
    if (marker.isActive()) marker.abandon();
    evacuator.abandon();
    sweepSome(SIZE_MAX);
    phase_ = Phase::Rest;
    runScavenger({.tenuresAll = true});

    marker.begin();
    spaces.visitRoots([this](std::span<Value> roots) { marker.shadeAll(roots); });
    Marker::Budget unlimited = std::numeric_limits<Marker::Budget>::max();
    marker.complete(unlimited);
    spaces.base.forgetDead();
    beginForgetting();
    forgetSome(SIZE_MAX);
    marker.stop();
    spaces.large.beginSweeping();

    bool compacts =
        compaction == Compaction::Always || isFragmented() || (compaction == Compaction::IfScattered && isScattered());
    if (compacts && compaction != Compaction::Always)
        history.noteDecision("Compact", "more than half of old space is holes between live objects");
    if (compacts) compactOldSpace(spaces);
    beginSweeping();
    sweepSome(SIZE_MAX);
    pacer.noteCollection(std::nullopt);
    phase_ = Phase::Rest;
    releaseSpareMemory();

    ++counts_.fullCollections;
    counts_.compactions += compacts ? 1 : 0;
    log(compacts ? "compacting" : "full", before, spaces.used(), Clock::now() - start);
    verifyCredit_ += 16 * megabyte;
    verifyNowAndThen();
}

// Whether, by the marks, compacting would free much and at least as much as it moves.
bool Collector::isFragmented() const {
    ByteCount held = 0, live = 0;
    for (const Segment* segment : spaces.old.segments()) {
        held += segment->markedWords > 0 ? Segment::bytes : 0;
        live += segment->markedWords * wordBytes;
    }
    return held > 2 * live + 4 * Segment::bytes;
}

// Whether, by the marks, the living lie in many short runs.
bool Collector::isScattered() const {
    std::size_t runs = 0;
    for (Segment* segment : spaces.old.segments()) segment->forEachRun(true, [&](Words) { ++runs; });
    return runs > 16 * spaces.old.segments().size();
}

void Collector::releaseSpareMemory() {
    spaces.large.trim(0, spaces.large.cached());
    spaces.pool.trim(0, spaces.pool.size());
    spaces.helper.releaseAll();
}

// The next scavenge's room is mapped now, while a refusal can still be turned into an error.
void Collector::checkSpace() {
    if (spaces.size() > leastHelped) spaces.helper.start(spaces.size());
    if (!pacer.isExhausted()) exhaustionToldAt_ = 0;
    // Once for each stretch of growth, or the news would keep interrupting its own report.
    if (pacer.isExhausted() && spaces.size() > exhaustionToldAt_ + Segment::bytes) {
        runFullCollection(Compaction::Always);
        events_.exhausted = pacer.isExhausted();
        exhaustionToldAt_ = events_.exhausted ? spaces.size() : 0;
    }
    // Only a program that has broken the library's way of ending a process gets this far.
    if (pacer.isRunningAway()) throw std::runtime_error("the heap overflows even while that is being reported");
    bool hasReserve = counts_.scavenges == 0 || spaces.pool.reserve(spaces.nursery.capacity());
    events_.lowSpace |= pacer.raisesAlarm() || !hasReserve;
}

bool Collector::hasEvents() const {
    return spaces.mourners.hasNews() || events_.scavenged || events_.lowSpace || events_.exhausted;
}

bool Collector::hasGrown() const { return counts_.tenured + counts_.bornOld > growthReported_ + reportedGrowth; }

HeapEvents Collector::takeEvents() {
    events_.grown = hasGrown();
    if (events_.grown) growthReported_ = counts_.tenured + counts_.bornOld;
    events_.mourners = spaces.mourners.takeNews();
    return std::exchange(events_, {});
}

// Checking takes as long as the heap is large, so the larger it is, the more scavenges go unchecked.
void Collector::verifyNowAndThen() {
    if (!options_.verify || phase_ == Phase::Forgetting) return;
    verifyCredit_ += spaces.nursery.used() / 2 + (counts_.scavenges < 256 ? 256 : 16) * kilobyte;
    if (verifyCredit_ < spaces.used()) return;
    verifyCredit_ = 0;
    verifyHeap(spaces);
}

void Collector::log(const char* what, ByteCount before, ByteCount after, std::chrono::nanoseconds time) const {
    if (!options_.log) return;
    std::fprintf(stderr, "[gc] %-11s %9zuK -> %9zuK %9.3f ms   eden %zuK, old %zuK of %zuK, large %zuK\n", what,
                 before / kilobyte, after / kilobyte, std::chrono::duration<double, std::milli>(time).count(),
                 spaces.nursery.edenSize() / kilobyte, spaces.old.used() / kilobyte, spaces.old.size() / kilobyte,
                 spaces.large.size() / kilobyte);
}

} // namespace tenure
