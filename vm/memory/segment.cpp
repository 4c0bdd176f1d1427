#include "vm/memory/segment.h"

#include <new>

namespace tenure {

Segment* SegmentPool::take() {
    if (spare_.empty() && !reserve(1)) throw std::bad_alloc();
    // Zeroed memory is a valid Segment, and an empty one's marks are clear.
    auto* segment = spare_.back().as<Segment>();
    new (&segment->memory) Mapping(std::move(spare_.back())); // to read first would cost a second page fault
    spare_.pop_back();
    return segment;
}

bool SegmentPool::reserve(ByteCount bytes) {
    constexpr ByteCount usable = Segment::bytes / 8 * 7; // less the header, and an end too short for the next object
    while (spare_.size() * usable < bytes) {
        Mapping memory = Mapping::alignedToHugePage(Segment::bytes);
        if (!memory) return false;
        // The base image all but fills the first, and a short script never fills the second.
        if (++mapped_ != 2) memory.preferHugePages();
        spare_.insert(spare_.begin(), std::move(memory));
    }
    return true;
}

bool SegmentPool::trim(ByteCount kept, ByteCount budget) {
    for (ByteCount freed = 0; size() > kept && freed < budget; freed += Segment::bytes) spare_.pop_back();
    return size() <= kept;
}

} // namespace tenure
