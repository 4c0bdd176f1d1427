// All that depends on the processor: its registers, and how it spells a few simple instructions.
//
// An operand may be any constant and any address, and a result may be the same register as an operand. Only Multiply
// High, DivideUnsigned, a shift by a variable count, and an operation whose result is its right operand may change the
// scratch registers. No flags last from one call of this interface to the next.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace tenure::jit {

// By the processor's own numbers. Those for doubles are the same plus 32.
enum class Reg : std::uint8_t { None = 255 };
inline constexpr std::size_t regCount = 64;
constexpr std::size_t indexOf(Reg reg) { return static_cast<std::size_t>(reg); }
constexpr bool isForDoubles(Reg reg) { return indexOf(reg) >= regCount / 2; }

using RegSet = std::uint64_t;
constexpr RegSet bitOf(Reg reg) { return RegSet{1} << indexOf(reg); }
inline constexpr RegSet generalRegs = UINT32_MAX, doubleRegs = ~generalRegs;

struct Address {
    bool operator==(const Address&) const = default;

    Reg base;
    std::int32_t offset = 0;
    Reg index = Reg::None;
    std::uint8_t shift = 0;
};

// For a double, a constant is its bits.
using Source = std::variant<Reg, std::int64_t, Address>;
inline std::int64_t bitsOf(const void* pointer) { return reinterpret_cast<std::intptr_t>(pointer); }

struct Label {
    bool operator==(const Label&) const = default;
    std::uint32_t id = UINT32_MAX;
};

// In the order of the opcodes of the same names.
// clang-format off
enum class Operation : std::uint8_t {
    Add, Subtract, Multiply, ShiftLeft, ShiftRight, ShiftRightUnsigned, RotateRight, RotateLowRight, BitAnd, BitOr, BitXor,
    MultiplyHigh, DivideUnsigned,
};
enum class DoubleOperation : std::uint8_t { Add, Subtract, Multiply, Divide, SquareRoot, Magnitude, Negate };
// clang-format on

// Between doubles, Below stands for less or equal. At most one side is in memory.
enum class Relation : std::uint8_t { Equal, Less, Below, ShareNoBits };
struct Comparison {
    [[nodiscard]] Comparison operator!() const { return {relation, left, right, bytes, !negated}; }

    Relation relation;
    Source left, right;
    std::uint8_t bytes = 8; // how many of the low ones count
    bool negated = false;
};

struct Conventions {
    Reg frame, vm;
    // Never allocated. The first has a result, of Smalltalk or of C; the second has the Code that is being called.
    Reg scratch, secondScratch, doubleScratch;
    std::array<Reg, 4> arguments; // the receiver first; any more are in the frame
    std::array<Reg, 6> cArguments;
    std::array<Reg, 8> cDoubleArguments; // the first has a result too
    RegSet allocatable, preservedByC;

    // For unwinding: how much stack a push takes, and how much a call does; and DWARF's names.
    int pushBytes, callBytes;
    std::uint8_t dwarfReturnAddress;
    std::array<std::uint8_t, regCount / 2> dwarfNumbers;
};

// Its code runs at any address. It throws std::bad_alloc, or std::logic_error if it is misused.
class Assembler {
public:
    // Null if this processor has none.
    static std::unique_ptr<Assembler> forHost();
    virtual ~Assembler() = default;

    [[nodiscard]] virtual const Conventions& conventions() const = 0;
    virtual std::vector<std::uint8_t> finish() = 0;

    virtual Label newLabel() = 0;
    virtual void bind(Label label) = 0;
    virtual void align(std::uint32_t bytes) = 0;
    [[nodiscard]] virtual std::size_t offset() const = 0;

    // Between any two registers, the bits stay as they are. A narrow load fills with zeros; for a double it is a float.
    virtual void move(Reg to, const Source& from, unsigned bytes = 8) = 0;
    virtual void store(const Address& to, const Source& from, unsigned bytes = 8) = 0; // not from memory
    virtual void clear(const Address& start, int bytes) = 0;                           // a multiple of 32
    virtual void loadAddress(Reg to, const Address& address) = 0;
    virtual void push(Reg reg) = 0;
    virtual void pop(Reg reg) = 0;

    virtual void operate(Operation operation, Reg result, Reg left, const Source& right) = 0;
    // Adds, subtracts or multiplies. The result is written even if it overflows.
    virtual void operateOrJump(Operation operation, Reg result, Reg left, const Source& right, Label ifOverflow) = 0;
    virtual void operate(DoubleOperation operation, Reg result, Reg left, const Source& right) = 0;
    // A word to the nearest double, or a double to a word towards zero; to no SmallInteger, if it has no such word.
    virtual void convert(Reg to, Reg from) = 0;
    // Loads a word, rotates it right and subtracts from it, all in a register for doubles. False if it has no such way.
    virtual bool loadRotated(Reg /*to*/, const Address& /*from*/, int /*count*/, std::int64_t /*less*/) {
        return false;
    }
    // The reverse, which also leaves the word in `copy`.
    virtual bool storeRotated(const Address& /*to*/, Reg /*from*/, int /*count*/, std::int64_t /*less*/, Reg /*copy*/) {
        return false;
    }

    virtual void jumpIf(const Comparison& comparison, Label target) = 0;
    // Not for doubles. It uses the scratch registers, once it has compared.
    virtual void choose(const Comparison& comparison, Reg result, std::int64_t ifTrue, std::int64_t ifFalse) = 0;
    virtual void jump(Label target) = 0;
    virtual void jump(const Source& target) = 0;
    virtual void call(Label target) = 0;
    virtual void call(const Source& target) = 0;
    virtual void callC(const void* function) = 0;
    virtual void returnToCaller() = 0;
    // The same, without a word to the predictor, which still expects a return to one of the calls that were dropped.
    virtual void returnAfterDropping() = 0;
    // Of the machine's own stack. They use the second scratch register, which has the address of a word.
    virtual void saveStackPointer() = 0;
    virtual void restoreStackPointer() = 0;
};

std::unique_ptr<Assembler> makeX64Assembler();
std::unique_ptr<Assembler> makeArm64Assembler();

inline std::unique_ptr<Assembler> Assembler::forHost() {
#if defined(__x86_64__)
    return makeX64Assembler();
#elif defined(__aarch64__)
    return makeArm64Assembler();
#else
    return nullptr;
#endif
}

} // namespace tenure::jit
