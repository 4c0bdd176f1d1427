#include "vm/memory/system_limits.h"

#include "vm/memory/mapping.h"

#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace tenure {

namespace {

constexpr ByteCount unlimited = ByteCount{1} << 56;

// The tightest limit of a group and those above it. "max" is no number, and so no limit.
ByteCount groupLimit(const std::filesystem::path& mount, std::filesystem::path group, const char* file) {
    ByteCount tightest = unlimited;
    for (group = group.relative_path();; group = group.parent_path()) {
        if (ByteCount limit = 0; std::ifstream(mount / group / file) >> limit) tightest = std::min(tightest, limit);
        if (group.empty()) return tightest;
    }
}

ByteCount controlGroupLimit() {
    ByteCount limit = unlimited;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string id, controllers, group;
         std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
        if (controllers.empty()) limit = std::min(limit, groupLimit("/sys/fs/cgroup", group, "memory.max"));
        if (controllers == "memory")
            limit = std::min(limit, groupLimit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
    return limit;
}

} // namespace

ByteCount heapAllowedByAddressSpace() {
    constexpr ByteCount outsideHeap = 32 * megabyte; // the executable, the C stack and malloc
    ByteCount space = unlimited;
    for (auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; getrlimit(resource, &limit) == 0) space = std::min<ByteCount>(space, limit.rlim_cur);
    return (space - std::min(space / 2, outsideHeap)) / 5 * 3;
}

ByteCount heapAllowedByMemory() {
    auto physical = static_cast<ByteCount>(sysconf(_SC_PHYS_PAGES)) * static_cast<ByteCount>(getpagesize());
    return std::min(physical, controlGroupLimit()) / 3 * 2;
}

} // namespace tenure
