#include "tests/image/release.h"

#include "image/bootstrap.h"
#include "image/image.h"
#include "image/replacing_file.h"
#include "image/writer.h"
#include "vm/interpreter/interpreter.h"
#include "vm/primitives/primitives.h"

#include <fstream>

namespace tenure {

namespace fs = std::filesystem;

std::string contentsOf(const fs::path& path) {
    std::string bytes(fs::file_size(path), '\0');
    std::ifstream(path).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) { std::ofstream(path) << bytes; }

LibraryFiles standardLibrary() { return readLibrary(TENURE_LIBRARY); }

Release::Release(LibraryFiles library, PrimitiveGroup primitives) : primitives_(primitives) {
    Vm vm({}, standardPrimitives());
    bootstrap(vm, std::move(library));
    ReplacingFile file("base.image");
    writeImage(vm, file.descriptor());
    file.commit();
    base = contentsOf("base.image");
    fs::remove("base.image");
}

const Release& Release::standard() {
    static const Release release(standardLibrary());
    return release;
}

std::string Release::run(const std::string& code, const std::string& image) const {
    std::vector<PrimitiveGroup> primitives = standardPrimitives();
    primitives.insert(primitives.begin(), {primitives_, imagePrimitives()});
    VmOptions options;
    options.heap.verify = true;
    Vm vm(options, std::move(primitives));
    vm.commandLine = {{"evaluate:", code}};
    if (image.empty())
        startFromBase(vm, ImageSource::embedded(base));
    else
        startFromFile(vm, ImageSource::embedded(base), image);
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    int status = Interpreter(vm).run();
    std::string output = testing::internal::GetCapturedStdout();
    return output + testing::internal::GetCapturedStderr() + (status == 0 ? "" : "exit " + std::to_string(status));
}

void InScratchFolder::SetUp() {
    std::string name = fs::temp_directory_path() / "tenure-XXXXXX";
    ASSERT_TRUE(mkdtemp(name.data()));
    before_ = fs::current_path();
    fs::current_path(folder_ = name);
}

void InScratchFolder::TearDown() {
    fs::current_path(before_);
    fs::remove_all(folder_);
}

} // namespace tenure
