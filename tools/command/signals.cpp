#include "tools/command/signals.h"

#include "vm/foreign/crashes.h"
#include "vm/primitives/system_calls.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace tenure {

namespace {

constexpr unsigned patienceSeconds = 2;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way to them
Events* listener = nullptr;
bool sparesCtrlC = false;
std::array<int, 2> caught{-1, -1}; // a pipe, with a byte for each signal that the program handles itself
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void endIfUnheard(int) {
    int unheard = listener->pendingSignal();
    if (unheard != 0 && !(unheard == SIGINT && sparesCtrlC)) endBySignal(unheard);
}

// With no SA_RESTART, so that a write that is blocked comes back.
void handle(int signal, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    sigaction(signal, &action, nullptr);
}

void forward(int signal) {
    if (listener->pendingSignal() == 0) {
        handle(SIGALRM, endIfUnheard);
        alarm(patienceSeconds);
    }
    listener->raise(signal);
}

bool isIgnored(int signal) {
    struct sigaction inherited {};
    sigaction(signal, nullptr, &inherited);
    return inherited.sa_handler == SIG_IGN;
}

// What each signal did before the program took it.
using FormerActions = std::map<int, struct sigaction>;

Value signalPipe(Vm&, Value) {
    if (caught[0] < 0 && pipe2(caught.data(), O_CLOEXEC | O_NONBLOCK) < 0) return systemFailure();
    return systemResult(fcntl(caught[0], F_DUPFD_CLOEXEC, 0));
}

void writeToPipe(int signal) {
    int interrupted = errno;
    auto byte = static_cast<std::uint8_t>(signal);
    std::ignore = write(caught[1], &byte, 1); // if it is full, signals merge, as they may anyway
    errno = interrupted;
}

Value signalCatch(Vm& vm, Value self, int signal) {
    for (int ours : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
        if (signal == ours) return Value::systemFailure(EINVAL);
    }
    struct sigaction action {
    }, former{};
    action.sa_handler = writeToPipe;
    action.sa_flags = SA_RESTART;
    if (sigaction(signal, &action, &former) < 0) return systemFailure();
    vm.service<FormerActions>().try_emplace(signal, former);
    return self;
}

Value signalRelease(Vm& vm, Value self, int signal) {
    if (auto former = vm.service<FormerActions>().extract(signal)) sigaction(signal, &former.mapped(), nullptr);
    return self;
}

} // namespace

PrimitiveGroup signalPrimitives() {
    static constexpr Primitive group[] = {
        systemCall<signalPipe>("signalPipe"),
        systemCall<signalCatch>("signalCatch"),
        systemCall<signalRelease>("signalRelease"),
    };
    return group;
}

void forwardSignals(Vm& vm, bool isAtPrompt) {
    listener = &vm.events;
    sparesCtrlC = isAtPrompt;
    for (int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (!isIgnored(signal)) handle(signal, forward);
    }
    handle(SIGPIPE, SIG_IGN); // a failed write says so itself
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGCHLD, SIG_DFL); // or children would leave no status
    catchCrashesInC();
}

void endBySignal(int signal) {
    handle(signal, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    raise(signal);
    _exit(128 + signal); // a container's first process is not killed so
}

} // namespace tenure
