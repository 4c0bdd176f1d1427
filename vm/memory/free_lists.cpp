#include "vm/memory/free_lists.h"

namespace tenure {

Words FreeLists::take(WordCount size) {
    if (size < listCount) {
        constexpr std::uint64_t leavesSliver = 0b10;
        if (std::uint64_t fitting = occupied_ >> size & ~leavesSliver)
            return takeFromList(size + static_cast<WordCount>(std::countr_zero(fitting)));
    }
    auto best = tree_.lower_bound(size);
    if (best != tree_.end() && !fits(size, best->size())) best = tree_.lower_bound(size + FreeChunk::smallest);
    if (best == tree_.end()) return {};
    Words words = best->words();
    tree_.erase(best);
    return words;
}

Words FreeLists::takeFromList(WordCount size) {
    List& list = lists_[size];
    Words words = list.front().words();
    list.pop_front();
    if (list.empty())
        occupied_ &= ~(std::uint64_t{1} << size);
    else
        __builtin_prefetch(&list.front(), 1);
    prefetch(words.data() - 256, 48); // the sweeper has listed them from the top down
    return words;
}

void FreeLists::give(Words words) {
    if (words.empty()) return;
    FreeChunk::format(words);
    if (words.size() >= listCount) {
        tree_.insert(*reinterpret_cast<Big*>(words.data()));
    } else if (words.size() >= FreeChunk::smallest) {
        lists_[words.size()].push_front(*reinterpret_cast<Small*>(words.data()));
        occupied_ |= std::uint64_t{1} << words.size();
    }
}

WordCount FreeLists::largest() const {
    return tree_.empty() ? static_cast<WordCount>(std::bit_width(occupied_ >> 1)) : tree_.rbegin()->size();
}

void FreeLists::clear() {
    for (List& list : lists_) list.clear();
    occupied_ = 0;
    tree_.clear();
}

} // namespace tenure
