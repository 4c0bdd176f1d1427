#include "vm/runtime/class_table.h"

namespace tenure {

// Goes round the table, which it doubles only on finding it full: so the cost of a search is repaid.
std::optional<ClassIndex> ClassTable::freeIndex() {
    constexpr std::size_t first = std::size(knownClasses);
    for (std::size_t tried = first + 1; tried < entries_.size(); ++tried) {
        cursor_ = cursor_ < first || cursor_ + 1 == entries_.size() ? first : cursor_ + 1;
        if (entries_[cursor_].isNil()) return static_cast<ClassIndex>(cursor_);
    }
    if (entries_.size() == maxClasses) return std::nullopt;
    cursor_ = entries_.size();
    entries_.resize(std::min(2 * entries_.size(), maxClasses));
    return static_cast<ClassIndex>(cursor_);
}

} // namespace tenure
