// Debian compiles its static GMP and AsmJit for executables, so they can reach `stderr` only in their own file. The
// linker gives them this one in its place.
#include <cstdio>

extern "C" {
extern FILE* __real_stderr;
FILE* __wrap_stderr = __real_stderr; // NOLINT(cppcoreguidelines-*): it is the C library's variable
}
