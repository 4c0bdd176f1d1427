#include "vm/memory/nursery.h"

#include <new>

namespace tenure {

Nursery::Nursery(std::uint64_t*& top, ByteCount smallestEden, ByteCount largestEden)
    : top_(top), smallestEden_(smallestEden), largestEden_(largestEden), edenSize_(smallestEden),
      survivorWords_(largestEden / edenPerSurvivor / wordBytes), edenWords_(largestEden / wordBytes + slackWords),
      memory_(Mapping::ofSize((2 * survivorWords_ + edenWords_) * wordBytes)),
      all_(memory_.as<std::uint64_t>(), memory_.size() / wordBytes) {
    if (!memory_) throw std::bad_alloc();
    survivors_ = {memory_.as<std::uint64_t>(), 0};
    top_ = eden_ = survivors_.data() + survivorWords_;
    if (edenSize_ > hugePageBytes) memory_.preferHugePages();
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

void Nursery::adapt(const ScavengeResult& result, ByteCount oldBytes) {
    constexpr ByteCount longPause = 5 * megabyte; // of copying: a few milliseconds
    constexpr unsigned patience = 64;

    // When most survives, waiting for it to die only copies it twice.
    ByteCount copied = result.kept + result.tenured;
    tenuringAge_ = copied > edenSize_ / 2 ? 0 : copied > survivorSize() / 2 ? 1 : 2;

    ByteCount work = copied + result.scanned / 4;
    quietScavenges_ = work < edenSize_ / 256 ? quietScavenges_ + 1 : 0;
    if (copied > longPause || quietScavenges_ > patience) {
        edenSize_ = std::max(edenSize_ / 2, smallestEden_);
        quietScavenges_ = 0;
    } else if (work > edenSize_ / 32 && 2 * copied < longPause) {
        // A small program stays small.
        ByteCount grown = std::min({2 * edenSize_, largestEden_, std::bit_floor(std::max(oldBytes, 4 * megabyte))});
        if (grown > edenSize_ && grown > 4 * megabyte) memory_.preferHugePages();
        edenSize_ = std::max(edenSize_, grown);
    }
}

} // namespace tenure
