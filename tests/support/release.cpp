#include "tests/support/release.h"

#include "image/bootstrap.h"
#include "image/machine.h"
#include "image/replacing_file.h"
#include "image/writer.h"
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
    MachineOptions options{.vm = {}, .jit = {.enabled = false}, .primitives = {primitives_}, .image = {}};
    options.vm.heap.verify = true;
    if (!image.empty()) options.image = image;
    Machine machine(ImageSource::embedded(base), options);
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    int status = machine.run({{"evaluate:", code}}).status;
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
