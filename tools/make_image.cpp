// The build's step from st-sources to the base image: make_image FOLDER IMAGE
#include "image/bootstrap.h"
#include "image/replacing_file.h"
#include "image/writer.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/vm.h"

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: make_image FOLDER IMAGE");
    tenure::Vm vm({}, tenure::standardPrimitives());
    bootstrap(vm, tenure::readLibrary(argv[1]));
    tenure::ReplacingFile file(argv[2]);
    writeImage(vm, file.descriptor());
    file.commit();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
