#include "vm/memory/ephemeron_table.h"

namespace tenure {

void EphemeronTable::add(Object* ephemeron, Object* key) {
    if (entries_.size() >= 4 * buckets_.size()) rehash();
    key->header |= awaitedBit;
    entries_.push({key, ephemeron, 0});
    link(entries_.size() - 1);
    ++waiting_;
}

// Keys that are neighbours in memory get neighbouring buckets, which spares the cache.
std::uint32_t& EphemeronTable::bucketOf(const Object* key) {
    auto address = reinterpret_cast<std::uintptr_t>(key);
    std::size_t pageHash = address / smallestPageBytes * 0x9E37'79B9'7F4A'7C15ULL >> 32;
    return buckets_[(pageHash + address / (2 * wordBytes)) & (buckets_.size() - 1)];
}

void EphemeronTable::link(std::size_t index) {
    entries_[index].next = std::exchange(bucketOf(entries_[index].key), static_cast<std::uint32_t>(index + 1));
}

void EphemeronTable::rehash() {
    std::size_t count = std::max<std::size_t>(64, 4 * buckets_.size());
    buckets_.clear();
    buckets_.reserve(count);
    buckets_.setEnd(std::fill_n(buckets_.begin(), count, 0));
    for (std::size_t index = 0; index < entries_.size(); ++index)
        if (entries_[index].ephemeron) link(index);
}

void EphemeronTable::moveTo(WorkList<Entry>& list) {
    std::swap(entries_, list);
    clear();
}

void EphemeronTable::clear() {
    entries_.reset();
    buckets_.reset();
    waiting_ = 0;
}

bool WaitingEphemerons::doom(WorkList<EphemeronTable::Entry>& doomed) {
    if (mourning_.empty()) return false;
    mourning_.moveTo(doomed);
    return true;
}

void WaitingEphemerons::forget() {
    mourning_.clear();
    silent_.clear();
}

} // namespace tenure
