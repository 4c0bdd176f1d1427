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
Value fileOpen(Vm& vm, Value, const CString& path, const std::string& mode) {
    auto has = [&](char letter) { return mode.find(letter) != std::string::npos; };
    int flags = O_CLOEXEC | (has('+') ? O_RDWR : has('r') ? O_RDONLY : O_WRONLY);
    if (!has('r')) flags |= O_CREAT;
    if (has('w')) flags |= O_TRUNC;
    if (has('a')) flags |= O_APPEND;
    if (has('x')) flags |= O_EXCL;
    return systemResult(vm, open(path, flags, newFileMode));
}

Value fileClose(Vm& vm, Value, int descriptor) { return systemResult(vm, close(descriptor)); }

Value fileSeek(Vm& vm, Value, int descriptor, std::int64_t offset) {
    return systemResult(vm, lseek(descriptor, offset, SEEK_SET));
}

// Nil for a pipe or a terminal.
Value filePosition(Vm&, Value, int descriptor) {
    off_t position = lseek(descriptor, 0, SEEK_CUR);
    return position < 0 ? Value::nil() : Value::integer(position);
}

// Nil for what is not an ordinary file.
Value fileSize(Vm& vm, Value, int descriptor) {
    struct stat status {};
    if (fstat(descriptor, &status) < 0) return vm.systemFailure();
    return S_ISREG(status.st_mode) ? Value::integer(status.st_size) : Value::nil();
}

Value fileTruncate(Vm& vm, Value, int descriptor, std::int64_t size) {
    return systemResult(vm, ftruncate(descriptor, size));
}

Value fileIsTerminal(Vm&, Value, int descriptor) { return Value::boolean(isatty(descriptor) != 0); }

// Kind, size, seconds since 1970 of the last change, and permissions; nil if nothing is there.
Value pathStatus(Vm& vm, Value, const CString& path, bool followingLinks) {
    struct stat status {};
    if (fstatat(AT_FDCWD, path, &status, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT || errno == ENOTDIR ? Value::nil() : vm.systemFailure();
    const char* kind = S_ISDIR(status.st_mode) ? "directory" : S_ISLNK(status.st_mode) ? "link" : "file";
    return newArray(vm, {intern(vm, kind), Value::integer(status.st_size), Value::integer(status.st_mtime),
                         Value::integer(status.st_mode & permissionBits)});
}

Value pathAllows(Vm&, Value, const CString& path, int use) { return Value::boolean(access(path, use) == 0); }

Value pathRemove(Vm& vm, Value, const CString& path) { return systemResult(vm, std::remove(path)); }

Value pathRename(Vm& vm, Value, const CString& from, const CString& to) {
    return systemResult(vm, std::rename(from, to));
}

Value pathResolve(Vm& vm, Value, const CString& path) {
    std::array<char, PATH_MAX> resolved{};
    return realpath(path, resolved.data()) == nullptr ? vm.systemFailure() : Value(newString(vm, resolved.data()));
}

Value folderCreate(Vm& vm, Value, const CString& path) { return systemResult(vm, mkdir(path, newFolderMode)); }

Value folderCreateUnique(Vm& vm, Value, const CString& prefix) {
    std::string path = prefix.utf8 + "XXXXXX";
    return mkdtemp(path.data()) == nullptr ? vm.systemFailure() : Value(newString(vm, path));
}

Value folderNames(Vm& vm, Value, const CString& path) {
    std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path), closedir);
    if (!folder) return vm.systemFailure();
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
    if (descriptor < 0) return vm.systemFailure();
    bool isWhole = ::read(descriptor, bytes->body<char>(), bytes->size()) == status.st_size;
    ::close(descriptor);
    return isWhole ? Value(bytes) : Failure::BadValue;
}

} // namespace

PrimitiveGroup filePrimitives() {
    static constexpr Primitive group[] = {
        primitive<plainFileContents>("plainFileContents"),
        primitive<fileOpen>("fileOpen"),
        primitive<fileClose>("fileClose"),
        primitive<fileSeek>("fileSeek"),
        primitive<filePosition>("filePosition"),
        primitive<fileSize>("fileSize"),
        primitive<fileTruncate>("fileTruncate"),
        primitive<fileIsTerminal>("fileIsTerminal"),
        primitive<pathStatus>("pathStatus"),
        primitive<pathAllows>("pathAllows"),
        primitive<pathRemove>("pathRemove"),
        primitive<pathRename>("pathRename"),
        primitive<pathResolve>("pathResolve"),
        primitive<folderCreate>("folderCreate"),
        primitive<folderCreateUnique>("folderCreateUnique"),
        primitive<folderNames>("folderNames"),
    };
    return group;
}

} // namespace tenure
