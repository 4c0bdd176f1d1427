// Parameters and results of the primitives that stand for one system call.
#pragma once

#include "vm/primitives/text_building.h"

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
        auto hasBytes = [](char32_t code) {
            std::array<std::uint8_t, maxUtf8Length> bytes{};
            return code != 0 && encodeUtf8(code, bytes.data()) != 0;
        };
        return Parameter<Text>::accepts(vm, value) &&
               Text(value).visit([&](auto codes) { return std::ranges::all_of(codes, hasBytes); });
    }
    static CString from(Value value) {
        CString result;
        std::array<std::uint8_t, maxUtf8Length> bytes{};
        Text(value).visit([&](auto codes) {
            for (char32_t code : codes) result.utf8.append(bytes.data(), bytes.data() + encodeUtf8(code, bytes.data()));
        });
        return result;
    }
};

// Text from the operating system, as a String that gives the same bytes back.
inline Object* newSystemString(Vm& vm, std::string_view text) {
    std::u32string codes;
    bool hasStrayBytes = false;
    for (std::span bytes = asBytes(text); !bytes.empty();) {
        auto [code, length] = decodeUtf8(bytes);
        hasStrayBytes = hasStrayBytes || length == 0;
        codes += length == 0 ? strayByteBase + bytes[0] : code;
        bytes = bytes.subspan(std::max<std::size_t>(length, 1));
    }
    if (!hasStrayBytes) return newString(vm, text);
    Object* string = vm.heap.allocate(kindOf(Known::String, Shape::Words), codes.size());
    std::ranges::copy(codes, string->body<char32_t>());
    return string;
}

// A descriptor, a process id or a signal.
template <> struct Parameter<int> {
    static bool accepts(Vm&, Value value) { return value.isInteger() && value.asSize() <= INT_MAX; }
    static int from(Value value) { return static_cast<int>(value.asInteger()); }
};

inline Value systemFailure() { return Value::systemFailure(errno); }
inline Value systemResult(std::int64_t result) { return result < 0 ? systemFailure() : Value::integer(result); }

// Nil if the caller must wait for the descriptor, and try again.
inline Value transferFailure() { return errno == EAGAIN || errno == EINTR ? Value::nil() : systemFailure(); }

template <auto function> constexpr Primitive systemCall(std::string_view name) {
    return primitive<function>(name, Primitive::Effect::External);
}

} // namespace tenure
