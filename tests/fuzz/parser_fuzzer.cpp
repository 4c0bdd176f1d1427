// Any text is either a syntax error, at a place within it, or sound bytecode.
#include "compiler/arena.h"
#include "tests/compiler/checker.h"

namespace tenure::compiler {

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string_view source(data, size);
    auto attempt = [&](const auto& compile) {
        try {
            Arena arena;
            check(compile(arena));
        } catch (const SyntaxError& error) {
            if (error.position > size || locate(source, error.position).line == 0) throw;
        }
    };
    attempt([&](Arena& arena) { return compileFile(source, arena); });
    attempt([&](Arena& arena) { return compileMethod(source, arena); });
    attempt([&](Arena& arena) { return compileExpression(source, arena); });
    return 0;
}

} // namespace tenure::compiler
