// What lives in an arena is never destroyed, only released all at once, so it must own nothing outside it.
#pragma once

#include "compiler/compiler.h"

#include <memory>
#include <ranges>
#include <utility>
#include <vector>

namespace tenure::compiler {

template <class T> T* allocate(Arena& arena, std::size_t count) {
    return std::pmr::polymorphic_allocator<T>(&arena).allocate(count);
}

template <class T, class... Fields> T* make(Arena& arena, Fields&&... fields) {
    return new (allocate<T>(arena, 1)) T{std::forward<Fields>(fields)...};
}

template <class Range, class T = std::ranges::range_value_t<Range>>
std::span<T> keep(Arena& arena, const Range& range) {
    if (range.empty()) return {};
    T* copy = allocate<T>(arena, range.size());
    std::uninitialized_copy(range.begin(), range.end(), copy);
    return {copy, range.size()};
}

inline std::string_view keepText(Arena& arena, std::string_view text) {
    return {keep(arena, text).data(), text.size()};
}

// Nested lists are gathered on one stack. This moves the innermost, which began at `mark`, into the arena.
template <class T> std::span<T> popList(Arena& arena, std::vector<T>& stack, std::size_t mark) {
    const std::span<T> list = keep(arena, std::span(stack).subspan(mark));
    stack.resize(mark);
    return list;
}

} // namespace tenure::compiler
