// What one VM keeps for the sake of C. It is made on first use.
//
// Smalltalk knows C's types and declarations, and converts and explains whatever is not plain. This layer moves bits.
#pragma once

#include "vm/foreign/layouts.h"
#include "vm/runtime/vm.h"

#include <deque>
#include <mutex>
#include <unordered_set>

namespace tenure {

class BlockingThread;
class Call;
class CStack;

// What C has done wrong, at a point where nothing could be signalled. The call that is running reports it, or the next.
enum class Mishap : std::uint8_t {
    None,
    Crash,
    TextTooLong,
    UnreadableText,
    ReleasedCallback,
    CallbackOnOtherThread, // a block, given to a call that is not blocking
    CallbackOutsideCall,   // on the VM's thread, as a signal's handler would be
};

class Foreign {
public:
    static Foreign& of(Vm& vm) {
        if (!vm.foreign) [[unlikely]]
            vm.foreign = std::make_shared<Foreign>(vm);
        return *vm.foreign;
    }

    explicit Foreign(Vm& owner);
    Foreign(const Foreign&) = delete;
    Foreign& operator=(const Foreign&) = delete;
    // Every callback answers zero from here on, and every call runs to its end.
    ~Foreign();

    // While there is a callback, any C function might call it.
    [[nodiscard]] bool allowsDirectCalls() const {
        return (callbackCount | static_cast<std::size_t>(hasMishap())) == 0;
    }
    [[nodiscard]] bool hasMishap() const { return mishap.load(std::memory_order_relaxed) != Mishap::None; }
    // Answers the failure for the primitive that is running. The first is safe on any thread.
    Value noteMishap(Mishap what);
    Value noteCrash(int signal);

    // Calls in progress. Smalltalk knows them by number.
    std::size_t add(std::unique_ptr<Call> call);
    [[nodiscard]] Call* call(std::size_t number) const {
        return number < calls_.size() ? calls_[number].get() : nullptr;
    }
    std::unique_ptr<Call> remove(std::size_t number);
    [[nodiscard]] std::size_t callCount() const { return calls_.size() - unusedNumbers_.size(); }

    // From another thread: that it waits in a callback, or else that its blocking call has returned.
    struct News {
        std::optional<std::size_t> blockingCall; // that the thread is making
        std::unique_ptr<Call> visit;
    };
    void announce(News news, const Events::Expectation& expectation);
    std::optional<News> takeNews();

    Vm& vm;
    Handle run;      // the CMemory for all that C has allocated itself, which also stands for this run
    Handle doorbell; // a Semaphore, signalled for each piece of news
    std::size_t callbackCount = 0;
    std::atomic<Mishap> mishap = Mishap::None;
    int crashSignal = 0;
    std::unordered_set<void*> allocations;
    std::vector<std::unique_ptr<CStack>> spareStacks;
    std::vector<std::unique_ptr<BlockingThread>> spareThreads;

private:
    std::vector<std::unique_ptr<Call>> calls_;
    std::vector<std::size_t> unusedNumbers_;
    std::mutex newsMutex_;
    std::deque<News> news_;
};

inline bool isOfThisRun(Vm& vm, Value run) { return vm.foreign && run == vm.foreign->run.value; }

// The errno that a call has left belongs to the process that made it.
inline void keepErrno(Vm& vm, int error) { vm.scheduler.active()->errorNumber = Value::integer(error); }

} // namespace tenure
