// The classes that the VM knows, and the slots that it reads in their instances.
//
// The VM trusts these slots, so programs can read them but only primitives write them. The classes in
// st-sources declare the same names in the same order, which the bootstrap checks.
#pragma once

#include "vm/object/object.h"

#include <array>
#include <utility>

namespace tenure {

// The first entries of the class table. Index 0 is no class.
enum class Known : std::uint32_t {
    UndefinedObject = 1,
    False,
    True,
    Character,
    SmallInteger,
    Float,
    LargePositiveInteger,
    LargeNegativeInteger,
    Fraction,
    ScaledDecimal,
    Array,
    ByteArray,
    WordArray,
    String,
    Symbol,
    Message,
    Behavior,
    Class,
    Metaclass,
    CompiledMethod,
    BlockClosure,
    VariableBox,
    VariableBinding,
    SourceFile,
    Process,
    ProcessQueue,
    Semaphore,
    DescriptorQueue,
    Interrupt,
    Coroutine,
    StackChunk,
    VirtualMachine,
    CType,
    CMemory,
    CPointer,
    CSignature,
    CFunction,
};

// An image has this table too, so that a later VM can convert its objects by slot name.
struct KnownClass {
    std::string_view name;
    Shape shape;
    bool madeByVm; // basicNew, shallowCopy and become: refuse its instances
    // Its own slots, after those that it inherits, with a space after each. Programs may write only the open ones.
    std::string_view trustedSlots{}, openSlots{};
};

inline constexpr KnownClass knownClasses[] = {
    {"", Shape::Free, true},
    {"UndefinedObject", Shape::Fields, true},
    {"False", Shape::Fields, true},
    {"True", Shape::Fields, true},
    {"Character", Shape::Fields, true},
    {"SmallInteger", Shape::Fields, true},
    {"Float", Shape::Longs, true},
    {"LargePositiveInteger", Shape::Longs, true},
    {"LargeNegativeInteger", Shape::Longs, true},
    {"Fraction", Shape::Fields, false, "", "numerator denominator "},
    {"ScaledDecimal", Shape::Fields, false, "", "fraction scale "},
    {"Array", Shape::Pointers, false},
    {"ByteArray", Shape::Bytes, false},
    {"WordArray", Shape::Words, false},
    {"String", Shape::Bytes, false},
    {"Symbol", Shape::Bytes, true},
    {"Message", Shape::Fields, false, "", "selector arguments "},
    {"Behavior", Shape::Fields, true,
     "superclass methods instanceKind instSize trustedSize flags instVarNames firstSubclass nextSibling "
     "previousSibling "},
    {"Class", Shape::Fields, true, "name classVariables classInstanceVariables sharedPoolNames namespace ",
     "comment category traits "},
    {"Metaclass", Shape::Fields, true, "thisClass "},
    {"CompiledMethod", Shape::Pointers, true,
     "selector methodClass outerCode bytecode sourceFile notes signature code ", "pragmas category "},
    {"BlockClosure", Shape::Pointers, true, "method "},
    {"VariableBox", Shape::Fields, true},
    {"VariableBinding", Shape::Fields, true, "key value varies "},
    {"SourceFile", Shape::Fields, true, "name text form isLibrary namespaces "},
    {"Process", Shape::Fields, true, "nextLink previousLink queue stack priority grant alarm interrupts errorNumber ",
     "joiners "},
    {"ProcessQueue", Shape::Fields, false, "first last "},
    {"Semaphore", Shape::Fields, false, "excessSignals "},
    {"DescriptorQueue", Shape::Fields, true},
    {"Interrupt", Shape::Fields, false, "process scope isForced deadline position next "},
    {"Coroutine", Shape::Fields, false, "stack "},
    {"StackChunk", Shape::Stack, true, "", "used previous depth resume frame coroutine roles epoch "},
    {"VirtualMachine", Shape::Fields, true},
    // See vm/foreign/layouts.h.
    {"CType", Shape::Fields, false, "scalarKind referent "},
    {"CMemory", Shape::Fields, true, "run array start origin "},
    {"CPointer", Shape::Fields, true, "memory position limit type "},
    {"CSignature", Shape::Fields, true, "run record types "},
    {"CFunction", Shape::Fields, false, "signature address "},
};

constexpr const KnownClass& layoutOf(Known known) { return knownClasses[static_cast<std::size_t>(known)]; }
constexpr ClassIndex indexOf(Known known) { return ClassIndex{static_cast<std::uint32_t>(known)}; }
constexpr Kind kindOf(Known known, Shape shape) { return kindOf(indexOf(known), shape); }
constexpr Kind kindOf(Known known) { return kindOf(known, layoutOf(known).shape); }

// The kind of each immediate value, by its low five bits.
inline constexpr auto immediateKinds = [] {
    std::array<Kind, 32> kinds{};
    for (std::size_t bits = 0; bits < kinds.size(); ++bits) {
        Value value = Value::fromBits(bits);
        Known known = value.isInteger()      ? Known::SmallInteger
                      : value.isSmallFloat() ? Known::Float
                      : value.isCharacter()  ? Known::Character
                      : value.isTrue()       ? Known::True
                      : value.isFalse()      ? Known::False
                                             : Known::UndefinedObject;
        kinds[bits] = kindOf(known, Shape::Fields);
    }
    return kinds;
}();

inline Kind kindOf(Value value) {
    if (value.isObject()) [[likely]]
        return value.asObject()->kind();
    return immediateKinds[value.bits() % immediateKinds.size()];
}

// Whether the value's class is exactly this one.
inline bool isA(Value value, Known known) { return classIndexOf(kindOf(value)) == indexOf(known); }

template <class Layout> inline constexpr std::size_t slotsIn = sizeof(Layout) / wordBytes - 1;
constexpr std::size_t slotAtOffset(ByteCount offset) { return offset / wordBytes - 1; }

struct Behavior : Object {
    // Some method of this class may be running on a receiver that is no longer one of its instances.
    static constexpr std::int64_t hasStrayReceivers = 1;
    static constexpr std::int64_t madeByVm = 2;
    static constexpr std::int64_t isText = 4; // its elements are Characters
    // Some instance of this class or of a subclass has been made weak.
    static constexpr std::int64_t hasWeakened = 8;
    static constexpr std::int64_t hasHadSubclasses = 16;
    // No part of the instances' format.
    static constexpr std::int64_t history = hasStrayReceivers | hasWeakened | hasHadSubclasses;

