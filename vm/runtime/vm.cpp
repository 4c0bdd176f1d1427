#include "vm/runtime/vm.h"

#include "vm/runtime/symbols.h"

#include <cstring>
#include <stdexcept>
#include <string>

namespace tenure {

Vm::Vm(const VmOptions& options, std::vector<PrimitiveGroup> primitives)
    : heap(*this, options.heap), code(*this), stack(*this, options.maxStack), scheduler(*this), events(*this),
      primitives_(std::move(primitives)) {}

const Primitive* Vm::primitiveNamed(std::string_view name) const {
    for (PrimitiveGroup group : primitives_) {
        auto found = std::ranges::find(group, name, &Primitive::name);
        if (found != group.end()) return &*found;
    }
    return nullptr;
}

Method* Vm::methodFor(Selector selector) {
    if (Code* found = code.lookup(classes[Known::VirtualMachine]->classIndex(), roots[selector]))
        return found->method.as<Method>();
    throw std::runtime_error("VirtualMachine no longer understands #" +
                             std::string(selectorNames[static_cast<std::size_t>(selector)]));
}

Value Vm::reasonFor(Value failure) {
    const char* name = failure.asFailure() == Failure::SystemCall ? strerrorname_np(failure.asErrno()) : nullptr;
    return name ? intern(*this, name) : roots[failure.asFailure()];
}

void Vm::beginSweeping(const std::function<bool(Object*)>& isDead) {
    if (optimizer) optimizer->sweep(isDead);
    code.beginSweeping();
}

void Vm::visitRoots(const RootVisitor& visit) {
    visit(roots.all());
    stack.visitRoots(visit);
    for (Handle& handle : handles) visit({&handle.value, 1});
    for (Handle& pin : pins) visit({&pin.value, 1});
}

} // namespace tenure
