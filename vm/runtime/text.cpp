#include "vm/runtime/text.h"

#include "vm/runtime/vm.h"

#include <utf8proc.h>
#include <xxhash.h>

namespace tenure {

namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

std::u32string decode(std::string_view utf8) {
    std::u32string codes;
    while (!utf8.empty()) {
        utf8proc_int32_t code = 0;
        auto length = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(utf8.data()), std::ssize(utf8), &code);
        codes += length > 0 ? static_cast<char32_t>(code) : replacementCharacter;
        utf8.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return codes;
}

template <class Element> Object* stringOf(Vm& vm, Shape shape, const auto& codes) {
    Object* string = vm.heap.allocate(kindOf(Known::String, shape), codes.size());
    std::ranges::copy(codes, string->body<Element>());
    return string;
}

} // namespace

std::string Text::utf8() const {
    if (!isWide() && isAscii(contents_->chars())) return std::string(contents_->chars());
    std::string bytes;
    for (std::size_t index = 0; index < size(); ++index) {
        auto code = static_cast<utf8proc_int32_t>((*this)[index]);
        std::uint8_t encoded[4];
        auto length = utf8proc_encode_char(
            utf8proc_codepoint_valid(code) ? code : utf8proc_int32_t{replacementCharacter}, encoded);
        bytes.append(encoded, encoded + length);
    }
    return bytes;
}

std::uint64_t hashBytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t Text::hash() const {
    if (!isWide()) return hashBytes(contents_->chars());
    if (fitsBytes(wide())) return hashBytes(std::string(wide().begin(), wide().end()));
    return XXH3_64bits(wide().data(), wide().size_bytes());
}

bool Text::operator==(const Text& other) const {
    return visit([&](auto mine) { return other.visit([&](auto theirs) { return std::ranges::equal(mine, theirs); }); });
}

Object* newString(Vm& vm, std::string_view utf8) {
    if (isAscii(utf8)) return stringOf<char>(vm, Shape::Bytes, utf8);
    std::u32string codes = decode(utf8);
    return fitsBytes(codes) ? stringOf<std::uint8_t>(vm, Shape::Bytes, codes)
                            : stringOf<char32_t>(vm, Shape::Words, codes);
}

bool widen(Vm& vm, Object* string) {
    if (string->shape() != Shape::Bytes) return true;
    Object* buffer = vm.heap.tryAllocate(kindOf(Known::WordArray), string->size());
    if (!buffer) return false;
    std::ranges::copy(string->bytes(), buffer->body<char32_t>());
    string->setShape(Shape::Indirect);
    vm.heap.store(string, string->slot(0), buffer);
    return true;
}

} // namespace tenure
