// The environment, and other programs. A command is an array of arguments and no shell ever sees it.
#include "vm/primitives/primitives.h"
#include "vm/primitives/system_calls.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tenure {
namespace {

// The system's words for a name such as ENOENT; nil if it is not that of an errno.
Value systemErrorText(Vm& vm, Value, const std::string& name) {
    constexpr int errnoLimit = 256;
    for (int error = 1; error < errnoLimit; ++error) {
        const char* each = strerrorname_np(error);
        if (each && name == each) return newString(vm, strerrordesc_np(error));
    }
    return Value::nil();
}

Value environmentEntries(Vm& vm, Value) {
    std::vector<Value> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(newSystemString(vm, *entry));
    return newArray(vm, entries);
}

Value environmentAt(Vm& vm, Value, const CString& name) {
    const char* value = std::getenv(name);
    return value == nullptr ? Value::nil() : Value(newSystemString(vm, value));
}

Value environmentAtPut(Vm&, Value, const CString& name, const CString& value) {
    return systemResult(setenv(name, value, 1));
}

Value environmentRemove(Vm&, Value, const CString& name) { return systemResult(unsetenv(name)); }

// The descriptors to read from and to write to. Only ours is non-blocking: a child expects its own to block.
Value pipeOpen(Vm& vm, Value, bool weWrite) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) < 0) return systemFailure();
    fcntl(ends[weWrite ? 1 : 0], F_SETFL, O_NONBLOCK);
    return newArray(vm, {Value::integer(ends[0]), Value::integer(ends[1])});
}

class Spawner {
public:
    Spawner() {
        posix_spawn_file_actions_init(&actions_);
        posix_spawnattr_init(&attributes_);
        // Tenure ignores these two, and a child would inherit that.
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes_, &signals);
        sigaddset(&signals, SIGPIPE);
        sigaddset(&signals, SIGXFSZ);
        posix_spawnattr_setsigdefault(&attributes_, &signals);
        posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    }
    Spawner(const Spawner&) = delete;
    Spawner& operator=(const Spawner&) = delete;
    ~Spawner() {
        posix_spawn_file_actions_destroy(&actions_);
        posix_spawnattr_destroy(&attributes_);
    }

    void redirect(int descriptor, int standard) { posix_spawn_file_actions_adddup2(&actions_, descriptor, standard); }
    void startIn(const char* folder) { posix_spawn_file_actions_addchdir_np(&actions_, folder); }

    // The child's id, or -1 with errno set.
    pid_t spawn(std::vector<std::string>& arguments) {
        std::vector<char*> pointers(arguments.size() + 1);
        std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
        pid_t child = 0;
        errno = posix_spawnp(&child, pointers[0], &actions_, &attributes_, pointers.data(), environ);
        return errno == 0 ? child : -1;
    }

private:
    posix_spawn_file_actions_t actions_{};
    posix_spawnattr_t attributes_{};
};

// `standard` has a descriptor for each of the child's standard streams, or is empty for it to share ours.
Value commandStart(Vm& vm, Value, std::span<const Value> words, const CString& folder,
                   std::span<const Value> standard) {
    std::vector<std::string> arguments;
    for (Value word : words) {
        if (!Parameter<const CString&>::accepts(vm, word)) return Failure::BadArgument;
        arguments.push_back(Parameter<const CString&>::from(word).utf8);
    }
    if (arguments.empty()) return Failure::BadArgument;
    Spawner spawner;
    for (int stream = 0; Value descriptor : standard) {
        if (!Parameter<int>::accepts(vm, descriptor)) return Failure::BadArgument;
        spawner.redirect(Parameter<int>::from(descriptor), stream++);
    }
    spawner.startIn(folder);
    return systemResult(spawner.spawn(arguments));
}

// A descriptor that can be read once the child has ended.
Value commandWatch(Vm&, Value, int child) { return systemResult(syscall(SYS_pidfd_open, child, 0)); }

// Nil while the child runs. A signal gives 128 and its number, as in a shell.
Value commandStatus(Vm&, Value, int child) {
    constexpr int signalled = 128;
    int status = 0;
    pid_t ended = waitpid(child, &status, WNOHANG);
    if (ended <= 0) return ended == 0 ? Value::nil() : systemFailure();
    return Value::integer(WIFEXITED(status) ? WEXITSTATUS(status) : signalled + WTERMSIG(status));
}

// Only a child that has not been waited for: any other id may belong to a stranger by now.
Value commandTerminate(Vm&, Value, int child) {
    siginfo_t information{};
    if (child == 0) return Failure::BadArgument;
    if (waitid(P_PID, child, &information, WEXITED | WNOHANG | WNOWAIT) < 0) return systemFailure();
    return systemResult(kill(child, SIGTERM));
}

} // namespace

PrimitiveGroup osPrimitives() {
    static constexpr Primitive group[] = {
        primitive<systemErrorText>("systemErrorText"),      systemCall<environmentEntries>("environmentEntries"),
        systemCall<environmentAt>("environmentAt"),         systemCall<environmentAtPut>("environmentAtPut"),
        systemCall<environmentRemove>("environmentRemove"), systemCall<pipeOpen>("pipeOpen"),
        systemCall<commandStart>("commandStart"),           systemCall<commandStatus>("commandStatus"),
        systemCall<commandTerminate>("commandTerminate"),   systemCall<commandWatch>("commandWatch"),
    };
    return group;
}

} // namespace tenure
