// Machine code in pages of its own, which are first writable and then executable, never both.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace tenure::jit {

class ExecutableMemory {
public:
    ExecutableMemory() = default;
    // Stays empty if the system refuses.
    explicit ExecutableMemory(std::span<const std::uint8_t> code);

    [[nodiscard]] const std::uint8_t* start() const { return pages_ ? pages_.get() + offset_ : nullptr; }
    [[nodiscard]] std::size_t size() const { return pages_ ? size_ : 0; }

private:
    struct Unmap {
        std::size_t size;
        void operator()(std::uint8_t* pages) const;
    };

    std::unique_ptr<std::uint8_t, Unmap> pages_;
    std::size_t offset_ = 0, size_ = 0;
};

} // namespace tenure::jit
