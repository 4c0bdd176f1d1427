// One Smalltalk. All state hangs off this object, so each thread can own one and nothing needs a lock.
#pragma once

#include "vm/memory/heap.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/code_cache.h"
#include "vm/runtime/interrupts.h"
#include "vm/runtime/optimizer.h"
#include "vm/runtime/roots.h"
#include "vm/runtime/scheduler.h"
#include "vm/runtime/stack.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tenure {

class RegexCache;
struct IntegerScratch;

struct VmOptions {
    HeapOptions heap;
    ByteCount maxStack = ByteCount{256} << 20;
};

// Hears of each Interrupt::Tick, with the running frame in Stack::top.
class TickObserver {
public:
    virtual ~TickObserver() = default;
    virtual void tick() = 0;
};

class Vm final : private HeapClient {
public:
    Vm(const VmOptions& options, std::vector<PrimitiveGroup> primitives);

    [[nodiscard]] const Primitive* primitiveNamed(std::string_view name) const;
    // What the class VirtualMachine runs for the selector. Throws if a program has removed it.
    Method* methodFor(Selector selector);

    // The Symbol that a primitive's method is told when the primitive fails so.
    Value reasonFor(Value failure);

    Interrupts interrupts;
    Roots roots;
    ClassTable classes;
    Heap heap;
    CodeCache code;
    Stack stack;
    Scheduler scheduler;
    Optimizer* optimizer = nullptr;

    std::map<std::uint32_t, std::unique_ptr<TickObserver>> tickObservers;
    // The primitives make these on first use.
    std::shared_ptr<RegexCache> regexes;
    std::shared_ptr<IntegerScratch> integers;
    // The Launcher's steps, each a selector and its words. They are kept here so that no image holds them.
    std::vector<std::vector<std::string>> commandLine;
    std::optional<int> exitStatus; // set to stop the interpreter

private:
    void requestSafepoint() override {
        if (!interrupts.isPending(Interrupt::Collect)) interrupts.request(Interrupt::Collect);
    }
    void visitRoots(const RootVisitor& visit) override;
    std::span<Value> classTable() override { return classes.entries(); }
    std::size_t namedSlotsOf(ClassIndex index) override { return classes[index]->instSize.asSize(); }
    void forgetDead(const std::function<bool(Object*)>& isDead) override { code.forgetDead(isDead); }
    void visitCaches(const RootVisitor& visit) override { code.visitPointers(visit); }

    std::vector<PrimitiveGroup> primitives_;
};

} // namespace tenure
