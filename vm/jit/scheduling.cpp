// The common cases of the Scheduler and of coroutines: a lock that nobody else wants, processes of one priority that
// take turns, and a coroutine whose frames fit one chunk.
//
// Each makes all its tests before its first store, so that wherever one fails the primitive can still do the whole job.
#include "vm/jit/builder.h"
#include "vm/jit/routines.h"

#include "vm/runtime/vm.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace tenure::jit {

namespace {

using enum Predicate;

// In nodes. In a larger graph, a switch is not what takes the time.
constexpr std::size_t largestGraph = 4000;

struct Field {
    Known owner;
    ByteCount offset;
};

constexpr Field nextLink{Known::Process, offsetof(Process, nextLink)};
constexpr Field previousLink{Known::Process, offsetof(Process, previousLink)};
constexpr Field queueOfProcess{Known::Process, offsetof(Process, queue)};
constexpr Field stackOfProcess{Known::Process, offsetof(Process, stack)};
constexpr Field priority{Known::Process, offsetof(Process, priority)};
constexpr Field grant{Known::Process, offsetof(Process, grant)};
constexpr Field alarm{Known::Process, offsetof(Process, alarm)};
constexpr Field interrupts{Known::Process, offsetof(Process, interrupts)};
constexpr Field first{Known::ProcessQueue, offsetof(ProcessQueue, first)};
constexpr Field last{Known::ProcessQueue, offsetof(ProcessQueue, last)};
constexpr Field excessSignals{Known::Semaphore, offsetof(Semaphore, excessSignals)};
constexpr Field stackOfCoroutine{Known::Coroutine, offsetof(Coroutine, stack)};
constexpr Field used{Known::StackChunk, offsetof(StackChunk, used)};
constexpr Field previousChunk{Known::StackChunk, offsetof(StackChunk, previous)};
constexpr Field depth{Known::StackChunk, offsetof(StackChunk, depth)};
constexpr Field coroutineOfChunk{Known::StackChunk, offsetof(StackChunk, coroutine)};

} // namespace

class Builder::Scheduling {
public:
    Scheduling(Builder& builder, Send& send)
        : builder_(builder), vm_(builder.vm_), graph_(builder.graph_), send_(send), receiver_(send.values[0]) {}

    void build(Kind kind, Intrinsic what) {
        bool isSemaphore = kind == kindOf(Known::Semaphore), isCoroutine = kind == kindOf(Known::Coroutine);
        if (what == Intrinsic::ActiveProcess) builder_.answer(send_, activeProcess());
        if (what == Intrinsic::TakeSignal && isSemaphore) takeSignal();
        if (what == Intrinsic::AddSignal && isSemaphore) addSignal();
        if (isWorthSwitching()) {
            if (what == Intrinsic::Sleep && isSemaphore) sleep();
            if (what == Intrinsic::Yield) yield();
            if (what == Intrinsic::ResumeCoroutine && isCoroutine) resumeCoroutine();
            if (what == Intrinsic::SuspendCoroutine && isCoroutine) suspendCoroutine();
        }
        uncommon_.push_back(leavePath());
        builder_.merge(std::move(uncommon_), builder_.liveCount());
    }

private:
    // Semaphores

    [[nodiscard]] bool isBusy() const { return vm_.scheduler.hasWokenPeer(); }

    void takeSignal() {
        Node *process = activeProcess(), *granted = load(process, grant);
        Path notGranted = builder_.splitOff({Equal, granted, receiver_}, 0.3F);
        store(process, grant, graph_.nil());
        builder_.answer(send_, graph_.boolean(true));

        builder_.path_ = std::move(notGranted);
        expect(isNil(granted), 0.98F);
        Node* signals = load(receiver_, excessSignals);
        builder_.answerFalseUnless(send_, builder_.hasKind(signals, smallIntegerKind), isBusy() ? 0.2F : 0.9F);
        builder_.answerFalseUnless(send_, {Less, graph_.word(0), untag(signals)});
        store(receiver_, excessSignals, plus(signals, -1));
        builder_.answer(send_, graph_.boolean(true));
    }

