#include "vm/inspection/object_set.h"

namespace tenure {

ObjectSet::Region* ObjectSet::addRegionFor(const Object* object) {
    Region* added = regions_.emplace_back(std::make_unique<Region>()).get();
    added->key = addressOf(object) >> regionShift;
    if (4 * regions_.size() > table_.size()) {
        table_.assign(2 * table_.size(), {});
        mask_ = table_.size() - 1;
        for (const auto& region : regions_) table_[probe(region->key)] = {region->key, region.get()};
    }
    table_[probe(added->key)] = {added->key, added};
    return added;
}

std::size_t ObjectSet::number() {
    std::size_t count = 0;
    for (const auto& region : regions_) {
        region->before.resize(regionWords);
        for (std::size_t word = 0; word < regionWords; ++word) {
            region->before[word] = static_cast<std::uint32_t>(count);
            count += static_cast<std::size_t>(std::popcount(region->bits[word]));
        }
    }
    return count;
}

} // namespace tenure
