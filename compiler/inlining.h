// Control messages whose blocks are written in place become jumps, with no closures and no sends.
#pragma once

#include "compiler/syntax.h"

namespace tenure::compiler {

// Which counting loops are inlined, and with All, caseOf: too. A file that has a method of its own for one of these
// must be able to reach it.
// With None, no other control message is inlined either, and the tree is as it was written.
enum class Loops : std::uint8_t { All, OfLiterals, None };

bool mayBeOverridden(std::string_view selector);

// The node that does what the message would, or null if it has to be sent.
Node* inlineControl(Node& receiver, const Message& message, Loops loops, Arena& tree);

} // namespace tenure::compiler
