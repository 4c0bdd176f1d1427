// Characters, and whatever else needs Unicode's tables: case, normal forms and UTF-8.
#include "vm/primitives/primitives.h"
#include "vm/primitives/text_building.h"
#include "vm/runtime/symbols.h"

#include <cstdlib>
#include <memory>

namespace tenure {
namespace {

Value characterValue(Vm&, char32_t code) { return Value::integer(code); }

Value asCharacter(Vm&, std::size_t code) {
    if (code > Value::maxCharacter) return Failure::BadValue;
    return Value::character(static_cast<char32_t>(code));
}

Value characterWithValue(Vm& vm, Value, std::size_t code) { return asCharacter(vm, code); }

Value characterCategory(Vm& vm, char32_t code) {
    return intern(vm, utf8proc_category_string(static_cast<utf8proc_int32_t>(code)));
}

char32_t uppercase(char32_t code) {
    if (code <= maxAscii) return code >= 'a' && code <= 'z' ? code - ('a' - 'A') : code;
    if (code == U'ß') return code; // Unicode gives it no single capital, though utf8proc does
    return static_cast<char32_t>(utf8proc_toupper(static_cast<utf8proc_int32_t>(code)));
}

char32_t lowercase(char32_t code) {
    if (code <= maxAscii) return code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
    return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(code)));
}

// Unicode's full case folding, which makes up to three characters of one.
struct Folding {
    explicit Folding(char32_t code) {
        codes[0] = static_cast<utf8proc_int32_t>(code <= maxAscii ? lowercase(code) : code);
        if (code > maxAscii)
            size = utf8proc_decompose_char(codes[0], codes.data(), std::ssize(codes), UTF8PROC_CASEFOLD, nullptr);
    }
    [[nodiscard]] std::span<const utf8proc_int32_t> all() const {
        return {codes.data(), static_cast<std::size_t>(size)};
    }

    std::array<utf8proc_int32_t, 3> codes{};
    utf8proc_ssize_t size = 1;
};

// The simple folding, which keeps to one character.
char32_t folded(char32_t code) {
    const Folding full(code);
    if (full.size == 1) return static_cast<char32_t>(full.codes[0]);
    return Folding(lowercase(code)).codes == full.codes ? lowercase(code) : code;
}

template <auto convert> Value characterCase(Vm&, char32_t code) { return Value::character(convert(code)); }

template <auto convert> Value textCase(Vm& vm, Text text) {
    return text.visit([&](auto codes) {
        bool wide =
            std::ranges::any_of(codes, [](char32_t code) { return code > maxAscii && convert(code) > maxNarrow; });
        return makeString(vm, codes.size(), wide, [&](auto* out) { std::ranges::transform(codes, out, convert); });
    });
}

Value textFolded(Vm& vm, Text text) {
    return text.visit([&](auto codes) {
        if (std::ranges::all_of(codes, [](char32_t code) { return code <= maxAscii; }))
            return textCase<lowercase>(vm, text);
        std::size_t size = 0;
        char32_t bits = 0;
        for (char32_t code : codes) {
            const Folding folding(code);
            size += folding.all().size();
            for (auto each : folding.all()) bits |= static_cast<char32_t>(each);
        }
        return makeString(vm, size, bits > maxNarrow, [&](auto* out) {
            for (char32_t code : codes) {
                const Folding folding(code);
                for (auto each : folding.all()) *out++ = static_cast<char32_t>(each);
            }
        });
    });
}

Value utf8Decoded(Vm& vm, ByteArray* bytes) { return decodeString(vm, bytes->bytes()); }

Value utf8Encoded(Vm& vm, Text text) {
    if (!text.isWide() && asciiPrefix(text.narrow()) == text.size()) return makeBytes(vm, text.narrow());
    return text.visit([&](auto codes) -> Value {
        std::size_t size = 0;
        for (char32_t code : codes) {
            std::array<std::uint8_t, maxUtf8Length> scratch{};
            std::size_t length = encodeUtf8(code, scratch.data());
            if (length == 0) return Failure::BadValue;
            size += length;
        }
        Object* bytes = vm.heap.tryAllocate(kindOf(Known::ByteArray), size);
        if (bytes == nullptr) return Failure::NoMemory;
        auto* out = bytes->body<std::uint8_t>();
        for (char32_t code : codes) out += encodeUtf8(code, out);
        return bytes;
    });
}

Value textNormalized(Vm& vm, const std::string& text, bool composing) {
    auto options =
        static_cast<utf8proc_option_t>(UTF8PROC_STABLE | (composing ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE));
    std::uint8_t* bytes = nullptr;
    auto size = utf8proc_map(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &bytes, options);
    if (size < 0) return Failure::BadValue;
    std::unique_ptr<std::uint8_t, void (*)(void*)> owner(bytes, std::free);
    return decodeString(vm, {bytes, static_cast<std::size_t>(size)});
}

} // namespace

PrimitiveGroup characterPrimitives() {
    static constexpr Primitive group[] = {
        intrinsic<characterValue>("characterValue", Intrinsic::CharacterValue),
        intrinsic<characterWithValue>("characterWithValue", Intrinsic::CharacterWithValue),
        intrinsic<asCharacter>("asCharacter", Intrinsic::AsCharacter),
        pure<characterCategory>("characterCategory"),
        pure<characterCase<uppercase>>("characterUppercase"),
        pure<characterCase<lowercase>>("characterLowercase"),
        reading<textCase<uppercase>>("textUppercase"),
        reading<textCase<lowercase>>("textLowercase"),
        reading<textCase<folded>>("textFoldedSimply"),
        reading<textFolded>("textFolded"),
        reading<textNormalized>("textNormalized"),
        reading<utf8Decoded>("utf8Decoded"),
        reading<utf8Encoded>("utf8Encoded"),
    };
    return group;
}

} // namespace tenure
