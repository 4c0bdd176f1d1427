// All that the optimizer knows of a C function whose arguments are numbers in registers.
#pragma once

#include <cstdint>
#include <vector>

namespace tenure {

struct DirectCall {
    // Of a CFunction. The first has a fixed object, which stands for this description.
    static constexpr std::size_t signatureSlot = 0, addressSlot = 1;

    struct Parameter {
        bool isDouble;
        std::int64_t least, most; // of an integer
    };

    // Takes the Vm, the function's address and its raw arguments, and answers as the primitive would.
    const void* wrapper;
    std::vector<Parameter> parameters;
};

} // namespace tenure
