// The optimizing tier: decides what to compile and when, runs it, and takes it back when it is wrong.
#pragma once

#include "vm/runtime/optimizer.h"

#include <cstdio>
#include <memory>
#include <random>
#include <string>
#include <unordered_map>

namespace tenure {

struct JitOptions {
    bool enabled = true;
    bool stress = false;  // compiles almost at once, and deoptimizes at random
    bool log = false;     // says what is compiled, inlined and deoptimized, and why
    bool graphs = false;  // prints each finished graph too
    bool perfMap = false; // names the machine code for perf
};

namespace jit {

class BackEnd;
struct CompiledCode;
struct Departure;
struct Recipe;
struct SavedRegisters;

// Makes itself the VM's optimizer for as long as it lives. It costs nothing until some code is hot.
class Jit final : public Optimizer {
public:
    Jit(Vm& vm, const JitOptions& options);
    ~Jit() override;

    bool runMethod() override;
    bool runLoop(Instruction& backEdge) override;
    void resume() override;
    std::vector<FrameImage> expand(const Frame& frame) override;
    void listActivations(const Frame& frame, std::vector<Whereabouts>& list) override;
    void deoptimizeAll() override;
    void releaseOutdated() override;
    void revealObjects() override;
    void forget(Value name) override;
    void forgetAll() override;
    void visitRoots(const RootVisitor& visit) override;

private:
    CompiledCode* compile(Code& code, Instruction* start);
    void install(std::unique_ptr<CompiledCode> compiled);
    void invalidate(CompiledCode& compiled, const char* why);
    void rebuildAllFrames();
    void reclaimIfFull();
    void run(const void* address, Value* frame, Value result);
    void depart(const Departure& departure);
    void giveUp(const Recipe& exit, const SavedRegisters& saved);
    void replaceTop(std::span<const FrameImage> frames);
    [[nodiscard]] std::int32_t budgetFor(const Code& code) const;

    Vm& vm_;
    JitOptions options_;
    ByteCount footprintLimit_;
    std::unique_ptr<BackEnd> backEnd_;
    bool triedBackEnd_ = false;
    bool isRunning_ = false;
    bool holdsOutdated_ = false; // a name has changed its meaning since the oldest code was compiled
    std::vector<std::unique_ptr<CompiledCode>> all_;
    std::unordered_map<const Instruction*, CompiledCode*> loops_;
    ByteCount footprint_ = 0;
    const Instruction* polling_ = nullptr; // where the last loop stopped to attend to interrupts
    std::uint64_t detoursAtPoll_ = 0;
    std::minstd_rand random_;
};

} // namespace jit

} // namespace tenure
