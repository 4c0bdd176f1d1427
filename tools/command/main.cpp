// The tenure command: starts a VM on the base image and hands the command line to the class library.
#include "image/image.h"
#include "tools/command/command_line.h"
#include "tools/command/terminal.h"
#include "vm/interpreter/interpreter.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/messages.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/symbols.h"

#include <csignal>
#include <cstdio>

extern "C" const std::uint64_t tenureBaseImage[], tenureBaseImageEnd[];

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
    action.sa_handler = SIG_IGN; // a failed write says so itself
    sigaction(SIGPIPE, &action, nullptr);
    sigaction(SIGXFSZ, &action, nullptr);
}

Value messagesFor(Vm& vm, const std::vector<CommandLine::Step>& steps) {
    std::vector<Value> messages;
    for (const auto& [selector, arguments] : steps) {
        std::vector<Value> strings;
        strings.reserve(arguments.size());
        for (const std::string& argument : arguments) strings.emplace_back(newString(vm, argument));
        messages.emplace_back(newMessage(vm, intern(vm, selector), std::array<Value, 1>{newArray(vm, strings)}));
    }
    return newArray(vm, messages);
}

[[noreturn]] void run(const CommandLine& command) {
    std::vector<PrimitiveGroup> primitives = standardPrimitives();
    primitives.push_back(terminalPrimitives());
    Vm vm(command.options, std::move(primitives));
    readImage(vm, {tenureBaseImage, tenureBaseImageEnd});
    forwardSignals(vm.interrupts);
    vm.scheduler.start(vm.methodFor(Selector::Launch),
                       std::array<Value, 2>{vm.classes[Known::VirtualMachine], messagesFor(vm, command.steps)});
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
} catch (const std::bad_alloc&) {
    std::fputs("tenure: the system has no more memory to give\n", stderr);
    return 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "tenure: %s\n", error.what());
    return 1;
}
