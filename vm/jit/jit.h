// The optimizing tier: decides what to compile and when, runs it, and takes it back when it is wrong.
#pragma once

#include "vm/runtime/optimizer.h"

#include <memory>
#include <random>
#include <unordered_map>

namespace tenure {

struct JitOptions {
    bool enabled = true;
    bool stress = false;   // compiles almost at once, and deoptimizes at random
    bool verifies = false; // checks each graph after each pass
    bool waits = false;    // for each compilation, which makes a run repeatable
    bool log = false;      // says what is compiled, inlined and deoptimized, and why
    bool graphs = false;   // prints each finished graph too
    bool perfMap = false;  // names the machine code for perf
};

namespace jit {

class Compilation;
struct CompiledCode;
struct Departure;

// Makes itself the VM's optimizer for as long as it lives. It costs nothing until some code is hot.
class Jit final : public Optimizer {
public:
    Jit(Vm& vm, const JitOptions& options);
    ~Jit() override;

    bool runMethod() override;
    bool runLoop(Instruction& backEdge) override;
    void resume() override;
    std::vector<FrameImage> expand(const Frame& frame) override;
    void noteSought(const Frame& frame, Roles roles) override;
    void deoptimizeFrames() override;
    void discardAll() override;
    void installFinished() override;
    void installAll() override;
    void sweep(const std::function<bool(Object*)>& isDead) override;

private:
    struct Machinery;

    // jit.cpp
    void run(const void* address, Value* frame, Value result);
    void depart(const Departure& departure);
    void giveUp(const Departure& departure);
    void replaceTop(std::span<const FrameImage> frames);

    // installation.cpp
    bool isReady();
    bool compile();
    void install(Compilation& compilation);
    void keep(CompiledCode& compiled);
    void invalidate(CompiledCode& compiled, std::string_view why);
    void retire(CompiledCode& compiled);
    [[nodiscard]] bool isCompiled(const Code& code) const;
    [[nodiscard]] std::int32_t budgetFor(const Code& code) const;

    Vm& vm_;
    JitOptions options_;
    std::unique_ptr<Machinery> machinery_;
    bool hasTriedMachinery_ = false;
    std::unordered_map<const Instruction*, CompiledCode*> loops_;
    const Instruction* polling_ = nullptr; // where the last loop stopped to attend to requests
    std::uint64_t detoursAtPoll_ = 0;
    std::minstd_rand random_;
};

} // namespace jit

} // namespace tenure
