// How a function's arguments and result travel, in both directions.
//
// libffi knows every case. The common one, where all fit in registers, does without it: x86-64 and AArch64 both fill
// their integer and floating registers independently, so one C++ function type can stand for all such signatures.
#pragma once

#include "vm/foreign/scalars.h"

#include <ffi.h>

#include <deque>
#include <vector>

namespace tenure {

class Signature {
public:
    static constexpr std::size_t maxParameters = 127, integerRegisters = 6, floatingRegisters = 8;

    struct Member {
        ByteCount offset;
        CKind kind;
    };

    struct Part {
        static Part scalar(CKind kind);
        // `members` are all its scalars, or those in its first 64 bytes. Nothing if libffi cannot pass it.
        static std::optional<Part> aggregate(ByteCount size, ByteCount alignment, std::span<const Member> members);

        auto operator<=>(const Part&) const = default;

        // The short way for SmallIntegers, which is to know no more of an integer type than its range.
        [[nodiscard]] bool takes(Value value) const {
            return value.isInteger() && value.asInteger() >= least && value.asInteger() <= most;
        }
        // Nil if the type is no integer, or the word no SmallInteger.
        [[nodiscard]] Value smallIntegerIn(Word word) const {
            auto unused = static_cast<unsigned>(64 - 8 * size) % 64;
            auto number = least < 0 ? static_cast<std::int64_t>(word << unused) >> unused
                                    : static_cast<std::int64_t>(word << unused >> unused);
            return number >= least && number <= most ? Value::integer(number) : Value::nil();
        }

        CKind kind;
        ByteCount size, alignment;
        std::vector<CKind> elements{}; // of a plain struct that travels as the aggregate does
        std::int64_t least = 1, most = 0;
    };

    // The result comes first. A variadic function has some fixed parameters, and any other has no such count.
    // A signature lasts as long as the process, since C may keep the address of a callback for that long.
    static const Signature& of(const std::vector<Part>& parts, std::optional<std::size_t> fixedCount);
    Signature(std::vector<Part> parts, std::optional<std::size_t> fixedCount);

    [[nodiscard]] const Part& result() const { return parts_.front(); }
    [[nodiscard]] std::span<const Part> parameters() const { return std::span(parts_).subspan(1); }
    // Only scalars, no long double, and few enough of them.
    [[nodiscard]] bool fitsRegisters() const { return scalarCount_ <= maxParameters; }
    // The same, and none of them is floating.
    [[nodiscard]] bool fitsIntegerRegisters() const { return integerCount_ <= maxParameters; }
    // The number of parameters if the one or the other holds, so that one comparison settles both; else too many.
    [[nodiscard]] std::size_t scalarCount() const { return scalarCount_; }
    [[nodiscard]] std::size_t integerCount() const { return integerCount_; }
    [[nodiscard]] ffi_cif* closureDescription() const { return &incoming_.cif; }

    // Room for a result that is an aggregate; none for a scalar.
    using Room = std::vector<std::max_align_t>;
    [[nodiscard]] Room roomForResult() const {
        return result().kind == CKind::Aggregate ? Room(result().size / sizeof(std::max_align_t) + 1) : Room();
    }

    // There must be at least `integerRegisters` words. Answers the result's Word.
    __attribute__((no_sanitize("undefined"))) Word call(Word address, const Word* words, void* room) const {
        if (!fitsIntegerRegisters())
            return fitsRegisters() ? callWithFloats(address, words) : callByFfi(address, words, room);
        return reinterpret_cast<Word (*)(Word, ...)>(address)(words[0], words[1], words[2], words[3], words[4],
                                                              words[5]);
    }

private:
    struct Struct {
        ffi_type type;
        std::vector<ffi_type*> elements;
    };
    struct Description {
        void prepare(std::optional<std::size_t> fixedCount);

        std::vector<ffi_type*> types;
        mutable ffi_cif cif{}; // libffi only reads it, but does not say so
    };

    Word callWithFloats(Word address, const Word* words) const;
    Word callByFfi(Word address, const Word* words, void* room) const;
    ffi_type* describe(const Part& part);

    std::vector<Part> parts_;
    std::size_t scalarCount_ = SIZE_MAX, integerCount_ = SIZE_MAX;
    std::deque<Struct> structs_;
    Description incoming_, outgoing_;
    std::optional<std::size_t> halved_; // the parameter that is two in the second of those
};

} // namespace tenure
