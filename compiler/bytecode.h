// Tenure's bytecode: the portable form of a method, as the compiler emits it and an image keeps it.
//
// The machine has registers. Register 0 is the receiver and the arguments follow it. The rest are
// handed out like a stack, and each is written as it is handed out, so one number says all there is
// to say about liveness: before an instruction, registers 0 .. live-1 hold values and no other does.
// A named variable keeps its register, and so its object, until its scope ends.
//
// Bytecode knows nothing about classes. Arithmetic is a send like any other, and every variable that
// is not local is named, not numbered. The interpreter specializes both when it first runs them, so
// reshaping a class or redefining a method never needs the compiler.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tenure::compiler {

// X(name, operands). Operand letters:
//   w  a register that is written: a live one, or the first that is not
//   r  a register that is read       l  a literal's index       n  a number
//   t  the index of an instruction   *  any number of further registers that are read
// clang-format off
#define TENURE_OPCODES(X)                                                                                             \
    X(Move,           "wr")    /* w := r */                                                                           \
    X(LoadLiteral,    "wl")    /* w := l */                                                                           \
    X(LoadNils,       "wn")    /* n registers from w on := nil */                                                     \
    X(GetVariable,    "wl")    /* w := the field, class variable or global named l */                                 \
    X(SetVariable,    "rl")    /* the field, class variable or global named l := r */                                 \
    X(MakeBox,        "wr")    /* w := a new box that holds r, for a variable that closures share */                  \
    X(GetBox,         "wr")    /* w := what box r holds */                                                            \
    X(SetBox,         "rr")    /* the box in the first r now holds the second */                                      \
    X(MakeArray,      "wn")    /* w := a new Array of n nils */                                                       \
    X(SetElement,     "rrn")   /* element n, from 0, of the Array in the first r := the second */                     \
    X(MakeClosure,    "wl*")   /* w := a closure of block l over copies of the registers */                           \
    X(Unpack,         "wn")    /* opens a block: register 0 := the closure's first value, n from w on := the rest */  \
    X(Send,           "wl*")   /* w := the answer to selector l; the registers are receiver and arguments */          \
    X(SendLiteral,    "wlrl")  /* w := the answer of r to selector l, with the second l as the one argument */        \
    X(SendSuper,      "wl*")   /* as Send, but lookup starts above the method's class */                              \
    X(Jump,           "t")     /* forward only */                                                                     \
    X(JumpIfTrue,     "rt")    /* forward only; an error unless r is a Boolean */                                     \
    X(JumpIfFalse,    "rt")    /* forward only; an error unless r is a Boolean */                                     \
    X(JumpIfNil,      "rt")    /* forward only */                                                                     \
    X(JumpIfNotNil,   "rt")    /* forward only */                                                                     \
    X(Loop,           "t")     /* the only backward jump besides Count; both check for interrupts */                  \
    X(Count,          "rrlt")  /* ends a pass of to:by:do: (counter, limit, step, body); see below */                 \
    X(Primitive,      "wl")    /* runs primitive l: w := its result; or w := why it failed, and skips the Return */   \
    X(MarkHome,       "w")     /* w := a number that names this activation, for blocks that return from it */         \
    X(Return,         "r")     /* answers r to the caller */                                                          \
    X(ReturnLiteral,  "l")     /* answers l to the caller */                                                          \
    X(ReturnFromHome, "rr")    /* answers the first r from the activation that the second names */
// clang-format on
//
// Count is a short cut through the two instructions that always follow it: the SendLiteral of #+ that
// steps the counter, and the Loop back to the comparison with the limit. If the counter, the limit
// and their sum are SmallIntegers it steps the counter, then goes to the body or past those two.
// Otherwise it does nothing.
//
// Primitive is a method's first instruction, is followed by a Return of w, and w is arity + 1.
// MarkHome comes next, before any other, and its register stays live to the method's end.
// A block that captures anything starts with Unpack. Its first captured value is always the
// receiver, or nil if it has no use for one. A block that captures nothing is a literal closure.

enum class Opcode : std::uint8_t {
#define TENURE_OPCODE_NAME(name, operands) name,
    TENURE_OPCODES(TENURE_OPCODE_NAME)
#undef TENURE_OPCODE_NAME
};

struct OpcodeInfo {
    std::string_view name;
    std::string_view operands;
};

inline constexpr OpcodeInfo opcodeTable[] = {
#define TENURE_OPCODE_INFO(name, operands) {#name, operands},
    TENURE_OPCODES(TENURE_OPCODE_INFO)
#undef TENURE_OPCODE_INFO
};

constexpr const OpcodeInfo& infoOf(Opcode opcode) { return opcodeTable[static_cast<std::size_t>(opcode)]; }

constexpr bool isSend(Opcode opcode) { return opcode >= Opcode::Send && opcode <= Opcode::SendSuper; }

inline constexpr std::size_t maxRegisters = 1000;
inline constexpr std::size_t maxArguments = 255;

struct Operation {
    Opcode opcode;
    std::uint32_t live;     // how many registers hold values before it runs
    std::uint32_t position; // the byte of the source file that it came from
    std::span<const std::uint32_t> operands;
};

// An operation is stored as its opcode, then as LEB128 numbers: live, the signed distance from the
// previous position, and the operands, with a count before those that `*` stands for.
class Decoder {
public:
    // An image from another VM has a table of its own.
    explicit Decoder(std::span<const std::uint8_t> bytecode, std::span<const OpcodeInfo> table = opcodeTable)
        : rest_(bytecode), table_(table) {}

    [[nodiscard]] bool atEnd() const { return rest_.empty(); }
    [[nodiscard]] std::size_t bytesLeft() const { return rest_.size(); }
    // The operands stay valid until the next call.
    Operation next();

private:
    std::span<const std::uint8_t> rest_;
    std::span<const OpcodeInfo> table_;
    std::uint32_t position_ = 0;
    std::vector<std::uint32_t> operands_;
};

} // namespace tenure::compiler
