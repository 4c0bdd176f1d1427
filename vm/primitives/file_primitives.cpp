// Files and folders. Each primitive is a system call, and its receiver plays no part.
#include "vm/primitives/primitives.h"
#include "vm/primitives/system_calls.h"
#include "vm/runtime/symbols.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace tenure {
namespace {

constexpr mode_t newFileMode = 0666, newFolderMode = 0777, permissionBits = 07777;

// The mode is as for fopen, and `c` creates the file without emptying it.
Value fileOpen(Vm&, Value, const CString& path, const std::string& mode) {
    auto has = [&](char letter) { return mode.find(letter) != std::string::npos; };
    int flags = O_CLOEXEC | O_NONBLOCK | (has('+') ? O_RDWR : has('r') ? O_RDONLY : O_WRONLY);
    if (!has('r')) flags |= O_CREAT;
    if (has('w')) flags |= O_TRUNC;
    if (has('a')) flags |= O_APPEND;
    if (has('x')) flags |= O_EXCL;
    Value result = systemResult(open(path, flags, newFileMode));
    struct stat status {};
    bool lacksReader = result == Value::systemFailure(ENXIO) && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    return lacksReader ? Value::systemFailure(EAGAIN) : result;
}

Value fileClose(Vm& vm, Value, int descriptor) {
    vm.events.forget(descriptor);
    return systemResult(close(descriptor));
}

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

Value fileSync(Vm&, Value, int descriptor) { return systemResult(fsync(descriptor)); }

// Answers whether it got the lock, which lasts until the descriptor is closed.
Value fileTryToLock(Vm&, Value, int descriptor, bool isShared) {
    if (flock(descriptor, LOCK_NB | (isShared ? LOCK_SH : LOCK_EX)) == 0) return Value::boolean(true);
    return errno == EWOULDBLOCK ? Value::boolean(false) : systemFailure();
}

// Whether the path still names the file that was opened.
Value fileIsAt(Vm&, Value, int descriptor, const CString& path) {
    struct stat open {
    }, named{};
    return Value::boolean(fstat(descriptor, &open) == 0 && stat(path, &named) == 0 && open.st_dev == named.st_dev &&
                          open.st_ino == named.st_ino);
}

Value fileIsTerminal(Vm&, Value, int descriptor) { return Value::boolean(isatty(descriptor) != 0); }

const char* kindName(mode_t mode) {
    if (S_ISREG(mode)) return "file";
    if (S_ISDIR(mode)) return "directory";
    if (S_ISSOCK(mode)) return "socket";
    return S_ISLNK(mode) ? "link" : "special";
}

// The parts of a FileStatus. Nil if nothing is there.
Value pathStatus(Vm& vm, Value, const CString& path, bool followingLinks) {
    struct stat status {};
    if (fstatat(AT_FDCWD, path, &status, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT || errno == ENOTDIR || errno == ELOOP ? Value::nil() : systemFailure();
    Value identity = Value::nil();
    if (status.st_nlink > 1 && !S_ISDIR(status.st_mode))
        identity = newString(vm, std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino));
    return newArray(vm, {intern(vm, kindName(status.st_mode)), Value::integer(status.st_size),
                         Value::integer(status.st_mtime), Value::integer(status.st_mode & permissionBits), identity,
                         Value::integer(status.st_mtime * 1'000'000 + status.st_mtim.tv_nsec / 1000)});
}

Value pathAllows(Vm&, Value, const CString& path, int use) { return Value::boolean(access(path, use) == 0); }

Value pathRemove(Vm&, Value, const CString& path) { return systemResult(std::remove(path)); }

// Some file systems cannot refuse to replace, and so the caller looks first as well.
Value pathRename(Vm&, Value, const CString& from, const CString& to) {
    int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
    return systemResult(result < 0 && (errno == EINVAL || errno == ENOSYS) ? std::rename(from, to) : result);
}

Value pathReplace(Vm&, Value, const CString& from, const CString& to) { return systemResult(std::rename(from, to)); }

Value pathLink(Vm&, Value, const CString& from, const CString& to) { return systemResult(link(from, to)); }

Value pathSetPermissions(Vm&, Value, const CString& path, int mode) { return systemResult(chmod(path, mode)); }

Value pathResolve(Vm& vm, Value, const CString& path) {
    std::array<char, PATH_MAX> resolved{};
    return realpath(path, resolved.data()) == nullptr ? systemFailure() : Value(newSystemString(vm, resolved.data()));
}

Value folderCreate(Vm&, Value, const CString& path) { return systemResult(mkdir(path, newFolderMode)); }

Value folderCreateUnique(Vm& vm, Value, const CString& prefix) {
    std::string path = prefix.utf8 + "XXXXXX";
    return mkdtemp(path.data()) == nullptr ? systemFailure() : Value(newSystemString(vm, path));
}

Value folderNames(Vm& vm, Value, const CString& path) {
    std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path), closedir);
    if (!folder) return systemFailure();
    std::vector<Value> names;
    for (errno = 0; const dirent* entry = readdir(folder.get()); errno = 0) {
        std::string_view name = entry->d_name;
        if (name != "." && name != "..") names.emplace_back(newSystemString(vm, name));
    }
    return errno == 0 ? Value(newArray(vm, names)) : systemFailure();
}

