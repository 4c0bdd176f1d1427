// What lies where in old space, and what compacting it would bring.
#pragma once

#include "vm/inspection/scope.h"

namespace tenure {

struct OldSpaceMap {
    static OldSpaceMap of(Scope& scope);

    // Each segment is cut into equal cells, fewer as there are more segments. What a cell lacks of 100 is free.
    std::size_t cellsPerSegment = 0;
    std::vector<std::uint8_t> livePercent, deadPercent;

    std::vector<std::size_t> freeChunks; // how many there are, by the base 2 logarithm of their bytes
    ByteCount live = 0, dead = 0, free = 0, largestChunk = 0;
    ByteCount sizeAfterCollecting = 0, sizeAfterCompacting = 0;
    std::chrono::nanoseconds compactionTime{}; // an estimate, from how long it took to trace and walk the heap
};

} // namespace tenure
