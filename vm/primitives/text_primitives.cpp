// Comparing, searching and copying text, whether it is narrow or wide.
#include "vm/primitives/primitives.h"
#include "vm/primitives/text_building.h"
#include "vm/runtime/symbols.h"

#include <bitset>
#include <cstring>

namespace tenure {
namespace {

// A search that may compare each character with all of those sought leaves more than these to Smalltalk.
constexpr std::size_t longestPart = 64, mostDelimiters = 4096;

// Copies of these are Strings. Other classes have a species of their own.
bool isPlainText(Value value) { return isA(value, Known::String) || isA(value, Known::Symbol); }

auto visitBoth(Text left, Text right, auto&& use) {
    return left.visit([&](auto first) { return right.visit([&](auto second) { return use(first, second); }); });
}

Value textEqual(Vm&, Text left, Text right) { return Value::boolean(left == right); }

Value textHash(Vm&, Text text) { return Value::integer(symbolHash(text.hash())); }

Value textCompare(Vm&, Text left, Text right) {
    std::strong_ordering order = visitBoth(left, right, [](auto first, auto second) {
        return std::lexicographical_compare_three_way(first.begin(), first.end(), second.begin(), second.end());
    });
    return Value::integer(std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0);
}

// These answer how many characters come before the first match: all of them if there is none.

std::size_t search(std::span<std::uint8_t> text, std::span<std::uint8_t> part) {
    auto* found = static_cast<std::uint8_t*>(memmem(text.data(), text.size(), part.data(), part.size()));
    return found == nullptr ? text.size() : static_cast<std::size_t>(found - text.data());
}

std::size_t search(auto text, auto part) {
    return static_cast<std::size_t>(std::search(text.begin(), text.end(), part.begin(), part.end()) - text.begin());
}

// A test for being one of some characters, which refuses most others by one bit.
auto isAnyOf(auto wanted) {
    std::bitset<maxNarrow + 1> filter;
    for (char32_t code : wanted) filter[code & maxNarrow] = true;
    return [=](char32_t code) { return filter[code & maxNarrow] && std::ranges::find(wanted, code) != wanted.end(); };
}

std::size_t searchAnyOf(auto text, auto wanted) {
    return static_cast<std::size_t>(std::ranges::find_if(text, isAnyOf(wanted)) - text.begin());
}

Value indexFrom(Text text, Text sought, std::size_t start, auto&& find) {
    std::size_t skipped = std::max<std::size_t>(start, 1) - 1;
    if (skipped >= text.size() || sought.size() == 0) return Value::integer(0);
    std::size_t offset =
        skipped + visitBoth(text, sought, [&](auto codes, auto other) { return find(codes.subspan(skipped), other); });
    return Value::integer(offset == text.size() ? 0 : offset + 1);
}

Value textFind(Vm&, Text text, Text part, std::size_t start) {
    if (part.size() > longestPart && (text.isWide() || part.isWide())) return Failure::TooLarge;
    return indexFrom(text, part, start, [](auto codes, auto other) { return search(codes, other); });
}

Value textFindAnyOf(Vm&, Text text, Text wanted, std::size_t start) {
    if (wanted.size() > mostDelimiters) return Failure::TooLarge;
    return indexFrom(text, wanted, start, [](auto codes, auto other) { return searchAnyOf(codes, other); });
}

Value textHoldsAt(Vm&, Text text, Text part, std::size_t start) {
    if (start < 1 || start - 1 + part.size() > text.size()) return Failure::BadIndex;
    return Value::boolean(visitBoth(text, part, [&](auto codes, auto other) {
        return std::equal(other.begin(), other.end(), codes.subspan(start - 1).begin());
    }));
}

Value textCopy(Vm& vm, Value receiver, std::size_t start, std::size_t stop) {
    if (!isPlainText(receiver)) return Failure::BadReceiver;
    Text text(receiver);
    if (start < 1 || stop > text.size() || start > stop + 1) return Failure::BadIndex;
    return text.visit([&](auto codes) { return makeString(vm, codes.subspan(start - 1, stop + 1 - start)); });
}

Value textConcatenate(Vm& vm, Value receiver, Text more) {
    if (!isPlainText(receiver)) return Failure::BadReceiver;
    return visitBoth(Text(receiver), more, [&](auto first, auto second) {
        return makeString(vm, first.size() + second.size(), needsWide(first) || needsWide(second),
                          [&](auto* out) { std::ranges::copy(second, std::ranges::copy(first, out).out); });
    });
}

// An Array of the runs between separators, without the empty ones. The pieces of a long text are left
// to Smalltalk, where collections can come between them; and so are many separators, which it can hash.
Value textPieces(Vm& vm, Text text, Text separators) {
    constexpr std::size_t longest = 16'384;
    if (text.size() > longest || separators.size() > longestPart) return Failure::TooLarge;
    return visitBoth(text, separators, [&](auto codes, auto wanted) -> Value {
        auto isSeparator = isAnyOf(wanted);
        std::vector<Value> pieces;
        for (auto end = codes.begin();;) {
            auto start = std::find_if_not(end, codes.end(), isSeparator);
            if (start == codes.end()) return newArray(vm, pieces);
            end = std::find_if(start, codes.end(), isSeparator);
            if (pieces.emplace_back(makeString(vm, std::span(start, end))).isFailure()) return pieces.back();
        }
    });
}

Value textAsSymbol(Vm& vm, Text text) { return intern(vm, text); }

} // namespace

PrimitiveGroup textPrimitives() {
    static constexpr Primitive group[] = {
        intrinsic<textEqual>("textEqual", Intrinsic::TextEqual, Primitive::Effect::Reading),
        reading<textHash>("textHash"),
        reading<textCompare>("textCompare"),
        reading<textFind>("textFind"),
        reading<textFindAnyOf>("textFindAnyOf"),
        reading<textHoldsAt>("textHoldsAt"),
        reading<textCopy>("textCopy"),
        reading<textConcatenate>("textConcatenate"),
        reading<textPieces>("textPieces"),
        reading<textAsSymbol>("textAsSymbol"),
    };
    return group;
}

} // namespace tenure
