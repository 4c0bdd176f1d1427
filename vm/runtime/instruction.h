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

// An operator has an instruction for each kind of operand. The next one takes a literal argument.
#define TENURE_INTEGRAL(X, name) X(name##Integer) X(name##IntegerLiteral)
#define TENURE_NUMERIC(X, name) TENURE_INTEGRAL(X, name) X(name##Float) X(name##FloatLiteral)

// clang-format off
#define TENURE_INSTRUCTIONS(X)                                                                                        \
    /* As in the bytecode. MarkFrame is a Primitive that only gives its frame a role. */                              \
    X(Move) X(LoadLiteral) X(LoadNils) X(MakeBox) X(GetBox) X(SetBox) X(MakeArray) X(SetElement) X(MakeClosure)       \
    X(Unpack) X(Jump) X(JumpIfTrue) X(JumpIfFalse) X(JumpIfNil) X(JumpIfNotNil) X(Loop) X(Count) X(Primitive)         \
    X(MarkFrame) X(MarkHome) X(Return) X(ReturnLiteral) X(ReturnFromHome)                                             \
    /* Variables. The guarded ones hold for one kind of receiver. */                                                  \
    X(UnlinkedVariable) X(GetField) X(SetField) X(GetBinding) X(SetBinding) X(GetGuarded) X(SetGuarded)               \
    /* Sends that make a frame. */                                                                                    \
    X(UnlinkedSend) X(Send0) X(Send1) X(SendLiteral) X(Send2) X(Send3) X(SendMany) X(SendSuper) X(SendPolymorphic)    \
    X(Value0) X(Value1) X(Value2) X(NewInitialized)                                                                   \
    /* Sends that need no frame. */                                                                                   \
    X(Getter) X(Setter) X(AnswerSelf) X(AnswerLiteral) X(CallPrimitive) X(New) X(Size) X(At) X(AtLiteral) X(AtPut)    \
    X(ByteAt) X(ByteAtPut) X(CharacterAt) X(Not) X(IsNil) X(NotNil)                                                   \
    X(Identical) X(IdenticalLiteral) X(NotIdentical) X(NotIdenticalLiteral) X(Same) X(SameLiteral)                    \
    TENURE_NUMERIC(X, Add) TENURE_NUMERIC(X, Subtract) TENURE_NUMERIC(X, Multiply) TENURE_NUMERIC(X, Divide)          \
    TENURE_NUMERIC(X, Less) TENURE_NUMERIC(X, Greater) TENURE_NUMERIC(X, LessOrEqual)                                 \
    TENURE_NUMERIC(X, GreaterOrEqual) TENURE_NUMERIC(X, Equal) TENURE_NUMERIC(X, NotEqual)                            \
    TENURE_INTEGRAL(X, FloorDivide) TENURE_INTEGRAL(X, FloorModulo) TENURE_INTEGRAL(X, BitAnd)                        \
    TENURE_INTEGRAL(X, BitOr) TENURE_INTEGRAL(X, BitXor) TENURE_INTEGRAL(X, BitShift) TENURE_INTEGRAL(X, ShiftLeft)   \
    TENURE_INTEGRAL(X, ShiftRight)                                                                                    \
    /* What the VM's own return addresses lead to. */                                                                 \
    X(LeaveTrap) X(LeaveChunk)
// clang-format on

enum class Op : std::uint16_t {
#define TENURE_INSTRUCTION_NAME(name) name,
    TENURE_INSTRUCTIONS(TENURE_INSTRUCTION_NAME)
#undef TENURE_INSTRUCTION_NAME
};

using Register = std::uint16_t;

class Code;

// The alignment makes an instruction's address a word that no Value has: see Value::isReturnAddress.
struct alignas(32) Instruction {
    Op op = Op::Move;
    Register top = 0; // where a callee's frame starts: past the live registers and its own header
    Kind kind{};      // of the receiver, in an instruction that guards on it

    // A send's result, receiver and first two arguments; otherwise the operands, in the bytecode's order.
    Register a = 0, b = 0, c = 0, d = 0;

    union {
        Value literal{};
        const Register* registers; // all of a send's or a closure's, where there may be many
    };

    union {
        Code* callee = nullptr;
        NativeFunction function;
        Instruction* target;
        std::size_t index; // of a slot
        Value constant;
        struct {
            std::int32_t ifTrue, ifFalse; // bytes to where a test's result leads
        } next;
    };
};

static_assert(sizeof(Instruction) == 32);

} // namespace tenure
