// Readline looks up accounts to expand ~user. In a static executable the C library would load shared libraries for
// that, which need not match it. These stand in, and know of no accounts; ~ still means $HOME.
#include <pwd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
passwd* getpwnam(const char*) { return nullptr; }
passwd* getpwuid(uid_t) { return nullptr; }
passwd* getpwent() { return nullptr; }
void setpwent() {}
void endpwent() {}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
