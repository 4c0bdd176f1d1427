// All that the VM knows of a primitive. vm/primitives/primitive.h is how to write one.
#pragma once

#include "vm/object/object.h"
#include "vm/runtime/direct_call.h"

#include <optional>
#include <span>
#include <string_view>

namespace tenure {

class Vm;

// Takes the receiver and the arguments. Answers the result, or a Failure after changing nothing.
using NativeFunction = Value (*)(Vm&, const Value* arguments);

// What a primitive does, for a tier that would do its common case in line. The function remains the definition.
// clang-format off
enum class Intrinsic : std::uint8_t {
    None,
    // On integers of any size, and on Floats.
    Add, Subtract, Multiply, Divide, Less, Greater, LessOrEqual, GreaterOrEqual, Equal, NotEqual,
    // On integers.
    FloorDivide, FloorModulo, Quotient, Remainder, BitAnd, BitOr, BitXor, BitShift, ShiftLeft, ShiftRight, AsFloat,
    HashMultiply,
    // On Floats. A MathFunction is `onDouble`, and fails where that makes a NaN out of a number.
    SquareRoot, Magnitude, Negate, Truncate, MathFunction,
    CharacterValue, AsCharacter, CharacterWithValue, TextEqual,
    Identical, IsNil, NotNil, Not, Class, IsKindOf, IdentityHash, ShallowCopy,
    // See formats.h.
    Size, At, AtPut, FloatAt, FloatAtPut, BasicNew, BasicNewSized,
    New, // only says that the method is `self basicNew initialize`
    BlockValue, BlockArity, Perform, PerformWithArguments, ReturnFromFrame,
    ActiveProcess, TakeSignal, AddSignal, Sleep, Yield, ResumeCoroutine, SuspendCoroutine,
    CallForeign,
};
// clang-format on

struct Primitive {
    enum class Effect : std::uint8_t {
        // The leaves. They may allocate, but neither collect nor look at frames, so they need none.
        Pure,    // on numbers and characters; its arguments decide its result
        Reading, // changes no object that already exists
        Filling, // changes only elements
        Leaf,    // may change any object

        External,  // a leaf that acts outside the VM. It gets a frame, so that a failure does not run it again
        Inspect,   // may read the stack, and change classes and variables, and so the code that is running
        Safepoint, // may collect, which moves the objects that it was given, and may read the stack
        // These two may leave Stack::top anywhere. Where it was, the method answers its receiver.
        Switch,  // goes to another process or frame, or looks for one; compiled code gives it no frame
        Control, // may also replace its own frame
    };

    [[nodiscard]] constexpr bool isLeaf() const { return effect <= Effect::Leaf; }
    [[nodiscard]] constexpr bool needsStack() const { return effect > Effect::External; }
    [[nodiscard]] constexpr bool movesControl() const { return effect >= Effect::Switch; }

    std::string_view name;
    std::size_t arity;
    NativeFunction function;
    Effect effect;
    Intrinsic intrinsic = Intrinsic::None;
    Shape shape{};                        // of the receiver that a FloatAt or a FloatAtPut is for
    double (*onDouble)(double) = nullptr; // of a MathFunction
    std::optional<DirectCall> (*directCallOf)(Vm&, Value receiver) = nullptr; // of a CallForeign
};

using PrimitiveGroup = std::span<const Primitive>;

} // namespace tenure
