#include "vm/memory/page_cache.h"

namespace tenure {

void PageCache::give(Mapping memory) {
    if (!memory) return;
    auto endOf = [](const Mapping& run) { return run.as<const char>() + run.size(); };
    if (auto after = byStart_.find(endOf(memory)); after != byStart_.end()) memory.join(remove(after));
    if (auto before = byStart_.lower_bound(memory.as<char>());
        before != byStart_.begin() && endOf((--before)->second) == memory.as<char>())
        memory.join(std::exchange(memory, remove(before)));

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
