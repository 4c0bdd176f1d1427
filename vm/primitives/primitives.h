// Every primitive, a group for each topic.
#pragma once

#include "vm/runtime/native_function.h"

#include <vector>

namespace tenure {

PrimitiveGroup objectPrimitives();
PrimitiveGroup arrayPrimitives();
PrimitiveGroup bitsPrimitives();
PrimitiveGroup classPrimitives();
PrimitiveGroup controlPrimitives();
PrimitiveGroup processPrimitives();
PrimitiveGroup codePrimitives();
PrimitiveGroup debuggerPrimitives();
PrimitiveGroup characterPrimitives();
PrimitiveGroup textPrimitives();
PrimitiveGroup regexPrimitives();
PrimitiveGroup bufferPrimitives();
PrimitiveGroup filePrimitives();
PrimitiveGroup osPrimitives();
PrimitiveGroup codecPrimitives();
PrimitiveGroup digestPrimitives();
PrimitiveGroup jsonReaderPrimitives();
PrimitiveGroup jsonWriterPrimitives();
PrimitiveGroup csvPrimitives();
PrimitiveGroup socketPrimitives();
PrimitiveGroup httpPrimitives();
PrimitiveGroup arithmeticPrimitives();
PrimitiveGroup integerPrimitives();
PrimitiveGroup floatPrimitives();
PrimitiveGroup timePrimitives();
PrimitiveGroup memoryPrimitives();
PrimitiveGroup inspectionPrimitives();
PrimitiveGroup historyPrimitives();
PrimitiveGroup surveyPrimitives();

inline std::vector<PrimitiveGroup> standardPrimitives() {
    return {
        objectPrimitives(), arrayPrimitives(),      classPrimitives(),      controlPrimitives(),  processPrimitives(),
        codePrimitives(),   characterPrimitives(),  textPrimitives(),       regexPrimitives(),    bufferPrimitives(),
        filePrimitives(),   osPrimitives(),         arithmeticPrimitives(), integerPrimitives(),  floatPrimitives(),
        timePrimitives(),   memoryPrimitives(),     inspectionPrimitives(), historyPrimitives(),  codecPrimitives(),
        digestPrimitives(), jsonReaderPrimitives(), jsonWriterPrimitives(), csvPrimitives(),      socketPrimitives(),
        httpPrimitives(),   bitsPrimitives(),       surveyPrimitives(),     debuggerPrimitives(),
    };
}

} // namespace tenure
