// A vector for the collectors' work in hand, which may briefly be as long as the heap has objects.
//
// It grows by remapping, so growth neither copies in the middle of a pause nor needs the room twice over.
#pragma once

#include "vm/memory/mapping.h"

#include <new>

namespace tenure {

template <class Element> class WorkList {
public:
    void push(Element element) {
        if (end_ == limit_) [[unlikely]]
            reserve(1);
        *end_++ = element;
    }
    Element pop() { return *--end_; }

    [[nodiscard]] bool empty() const { return end_ == begin(); }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin()); }
    [[nodiscard]] Element* begin() const { return memory_.as<Element>(); }
    [[nodiscard]] Element* end() const { return end_; }
    Element& operator[](std::size_t index) const { return begin()[index]; }

    // Makes room for `count` more, which may be written from end() on and then claimed with setEnd().
    void reserve(std::size_t count) {
        if (static_cast<std::size_t>(limit_ - end_) < count) [[unlikely]]
            grow(count);
    }
    void setEnd(Element* end) { end_ = end; }

    void clear() { end_ = begin(); }
    // Also lets go of what an unusually long list took, and answers that.
    Mapping reset() {
        clear();
        return memory_.size() > keptBytes ? std::exchange(*this, {}).memory_ : Mapping();
    }

private:
    static constexpr ByteCount elementBytes = sizeof(Element); // NOLINT(bugprone-sizeof-expression): often a pointer
    static constexpr ByteCount keptBytes = megabyte;

    [[gnu::noinline]] void grow(std::size_t count) {
        std::size_t used = size();
        if (!memory_.resize((used + used / 4 + count) * elementBytes + 64 * kilobyte)) throw std::bad_alloc();
        end_ = begin() + used;
        limit_ = begin() + memory_.size() / elementBytes;
    }

    Mapping memory_;
    Element* end_ = nullptr;
    Element* limit_ = nullptr;
};

} // namespace tenure
