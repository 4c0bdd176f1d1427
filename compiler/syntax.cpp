#include "compiler/syntax.h"

namespace tenure::compiler {

std::uint32_t startOf(Node& node) {
    if (const auto* send = node.ifIs<Send>()) return startOf(*send->receiver);
    if (const auto* choice = node.ifIs<Choice>()) return startOf(*choice->condition);
    if (const auto* choice = node.ifIs<NilChoice>()) return startOf(*choice->subject);
    if (const auto* choice = node.ifIs<Cases>()) return startOf(*choice->subject);
    if (const auto* loop = node.ifIs<While>()) return (loop->condition ? loop->condition : loop->body)->position;
    if (const auto* loop = node.ifIs<Count>()) return startOf(loop->start ? *loop->start : *loop->limit);
    return node.position;
}

} // namespace tenure::compiler
