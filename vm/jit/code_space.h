// Where machine code lies. A page is writable only while code is being copied in, and is not executable then.
#pragma once

#include "vm/memory/mapping.h"

#include <map>
#include <memory>

namespace tenure::jit {

class CodeSpace {
public:
    struct Release {
        void operator()(const std::uint8_t* start) const { space->release(start, size); }

        CodeSpace* space;
        ByteCount size;
    };
    // Empty if there was no room.
    struct Piece : std::unique_ptr<const std::uint8_t, Release> {
        using unique_ptr::unique_ptr;
        [[nodiscard]] ByteCount size() const { return *this ? get_deleter().size : 0; }
    };

    CodeSpace();
    CodeSpace(const CodeSpace&) = delete;
    CodeSpace& operator=(const CodeSpace&) = delete;

    // No other thread may be running any of the code.
    Piece add(std::span<const std::uint8_t> code);
    [[nodiscard]] std::span<const std::uint8_t> all() const { return {memory_.as<std::uint8_t>(), memory_.size()}; }

private:
    void release(const std::uint8_t* start, ByteCount size);

    Mapping memory_;
    std::map<ByteCount, ByteCount> free_; // sizes, by offset
};

} // namespace tenure::jit