    void addSignal() {
        Node* waiter = load(receiver_, first);
        Path isAwaited = builder_.splitOff(isNil(waiter), isBusy() ? 0.2F : 0.5F);
        Node* signals = load(receiver_, excessSignals);
        expect(builder_.hasKind(signals, smallIntegerKind), 0.98F);
        store(receiver_, excessSignals, plus(signals, 1));
        builder_.answer(send_, graph_.boolean(false));

        builder_.path_ = std::move(isAwaited);
        if (isBusy() && isWorthSwitching()) wake(waiter);
    }

    void wake(Node* waiter) {
        Node* process = activeProcess();
        expect({Equal, load(waiter, priority), load(process, priority)});
        expect(isNil(load(waiter, alarm)));
        Node* ready = peersOf(process);
        store(waiter, grant, receiver_);
        removeFirst(receiver_, waiter);
        append(ready, waiter);
        builder_.answer(send_, graph_.boolean(false));
    }

    void sleep() {
        Node* process = activeProcess();
        expect(isNil(send_.values[1]));
        expect(isNil(load(process, grant)));
        Node *signals = load(receiver_, excessSignals), *none = graph_.constant(Value::integer(0));
        branch(
            isNil(signals), [] {},
            [&] {
                expect({Equal, signals, none});
            });
        takeTurns(process, receiver_);
    }

    // Processes

    void yield() { takeTurns(activeProcess(), nullptr); }

    // Without a semaphore to wait at, the process stays ready.
    void takeTurns(Node* process, Node* semaphore) {
        expect(isNil(load(process, interrupts)));
        Node *ready = peersOf(process), *next = load(ready, first);
        expect(!isNil(next));
        expect(isNil(load(next, interrupts)));
        Node* chunk = load(next, stackOfProcess);
        expectOpen(chunk);

        if (semaphore) store(process, grant, graph_.boolean(false));
        removeFirst(ready, next);
        store(next, queueOfProcess, graph_.nil());
        append(semaphore ? semaphore : ready, process);
        store(process, stackOfProcess, runningChunk());
        transfer(Handover::ToProcess, chunk, next);
    }

    // The queue of those that are ready at its priority. None above it may be.
    Node* peersOf(Node* process) {
        if (vm_.roots.readyQueues.isNil()) uncommon_.push_back(leavePath());
        Node* level = untag(load(process, priority));
        Node* highest = state(vm_.scheduler.highestReadyAddress(), weakMemory, Representation::Word);
        expect({Equal, level, highest});
        Node* queues = state(&vm_.roots.readyQueues, weakMemory);
        Node* queue = builder_.accessElement(Element::Value, {queues, builder_.add(Opcode::Add, highest, 1)},
                                             builder_.proofFor(queues), weakMemory);
        expect(!isNil(queue));
        return queue;
    }

    void removeFirst(Node* queue, Node* process) {
        Node* second = load(process, nextLink);
        branch(
            isNil(second),
            [&] {
                store(queue, first, graph_.nil());
                store(queue, last, graph_.nil());
            },
            [&] {
                store(queue, first, second);
                store(second, previousLink, graph_.nil());
                store(process, nextLink, graph_.nil());
            });
    }

    void append(Node* queue, Node* process) {
        Node* before = load(queue, last);
        store(queue, last, process);
        store(process, queueOfProcess, queue);
        branch(
            isNil(before), [&] { store(queue, first, process); },
            [&] {
                store(before, nextLink, process);
                store(process, previousLink, before);
            });
    }

    // Coroutines

    void resumeCoroutine() {
        Node *process = activeProcess(), *chunk = load(receiver_, stackOfCoroutine), *running = runningChunk();
        auto farFromOverflow = static_cast<std::int64_t>(vm_.stack.maxWords() - Stack::fullChunkWords);
        expect(isNil(send_.values[1]));
        expect(isNil(load(process, interrupts)));
        expect({Less, untag(load(running, depth)), graph_.word(farFromOverflow)});
        expect(builder_.hasKind(chunk, kindOf(Known::StackChunk)));
        expect(isNil(load(chunk, previousChunk)));
        expectOpen(chunk);

        store(chunk, previousChunk, running);
        store(receiver_, stackOfCoroutine, process);
        transfer(Handover::ToCoroutine, chunk);
    }

