#include "vm/foreign/foreign.h"

#include "vm/foreign/blocking_calls.h"
#include "vm/foreign/c_stack.h"
#include "vm/foreign/callbacks.h"

namespace tenure {

Foreign::Foreign(Vm& owner)
    : vm(owner), run(vm.handles, newInstance(vm, Known::CMemory)), doorbell(vm.handles, Value::nil()) {
    run.value.as<CMemory>()->run = run.value;
}

// A blocking call may be waiting for one of the visits.
Foreign::~Foreign() {
    Callback::releaseAllOf(*this);
    while (takeNews()) continue;
    for (const auto& each : calls_) {
        if (each) each->abandon();
    }
    calls_.clear();
    spareThreads.clear();
    for (void* each : allocations) std::free(each);
}

Value Foreign::noteMishap(Mishap what) {
    Mishap none = Mishap::None;
    mishap.compare_exchange_strong(none, what);
    return Failure::Interrupted;
}

Value Foreign::noteCrash(int signal) {
    crashSignal = signal;
    mishap = Mishap::Crash;
    return Failure::Interrupted;
}

std::size_t Foreign::add(std::unique_ptr<Call> call) {
    if (unusedNumbers_.empty()) {
        calls_.push_back(std::move(call));
        return calls_.size() - 1;
    }
    std::size_t number = unusedNumbers_.back();
    unusedNumbers_.pop_back();
    calls_[number] = std::move(call);
    return number;
}

std::unique_ptr<Call> Foreign::remove(std::size_t number) {
    unusedNumbers_.push_back(number);
    return std::move(calls_[number]);
}

void Foreign::announce(News news, const Events::Expectation& expectation) {
    std::scoped_lock lock(newsMutex_); // which also keeps the expectation from ending
    news_.push_back(std::move(news));
    expectation.post([this] {
        if (!doorbell.value.isNil()) vm.scheduler.signal(doorbell.value.as<Semaphore>());
    });
}

std::optional<Foreign::News> Foreign::takeNews() {
    std::scoped_lock lock(newsMutex_);
    if (news_.empty()) return std::nullopt;
    News first = std::move(news_.front());
    news_.pop_front();
    return first;
}

} // namespace tenure
