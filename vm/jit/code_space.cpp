#include "vm/jit/code_space.h"

#include <sys/mman.h>
#include <unistd.h>

namespace tenure::jit {

namespace {

constexpr ByteCount spaceBytes = 16 * megabyte, lineBytes = 64;

} // namespace

CodeSpace::CodeSpace() : memory_(Mapping::ofSize(spaceBytes)) {
    if (memory_) free_[0] = spaceBytes;
}

CodeSpace::Piece CodeSpace::add(std::span<const std::uint8_t> code) {
    ByteCount size = roundUp(code.size(), lineBytes);
    auto found = std::ranges::find_if(free_, [&](const auto& each) { return each.second >= size; });
    if (found == free_.end()) return {};
    auto [offset, room] = *found;
    free_.erase(found);
    if (room > size) free_[offset + size] = room - size;
    auto* start = memory_.as<std::uint8_t>() + offset;
    Piece piece(start, Release{this, size});

    auto pageBytes = static_cast<ByteCount>(getpagesize());
    ByteCount before = offset % pageBytes, length = roundUp(before + size, pageBytes);
    if (mprotect(start - before, length, PROT_READ | PROT_WRITE) != 0) return {};
    std::ranges::copy(code, start);
    if (mprotect(start - before, length, PROT_READ | PROT_EXEC) != 0) return {};
    __builtin___clear_cache(reinterpret_cast<char*>(start), reinterpret_cast<char*>(start + size));
    return piece;
}

void CodeSpace::release(const std::uint8_t* start, ByteCount size) {
    auto added = free_.emplace(static_cast<ByteCount>(start - memory_.as<std::uint8_t>()), size).first;
    auto joinWithNext = [&](auto one) {
        auto next = std::next(one);
        if (next == free_.end() || one->first + one->second != next->first) return;
        one->second += next->second;
        free_.erase(next);
    };
    joinWithNext(added);
    if (added != free_.begin()) joinWithNext(std::prev(added));
}

} // namespace tenure::jit