    void suspendCoroutine() {
        Node* running = runningChunk();
        expect(isNil(load(activeProcess(), interrupts)));
        expect({Equal, load(running, coroutineOfChunk), receiver_});
        Node* resumer = load(running, previousChunk);
        expectOpen(resumer);

        store(running, previousChunk, graph_.nil());
        store(receiver_, stackOfCoroutine, running);
        transfer(Handover::ToResumer, resumer);
    }

    // Stacks

    [[nodiscard]] bool isWorthSwitching() const {
        const Block* block = builder_.path_.block;
        return block && !block->isCold && graph_.nodeCount() < largestGraph;
    }

    void expectOpen(Node* chunk) {
        expect({Equal, load(chunk, used), graph_.constant(Value::integer(slotsIn<StackChunk>))});
    }

    void transfer(Handover handover, Node* chunk, Node* process = nullptr) {
        std::vector inputs{receiver_, chunk, builder_.inspect(Opcode::Size, chunk)};
        if (process) inputs.push_back(process);
        if (Node* node = builder_.call(send_, Opcode::Transfer, nullptr, inputs))
            node->number = static_cast<std::int64_t>(handover);
    }

    // The VM's state. A poll may seal chunks and look through the queues, so what those change counts as weak.

    Node* activeProcess() { return state(&vm_.roots.activeProcess, processMemory); }
    Node* runningChunk() { return state(&vm_.stack.top.chunk, weakMemory, Representation::Tagged, Value::objectTag); }

    Node* state(const void* member, Memory memory, Representation representation = Representation::Tagged,
                std::int32_t addend = 0) {
        Node* node = graph_.make(Opcode::LoadState);
        node->number = offsetIn(vm_, member);
        node->memory = memory;
        node->representation = representation;
        node->offset = addend;
        return builder_.add(node);
    }

    Memory memoryOf(Field field) {
        return builder_.memoryOfField(vm_.classes[field.owner], slotAtOffset(field.offset));
    }
    Node* load(Node* object, Field field) {
        Memory weakness = field.owner == Known::StackChunk ? weakMemory : 0;
        return builder_.load(object, slotAtOffset(field.offset), memoryOf(field) | weakness);
    }
    void store(Node* object, Field field, Node* value) {
        builder_.store(object, slotAtOffset(field.offset), value, memoryOf(field));
    }

    // Values and paths

    Condition isNil(Node* value) { return {Equal, value, graph_.nil()}; }
    Node* untag(Node* integer) { return builder_.inspect(Opcode::Untag, integer); }
    Node* plus(Node* integer, std::int64_t addend) {
        return builder_.add(Opcode::Tag, {builder_.add(Opcode::Add, untag(integer), addend)});
    }

    Path leavePath() { return std::exchange(builder_.path_, {}); }

    void expect(const Condition& condition, float likelihood = 1) {
        uncommon_.push_back(builder_.splitOff(condition, likelihood));
    }

    void branch(const Condition& condition, const std::function<void()>& ifTrue, const std::function<void()>& ifFalse) {
        Path other = builder_.splitOff(condition, 0.8F);
        ifTrue();
        Path done = std::exchange(builder_.path_, std::move(other));
        ifFalse();
        builder_.merge({std::move(done), leavePath()}, builder_.liveCount());
    }

    Builder& builder_;
    Vm& vm_;
    Graph& graph_;
    Send& send_;
    Node* receiver_;
    std::vector<Path> uncommon_; // these go on to the primitive
};

bool Builder::scheduling(Send& send, Kind kind, Intrinsic what) {
    Scheduling(*this, send).build(kind, what);
    return !path_.block;
}

} // namespace tenure::jit
