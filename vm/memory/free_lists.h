// Free memory in old space, kept by the Quick Fit method.
//
// Programs allocate few distinct sizes, so a freed chunk is likely to be wanted again as it is. Small chunks wait on
// one list per size, and the rest in a best-fit tree. Nothing merges here: the sweeper finds neighbours as one.
#pragma once

#include "vm/memory/segment.h"

#include <boost/intrusive/set.hpp>
#include <boost/intrusive/slist.hpp>

namespace tenure {

// Unused memory starts with a word that looks like a header, so that a walk can step over it.
struct FreeChunk {
    static constexpr WordCount smallest = 2; // no object fits in less

    static void format(Words words) {
        words[0] = Object::headerFor(kindOf(ClassIndex{}, Shape::Free), 0) | words.size() << 32;
    }
    [[nodiscard]] WordCount size() const { return header >> 32; }
    [[nodiscard]] Words words() { return {&header, size()}; }

    std::uint64_t header;
};

// Visits the objects that lie back to back in `words`, with or without free chunks between them.
template <class Visitor> void forEachObjectIn(Words words, Visitor&& visit) {
    for (std::uint64_t *next = words.data(), *end = next + words.size(); next < end;) {
        Object* object = Object::startingAt(next);
        if (object->shape() == Shape::Free) [[unlikely]] {
            next += reinterpret_cast<FreeChunk*>(object)->size();
        } else {
            next += object->words();
            visit(object);
        }
    }
}

class FreeLists {
public:
    // Whether a chunk can give `size` words and leave nothing, or enough to be of use.
    static bool fits(WordCount size, WordCount chunk) { return chunk >= size + FreeChunk::smallest || chunk == size; }

    // The whole of the smallest chunk that fits; empty if none does.
    [[nodiscard]] Words take(WordCount size);
    void give(Words words);
    void clear();

    [[nodiscard]] WordCount largest() const;

private:
    static constexpr WordCount listCount = 64;
    using Unchecked = boost::intrusive::link_mode<boost::intrusive::normal_link>;

    struct Small : FreeChunk {
        boost::intrusive::slist_member_hook<Unchecked> link;
    };
    struct Big : FreeChunk {
        boost::intrusive::set_member_hook<Unchecked> link;
    };
    struct SizeOf {
        using type = WordCount; // NOLINT(readability-identifier-naming): Boost's name
        WordCount operator()(const Big& chunk) const { return chunk.size(); }
    };
    using List =
        boost::intrusive::slist<Small, boost::intrusive::member_hook<Small, decltype(Small::link), &Small::link>,
                                boost::intrusive::constant_time_size<false>>;
    using Tree = boost::intrusive::multiset<Big, boost::intrusive::member_hook<Big, decltype(Big::link), &Big::link>,
                                            boost::intrusive::key_of_value<SizeOf>>;

    Words takeFromList(WordCount size);

    std::array<List, listCount> lists_;
    std::uint64_t occupied_ = 0; // a bit for each list that has a chunk
    Tree tree_;
};

} // namespace tenure
