// The tenure command: starts a VM on an image and hands the command line to the class library.
#include "image/image.h"
#include "tools/command/command_line.h"
#include "tools/command/terminal.h"
#include "tools/report/page.h"
#include "vm/interpreter/interpreter.h"
#include "vm/primitives/primitives.h"

#include <csignal>
#include <cstdio>
#include <exception>
#include <gmp.h>
#include <sys/mman.h>

extern "C" const char tenureBaseImage[], tenureBaseImageEnd[];

namespace tenure {

namespace {

// Signals belong to the whole process, so this is the one piece of state outside a Vm.
Interrupts* signalled = nullptr; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void forwardSignals(Interrupts& interrupts) {
    signalled = &interrupts;
    struct sigaction action {};
    action.sa_handler = [](int signal) {
        signalled->request(signal == SIGINT ? Interrupt::User : Interrupt::Terminate);
    };
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    struct sigaction inherited {};
    sigaction(SIGHUP, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr); // nohup has it ignored
    action.sa_handler = SIG_IGN;                                              // a failed write says so itself
    sigaction(SIGPIPE, &action, nullptr);
    sigaction(SIGXFSZ, &action, nullptr);
}

// Says what the exception that is being handled was. One that meets a compiled frame cannot be caught, so this is
// also the handler for std::terminate.
[[noreturn]] void giveUp() {
    if (!std::current_exception()) std::abort();
    try {
        throw;
    } catch (const std::bad_alloc&) {
        std::fputs("tenure: the system has no more memory to give\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tenure: %s\n", error.what());
    }
    std::_Exit(1);
}

// GMP cannot be unwound, and would abort. The primitives ask ahead for all but small amounts.
void* orGiveUp(void* memory) noexcept try { return memory ? memory : throw std::bad_alloc(); } catch (...) {
    giveUp();
}

// Lets go of the executable's pages a slice at a time, as the heap gets its own copy of them.
ImageSource baseImage() {
    static constexpr ByteCount slice = ByteCount{512} << 10;
    ImageSource source = ImageSource::embedded({tenureBaseImage, tenureBaseImageEnd});
    source.read = [copy = std::move(source.read)](ByteCount offset, std::span<char> into) {
        copy(offset, into);
        ByteCount passed = (offset + into.size()) / slice * slice;
        if (passed > offset) madvise(const_cast<char*>(tenureBaseImage), passed, MADV_DONTNEED);
    };
    return source;
}

[[noreturn]] void run(const CommandLine& command) {
    std::set_terminate(giveUp);
    mp_set_memory_functions([](std::size_t size) { return orGiveUp(std::malloc(size)); },
                            [](void* old, std::size_t, std::size_t size) { return orGiveUp(std::realloc(old, size)); },
                            nullptr);
    std::vector<PrimitiveGroup> primitives = standardPrimitives();
    primitives.push_back(terminalPrimitives());
    primitives.push_back(imagePrimitives());
    primitives.push_back(reportPrimitives());
    Vm vm(command.options, std::move(primitives));
    std::optional<jit::Jit> optimizer;
    if (command.jit.enabled) optimizer.emplace(vm, command.jit);
    vm.commandLine = command.steps;
    if (command.image)
        startFromFile(vm, baseImage(), *command.image);
    else
        startFromBase(vm, baseImage());
    forwardSignals(vm.interrupts);
    std::_Exit(Interpreter(vm).run()); // the system takes a heap down faster than its destructors would
}

} // namespace

} // namespace tenure

int main(int argc, char** argv) try {
    auto command = tenure::CommandLine::parse({argv + 1, argv + argc});
    if (command.reply.empty()) tenure::run(command);
    return std::fputs(command.reply.c_str(), stdout) < 0 ? 1 : 0;
} catch (const tenure::UsageError& error) {
    std::fprintf(stderr, "tenure: %s\nTry 'tenure --help'.\n", error.what());
    return 2;
} catch (...) {
    tenure::giveUp();
}
