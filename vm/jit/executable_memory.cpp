#include "vm/jit/executable_memory.h"

#include "vm/memory/mapping.h"

#include <algorithm>
#include <sys/mman.h>

namespace tenure::jit {

ExecutableMemory::ExecutableMemory(std::span<const std::uint8_t> code) : size_(code.size()) {
    constexpr ByteCount lineBytes = 64;
    ByteCount mapped = roundUp(code.size(), smallestPageBytes);
    void* pages = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (pages == MAP_FAILED) return;
    pages_ = {static_cast<std::uint8_t*>(pages), Unmap{mapped}};
    // If all code began at the start of a page, it would all compete for the same few lines of the caches.
    std::size_t scattered = reinterpret_cast<std::uintptr_t>(pages) / smallestPageBytes * 23;
    offset_ = scattered % ((mapped - code.size()) / lineBytes + 1) * lineBytes;
    std::ranges::copy(code, pages_.get() + offset_);
    if (mprotect(pages, mapped, PROT_READ | PROT_EXEC) != 0) pages_.reset();
}

void ExecutableMemory::Unmap::operator()(std::uint8_t* pages) const { munmap(pages, size); }

} // namespace tenure::jit
