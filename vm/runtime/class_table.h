// Headers name their class by an index into this table. A class knows its own from its instanceKind.
#pragma once

#include "vm/object/layouts.h"

#include <optional>
#include <vector>

namespace tenure {

inline bool inheritsFrom(const Behavior* behavior, const Behavior* ancestor) {
    while (behavior && behavior != ancestor) behavior = behavior->parent();
    return behavior != nullptr;
}

class ClassTable {
public:
    // Until there are more classes than this, compiled code tells them apart by 16 bits.
    static constexpr std::size_t shortIndexes = 1 << 16;

    ClassTable() : entries_(std::size(knownClasses)) {}

    [[nodiscard]] Behavior* operator[](ClassIndex index) const {
        return entries_[static_cast<std::size_t>(index)].as<Behavior>();
    }
    [[nodiscard]] Behavior* operator[](Known known) const { return (*this)[indexOf(known)]; }
    [[nodiscard]] Behavior* of(Value value) const { return (*this)[classIndexOf(kindOf(value))]; }
    [[nodiscard]] bool isKindOf(Value value, Known known) const { return inheritsFrom(of(value), (*this)[known]); }

    // An index that no class has, if there is one. Two calls in a row answer different ones.
    std::optional<ClassIndex> freeIndex();
    void put(ClassIndex index, Behavior* behavior) { entries_[static_cast<std::size_t>(index)] = behavior; }

    [[nodiscard]] std::span<Value> entries() { return entries_; }
    void restore(std::span<const Value> entries) { entries_.assign(entries.begin(), entries.end()); }

private:
    std::vector<Value> entries_;
    std::size_t cursor_ = 0;
};

} // namespace tenure
