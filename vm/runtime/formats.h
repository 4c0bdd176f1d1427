// The rules for indexing, making and comparing objects, which the primitives and both tiers go by.
#pragma once

#include "vm/object/layouts.h"

#include <optional>

namespace tenure {

// The indexed part of the objects of one class and shape.
struct Indexing {
    enum class Element : std::uint8_t { None, Value, Unsigned, Character };

    Indexing(const Behavior* behavior, Shape shape)
        : first(behavior->instSize.asSize()), isWritable(!behavior->has(Behavior::madeByVm)),
          isIndirect(shape == Shape::Indirect), isWeak(shape == Shape::WeakElements || shape == Shape::Weak),
          widthShift(elementShift(isIndirect ? Shape::Words : shape)) {
        Shape declared = shapeOf(behavior->kindOfInstances());
        if (declared == Shape::Pointers || declared == Shape::WeakElements) element = Element::Value;
        if (holdsBits(declared) && shape != Shape::Fields)
            element = behavior->has(Behavior::isText) ? Element::Character : Element::Unsigned;
    }

    // The greatest Unsigned, or code of a Character, that an element can hold as the object is.
    [[nodiscard]] std::uint64_t greatest() const { return ~std::uint64_t{0} >> (64 - (8 << widthShift)); }

    Element element = Element::None;
    std::size_t first; // the named slots before it
    bool isWritable;   // unless the object itself is read-only
    bool isIndirect;   // the elements are those of Object::contents()
    bool isWeak;
    unsigned widthShift; // the base 2 logarithm of an element's bytes
};

// Why the class cannot have an instance with so many elements, if it cannot.
inline std::optional<Failure> refusalToMake(const Behavior* behavior, std::size_t elements) {
    Shape shape = shapeOf(behavior->kindOfInstances());
    if (elements != 0 && (shape == Shape::Fields || shape == Shape::Ephemeron)) return Failure::NotIndexable;
    if (behavior->has(Behavior::madeByVm)) return Failure::Protected;
    if (elements > Object::maxSize - behavior->instSize.asSize()) return Failure::TooLarge;
    return std::nullopt;
}

// The class that a metaclass stands for, if its instances are only a few named slots, which a tier may make in line.
inline const Behavior* plainClassOf(const Behavior* metaclass) {
    if (!metaclass->isMetaclass()) return nullptr;
    const auto* made = static_cast<const Metaclass*>(metaclass)->thisClass.as<Behavior>();
    bool isPlain = shapeOf(made->kindOfInstances()) == Shape::Fields && made->instSize.asSize() < Object::overflowSize;
    return isPlain && !refusalToMake(made, 0) ? made : nullptr;
}

// The VM relies on the slots and the places of any others.
inline bool hasOrdinaryInstances(const Behavior* behavior) {
    return !behavior->has(Behavior::madeByVm) && behavior->trustedSize.asSize() == 0;
}

// A Float or an integer that is not immediate. Compiled code makes and drops such boxes at will, so == looks inside.
inline constexpr std::uint32_t boxedNumberClasses = 3;
inline bool isBoxedNumber(Value value) {
    static_assert(static_cast<std::uint32_t>(Known::Float) + 2 ==
                  static_cast<std::uint32_t>(Known::LargeNegativeInteger));
    return value.isObject() &&
           static_cast<std::uint32_t>(value.asObject()->classIndex()) - static_cast<std::uint32_t>(Known::Float) <
               boxedNumberClasses;
}

inline bool areIdentical(Value one, Value other) {
    if (one == other || !isBoxedNumber(other)) [[likely]]
        return one == other;
    return kindOf(one) == kindOf(other) &&
           std::ranges::equal(one.asObject()->elements<std::uint64_t>(), other.asObject()->elements<std::uint64_t>());
}

} // namespace tenure