// Opens a new file for writing, whatever the permissions that it is given.
Value fileCreate(Vm&, Value, const CString& path, int mode) {
    return systemResult(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
}

// An empty folder, or another link, FIFO, socket or device of the same kind.
Value pathCreateLike(Vm&, Value, const CString& model, const CString& path, int mode) {
    struct stat status {};
    if (lstat(model, &status) < 0) return systemFailure();
    if (S_ISDIR(status.st_mode)) return systemResult(mkdir(path, mode));
    if (!S_ISLNK(status.st_mode)) return systemResult(mknod(path, (status.st_mode & S_IFMT) | mode, status.st_rdev));
    std::array<char, PATH_MAX + 1> target{};
    return systemResult(readlink(model, target.data(), PATH_MAX) < 0 ? -1 : symlink(target.data(), path));
}

// Copies the next piece of an ordinary file, and answers its size: zero at the end. A hole stays a hole.
Value fileCopySome(Vm&, Value, int from, int to) {
    constexpr off_t pieceSize = 4 << 20;
    off_t start = lseek(from, lseek(from, 0, SEEK_CUR), SEEK_DATA), size = pieceSize;
    if (start < 0 && errno == ENXIO) return systemResult(ftruncate(to, lseek(from, 0, SEEK_END)));
    if (start >= 0) {
        size = std::min(size, lseek(from, start, SEEK_HOLE) - start);
        if (size < 0 || lseek(from, start, SEEK_SET) < 0 || lseek(to, start, SEEK_SET) < 0) return systemFailure();
    }
    return systemResult(sendfile(to, from, nullptr, static_cast<std::size_t>(size)));
}

// These include access control lists.
void copyExtendedAttributes(const char* from, const char* to) {
    constexpr std::size_t limit = 65'536; // Linux's, for the list and for each value
    if (llistxattr(from, nullptr, 0) <= 0) return;
    std::string names(limit, '\0'), value(limit, '\0');
    ssize_t end = llistxattr(from, names.data(), limit);
    for (const char* name = names.data(); name - names.data() < end; name += std::strlen(name) + 1) {
        ssize_t size = lgetxattr(from, name, value.data(), limit);
        if (size >= 0) lsetxattr(to, name, value.data(), static_cast<std::size_t>(size), 0);
    }
}

// Owner, attributes, permissions and times, as far as this user may and the file system can, as with mv. A program
// that cannot keep its owner does not keep that owner's rights.
Value pathCopyAttributes(Vm&, Value self, const CString& from, const CString& to, bool withTimes) {
    struct stat status {};
    if (lstat(from, &status) < 0) return systemFailure();
    mode_t mode = status.st_mode & permissionBits;
    if (lchown(to, status.st_uid, status.st_gid) < 0) {
        mode &= ~S_ISUID;
        if (lchown(to, geteuid(), status.st_gid) < 0) mode &= ~S_ISGID;
    }
    copyExtendedAttributes(from, to);
    if (!S_ISLNK(status.st_mode)) chmod(to, mode);
    std::array times{status.st_atim, status.st_mtim};
    if (withTimes) utimensat(AT_FDCWD, to, times.data(), AT_SYMLINK_NOFOLLOW);
    return self;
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
        systemCall<fileSync>("fileSync"),
        systemCall<fileTryToLock>("fileTryToLock"),
        systemCall<fileIsAt>("fileIsAt"),
        systemCall<pathReplace>("pathReplace"),
        systemCall<fileIsTerminal>("fileIsTerminal"),
        systemCall<pathStatus>("pathStatus"),
        systemCall<pathAllows>("pathAllows"),
        systemCall<pathRemove>("pathRemove"),
        systemCall<pathRename>("pathRename"),
        systemCall<pathLink>("pathLink"),
        systemCall<pathSetPermissions>("pathSetPermissions"),
        systemCall<pathCreateLike>("pathCreateLike"),
        systemCall<pathCopyAttributes>("pathCopyAttributes"),
        systemCall<fileCreate>("fileCreate"),
        systemCall<fileCopySome>("fileCopySome"),
        systemCall<pathResolve>("pathResolve"),
        systemCall<folderCreate>("folderCreate"),
        systemCall<folderCreateUnique>("folderCreateUnique"),
        systemCall<folderNames>("folderNames"),
    };
    return group;
}

} // namespace tenure
