// The build's step from st-sources to the base image: make_image FOLDER SCRIPT IMAGE
//
// A run pays for each page of the image that it touches, and more if it writes there, as linking a method does. So the
// script is run once, and the methods that it needed go side by side, with what they refer to after them.
#include "image/bootstrap.h"
#include "image/machine.h"
#include "image/replacing_file.h"
#include "image/writer.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/text.h"

#include <iostream>
#include <set>
#include <unordered_set>

namespace tenure {

namespace {

using Origin = std::tuple<std::string, std::uint32_t, std::uint32_t>;

Origin originOf(const Method* method) {
    auto [start, end] = notesOf(method).body;
    return {Text(method->sourceFile.as<SourceFile>()->name).utf8(), start, end};
}

void forEachMethod(Vm& vm, const std::function<void(Method*)>& visit) {
    vm.heap.forEachObject([&](Object* object) {
        if (isA(object, Known::CompiledMethod)) visit(static_cast<Method*>(object));
    });
}

std::set<Origin> methodsRunBy(const std::string& script, const ImageSource& image) {
    if (!std::freopen("/dev/null", "w", stdout)) throw std::runtime_error("cannot open /dev/null");
    Machine machine(image, {});
    if (machine.run({{"script:", script}}).status != 0) throw std::runtime_error(script + " failed");
    std::set<Origin> origins;
    forEachMethod(machine.vm, [&](const Method* method) {
        if (Code::of(method)) origins.insert(originOf(method));
    });
    return origins;
}

// Lookups read symbols, classes, bindings and any method's selector. They read nothing of the rest.
Ranking rankingFor(Vm& vm, const std::set<Origin>& needed) {
    std::unordered_set<Object*> methods, parts;
    forEachMethod(vm, [&](Method* method) {
        if (!needed.contains(originOf(method))) return;
        methods.insert(method);
        for (Value part : method->slots()) {
            if (part.isObject() && part != method->notes) parts.insert(part.asObject());
        }
    });
    return [=, &vm](Object* object) {
        if (isA(object, Known::CompiledMethod)) return methods.contains(object) ? 0 : 3;
        if (parts.contains(object)) return 1;
        bool isNamed = isA(object, Known::VariableBinding) || vm.classes.isKindOf(object, Known::Behavior);
        return isNamed ? 2 : isA(object, Known::Symbol) ? 4 : 5;
    };
}

void makeImage(const char* folder, const char* script, const char* path) {
    Vm vm({}, standardPrimitives());
    bootstrap(vm, readLibrary(folder));
    ReplacingFile draft(path), file(path);
    writeImage(vm, draft.descriptor());
    Ranking ranking = rankingFor(vm, methodsRunBy(script, ImageSource::file(draft.descriptor())));
    writeImage(vm, file.descriptor(), VmDescription::current(), ranking);
    file.commit();
}

} // namespace

} // namespace tenure

int main(int argc, char** argv) try {
    if (argc != 4) throw std::runtime_error("usage: make_image FOLDER SCRIPT IMAGE");
    tenure::makeImage(argv[1], argv[2], argv[3]);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
