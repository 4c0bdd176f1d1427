// The live objects as a plain directed graph, whose edges are read from the heap itself.
//
// An ephemeron's values need both it and its key. A graph can give them only one holder, and it is the key: that is
// the one whose death the program is waiting for.
#pragma once

#include "vm/inspection/scratch.h"
#include "vm/inspection/trace.h"

namespace tenure {

// Numbers an object. A heap with too many for that is refused with std::length_error.
using Node = std::uint32_t;

class HeapGraph {
public:
    struct Edges {
        std::span<const Value> own, keyed;

        [[nodiscard]] std::size_t size() const { return own.size() + keyed.size(); }
        Value operator[](std::size_t index) const {
            return index < own.size() ? own[index] : keyed[index - own.size()];
        }
    };

    explicit HeapGraph(Scope& owner);

    [[nodiscard, gnu::always_inline]] Edges edgesOf(Object* object) const {
        bool isKey = !values_.empty() && isKey_.contains(object);
        return {scope.strongSlotsOf(object), isKey ? valuesKeyedBy(object) : std::span<Value>()};
    }
    // The ephemeron that an object's keyed edge goes through.
    [[nodiscard]] Object* ephemeronOf(const Value& keyed) const {
        return ephemerons_[static_cast<std::size_t>(&keyed - values_.data())];
    }

    Scope& scope;
    ObjectSet objects; // numbered
    std::size_t size;
    std::vector<Root> roots;
    std::vector<Root> lastResorts; // these hold only what the roots do not reach

private:
    [[nodiscard]] std::span<const Value> valuesKeyedBy(Object* key) const;

    ObjectSet isKey_;
    std::vector<Object*> ephemerons_; // by key, and once for each of their values
    std::vector<Value> values_;
};

} // namespace tenure
