#include "vm/primitives/text_building.h"

namespace tenure {

// Both passes go a run of ASCII at a time.
Value decodeString(Vm& vm, std::span<const std::uint8_t> utf8) {
    std::size_t size = 0;
    char32_t bits = 0;
    for (auto rest = utf8;; ++size) {
        std::size_t ascii = asciiPrefix(rest);
        size += ascii;
        if (ascii == rest.size()) break;
        auto [code, length] = decodeUtf8(rest.subspan(ascii));
        if (length == 0) return Failure::BadValue;
        bits |= code;
        rest = rest.subspan(ascii + length);
    }
    return makeString(vm, size, bits > maxNarrow, [&](auto* out) {
        for (auto rest = utf8;;) {
            std::size_t ascii = bits == 0 ? rest.size() : asciiPrefix(rest);
            out = std::copy_n(rest.data(), ascii, out);
            if (ascii == rest.size()) break;
            auto [code, length] = decodeUtf8(rest.subspan(ascii));
            *out++ = code;
            rest = rest.subspan(ascii + length);
        }
    });
}

} // namespace tenure
