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

Mapping Mapping::ofSize(ByteCount size, void* preferredStart) {
    Mapping mapping;
    void* start = mmap(preferredStart, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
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

Mapping Mapping::at(std::uintptr_t address, ByteCount size) {
    Mapping mapping = ofSize(size, reinterpret_cast<void*>(address));
    return mapping.start_ == reinterpret_cast<void*>(address) ? std::move(mapping) : Mapping();
}

bool Mapping::overlay(ByteCount offset, std::string_view mappedFile) {
    ByteCount lead = offset % wholePages(1), size = lead + mappedFile.size();
    char* target = as<char>() + offset - lead;
    return mremap(const_cast<char*>(mappedFile.data()) - lead, size, size,
                  MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP, target) == target &&
           mprotect(target, size, PROT_READ | PROT_WRITE) == 0;
}

Mapping Mapping::splitAt(ByteCount size) {
    Mapping rest;
    size = wholePages(size);
    if (size >= size_) return rest;
    rest.start_ = as<char>() + size;
    rest.size_ = std::exchange(size_, size) - size;
    return rest;
}

void Mapping::join(Mapping next) {
    assert(next.start_ == as<char>() + size_);
    size_ += next.size_;
    next.start_ = nullptr;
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

void Mapping::preferHugePages(ByteCount offset, ByteCount size) const {
    madvise(as<char>() + offset, size, MADV_HUGEPAGE);
}

void Mapping::avoidHugePages(ByteCount offset, ByteCount size) const {
    madvise(as<char>() + offset, size, MADV_NOHUGEPAGE);
}

void Mapping::discard(ByteCount offset, ByteCount size) const {
    ByteCount start = wholePages(offset), end = wholePages(offset + size + 1) - wholePages(1);
    if (start < end) madvise(as<char>() + start, end - start, MADV_DONTNEED);
}

} // namespace tenure
