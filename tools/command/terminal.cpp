#include "tools/command/terminal.h"

#include "vm/primitives/primitive.h"

#include <cstdio>
#include <readline/history.h>
#include <readline/readline.h>
#include <unistd.h>

namespace tenure {

namespace {

Value isInteractive(Vm&, Value) { return Value::boolean(isatty(STDIN_FILENO) != 0); }

// Nil at the end of input.
Value readLine(Vm& vm, Value, const std::string& prompt) {
    std::unique_ptr<char, decltype(&std::free)> line(readline(prompt.c_str()), std::free);
    if (!line) return Value::nil();
    if (*line != '\0') add_history(line.get());
    return newString(vm, line.get());
}

} // namespace

PrimitiveGroup terminalPrimitives() {
    static constexpr Primitive group[] = {
        primitive<isInteractive>("isInteractive"),
        primitive<readLine>("readLine"),
    };
    return group;
}

} // namespace tenure
