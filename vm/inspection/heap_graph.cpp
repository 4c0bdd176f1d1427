#include "vm/inspection/heap_graph.h"

#include <limits>
#include <stdexcept>

namespace tenure {

namespace {

Object* keyOf(Object* ephemeron) { return ephemeron->slot(0).asObject(); }

} // namespace

HeapGraph::HeapGraph(Scope& owner) : scope(owner), roots(owner.classRoots()) {
    Trace trace(scope);
    trace.from(scope.roots);
    lastResorts = trace.orphanClasses;
    trace.from(scope.askers);
    objects = std::move(trace.reached);
    size = objects.number();
    if (size >= std::numeric_limits<Node>::max()) throw std::length_error("too many objects");

    roots.insert(roots.end(), scope.roots.begin(), scope.roots.end());
    lastResorts.insert(lastResorts.end(), scope.askers.begin(), scope.askers.end());
    lastResorts.insert(lastResorts.end(), trace.orphanClasses.begin(), trace.orphanClasses.end());

    std::ranges::sort(trace.liveEphemerons, {}, keyOf);
    for (Object* ephemeron : trace.liveEphemerons) {
        for (Value value : ephemeron->slots().subspan(1)) {
            if (!value.isObject()) continue;
            isKey_.insert(keyOf(ephemeron));
            ephemerons_.push_back(ephemeron);
            values_.push_back(value);
        }
    }
}

std::span<const Value> HeapGraph::valuesKeyedBy(Object* key) const {
    auto found = std::ranges::equal_range(ephemerons_, key, {}, keyOf);
    return std::span(values_).subspan(static_cast<std::size_t>(found.begin() - ephemerons_.begin()), found.size());
}

} // namespace tenure
