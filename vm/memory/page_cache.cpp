#include "vm/memory/page_cache.h"

namespace tenure {

void PageCache::give(Mapping memory) {
    if (!memory) return;
    auto endOf = [](const Mapping& run) { return run.as<const char>() + run.size(); };
    auto after = byStart_.lower_bound(memory.as<char>());
    if (after != byStart_.begin() && endOf(std::prev(after)->second) == memory.as<char>()) {
        Mapping before = remove(std::prev(after));
        before.join(std::move(memory));
        memory = std::move(before);
    }
    if (after != byStart_.end() && after->first == endOf(memory)) memory.join(remove(after));

    const char* start = memory.as<char>();
    size_ += memory.size();
    bySize_.emplace(memory.size(), start);
    byStart_.emplace(start, std::move(memory));
}

Mapping PageCache::take(ByteCount size) {
    auto best = bySize_.lower_bound({size, nullptr});
    if (best == bySize_.end()) return {};
    Mapping memory = remove(byStart_.find(best->second));
    give(memory.splitAt(size));
    return memory;
}

Mapping PageCache::remove(Runs::iterator run) {
    size_ -= run->second.size();
    bySize_.erase({run->second.size(), run->first});
    return std::move(byStart_.extract(run).mapped());
}

} // namespace tenure
