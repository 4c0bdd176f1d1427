// What the heap reports about itself, and what the policy may set.
#pragma once

#include "vm/object/object.h"

#include <chrono>
#include <vector>

namespace tenure {

// Sizes are of old, fixed and large space together.
struct HeapThresholds {
    ByteCount growthLimit;       // past this size, the policy is asked for room
    ByteCount upperBound;        // the size that the policy will not go beyond
    ByteCount markingFloor;      // marking never starts while less than this is in use,
    std::size_t markingGrowth;   // nor before that has grown by this percentage since the last collection
    std::size_t pauseGoal;       // in microseconds
    std::size_t sparseOccupancy; // the percentage of a segment below which it may be evacuated
};

struct CollectionCounts {
    std::size_t scavenges = 0;
    std::size_t incrementalCollections = 0;
    std::size_t fullCollections = 0;
    std::size_t compactions = 0;
    std::size_t segmentsEvacuated = 0;
    ByteCount tenured = 0;
    ByteCount bornOld = 0; // large objects, for the most part
    std::size_t pauses = 0;
    std::chrono::nanoseconds totalPause{};
    std::chrono::nanoseconds longestPause{};
    std::chrono::nanoseconds compiling{}; // a part of the total
};

struct SpaceUse {
    ByteCount size;
    ByteCount used;
};

struct HeapStatistics {
    SpaceUse eden, survivor, old, fixed;
    std::size_t oldSegments;
    ByteCount largeBytes;
    std::size_t largeObjects;
    ByteCount spare;            // mapped, and waiting to be used again
    ByteCount outside;          // what objects say that they hold outside the heap
    ByteCount liveAtCollection; // what the last global collection found
    CollectionCounts counts;
};

struct FreeSpace {
    std::vector<ByteCount> bySegment;
    ByteCount largestChunk = 0;
};

} // namespace tenure
