// The environment, and other programs. A command is an array of arguments and no shell ever sees it.
#include "vm/primitives/primitives.h"
#include "vm/primitives/system_calls.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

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

// All the VMs of a process have one environment, which moves as it grows.
std::mutex environmentMutex; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

Value environmentEntries(Vm& vm, Value) {
    std::scoped_lock lock(environmentMutex);
    std::vector<Value> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(newSystemString(vm, *entry));
    return newArray(vm, entries);
}

Value environmentAt(Vm& vm, Value, const CString& name) {
    std::scoped_lock lock(environmentMutex);
    const char* value = std::getenv(name);
    return value == nullptr ? Value::nil() : Value(newSystemString(vm, value));
}

Value environmentAtPut(Vm&, Value, const CString& name, const CString& value) {
    std::scoped_lock lock(environmentMutex);
    return systemResult(setenv(name, value, 1));
}

Value environmentRemove(Vm&, Value, const CString& name) {
    std::scoped_lock lock(environmentMutex);
    return systemResult(unsetenv(name));
}

Value systemVersion(Vm& vm, Value) { return newString(vm, TENURE_VERSION); }
Value systemProcessId(Vm&, Value) { return Value::integer(getpid()); }

// Those that this run may use.
Value systemProcessorCount(Vm&, Value) { return Value::integer(uv_available_parallelism()); }

// The descriptors to read from and to write to.
Value pipeOpen(Vm& vm, Value) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) < 0) return systemFailure();
    return newArray(vm, {Value::integer(ends[0]), Value::integer(ends[1])});
}

// An Array of Strings, as exec takes them.
class CStrings {
public:
    CStrings(Vm& vm, std::span<const Value> words) {
        for (Value word : words) {
            if (!Parameter<const CString&>::accepts(vm, word)) return;
            strings_.push_back(Parameter<const CString&>::from(word).utf8);
        }
        for (std::string& each : strings_) pointers_.push_back(each.data());
        pointers_.push_back(nullptr);
    }

    [[nodiscard]] bool areValid() const { return !pointers_.empty(); }
    operator char* const*() const { return pointers_.data(); }

private:
    std::vector<std::string> strings_;
    std::vector<char*> pointers_;
};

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

    // A child expects its streams to block. Ours are shared with other programs, and stay as they are.
    void redirect(int descriptor, int standard) {
        if (descriptor > STDERR_FILENO) fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) & ~O_NONBLOCK);
        posix_spawn_file_actions_adddup2(&actions_, descriptor, standard);
    }
    void startIn(const char* folder) { posix_spawn_file_actions_addchdir_np(&actions_, folder); }

    // The child's id, or -1 with errno set.
    pid_t spawn(char* const* arguments, char* const* environment) {
        pid_t child = 0;
        errno = posix_spawnp(&child, arguments[0], &actions_, &attributes_, arguments, environment);
        return errno == 0 ? child : -1;
    }

private:
    posix_spawn_file_actions_t actions_{};
    posix_spawnattr_t attributes_{};
};

// `standard` has a descriptor for each of the child's standard streams.
Value commandStart(Vm& vm, Value, std::span<const Value> words, const CString& folder, std::span<const Value> variables,
                   std::span<const Value> standard) {
    CStrings arguments(vm, words), environment(vm, variables);
    if (words.empty() || !arguments.areValid() || !environment.areValid()) return Failure::BadArgument;
    Spawner spawner;
    for (int stream = 0; Value descriptor : standard) {
        if (!Parameter<int>::accepts(vm, descriptor)) return Failure::BadArgument;
        spawner.redirect(Parameter<int>::from(descriptor), stream++);
    }
    spawner.startIn(folder);
    return systemResult(spawner.spawn(arguments, environment));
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
Value commandSignal(Vm&, Value, int signal, int child) {
    siginfo_t information{};
    if (child == 0) return Failure::BadArgument;
    if (waitid(P_PID, child, &information, WEXITED | WNOHANG | WNOWAIT) < 0) return systemFailure();
    return systemResult(kill(child, signal));
}

// For a name such as TERM.
Value signalNumber(Vm&, Value, const std::string& name) {
    for (int signal = 1; signal < NSIG; ++signal) {
        const char* each = sigabbrev_np(signal);
        if (each && name == each) return Value::integer(signal);
    }
    return Failure::BadValue;
}

} // namespace

PrimitiveGroup osPrimitives() {
    static constexpr Primitive group[] = {
        primitive<systemErrorText>("systemErrorText"),      systemCall<environmentEntries>("environmentEntries"),
        systemCall<environmentAt>("environmentAt"),         systemCall<environmentAtPut>("environmentAtPut"),
        systemCall<environmentRemove>("environmentRemove"), systemCall<pipeOpen>("pipeOpen"),
        systemCall<commandStart>("commandStart"),           systemCall<commandStatus>("commandStatus"),
        systemCall<commandSignal>("commandSignal"),         primitive<signalNumber>("signalNumber"),
        systemCall<commandWatch>("commandWatch"),           primitive<systemVersion>("systemVersion"),
        systemCall<systemProcessId>("systemProcessId"),     systemCall<systemProcessorCount>("systemProcessorCount"),
    };
    return group;
}

} // namespace tenure
