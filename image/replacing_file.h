// A file that takes another's place all at once or not at all, whenever the program or the machine stops.
#pragma once

#include "vm/system/descriptor.h"

#include <filesystem>
#include <string_view>

namespace tenure {

// Everything here throws std::system_error.
class ReplacingFile {
public:
    // Opens a temporary file beside the one that `path` leads to, with that one's owner and permissions.
    explicit ReplacingFile(const std::filesystem::path& path);
    ReplacingFile(const ReplacingFile&) = delete;
    ReplacingFile& operator=(const ReplacingFile&) = delete;
    ~ReplacingFile();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    // Answers the file, still open.
    Descriptor commit();

private:
    std::filesystem::path target_, temporary_;
    int descriptor_ = -1;
};

void writeAt(int file, std::size_t offset, std::string_view bytes);

} // namespace tenure
