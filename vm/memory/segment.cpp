#include "vm/memory/segment.h"

#include <new>

namespace tenure {

Segment* Segment::in(Mapping memory) {
    auto* segment = memory.as<Segment>();
    new (&segment->memory) Mapping(std::move(memory)); // to read first would cost a second page fault
    return segment;
}

Segment* SegmentPool::take() {
    helper_.expectGrowth();
    if (spare_.empty() && !reserve(1)) throw std::bad_alloc();
    Segment* segment = Segment::in(std::move(spare_.back()));
    spare_.pop_back();
    return segment;
}

bool SegmentPool::reserve(ByteCount bytes) {
    constexpr ByteCount usable = Segment::bytes / 8 * 7; // less the header, and an end too short for the next object
    while (spare_.size() * usable < bytes) {
        if (Mapping resident = helper_.takeHugePage()) {
            spare_.push_back(std::move(resident));
            continue;
        }
        // In small pages, since the first touch of a huge one can take milliseconds.
        Mapping memory = Mapping::alignedToHugePage(Segment::bytes);
        if (!memory) return false;
        spare_.insert(spare_.begin(), std::move(memory));
    }
    return true;
}

bool SegmentPool::trim(ByteCount kept, ByteCount budget) {
    for (ByteCount freed = 0; size() > kept && freed < budget; freed += Segment::bytes) {
        helper_.unmap(std::move(spare_.back()));
        spare_.pop_back();
    }
    return size() <= kept;
}

} // namespace tenure
