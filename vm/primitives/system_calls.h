// Parameters and results of the primitives that stand for one system call.
#pragma once

#include "vm/primitives/primitive.h"

#include <cerrno>
#include <climits>

namespace tenure {

// Text for the operating system, which would read a NUL as its end and so act on another name.
struct CString {
    std::string utf8;

    operator const char*() const { return utf8.c_str(); }
};

template <> struct Parameter<const CString&> {
    static bool accepts(Vm& vm, Value value) {
        return Parameter<Text>::accepts(vm, value) &&
               Text(value).visit([](auto codes) { return std::ranges::find(codes, 0U) == codes.end(); });
    }
    static CString from(Value value) { return {Text(value).utf8()}; }
};

// A descriptor, a process id or a signal.
template <> struct Parameter<int> {
    static bool accepts(Vm&, Value value) { return value.isInteger() && value.asSize() <= INT_MAX; }
    static int from(Value value) { return static_cast<int>(value.asInteger()); }
};

inline Value systemFailure() { return Value::systemFailure(errno); }
inline Value systemResult(std::int64_t result) { return result < 0 ? systemFailure() : Value::integer(result); }

template <auto function> constexpr Primitive systemCall(std::string_view name) {
    return primitive<function>(name, Primitive::Effect::External);
}

} // namespace tenure
