// The fixed objects that came with the base image: the library's classes, methods and symbols.
//
// They are most of a small program's heap, and hardly ever die. So an incremental collection presumes that they are
// alive, and scans only the *exits*: those that may lead to other objects. A full collection traces them like any.
#pragma once

#include "vm/memory/segment.h"

#include <unordered_set>

namespace tenure {

struct BaseObjects {
    [[nodiscard]] bool contains(const Object* object) const {
        auto after = std::ranges::upper_bound(runs, &object->header, std::less{}, &Words::data);
        return after != runs.begin() && &object->header < std::to_address(after[-1].end());
    }

    void addRun(Words run) { runs.insert(std::ranges::upper_bound(runs, run.data(), std::less{}, &Words::data), run); }

    // Of any old object that has been given a pointer, a class or a shape.
    void noteChange(Object* object) {
        if (contains(object)) exits.insert(object);
    }

    // By the marks of a full collection.
    void forgetDead() {
        for (Words run : std::exchange(runs, {}))
            Segment::of(run.data())->forEachRun(true, run, [&](Words alive) { runs.push_back(alive); });
        std::erase_if(exits, [&](const Object* object) { return !contains(object); });
    }

    std::vector<Words> runs; // by address
    std::unordered_set<Object*> exits;
    bool hasBeenSearched = false; // for the exits that it was born with
};

} // namespace tenure
