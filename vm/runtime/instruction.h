// Bytecode as the interpreter runs it: decoded once, a fixed size each, with its inline cache inside.
//
// Every send and every named variable starts out Unlinked. Its first run finds out what it meets and
// rewrites it to the narrowest instruction that will do: an integer addition, a field load, a direct
// call. When that instruction's guard fails it is rewritten to a wider one. So the instruction itself
// is the type feedback, and one that is still Unlinked has never run.
#pragma once

#include "vm/object/layouts.h"
#include "vm/runtime/native_function.h"

namespace tenure {

// A send with one argument has two instructions in a row: the second takes the argument from a literal.
#define TENURE_BINARY(X, name) X(name) X(name##Literal)
#define TENURE_NUMERIC(X, name) TENURE_BINARY(X, name##Integer) TENURE_BINARY(X, name##Float)

// clang-format off
#define TENURE_INSTRUCTIONS(X)                                                                                        \
    /* As in the bytecode. MarkFrame is a Primitive that only gives its frame a role. */                              \
    X(Move) X(LoadLiteral) X(LoadNils) X(MakeBox) X(GetBox) X(SetBox) X(MakeArray) X(SetElement) X(MakeClosure)       \
    X(Unpack) X(Jump) X(JumpIfTrue) X(JumpIfFalse) X(JumpIfNil) X(JumpIfNotNil) X(Loop) X(Count) X(Primitive)         \
    X(MarkFrame) X(MarkHome) X(Return) X(ReturnLiteral) X(ReturnFromHome)                                             \
    /* Variables. The guarded ones hold for one kind of receiver. */                                                  \
    X(UnlinkedVariable) X(GetField) X(SetField) X(GetBinding) X(SetBinding) X(GetGuarded) X(SetGuarded)               \
    X(UnlinkedSend)                                                                                                   \
    /* Sends that enter `callee`. */                                                                                  \
    X(Send0) TENURE_BINARY(X, Send1) X(Send2) X(Send3) X(SendMany)                                                    \
    X(Value0) TENURE_BINARY(X, Value1) X(Value2) X(NewInitialized)                                                    \
    /* Sends that need no frame. */                                                                                   \
    X(Getter) TENURE_BINARY(X, Setter) X(AnswerSelf) X(AnswerConstant) X(New)                                         \
    X(Native0) TENURE_BINARY(X, Native1) X(NativeMany)                                                                \
    X(Size) TENURE_BINARY(X, At) X(AtPut) TENURE_BINARY(X, ByteAt) X(ByteAtPut) TENURE_BINARY(X, CharacterAt)         \
    X(CharacterAtPut)                                                                                                 \
    TENURE_NUMERIC(X, Add) TENURE_NUMERIC(X, Subtract) TENURE_NUMERIC(X, Multiply) TENURE_NUMERIC(X, Divide)          \
    TENURE_BINARY(X, FloorDivide) TENURE_BINARY(X, FloorModulo) TENURE_BINARY(X, BitAnd) TENURE_BINARY(X, BitOr)      \
    TENURE_BINARY(X, BitXor) TENURE_BINARY(X, BitShift) TENURE_BINARY(X, ShiftLeft) TENURE_BINARY(X, ShiftRight)      \
    /* Tests: sends that answer a Boolean, and also take the branches on it that follow. */                           \
    X(Not) X(IsNil) X(NotNil) TENURE_BINARY(X, Identical) TENURE_BINARY(X, NotIdentical) TENURE_BINARY(X, Same)       \
    TENURE_NUMERIC(X, Less) TENURE_NUMERIC(X, Greater) TENURE_NUMERIC(X, LessOrEqual)                                 \
    TENURE_NUMERIC(X, GreaterOrEqual) TENURE_NUMERIC(X, Equal) TENURE_NUMERIC(X, NotEqual)                            \
    /* What the VM's own return addresses lead to. */                                                                 \
    X(LeaveTrap) X(LeaveChunk) X(CompiledCall) X(ResumeCompiled)
// clang-format on

enum class Op : std::uint16_t {
#define TENURE_INSTRUCTION_NAME(name) name,
    TENURE_INSTRUCTIONS(TENURE_INSTRUCTION_NAME)
#undef TENURE_INSTRUCTION_NAME
};

constexpr bool entersCallee(Op op) { return op >= Op::Send0 && op <= Op::NewInitialized; }
constexpr bool isTest(Op op) { return op >= Op::Not && op <= Op::NotEqualFloatLiteral; }
constexpr bool isCompiled(Op op) { return op >= Op::CompiledCall; }
constexpr bool isOnFloats(Op op) {
    auto within = [op](Op first, Op last) {
        return op >= first && op <= last && (static_cast<int>(op) - static_cast<int>(first)) % 4 >= 2;
    };
    return within(Op::AddInteger, Op::DivideFloatLiteral) || within(Op::LessInteger, Op::NotEqualFloatLiteral);
}

using Register = std::uint16_t;
inline constexpr Register noRegister = 0xFFFF;

class Code;

// The alignment makes an instruction's address a word that no Value has: see Value::isReturnAddress.
struct alignas(32) Instruction {
    constexpr Instruction() : literal(), callee(nullptr) {}

    Op op = Op::Move;
    Register top = 0; // where a callee's frame starts: past the live registers and its own header
    Kind kind{};      // of the receiver, in an instruction that guards on it

    // A send's result, receiver and first two arguments; otherwise the operands, in the bytecode's order.
    Register a = 0, b = 0, c = 0, d = 0;

    // In `d` of a Loop or a Count: how many more passes it makes before it tells the optimizer.
    // In `d` of an instruction on Floats: which operands have also been SmallIntegers.
    static constexpr Register integerReceiver = 1, integerArgument = 2;

    union {
        Value literal;             // or the binding of a variable
        std::uint64_t header;      // of the object to make
        const Register* registers; // all of a send's or a closure's, and then `noRegister`
    };

    union {
        Code* callee;
        NativeFunction function;
        Instruction* target;
        std::size_t index; // of a slot
        Value block;
        struct {
            std::int32_t ifTrue, ifFalse; // bytes to where a test's result leads
        } next;
    };
};

static_assert(sizeof(Instruction) == 32);

} // namespace tenure
