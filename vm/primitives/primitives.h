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
PrimitiveGroup arithmeticPrimitives();
PrimitiveGroup integerPrimitives();
PrimitiveGroup floatPrimitives();
PrimitiveGroup timePrimitives();

inline std::vector<PrimitiveGroup> standardPrimitives() {
    return {
        objectPrimitives(),
        arrayPrimitives(),
        classPrimitives(),
        controlPrimitives(),
        processPrimitives(),
        codePrimitives(),
        arithmeticPrimitives(),
        integerPrimitives(),
        floatPrimitives(),
        timePrimitives(),
    };
}

} // namespace tenure
