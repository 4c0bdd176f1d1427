#include "vm/memory/collector.h"

#include "vm/memory/compactor.h"
#include "vm/memory/system_limits.h"
#include "vm/memory/verifier.h"

#include <cstdio>
#include <limits>

namespace tenure {

namespace {

using Clock = std::chrono::steady_clock;

constexpr WordCount stepWords = 128 * kilobyte / wordBytes; // allocated between steps
constexpr std::size_t segmentsSweptInStep = 2;
constexpr ByteCount unmappedInStep = 8 * megabyte, largestCache = 128 * megabyte;
constexpr ByteCount reportedGrowth = 4 * megabyte, plentyOfAddresses = 1024 * megabyte;
constexpr Marker::Budget stressStep = 2'000;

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
    return options.eden != 0 ? largestEdenFor(options) : std::min(megabyte, largestEdenFor(options));
}

} // namespace

// Brackets the time for which the program stands still.
class Collector::Pause {
public:
    explicit Pause(Collector& collector) : collector_(collector) {}
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause() {
        CollectionCounts& counts = collector_.counts_;
        std::chrono::nanoseconds length = Clock::now() - start_;
        ++counts.pauses;
        counts.totalPause += length;
        counts.longestPause = std::max(counts.longestPause, length);
        collector_.history.notePause(length, work(), useBefore_, use());
        collector_.setEdenLimit();
        if (collector_.hasEvents()) collector_.spaces.client.requestSafepoint();
    }

private:
    [[nodiscard]] HeapHistory::Use use() const {
        const Spaces& heap = collector_.spaces;
        return {heap.nursery.used(), heap.old.used() + heap.fixed.used(), heap.large.size()};
    }
    [[nodiscard]] HeapHistory::Work work() const {
        using Work = HeapHistory::Work;
        const CollectionCounts& counts = collector_.counts_;
        if (counts.compactions != countsBefore_.compactions) return Work::Compaction;
        if (counts.fullCollections != countsBefore_.fullCollections) return Work::Full;
        return counts.scavenges != countsBefore_.scavenges ? Work::Scavenge : Work::Increment;
    }

    Collector& collector_;
    CollectionCounts countsBefore_ = collector_.counts_;
    HeapHistory::Use useBefore_ = use();
    Clock::time_point start_ = Clock::now();
};

Collector::Collector(HeapClient& client, const HeapOptions& options, std::uint64_t*& edenTop, std::uint64_t*& edenLimit)
    : options_(withinAddressSpace(options)), spaces(client, edenTop, smallestEdenFor(options_), largestEdenFor(options_)),
      pacer(spaces, options_.maxHeap, largestEdenFor(options_)), edenLimit_(edenLimit) {
    setEdenLimit();
}

void Collector::requestSafepoint() {
    edenLimit_ = nullptr;
    spaces.client.requestSafepoint();
}

void Collector::noteAllocation(ByteCount bytes) {
    counts_.bornOld += bytes;
    if (!isAtRest() || options_.stress || pacer.wantsMarking(false) || !pacer.allowsGrowthBy(0) ||
        spaces.remembered.isFull())
        requestSafepoint();
}

void Collector::setEdenLimit() {
    Words eden = spaces.nursery.edenObjects();
    edenLimit_ = spaces.nursery.edenEnd();
    if (!isAtRest()) edenLimit_ = std::min(edenLimit_, eden.data() + eden.size() + stepWords);
    // Stress starts with a scavenge for every allocation, and eases off so that long programs still end.
    if (options_.stress) edenLimit_ = std::min(edenLimit_, eden.data() + counts_.scavenges / 32);
}

void Collector::collectAsNeeded() {
    // The VM has safepoints for other reasons too.
    if (edenLimit_) return;
    Pause pause(*this);
    bool scavenges = spaces.nursery.isFull() || spaces.remembered.isFull() || options_.stress;
    if (scavenges) runScavenger({});
    if (pacer.isOutrun()) runFullCollection(Compaction::IfWorthwhile);
    if (isAtRest() && pacer.wantsMarking(scavenges)) {
        beginMarking();
        scavenges = false;
    }
    if (!isAtRest()) step(stepBudget(), scavenges);
    if (options_.stress) stress();
    checkSpace();
}

