#include "tools/command/signals.h"

#include "vm/runtime/vm.h"

#include <csignal>
#include <unistd.h>

namespace tenure {

namespace {

constexpr unsigned patienceSeconds = 2;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way to them
Events* listener = nullptr;
bool sparesCtrlC = false;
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

} // namespace

void forwardSignals(Vm& vm, bool isAtPrompt) {
    listener = &vm.events;
    sparesCtrlC = isAtPrompt;
    for (int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (!isIgnored(signal)) handle(signal, forward);
    }
    handle(SIGPIPE, SIG_IGN); // a failed write says so itself
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGCHLD, SIG_DFL); // or children would leave no status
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
