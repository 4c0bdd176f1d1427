#include "vm/inspection/call_tree.h"

#include "vm/runtime/methods.h"
#include "vm/runtime/text.h"
#include "vm/runtime/variables.h"
#include "vm/runtime/vm.h"

namespace tenure {

namespace {

std::string lineOf(Method* method, std::uint32_t position) {
    std::string file = Text(method->sourceFile.as<SourceFile>()->name).utf8();
    return file.substr(file.rfind('/') + 1) + ":" +
           std::to_string(compiler::locate(sourceTextOf(method), position).line);
}

// Those of the program's that have no selector are told apart by where they begin.
std::string describe(Method* method) {
    bool isAnonymous = !isLibrary(method) && method->selector.isNil();
    return nameOf(method) + (isAnonymous ? " (" + lineOf(method, notesOf(method).body.start) + ")" : "");
}

} // namespace

std::span<const InlineScope> CallTree::activationsFrom(Frame frame, std::size_t deepest) {
    if (std::exchange(generation_, vm_.code.generation()) != vm_.code.generation()) positions_.clear();
    activations_.clear();
    for (; frame && activations_.size() < deepest; frame = frame.caller())
        frame.forEachActivation([&](Code* code, Instruction* at) { activations_.push_back({nullptr, code, at}); });
    hasOlderFrames_ = static_cast<bool>(frame);
    auto oldest = std::find_if(activations_.rbegin(), activations_.rend(),
                               [&](const InlineScope& each) { return !isLibrary(each.code->method.as<Method>()); });
    if (!hasOlderFrames_ && oldest != activations_.rend()) activations_.erase(oldest.base(), activations_.end());
    return activations_;
}

const CallTree::Position& CallTree::positionOf(const InlineScope& activation) {
    auto [entry, isNew] = positions_.try_emplace(activation.at);
    if (auto* method = activation.code->method.as<Method>(); isNew) {
        std::uint32_t position = activation.code->siteOf(activation.at).position;
        entry->second = {intern(describe(method)), intern(lineOf(method, position)), isLibrary(method)};
    }
    return entry->second;
}

std::size_t CallTree::add(std::span<const InlineScope> activations) {
    std::size_t call = hasOlderFrames_ ? callFrom(0, intern("(older frames)")) : 0;
    for (auto each = activations.rbegin(); each != activations.rend(); ++each)
        call = callFrom(call, positionOf(*each).method);
    return call;
}

// A method that calls itself stays one call.
std::size_t CallTree::callFrom(std::size_t caller, Name name) {
    if (calls[caller].name == name) return caller;
    auto [entry, isNew] = callees_.try_emplace({caller, name}, calls.size());
    if (isNew) calls.push_back({caller, name, 0});
    return entry->second;
}

} // namespace tenure
