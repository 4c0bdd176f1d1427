// Reads an image straight into the heap, a block at a time: copy, check, and turn its pointers while it is in the
// cache.
#pragma once

#include "image/format.h"

#include <functional>

namespace tenure {

class Vm;
struct StackChunk;

struct ImageSource {
    // An image in the executable, which is trusted as the rest of it is. The bytes must outlast this.
    static ImageSource embedded(std::string_view bytes);
    // The descriptor must outlast this. Throws ImageError.
    static ImageSource file(int descriptor);

    [[nodiscard]] ImageHeader header() const;

    ByteCount size;
    bool isTrusted;
    std::function<void(ByteCount offset, std::span<char> into)> read;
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
