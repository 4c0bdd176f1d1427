#include "image/machine.h"

#include "image/image.h"
#include "image/image_files.h"
#include "image/workers.h"
#include "vm/foreign/primitives.h"
#include "vm/primitives/primitives.h"

namespace tenure {

namespace {

std::vector<PrimitiveGroup> withStandardPrimitives(std::vector<PrimitiveGroup> primitives) {
    std::ranges::copy(standardPrimitives(), std::back_inserter(primitives));
    std::ranges::copy(foreignPrimitives(), std::back_inserter(primitives));
    primitives.push_back(imagePrimitives());
    primitives.push_back(workerPrimitives());
    return primitives;
}

} // namespace

Machine::Machine(const ImageSource& base, const MachineOptions& options)
    : vm(options.vm, withStandardPrimitives(options.primitives)), first_(vm.handles, Value::nil()) {
    if (options.jit.enabled) optimizer_.emplace(vm, options.jit);
    if (options.claimsImage) vm.service<ImageFiles>().claim(*options.image);
    vm.service<MachineOptions>() = options; // for its Workers
    first_.value = options.isCopy  ? loadCopy(vm, base)
                   : options.image ? loadFile(vm, base, *options.image)
                                   : loadBase(vm, base);
}

Exit Machine::run(std::vector<std::vector<std::string>> steps) {
    vm.commandLine = std::move(steps);
    runToEnd(vm, std::exchange(first_.value, Value::nil()).as<Process>());
    return std::exchange(vm.exit, std::nullopt).value_or(Exit{1});
}

} // namespace tenure
