// One Smalltalk. All state hangs off this object, so each thread can own one and nothing needs a lock.
#pragma once

#include "vm/memory/heap.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/code_cache.h"
#include "vm/runtime/events.h"
#include "vm/runtime/optimizer.h"
#include "vm/runtime/roots.h"
#include "vm/runtime/scheduler.h"
#include "vm/runtime/stack.h"
#include "vm/runtime/stack_guard.h"

#include <map>
#include <optional>
#include <string>
#include <typeindex>
#include <vector>

namespace tenure {

class Foreign;
class RegexCache;
struct IntegerScratch;

struct VmOptions {
    HeapOptions heap;
    ByteCount maxStack = ByteCount{256} << 20;
};

// Hears of each Request::Sample, with the running frame in Stack::top.
class TickObserver {
public:
    virtual ~TickObserver() = default;
    virtual void tick() = 0;
};

// Is told where the objects that the heap has sampled were made.
class AllocationObserver {
public:
    virtual ~AllocationObserver() = default;
    virtual void placeSamples(const Frame& frame) = 0;
};

// How the program has asked for its run to end.
struct Exit {
    int status;
    int signal = 0; // to end by, if any
};

class Vm final : private HeapClient {
public:
    Vm(const VmOptions& options, std::vector<PrimitiveGroup> primitives);

    [[nodiscard]] const Primitive* primitiveNamed(std::string_view name) const;
    // What the class VirtualMachine runs for the selector. Throws if a program has removed it.
    Method* methodFor(Selector selector);

    // The Symbol that a primitive's method is told when the primitive fails so.
    Value reasonFor(Value failure);

    [[nodiscard]] bool isPinned(Value value) const { return std::ranges::count(pins, value, &Handle::value) != 0; }

    // The state that some group of primitives keeps in this VM. It is made on first use, and no image has it.
    template <class Service> Service& service() {
        std::shared_ptr<void>& made = services_[typeid(Service)];
        if (!made) made = std::make_shared<Service>();
        return *static_cast<Service*>(made.get());
    }

    StackGuard guard;
    Roots roots;
    AutoList<Handle> handles;
    AutoList<Handle> pins; // of what C is using, which must not be freed or become another object
    ClassTable classes;
    Heap heap;
    CodeCache code;
    Stack stack;
    Scheduler scheduler;
    Events events;
    Optimizer* optimizer = nullptr;

    std::map<std::uint32_t, std::unique_ptr<TickObserver>> tickObservers;
    std::unique_ptr<AllocationObserver> allocationObserver;
    // The primitives make these on first use.
    std::shared_ptr<RegexCache> regexes;
    std::shared_ptr<IntegerScratch> integers;
    std::shared_ptr<Foreign> foreign;
    // The Launcher's steps, each a selector and its words. They are kept here so that no image holds them.
    std::vector<std::vector<std::string>> commandLine;
    bool isLeaving = false;   // the newest entry is over
    std::optional<Exit> exit; // and so are all the others

private:
    void requestSafepoint() override {
        if (!guard.isPending(Request::Collect)) guard.request(Request::Collect);
    }
    void visitRoots(const RootVisitor& visit) override;
    std::span<Value> classTable() override { return classes.entries(); }
    std::size_t namedSlotsOf(ClassIndex index) override { return classes[index]->instSize.asSize(); }
    void forgetClass(ClassIndex index) override { code.forgetDeadClass(index); }
    void beginSweeping(const std::function<bool(Object*)>& isDead) override;
    bool sweep(const std::function<bool(Object*)>& isDead, std::size_t count) override {
        return code.sweep(isDead, count);
    }

    std::vector<PrimitiveGroup> primitives_;
    std::map<std::type_index, std::shared_ptr<void>> services_;
};

} // namespace tenure
