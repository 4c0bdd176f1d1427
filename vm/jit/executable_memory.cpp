#include "vm/jit/executable_memory.h"

#include <algorithm>
#include <sys/mman.h>

namespace tenure::jit {

ExecutableMemory::ExecutableMemory(std::span<const std::uint8_t> code) {
    void* pages = mmap(nullptr, code.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (pages == MAP_FAILED) return;
    pages_ = {static_cast<std::uint8_t*>(pages), Unmap{code.size()}};
    std::ranges::copy(code, pages_.get());
    if (mprotect(pages, code.size(), PROT_READ | PROT_EXEC) != 0) pages_.reset();
}

void ExecutableMemory::Unmap::operator()(std::uint8_t* pages) const { munmap(pages, size); }

} // namespace tenure::jit
