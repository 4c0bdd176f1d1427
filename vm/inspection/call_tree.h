// Stacks, merged where they begin alike, with an amount of something charged to each.
#pragma once

#include "vm/runtime/frame.h"

#include <unordered_map>
#include <unordered_set>

namespace tenure {

class CallTree {
public:
    // Equal ones are the same pointer.
    using Name = const std::string*;

    // The first stands for the whole run, and each comes after its caller.
    struct Call {
        std::size_t caller;
        Name name;
        std::int64_t amount;
    };
    // Where an activation has got to.
    struct Position {
        Name method, line; // the second as file:line
        bool isLibrary;
    };

    explicit CallTree(const Vm& vm) : vm_(vm) {}

    // Of so many frames at most, newest first. The library's below the program's own only launch it, and are left out.
    std::span<const InlineScope> activationsFrom(Frame frame, std::size_t deepest);
    const Position& positionOf(const InlineScope& activation);
    // For some of those that were last answered. Answers the call of the newest.
    std::size_t add(std::span<const InlineScope> activations);
    std::size_t callFrom(std::size_t caller, Name name);
    Name intern(std::string name) { return &*names_.insert(std::move(name)).first; }

    std::vector<Call> calls{1};

private:
    struct PairHash {
        std::size_t operator()(const std::pair<std::size_t, Name>& key) const {
            return key.first * 31 + std::hash<Name>()(key.second);
        }
    };

    const Vm& vm_;
    std::unordered_map<std::pair<std::size_t, Name>, std::size_t, PairHash> callees_;
    std::unordered_set<std::string> names_;
    std::unordered_map<const Instruction*, Position> positions_;
    std::size_t generation_ = 0; // of the code that those are in
    std::vector<InlineScope> activations_;
    bool hasOlderFrames_ = false;
};

} // namespace tenure
