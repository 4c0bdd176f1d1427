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

constexpr const char* openFiles = "/proc/self/fd/";

// Answers the first name that `create`, a system call, does not find taken.
fs::path claimNameBeside(const fs::path& target, auto create) {
    for (auto number = static_cast<unsigned>(getpid());; ++number) {
        fs::path name = target.parent_path() / ("tenure-" + std::to_string(number) + ".partial");
        if (create(name.c_str()) >= 0) return name;
        if (errno != EEXIST) fail();
    }
}

} // namespace

ReplacingFile::ReplacingFile(const fs::path& path) : target_(followLinks(path)) {
    std::optional<struct stat> old = statusOfReplaceable(target_);
    const int flags = O_RDWR | O_CLOEXEC, mode = old ? 0600 : 0666;
    // A file with no name goes when its program is killed. Not every file system has them, and naming one takes /proc.
    if (fs::exists(openFiles)) descriptor_ = open(target_.parent_path().c_str(), flags | O_TMPFILE, mode);
    if (descriptor_ < 0) {
        temporary_ = claimNameBeside(
            target_, [&](const char* name) { return descriptor_ = open(name, flags | O_CREAT | O_EXCL, mode); });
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

Descriptor ReplacingFile::commit() {
    if (fsync(descriptor_) != 0) fail();
    if (temporary_.empty()) {
        temporary_ = claimNameBeside(target_, [&](const char* name) {
            std::string file = openFiles + std::to_string(descriptor_);
            return linkat(AT_FDCWD, file.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        });
    }
    if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
    // This makes the new name last. Without it the folder holds the old file or the new, each of them whole.
    if (int folder = open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return Descriptor(std::exchange(descriptor_, -1));
}

void writeAt(int file, std::size_t offset, std::string_view bytes) {
    for (std::size_t done = 0; done < bytes.size();) {
        ssize_t count = pwrite(file, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (count < 0 && errno != EINTR) fail();
        done += count < 0 ? 0 : static_cast<std::size_t>(count);
    }
}

} // namespace tenure
