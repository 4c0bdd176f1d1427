// Every primitive, a group for each topic.
#pragma once

#include "vm/runtime/native_function.h"

#include <vector>

namespace tenure {

PrimitiveGroup objectPrimitives();
PrimitiveGroup arrayPrimitives();
PrimitiveGroup classPrimitives();
PrimitiveGroup controlPrimitives();
PrimitiveGroup processPrimitives();
PrimitiveGroup codePrimitives();

inline std::vector<PrimitiveGroup> standardPrimitives() {
    return {
        objectPrimitives(),
        arrayPrimitives(),
        classPrimitives(),
        controlPrimitives(),
        processPrimitives(),
        codePrimitives(),
    };
}

} // namespace tenure
