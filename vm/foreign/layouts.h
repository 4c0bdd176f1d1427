// The objects that stand for things in C. Only primitives write these slots.
//
// An address means nothing in another run, so what holds one also holds the object that stands for its run.
#pragma once

#include "vm/foreign/scalars.h"

namespace tenure {

class Signature;

struct CType : Object {
    Value scalarKind; // nil counts as void
    Value referent;   // of a pointer: a CType

    [[nodiscard]] CKind cKind() const { return static_cast<CKind>(scalarKind.asInteger()); }
    [[nodiscard]] CType* target() const { return referent.as<CType>(); }
};

// What all the pointers into one block share, so that they die together.
struct CMemory : Object {
    Value run;    // nil once it is freed
    Value array;  // the object whose bits it is; nil outside the heap
    Value start;  // its first position; nil if only C knows that there is any memory there
    Value origin; // the address of position 0, while the memory is sure to be there and to stay; otherwise nil
};

struct CPointer : Object {
    Value memory;
    Value position; // an address, as a signed Integer; or an offset in the memory's array
    Value limit;    // the position after its last byte, or nil if that is not known
    Value type;     // of what it points to

    [[nodiscard]] CMemory* block() const { return memory.as<CMemory>(); }
};

// Fixed, so that compiled code may point at it.
struct CSignature : Object {
    Value run;
    Value record; // the address of its Signature, as a SmallInteger
    Value types;  // a constant Array of CTypes: the result's, and then the parameters'

    [[nodiscard]] const Signature& signature() const { return *reinterpret_cast<const Signature*>(record.asSize()); }
    [[nodiscard]] CType* resultType() const { return types.asObject()->slot(0).as<CType>(); }
    [[nodiscard]] CType* parameterType(std::size_t index) const {
        return types.asObject()->slot(1 + index).as<CType>();
    }
};

// Both slots are nil unless a call is one primitive: see direct_calls.cpp. They are set once in each run.
struct CFunction : Object {
    Value signature;
    Value address; // a SmallInteger
};

} // namespace tenure
