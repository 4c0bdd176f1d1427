// Working memory with an element for each object. Only what is touched costs anything.
#pragma once

#include "vm/memory/mapping.h"

#include <new>

namespace tenure {

// It starts empty, and all of its room is zeros.
template <class Element> class Scratch {
public:
    explicit Scratch(std::size_t room) : memory_(Mapping::ofSize(std::max<std::size_t>(room, 1) * elementBytes)) {
        if (!memory_) throw std::bad_alloc();
        if (memory_.size() > 8 * hugePageBytes) memory_.preferHugePages();
    }

    Element& operator[](std::size_t index) const { return begin()[index]; }
    [[nodiscard]] Element* begin() const { return memory_.as<Element>(); }
    [[nodiscard]] Element* end() const { return begin() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    void push(Element element) {
        assert((size_ + 1) * elementBytes <= memory_.size());
        begin()[size_++] = element;
    }

private:
    static constexpr ByteCount elementBytes = sizeof(Element); // NOLINT(bugprone-sizeof-expression): may be a pointer

    Mapping memory_;
    std::size_t size_ = 0;
};

} // namespace tenure
