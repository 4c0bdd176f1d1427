// The clocks, and the system's time zone. Calendars are in Smalltalk.
#include "vm/primitives/primitive.h"
#include "vm/primitives/primitives.h"

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <ctime>

namespace tenure {
namespace {

template <class Clock, class Unit> Value clockValue(Vm&, Value) {
    return Value::integer(std::chrono::duration_cast<Unit>(Clock::now().time_since_epoch()).count());
}

// localtime_r need not notice a change of TZ. Without TZ, tzset makes a system call, so then it runs only once.
void followZoneVariable() {
    static std::atomic<bool> wasSet = true; // like the C library's zone, this belongs to the whole process
    const bool isSet = std::getenv("TZ") != nullptr;
    if (wasSet.exchange(isSet) || isSet) tzset();
}

// The offset from UTC in seconds and the zone's abbreviation, at so many seconds after 1970 began.
Value localZoneAt(Vm& vm, Value, std::int64_t unixTime) {
    std::time_t time = unixTime;
    std::tm local{};
    followZoneVariable();
    if (localtime_r(&time, &local) == nullptr) return Failure::BadValue;
    return newArray(vm, {Value::integer(local.tm_gmtoff), newString(vm, local.tm_zone)});
}

} // namespace

PrimitiveGroup timePrimitives() {
    static constexpr Primitive group[] = {
        reading<clockValue<std::chrono::steady_clock, std::chrono::nanoseconds>>("steadyNanoseconds"),
        reading<clockValue<std::chrono::system_clock, std::chrono::microseconds>>("unixMicroseconds"),
        reading<localZoneAt>("localZoneAt"),
    };
    return group;
}

} // namespace tenure
