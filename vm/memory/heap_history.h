// What the heap has been through in this run, for the report to draw.
//
// It stays small however long the run: when it is full, neighbouring spells merge and keep their extremes.
#pragma once

#include "vm/object/object.h"

#include <chrono>
#include <string>
#include <vector>

namespace tenure {

class HeapHistory {
public:
    using Duration = std::chrono::nanoseconds;
    enum class Work : std::uint8_t { Scavenge, Increment, Full, Compaction, Compilation };

    struct Use {
        ByteCount young, old, large;
    };
    // One pause, or several in a row.
    struct Spell {
        Duration end, longestPause;
        Work work; // of that pause
        Use most, least;
    };
    struct Decision {
        Duration time;
        std::string action, reason;
    };

    void notePause(Duration length, Work work, Use before, Use after);
    void noteDecision(std::string action, std::string reason);

    [[nodiscard]] Duration now() const { return std::chrono::steady_clock::now() - start_; }
    [[nodiscard]] const std::vector<Spell>& spells() const { return spells_; }
    // The latest ones, and how many there have been.
    [[nodiscard]] const std::vector<Decision>& decisions() const { return decisions_; }
    [[nodiscard]] std::size_t decisionCount() const { return decisionCount_; }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::vector<Spell> spells_;
    Duration grain_{}; // a spell takes in all the pauses that end in the same multiple of this
    std::vector<Decision> decisions_;
    std::size_t decisionCount_ = 0;
};

} // namespace tenure
