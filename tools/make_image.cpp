// The build's step from st-sources to the base image: make_image FOLDER IMAGE
#include "image/bootstrap.h"
#include "image/image.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/vm.h"

#include <fstream>
#include <iostream>

int main(int argc, char** argv) try {
    using namespace tenure;
    if (argc != 3) throw std::runtime_error("usage: make_image FOLDER IMAGE");
    Vm vm({}, standardPrimitives());
    bootstrap(vm, argv[1]);
    std::vector<std::uint64_t> words = writeImage(vm);

    std::ofstream out;
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out.open(argv[2], std::ios::binary);
    out.write(reinterpret_cast<const char*>(words.data()), static_cast<std::streamsize>(words.size() * wordBytes));
    out.close();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
