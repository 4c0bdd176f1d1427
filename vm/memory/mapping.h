// Memory straight from the operating system. It starts as zeros, and costs nothing until it is touched.
#pragma once

#include "vm/object/object.h"

#include <utility>

namespace tenure {

inline constexpr ByteCount kilobyte = 1024, megabyte = 1024 * kilobyte;
inline constexpr ByteCount smallestPageBytes = 4 * kilobyte, hugePageBytes = 2 * megabyte;

constexpr std::size_t roundUp(std::size_t number, std::size_t unit) { return (number + unit - 1) / unit * unit; }

class Mapping {
public:
    Mapping() = default;
    Mapping(Mapping&& other) noexcept { swap(other); }
    Mapping& operator=(Mapping other) noexcept {
        swap(other);
        return *this;
    }
    ~Mapping();

    // These answer an empty mapping if the system refuses.
    static Mapping ofSize(ByteCount size, void* preferredStart = nullptr);
    static Mapping alignedToHugePage(ByteCount size);
    static Mapping at(std::uintptr_t address, ByteCount size);

    // Puts the pages of a mapped file in place of its own, from `offset` on. They are read when they are touched, and
    // copied when they are written to. False if the system refuses.
    [[nodiscard]] bool overlay(ByteCount offset, std::string_view mappedFile);

    // Gives up all from the first page boundary at or after `size`, and answers that.
    [[nodiscard]] Mapping splitAt(ByteCount size);
    // Takes over the mapping that starts where this one ends.
    void join(Mapping next);

    // Keeps the contents, but may move them if it grows. False if the system refuses.
    [[nodiscard]] bool resize(ByteCount size);
    // A huge page is ten times cheaper to fault in than its small pages, but all of it becomes resident.
    void preferHugePages() const { preferHugePages(0, size_); }
    void preferHugePages(ByteCount offset, ByteCount size) const;
    void avoidHugePages(ByteCount offset, ByteCount size) const;
    // Gives back the pages that lie wholly in this part. They become zeros again.
    void discard(ByteCount offset, ByteCount size) const;

    explicit operator bool() const { return start_ != nullptr; }
    [[nodiscard]] ByteCount size() const { return size_; }
    template <class Element> [[nodiscard]] Element* as() const { return static_cast<Element*>(start_); }

private:
    void swap(Mapping& other) noexcept {
        std::swap(start_, other.start_);
        std::swap(size_, other.size_);
    }

    void* start_ = nullptr;
    ByteCount size_ = 0;
};

} // namespace tenure
