// Control messages whose blocks are written in place become jumps, with no closures and no sends.
#pragma once

#include "compiler/syntax.h"

namespace tenure::compiler {

// The node that does what the message would, or null if it has to be sent.
Node* inlineControl(Node& receiver, const Message& message, Arena& tree);

} // namespace tenure::compiler