    Value superclass;
    Value methods; // a NameTable
    Value instanceKind;
    Value instSize;
    Value trustedSize; // how many leading slots of an instance only primitives may write
    Value flags;
    Value instVarNames; // its own, as an Array of Symbols
    Value firstSubclass;
    Value nextSibling;
    Value previousSibling;

    [[nodiscard]] Behavior* parent() const { return superclass.asOrNull<Behavior>(); }
    [[nodiscard]] Kind kindOfInstances() const { return Kind{static_cast<std::uint32_t>(instanceKind.asInteger())}; }
    [[nodiscard]] bool has(std::int64_t flag) const { return (flags.asInteger() & flag) != 0; }
    void set(std::int64_t flag) { flags = Value::integer(flags.asInteger() | flag); }
    [[nodiscard]] bool isMetaclass() const { return classIndex() == indexOf(Known::Metaclass); }
};

// Class-instance variables are bindings, not slots, so a class never changes size.
struct Class : Behavior {
    Value name;
    Value classVariables;         // a NameTable
    Value classInstanceVariables; // a NameTable
    Value sharedPoolNames;
    Value nameSpace; // the name of the one that holds it; nil for most
    Value comment;
    Value category;
    Value traits;
};

struct Metaclass : Behavior {
    Value thisClass;
};

// A method, a block's body or a top-level statement. Its literals are its indexed slots.
struct Method : Object {
    Value selector;    // nil unless a method
    Value methodClass; // nil in a block, and until installed
    Value outerCode;   // of a block: the Method that it stands in
    Value bytecode;
    Value sourceFile;
    Value notes;     // where its source is, and its variables' names; see source_files.h
    Value signature; // arity and register count
    Value code;      // the interpreter's linked form, disguised as a SmallInteger; or nil
    Value pragmas;   // nil, or an Array of selectors and argument Arrays in turn
    Value category;

    static constexpr std::size_t signatureIndex = 6;
    static constexpr unsigned arityBits = 8;
    [[nodiscard]] std::size_t arity() const { return signature.asSize() % (1U << arityBits); }
    [[nodiscard]] std::size_t registerCount() const { return signature.asSize() >> arityBits; }
    [[nodiscard]] std::span<Value> literals() { return slots().subspan(slotsIn<Method>); }
    [[nodiscard]] Method* home() { return outerCode.isNil() ? this : outerCode.as<Method>()->home(); }
};

// The captured values are its indexed slots.
struct Closure : Object {
    Value method;

    [[nodiscard]] Value* captured() { return &method + 1; }
};

struct Symbol : Object {};

struct Box : Object {
    Value value;
};

struct Binding : Object {
    static constexpr std::size_t valueIndex = 1;

    Value key;
    Value value;
    Value varies; // true once compiled code may no longer take the value for a constant
};

struct SourceFile : Object {
    Value name;
    Value text; // UTF-8, which may be deflated; see source_files.h
    Value form;
    Value isLibrary;
    Value namespaces; // nil, or an Array of positions, each with the name of the namespace from there on, or nil
};

struct Message : Object {
    Value selector;
    Value arguments;
};

struct Fraction : Object {
    Value numerator;
    Value denominator;
};

struct ScaledDecimal : Object {
    Value fraction; // an Integer or a Fraction
    Value scale;
};

struct Process : Object {
    Value nextLink;
    Value previousLink;
    Value queue; // the ProcessQueue that it waits in, or nil
    Value stack; // its newest StackChunk; nil once it has ended
    Value priority;
    // Nil outside a wait. Within one, false until it is handed a signal, and then the Semaphore that this came from, or
    // true if a descriptor is ready.
    // The wait is over only once the process has taken the signal: an interrupt before that passes it on.
    Value grant;
    Value alarm;       // the Interrupt that ends its wait, if that is timed
    Value interrupts;  // the first of those that have yet to land
    Value errorNumber; // the errno that its last call of C has left
    Value joiners;     // nil, or a Semaphore where others wait for it to end
};

struct ProcessQueue : Object {
    Value first;
    Value last;
};

struct Semaphore : ProcessQueue {
    Value excessSignals; // nil counts as zero
};

// Something for a process to run, in the midst of whatever it is doing.
struct Interrupt : Object {
    Value process;  // nil unless it is set for later or has yet to land
    Value scope;    // the mark of the frame that it concerns, or nil for the whole process
    Value isForced; // it lands even in a clean-up block
    Value deadline;
    Value position; // among the alarms, while it is set for later
    Value next;     // among those that have yet to land
};

// A stack that runs on top of whichever process resumes it.
struct Coroutine : Object {
    Value stack; // its newest StackChunk while it is suspended, the Process while it runs, and otherwise nil
};

} // namespace tenure
