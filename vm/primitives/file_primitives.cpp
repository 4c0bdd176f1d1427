// Files and folders. Each primitive is a system call, and its receiver plays no part.
#include "vm/primitives/primitives.h"
#include "vm/primitives/system_calls.h"
#include "vm/runtime/symbols.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>

namespace tenure {
namespace {

constexpr mode_t newFileMode = 0666, newFolderMode = 0777, permissionBits = 07777;

// The mode is as for fopen, and `c` creates the file without emptying it.
Value fileOpen(Vm&, Value, const CString& path, const std::string& mode) {
    auto has = [&](char letter) { return mode.find(letter) != std::string::npos; };
    int flags = O_CLOEXEC | (has('+') ? O_RDWR : has('r') ? O_RDONLY : O_WRONLY);
    if (!has('r')) flags |= O_CREAT;
    if (has('w')) flags |= O_TRUNC;
    if (has('a')) flags |= O_APPEND;
    if (has('x')) flags |= O_EXCL;
    return systemResult(open(path, flags, newFileMode));
}

Value fileClose(Vm&, Value, int descriptor) { return systemResult(close(descriptor)); }

Value fileSeek(Vm&, Value, int descriptor, std::int64_t offset) {
    return systemResult(lseek(descriptor, offset, SEEK_SET));
}

// Nil for a pipe or a terminal.
Value filePosition(Vm&, Value, int descriptor) {
    off_t position = lseek(descriptor, 0, SEEK_CUR);
    return position < 0 ? Value::nil() : Value::integer(position);
}

// Nil for what is not an ordinary file.
Value fileSize(Vm&, Value, int descriptor) {
    struct stat status {};
    if (fstat(descriptor, &status) < 0) return systemFailure();
    return S_ISREG(status.st_mode) ? Value::integer(status.st_size) : Value::nil();
}

Value fileTruncate(Vm&, Value, int descriptor, std::int64_t size) { return systemResult(ftruncate(descriptor, size)); }

Value fileIsTerminal(Vm&, Value, int descriptor) { return Value::boolean(isatty(descriptor) != 0); }

// Kind, size, seconds since 1970 of the last change, and permissions; nil if nothing is there.
Value pathStatus(Vm& vm, Value, const CString& path, bool followingLinks) {
    struct stat status {};
    if (fstatat(AT_FDCWD, path, &status, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT || errno == ENOTDIR ? Value::nil() : systemFailure();
    const char* kind = S_ISDIR(status.st_mode) ? "directory" : S_ISLNK(status.st_mode) ? "link" : "file";
    return newArray(vm, {intern(vm, kind), Value::integer(status.st_size), Value::integer(status.st_mtime),
                         Value::integer(status.st_mode & permissionBits)});
}

Value pathAllows(Vm&, Value, const CString& path, int use) { return Value::boolean(access(path, use) == 0); }

Value pathRemove(Vm&, Value, const CString& path) { return systemResult(std::remove(path)); }

Value pathRename(Vm&, Value, const CString& from, const CString& to) { return systemResult(std::rename(from, to)); }

Value pathResolve(Vm& vm, Value, const CString& path) {
    std::array<char, PATH_MAX> resolved{};
    return realpath(path, resolved.data()) == nullptr ? systemFailure() : Value(newString(vm, resolved.data()));
}

Value folderCreate(Vm&, Value, const CString& path) { return systemResult(mkdir(path, newFolderMode)); }

Value folderCreateUnique(Vm& vm, Value, const CString& prefix) {
    std::string path = prefix.utf8 + "XXXXXX";
    return mkdtemp(path.data()) == nullptr ? systemFailure() : Value(newString(vm, path));
}

Value folderNames(Vm& vm, Value, const CString& path) {
    std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path), closedir);
    if (!folder) return systemFailure();
    std::vector<Value> names;
    while (const dirent* entry = readdir(folder.get())) {
        std::string_view name = entry->d_name;
        if (name != "." && name != "..") names.emplace_back(newString(vm, name));
    }
    return newArray(vm, names);
}

// In one piece, straight into the ByteArray. Files under /proc claim to be empty, and are left to a stream.
Value plainFileContents(Vm& vm, Value, const CString& path) {
    struct stat status {};
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return Failure::BadArgument;
    Object* bytes = vm.heap.tryAllocate(kindOf(Known::ByteArray), static_cast<std::size_t>(status.st_size));
    if (!bytes) return Failure::NoMemory;
    int descriptor = ::open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return systemFailure();
    bool isWhole = ::read(descriptor, bytes->body<char>(), bytes->size()) == status.st_size;
    ::close(descriptor);
    return isWhole ? Value(bytes) : Failure::BadValue;
}

} // namespace

PrimitiveGroup filePrimitives() {
    static constexpr Primitive group[] = {
        systemCall<plainFileContents>("plainFileContents"),
        systemCall<fileOpen>("fileOpen"),
        systemCall<fileClose>("fileClose"),
        systemCall<fileSeek>("fileSeek"),
        systemCall<filePosition>("filePosition"),
        systemCall<fileSize>("fileSize"),
        systemCall<fileTruncate>("fileTruncate"),
        systemCall<fileIsTerminal>("fileIsTerminal"),
        systemCall<pathStatus>("pathStatus"),
        systemCall<pathAllows>("pathAllows"),
        systemCall<pathRemove>("pathRemove"),
        systemCall<pathRename>("pathRename"),
        systemCall<pathResolve>("pathResolve"),
        systemCall<folderCreate>("folderCreate"),
        systemCall<folderCreateUnique>("folderCreateUnique"),
        systemCall<folderNames>("folderNames"),
    };
    return group;
}

} // namespace tenure
