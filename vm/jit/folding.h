// What can be worked out from a node and its inputs alone. The builder and the passes share these rules.
#pragma once

#include "vm/jit/ir.h"

namespace tenure::jit {

std::optional<bool> decide(const Condition& condition);

// An existing node with the same value, or null.
Node* fold(Graph& graph, Node* node);

} // namespace tenure::jit
