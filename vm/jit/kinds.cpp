#include "vm/jit/kinds.h"

namespace tenure::jit {

namespace {

bool mayHaveClass(Kind kind, Known known) {
    return isUnion(kind) ? std::ranges::count(classesIn(kind), known) != 0 : classIndexOf(kind) == indexOf(known);
}

} // namespace

std::span<const Known> classesIn(Kind unionKind) {
    static constexpr Known all[] = {Known::SmallInteger, Known::LargePositiveInteger, Known::LargeNegativeInteger,
                                    Known::Float};
    return std::span(all).first(unionKind == numberKind ? 4 : unionKind == unsignedKind ? 2 : 3);
}

std::optional<bool> follows(Kind known, Kind tested) {
    if (known == unknownKind) return std::nullopt;
    if (known == tested) return true;
    if (tested == wordKind && known == smallIntegerKind) return true;
    if (tested == numberKind && (known == smallIntegerKind || known == wordKind || known == floatKind)) return true;
    auto overlaps = [](Kind unionKind, Kind other) {
        return isUnion(unionKind) &&
               std::ranges::any_of(classesIn(unionKind), [&](Known each) { return mayHaveClass(other, each); });
    };
    if (overlaps(known, tested) || overlaps(tested, known)) return std::nullopt;
    return false;
}

bool mayBeBoxedNumber(Kind kind) {
    return kind == unknownKind || std::ranges::any_of(classesIn(numberKind).subspan(1),
                                                      [&](Known boxed) { return mayHaveClass(kind, boxed); });
}

bool isImmediate(Kind kind) { return kind != floatKind && std::ranges::count(immediateKinds, kind) != 0; }

} // namespace tenure::jit
