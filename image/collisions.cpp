#include "image/collisions.h"

#include "vm/runtime/classes.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/symbols.h"
#include "vm/runtime/variables.h"
#include "vm/runtime/vm.h"

namespace tenure {

namespace {

void redirectSends(Vm& vm, Method* method, Value selector, Value alias) {
    for (compiler::Decoder decoder(method->bytecode.asObject()->bytes()); !decoder.atEnd();) {
        compiler::Operation operation = decoder.next();
        if (!compiler::isSend(operation.opcode)) continue;
        Value& sent = method->literals()[operation.operands[1]];
        if (sent == selector) vm.heap.store(method, sent, alias);
    }
    for (Value literal : method->literals()) {
        if (isA(literal, Known::BlockClosure)) literal = literal.as<Closure>()->method;
        if (isA(literal, Known::CompiledMethod)) redirectSends(vm, literal.as<Method>(), selector, alias);
    }
}

std::string patternFor(const std::string& selector, std::size_t arity) {
    if (!selector.ends_with(':')) return arity == 0 ? selector : selector + " a";
    std::string pattern;
    for (char each : selector) pattern += each == ':' ? ": a" + std::to_string(arity--) + ' ' : std::string(1, each);
    return pattern;
}

} // namespace

Value aliasOf(Vm& vm, Value selector) { return intern(vm, "library's " + Text(selector).utf8()); }

void sendAliasInLibrary(Vm& vm, Value selector, std::size_t arity) {
    Value alias = aliasOf(vm, selector);
    for (Value entry : vm.classes.entries()) {
        if (entry.isNil()) continue;
        for (Value each : methodsOf(entry.as<Behavior>()).entries()) {
            if (!each.isNil() && isLibrary(each.as<Method>())) redirectSends(vm, each.as<Method>(), selector, alias);
        }
    }

    std::string pattern = patternFor(Text(selector).utf8(), arity), source = pattern + " ^self " + pattern;
    compiler::Arena arena;
    Method* forwarder =
        newMethod(vm, compiler::compileMethod(source, arena), newSourceFile(vm, "upgrade", source, false));
    forwarder->selector = alias;
    Behavior* root = vm.classes[Known::Class];
    while (root->parent()) root = root->parent();
    install(vm, root, forwarder);
}

} // namespace tenure
