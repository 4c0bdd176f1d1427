// The primitives behind st-sources/foreign.
#pragma once

#include "vm/runtime/native_function.h"

#include <vector>

namespace tenure {

PrimitiveGroup cTypePrimitives();
PrimitiveGroup cMemoryPrimitives();
PrimitiveGroup directCallPrimitives();
PrimitiveGroup cCallPrimitives();
PrimitiveGroup sqlitePrimitives();

inline std::vector<PrimitiveGroup> foreignPrimitives() {
    return {cTypePrimitives(), cMemoryPrimitives(), directCallPrimitives(), cCallPrimitives(), sqlitePrimitives()};
}

} // namespace tenure
