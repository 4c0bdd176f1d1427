#include "vm/memory/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

namespace tenure {

namespace {

ByteCount wholePages(ByteCount size) { return roundUp(size, static_cast<ByteCount>(getpagesize())); }

} // namespace

Mapping::~Mapping() {
    if (start_) munmap(start_, size_);
}

Mapping Mapping::ofSize(ByteCount size) {
    Mapping mapping;
    void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start != MAP_FAILED) {
        mapping.start_ = start;
        mapping.size_ = wholePages(size);
    }
    return mapping;
}

Mapping Mapping::alignedToHugePage(ByteCount size) {
    size = wholePages(size);
    Mapping mapping = ofSize(size + hugePageBytes);
    if (!mapping) return mapping;
    // Mappings are handed out downwards, so the highest aligned place adjoins the previous one.
    char* start = mapping.as<char>();
    ByteCount tail = reinterpret_cast<std::uintptr_t>(start) % hugePageBytes, head = hugePageBytes - tail;
    munmap(start, head);
    if (tail > 0) munmap(start + head + size, tail);
    mapping.start_ = start + head;
    mapping.size_ = size;
    return mapping;
}

bool Mapping::resize(ByteCount size) {
    if (!start_) return static_cast<bool>(*this = ofSize(size));
    size = wholePages(size);
    void* start = mremap(start_, size_, size, MREMAP_MAYMOVE);
    if (start == MAP_FAILED) return false;
    start_ = start;
    size_ = size;
    return true;
}

void Mapping::preferHugePages() { madvise(start_, size_, MADV_HUGEPAGE); }

void Mapping::discard(ByteCount offset, ByteCount size) const {
    ByteCount start = wholePages(offset), end = wholePages(offset + size + 1) - wholePages(1);
    if (start < end) madvise(as<char>() + start, end - start, MADV_DONTNEED);
}

} // namespace tenure
