// Brings an image into the heap.
//
// An executable's own is mapped at the addresses that it was written for, so a run pays only for the pages that it
// touches. Any other, or that one if the addresses are taken, is read a block at a time: copy, check, and turn its
// pointers while it is in the cache.
#pragma once

#include "image/format.h"

#include <functional>

namespace tenure {

class Vm;
struct StackChunk;

struct ImageSource {
    // An image that is trusted. The bytes must outlast this.
    static ImageSource embedded(std::string_view bytes);
    // The same, where the bytes start a page of a privately mapped file that will not change, such as the executable.
    static ImageSource mapped(std::string_view bytes);
    // The descriptor must outlast this. Throws ImageError.
    static ImageSource file(int descriptor);

    [[nodiscard]] ImageHeader header() const;

    ByteCount size;
    bool isTrusted;
    std::function<void(ByteCount offset, std::span<char> into)> read;
    std::string_view mappedFile{};
};

// What is still to be settled before its objects can run.
struct LoadedImage {
    ImageHeader header;
    VmDescription saver;
    std::vector<StackChunk*> stacks; // not linked
};

// Into a VM that has no objects yet. Throws ImageError, and then the VM is good only for destroying.
LoadedImage readImage(Vm& vm, const ImageSource& source);

} // namespace tenure
