#include "vm/memory/nursery.h"

#include <new>

namespace tenure {

namespace {

constexpr ByteCount usualEden = megabyte;

} // namespace

Nursery::Nursery(std::uint64_t*& top, ByteCount smallestEden, ByteCount largestEden)
    : top_(top), smallestEden_(smallestEden), largestEden_(largestEden),
      edenSize_(std::clamp(usualEden, smallestEden, largestEden)),
      survivorWords_(largestEden / edenPerSurvivor / wordBytes), edenWords_(largestEden / wordBytes + slackWords),
      memory_(Mapping::alignedToHugePage((2 * survivorWords_ + edenWords_) * wordBytes)),
      all_(memory_.as<std::uint64_t>(), memory_.size() / wordBytes) {
    if (!memory_) throw std::bad_alloc();
    survivors_ = {memory_.as<std::uint64_t>(), 0};
    top_ = eden_ = survivors_.data() + survivorWords_;
    if (edenSize_ > hugePageBytes) useHugePages();
}

AddressRange Nursery::fromSpace() const {
    return {survivorsAreBelow() ? survivors_.data() : eden_, survivorWords_ + edenWords_};
}

Words Nursery::toSpace() const {
    return {survivorsAreBelow() ? eden_ + edenWords_ : eden_ - survivorWords_, survivorSize() / wordBytes};
}

void Nursery::flip(ByteCount kept) {
    survivors_ = toSpace().first(kept / wordBytes);
    top_ = eden_;
}

void Nursery::poison() {
    constexpr std::uint64_t wildPointer = 0xDEAD'DEAD'DEAD'DEACULL;
    std::ranges::fill(edenObjects(), wildPointer);
    std::ranges::fill(survivors_, wildPointer);
}

// When most survives, waiting for it to die only copies it twice.
void Nursery::adaptTenuring(const ScavengeResult& result, ByteCount allocated) {
    ByteCount copied = result.kept + result.tenured;
    tenuringAge_ = copied > allocated / 2 ? 0 : copied > survivorSize() / 2 ? 1 : 2;
}

void Nursery::adaptEden(const ScavengeResult& result, ByteCount oldBytes) {
    constexpr double tooLong = 0.7, shortEnoughToDouble = 0.3;
    constexpr unsigned patience = 64;

    ByteCount copied = result.kept + result.tenured;
    survival_ += (static_cast<double>(copied) / static_cast<double>(edenSize_) - survival_) / 8;
    bool isHopeless = survival_ > 0.93 && oldBytes > 2 * largestEden_; // no eden would outlast these objects
    ByteCount work = copied + result.scanned / 4;
    quietScavenges_ = work < edenSize_ / 256 ? quietScavenges_ + 1 : 0;

    // A long pause is remembered for a while, since programs go round their phases.
    recentShareOfGoal_ = std::max(result.shareOfGoal, recentShareOfGoal_ * 0.9);

    if (result.shareOfGoal > tooLong || (edenSize_ > usualEden && (isHopeless || quietScavenges_ > patience))) {
        shrinkEden();
        recentShareOfGoal_ = std::min(recentShareOfGoal_, 1.0) / 2;
        quietScavenges_ = 0;
    } else if ((work > edenSize_ / 32 || edenSize_ < usualEden) && recentShareOfGoal_ < shortEnoughToDouble) {
        recentShareOfGoal_ *= 2;
        ByteCount inProportion = std::bit_floor(std::max(oldBytes, 4 * megabyte)); // a small program stays small
        edenSize_ = std::max(edenSize_, std::min({2 * edenSize_, largestEden_, inProportion}));
    }
    if (oldBytes > 8 * megabyte && hugeBytes_ < edenSize_) useHugePages();
}

// For these two, eden must be empty.
void Nursery::shrinkEden() {
    edenSize_ = std::max(edenSize_ / 2, smallestEden_);
    ByteCount kept = roundUp(edenSize_, hugePageBytes);
    if (kept >= hugeBytes_) return;
    ByteCount unused = survivorWords_ * wordBytes + kept;
    memory_.avoidHugePages(unused, hugeBytes_ - kept);
    memory_.discard(unused, edenWords_ * wordBytes - kept);
    hugeBytes_ = kept;
}

// Only where all of one will be used: not for the survivors, nor for the slack.
void Nursery::useHugePages() {
    ByteCount start = survivorWords_ * wordBytes;
    hugeBytes_ = std::min(roundUp(edenSize_, hugePageBytes), edenWords_ * wordBytes);
    memory_.preferHugePages(start, hugeBytes_);
    memory_.discard(start, edenWords_ * wordBytes);
}

} // namespace tenure