Marker::Budget Collector::stepBudget() {
    if (!marker.isActive()) return 0;
    if (options_.stress && !pacer.wantsMarking()) return stressStep;
    ByteCount eden = spaces.nursery.edenSize(), used = std::min(eden, spaces.nursery.edenObjects().size_bytes());
    return pacer.takeBudget((eden - used) / wordBytes / stepWords);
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
    if (isAtRest()) beginMarking();
    step(budget, false);
    return !isAtRest();
}

void Collector::runScavenger(const Scavenger::Plan& plan) {
    verifyNowAndThen();
    Clock::time_point start = Clock::now();
    ByteCount before = spaces.nursery.used();
    if (!spaces.pool.reserve(before)) {
        spaces.large.trim(0, spaces.large.cached());
        if (!spaces.pool.reserve(before)) throw std::bad_alloc();
    }
    bool wasFull = spaces.nursery.isFull();
    ScavengeResult result = scavenger_.run(plan);
    if (options_.stress || options_.verify) spaces.nursery.poison();
    spaces.nursery.flip(result.kept);
    if (wasFull) spaces.nursery.adapt(result, spaces.used());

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
    pacer.noteMarkingBegun();
    markingTime_ = {};
    phase_ = Phase::Marking;
}

void Collector::step(Marker::Budget budget, bool hasJustScavenged) {
    if (phase_ == Phase::Sweeping) {
        if (sweepSome()) phase_ = Phase::Rest;
        return;
    }
    Clock::time_point start = Clock::now();
    bool isComplete = marker.drain(budget);
    if (isComplete && !hasJustScavenged) runScavenger({});
    isComplete = isComplete && marker.complete(budget);
    ByteCount before = spaces.used();
    if (isComplete) {
        marker.finish();
        spaces.large.sweep();
        beginSweeping();
        ++counts_.incrementalCollections;
    }
    markingTime_ += Clock::now() - start;
    if (isComplete) log("incremental", before, spaces.used(), markingTime_);
}

void Collector::beginSweeping() {
    spaces.old.beginSweeping();
    spaces.fixed.beginSweeping();
    pacer.noteCollection(phase_ == Phase::Marking);
    phase_ = Phase::Sweeping;
}

// Answers whether all is done. What the program will soon fill again stays mapped.
bool Collector::sweepSome() {
    ByteCount headroom = pacer.headroom();
    bool isSwept = spaces.old.sweep(segmentsSweptInStep) && spaces.fixed.sweep(segmentsSweptInStep);
    ByteCount holes = std::min(headroom, spaces.size() - spaces.used());
    return spaces.large.trim(std::min(headroom, largestCache), unmappedInStep) &&
           spaces.pool.trim(headroom - holes + 2 * spaces.nursery.capacity(), unmappedInStep) && isSwept;
}

void Collector::runFullCollection(Compaction compaction) {
    Clock::time_point start = Clock::now();
    ByteCount before = spaces.used() + spaces.nursery.used();
    if (marker.isActive()) marker.abandon();
    phase_ = Phase::Rest;
    spaces.old.finishSweeping();
    spaces.fixed.finishSweeping();
    runScavenger({.tenuresAll = true});

    marker.begin();
    spaces.visitRoots([this](std::span<Value> roots) { marker.shadeAll(roots); });
    Marker::Budget unlimited = std::numeric_limits<Marker::Budget>::max();
    marker.complete(unlimited);
    marker.finish();
    spaces.large.sweep();

    bool compacts =
        compaction == Compaction::Always || isFragmented() || (compaction == Compaction::IfScattered && isScattered());
    if (compacts && compaction != Compaction::Always)
        history.noteDecision("Compact", "more than half of old space is holes between live objects");
    if (compacts) compactOldSpace(spaces);
    beginSweeping();
    spaces.old.finishSweeping();
    spaces.fixed.finishSweeping();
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
}

// The next scavenge's room is mapped now, while a refusal can still be turned into an error.
void Collector::checkSpace() {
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
    if (!options_.verify) return;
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
