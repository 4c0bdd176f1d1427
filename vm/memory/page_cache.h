// The pages of dead large objects. Fresh pages cost several times more than clearing used ones, so these wait to be
// used again. Neighbours are joined, and a request is cut from the smallest run that fits.
#pragma once

#include "vm/memory/mapping.h"

#include <map>
#include <set>

namespace tenure {

class PageCache {
public:
    void give(Mapping memory);
    // Not cleared. Empty if no run is long enough.
    [[nodiscard]] Mapping take(ByteCount size);
    // There must be one.
    [[nodiscard]] Mapping takeShortest() { return remove(byStart_.find(bySize_.begin()->second)); }

    [[nodiscard]] ByteCount size() const { return size_; }

private:
    using Runs = std::map<const char*, Mapping>;

    Mapping remove(Runs::iterator run);

    Runs byStart_;
    std::set<std::pair<ByteCount, const char*>> bySize_;
    ByteCount size_ = 0;
};

} // namespace tenure
