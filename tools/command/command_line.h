// What the command was asked to do.
#pragma once

#include "image/machine.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace tenure {

class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct CommandLine {
    // A message for the class library's Launcher: a selector, and then the words of its one argument.
    using Step = std::vector<std::string>;

    // Throws UsageError.
    static CommandLine parse(const std::vector<std::string>& words);
    // A built program has no options of ours.
    static CommandLine ofProgram(const std::string& name, const std::vector<std::string>& arguments);

    MachineOptions machine;
    std::vector<Step> steps;
    std::string reply; // what to print instead of running anything
};

} // namespace tenure
