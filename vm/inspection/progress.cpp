#include "vm/inspection/progress.h"

#include <cstdio>
#include <unistd.h>

namespace tenure {

Progress::~Progress() {
    if (isShown_) std::fputs("\r\033[K", stderr);
}

void Progress::show() {
    if (Clock::now() < due_) return;
    due_ = Clock::now() + std::chrono::milliseconds(100);
    isShown_ = isatty(STDERR_FILENO) != 0;
    if (!isShown_) return;
    if (total_ != 0)
        std::fprintf(stderr, "\r%s: %zu%%\033[K", phase_, 100 * done_ / total_);
    else
        std::fprintf(stderr, "\r%s: %zu objects\033[K", phase_, done_);
}

} // namespace tenure
