#include "image/replacing_file.h"

#include <fcntl.h>
#include <optional>
#include <sys/stat.h>
#include <unistd.h>

namespace tenure {

namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int error = errno) { throw std::system_error(error, std::generic_category()); }

// A link stays a link, even one that leads nowhere yet.
fs::path followLinks(fs::path path) {
    for (int links = 0; fs::is_symlink(path); ++links) {
        if (links == 40) fail(ELOOP);
        path = path.parent_path() / fs::read_symlink(path);
    }
    return fs::absolute(path);
}

// Renaming would replace a device or a read-only file as readily as any other.
std::optional<struct stat> statusOfReplaceable(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    if (!S_ISREG(status.st_mode)) fail(S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP);
    if (access(path.c_str(), W_OK) != 0) fail();
    return status;
}

} // namespace

ReplacingFile::ReplacingFile(const fs::path& path) : target_(followLinks(path)) {
    std::optional<struct stat> old = statusOfReplaceable(target_);
    for (auto number = static_cast<unsigned>(getpid()); descriptor_ < 0; ++number) {
        temporary_ = target_.parent_path() / ("tenure-" + std::to_string(number) + ".partial");
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
        if (descriptor_ < 0 && errno != EEXIST) fail();
    }
    if (!old) return;
    // Only root can give a file away. If it cannot keep its group either, the new group gains nothing.
    bool keepsGroup =
        fchown(descriptor_, old->st_uid, old->st_gid) == 0 || fchown(descriptor_, geteuid(), old->st_gid) == 0;
    fchmod(descriptor_, old->st_mode & (keepsGroup ? 0777 : 0707));
}

ReplacingFile::~ReplacingFile() {
    close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void ReplacingFile::commit() {
    if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
    // This makes the new name last. Without it the folder holds the old file or the new, each of them whole.
    if (int folder = open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

void writeAt(int file, std::size_t offset, std::string_view bytes) {
    for (std::size_t done = 0; done < bytes.size();) {
        ssize_t count = pwrite(file, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (count < 0 && errno != EINTR) fail();
        done += count < 0 ? 0 : static_cast<std::size_t>(count);
    }
}

} // namespace tenure
