#include "vm/memory/ephemeron_table.h"

namespace tenure {

void EphemeronTable::add(Object* ephemeron, Object* key) {
    if (entries_.size() >= 2 * lastCount_) grow();
    key->header |= awaitedBit;
    entries_.push({key, ephemeron, 0});
    link(entries_.size() - 1);
    ++waiting_;
}

// Keys that are neighbours in memory get neighbouring buckets, which spares the cache.
std::uint32_t& EphemeronTable::bucketOf(const Object* key, std::size_t count) {
    auto address = reinterpret_cast<std::uintptr_t>(key);
    std::size_t pageHash = address / smallestPageBytes * 0x9E37'79B9'7F4A'7C15ULL >> 32;
    return buckets_.as<std::uint32_t>()[count + ((pageHash + address / (2 * wordBytes)) & (count - 1))];
}

void EphemeronTable::link(std::size_t index) {
    entries_[index].next =
        std::exchange(bucketOf(entries_[index].key, lastCount_), static_cast<std::uint32_t>(index + 1));
}

void EphemeronTable::grow() {
    constexpr std::size_t fewest = 64, mostRehashed = 16384;
    std::size_t count = std::max(fewest, growth * lastCount_);
    ByteCount bytes = 2 * count * sizeof(std::uint32_t);
    if (buckets_.size() < bytes && !buckets_.resize(bytes)) throw std::bad_alloc();
    lastCount_ = count;
    if (count > mostRehashed) return; // these buckets are fresh pages
    firstCount_ = count;
    std::fill_n(buckets_.as<std::uint32_t>() + count, count, 0);
    for (std::size_t index = 0; index < entries_.size(); ++index)
        if (entries_[index].ephemeron) link(index);
}

void EphemeronTable::moveTo(WorkList<Entry>& list, PageHelper& helper) {
    std::swap(entries_, list);
    clear(helper);
}

void EphemeronTable::clear(PageHelper& helper) {
    helper.unmap(entries_.reset());
    if (lastCount_ != firstCount_) helper.unmap(std::move(buckets_));
    firstCount_ = lastCount_ = waiting_ = 0;
}

bool WaitingEphemerons::doom(WorkList<EphemeronTable::Entry>& doomed) {
    if (mourning_.empty()) return false;
    mourning_.moveTo(doomed, helper_);
    return true;
}

void WaitingEphemerons::forget() {
    mourning_.clear(helper_);
    silent_.clear(helper_);
    cleared_ = 0;
}

} // namespace tenure
