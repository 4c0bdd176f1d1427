// The objects that the VM itself holds. With the class table, they are all that an image starts from.
#pragma once

#include "vm/object/layouts.h"

namespace tenure {

// The selectors that the VM sends or looks for. Those after Initialize go to the class VirtualMachine.
enum class Selector : std::uint8_t {
    DoesNotUnderstand,
    Identical,
    NotIdentical,
    BasicNew,
    Initialize,
    RunStatements,
    Launch,
    Resume,
    Start,
    NotBoolean,
    ReadUndefined,
    CannotAssign,
    CannotReturn,
    Unwind,
    NobodyUnderstands,
    StackOverflow,
    StackExhausted,
    LowSpace,
    MemoryExhausted,
    MournersWaiting,
    Scavenged,
    HeapGrown,
    Interrupted,
    Terminated,
    Deadlock,
};

inline constexpr std::string_view selectorNames[] = {
    "doesNotUnderstand:",
    "==",
    "~~",
    "basicNew",
    "initialize",
    "runStatements:",
    "launch",
    "resume:",
    "start:",
    "notBoolean:",
    "readUndefined:in:",
    "cannotAssign:in:",
    "cannotReturn:",
    "unwind:thenReturn:from:",
    "nobodyUnderstands:",
    "stackOverflow",
    "stackExhausted",
    "lowSpace",
    "memoryExhausted",
    "mournersWaiting",
    "scavenged",
    "heapGrown",
    "interrupted",
    "terminated",
    "deadlock",
};

// In the order of the enumeration Failure.
inline constexpr std::string_view failureNames[] = {
    "unavailable",  "badReceiver",  "badArgument", "badIndex", "badValue",  "readOnly",
    "notIndexable", "negativeSize", "noMemory",    "tooLarge", "protected", "systemCall",
};

struct Roots {
    Value symbols; // see symbols.h
    Value symbolCount = Value::integer(0);

    // NameTables of bindings. A program's names hide the library's, but not from the library.
    Value libraryGlobals;
    Value programGlobals;
    Value scriptVariables;

    Value librarySources;              // an Array of SourceFiles
    Value library = Value::integer(0); // the fingerprint of the base image; 0 while that is being built

    Value activeProcess;
    Value mainProcess;
    Value readyQueues; // a ProcessQueue for each priority that has been used
    Value lastMark = Value::integer(0);

    std::array<Value, std::size(selectorNames)> selectors;
    std::array<Value, std::size(failureNames)> failures;

    [[nodiscard]] Value operator[](Failure failure) const { return failures[static_cast<std::size_t>(failure)]; }
    [[nodiscard]] Value operator[](Selector selector) const { return selectors[static_cast<std::size_t>(selector)]; }
    [[nodiscard]] Value newMark() { return lastMark = Value::integer(lastMark.asInteger() + 1); }
    [[nodiscard]] std::span<Value> all() { return {&symbols, sizeof(Roots) / sizeof(Value)}; }
};

} // namespace tenure
