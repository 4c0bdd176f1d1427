// Regular expressions, by PCRE2.
//
// Its 32-bit library takes code points as they are, so its offsets are String indices. Compiled patterns
// are host memory that no image could hold: a Regex keeps only its source, and they are cached by that.
#include "vm/primitives/primitives.h"
#include "vm/primitives/text_building.h"

#include <map>
#include <memory>

#define PCRE2_CODE_UNIT_WIDTH 32
#include <pcre2.h>

namespace tenure {

// Options are the bits of a SmallInteger, as class Regex names them.
class RegexCache {
public:
    struct Pattern {
        std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code{nullptr, pcre2_code_free};
        std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match{nullptr, pcre2_match_data_free};
        int error = 0;
        std::size_t errorOffset = 0;
        std::size_t uses = 0;
    };

    Pattern& find(Text source, std::size_t options) {
        Key key{options, source.visit([](auto codes) { return std::u32string(codes.begin(), codes.end()); })};
        auto found = patterns_.find(key);
        if (found == patterns_.end()) {
            if (patterns_.size() == capacity) patterns_.clear();
            found = patterns_.emplace(key, compile(key.second, options)).first;
        }
        Pattern& pattern = found->second;
        if (pattern.code && ++pattern.uses == usesBeforeMachineCode)
            pcre2_jit_compile(pattern.code.get(), PCRE2_JIT_COMPLETE);
        return pattern;
    }

private:
    using Key = std::pair<std::size_t, std::u32string>;
    static constexpr std::size_t capacity = 256, usesBeforeMachineCode = 8;
    static constexpr std::size_t ignoringCase = 1, atStart = 2, toEnd = 4;

    static Pattern compile(const std::u32string& source, std::size_t options) {
        std::uint32_t flags = PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_UTF;
        if ((options & ignoringCase) != 0) flags |= PCRE2_CASELESS;
        if ((options & atStart) != 0) flags |= PCRE2_ANCHORED;
        if ((options & toEnd) != 0) flags |= PCRE2_ENDANCHORED;
        Pattern pattern;
        pattern.code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(), flags,
                                         &pattern.error, &pattern.errorOffset, nullptr));
        if (pattern.code) pattern.match.reset(pcre2_match_data_create_from_pattern(pattern.code.get(), nullptr));
        return pattern;
    }

    std::map<Key, Pattern> patterns_;
};

namespace {

RegexCache::Pattern& patternFor(Vm& vm, Text source, std::size_t options) {
    if (!vm.regexes) vm.regexes = std::make_shared<RegexCache>();
    return vm.regexes->find(source, options);
}

std::string messageFor(int error) {
    std::array<PCRE2_UCHAR, 256> message{};
    int length = pcre2_get_error_message(error, message.data(), message.size());
    return {message.begin(), message.begin() + std::max(length, 0)};
}

// The number of groups, or a String that says what is wrong with the pattern.
Value regexCheck(Vm& vm, Value, Text source, std::size_t options) {
    auto& pattern = patternFor(vm, source, options);
    if (pattern.code) return Value::integer(pcre2_get_ovector_count(pattern.match.get()) - 1);
    return newString(vm, messageFor(pattern.error) + " at character " + std::to_string(pattern.errorOffset));
}

// A wide copy, made once for all the searches of one subject.
Value regexSubject(Vm& vm, Value, Text text) {
    return text.visit([&](auto codes) {
        return makeString(vm, codes.size(), true, [&](auto* out) { std::ranges::copy(codes, out); });
    });
}

// The first and last index of the match and of each group, nil for a group that took no part. Nil if
// there is no match, or a String that says why the search gave up.
Value regexSearch(Vm& vm, Value, Text source, std::size_t options, Text subject, std::size_t start) {
    auto& pattern = patternFor(vm, source, options);
    if (!pattern.code || !subject.isWide() || start == 0) return Failure::BadArgument;
    if (start > subject.size() + 1) return Value::nil();
    auto match = [&](std::uint32_t flags) {
        return pcre2_match(pattern.code.get(), reinterpret_cast<PCRE2_SPTR>(subject.wide().data()), subject.size(),
                           start - 1, flags, pattern.match.get(), nullptr);
    };
    int groups = match(0);
    if (groups == PCRE2_ERROR_JIT_STACKLIMIT) groups = match(PCRE2_NO_JIT);
    if (groups == PCRE2_ERROR_NOMATCH) return Value::nil();
    if (groups < 0) return newString(vm, messageFor(groups));

    const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(pattern.match.get());
    Object* bounds = newArray(vm, 2 * std::size_t{pcre2_get_ovector_count(pattern.match.get())});
    for (std::size_t index = 0; index < 2 * static_cast<std::size_t>(groups); index += 2) {
        if (offsets[index] == PCRE2_UNSET) continue;
        bounds->slot(index) = Value::integer(offsets[index] + 1);
        bounds->slot(index + 1) = Value::integer(offsets[index + 1]);
    }
    return bounds;
}

} // namespace

PrimitiveGroup regexPrimitives() {
    static constexpr Primitive group[] = {
        primitive<regexCheck>("regexCheck"),
        primitive<regexSubject>("regexSubject"),
        primitive<regexSearch>("regexSearch"),
    };
    return group;
}

} // namespace tenure
