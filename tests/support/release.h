// One release of Tenure within the test's own process: a library, its base image, and runs on that.
#pragma once

#include "image/library.h"
#include "vm/runtime/native_function.h"

#include <filesystem>
#include <gtest/gtest.h>

namespace tenure {

std::string contentsOf(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view bytes);
LibraryFiles standardLibrary();

class Release {
public:
    // `primitives` come before the standard ones, and so replace them.
    explicit Release(LibraryFiles library, PrimitiveGroup primitives = {});
    static const Release& standard();

    // Runs code on the base image, or on a saved one. Answers all that it prints, and any exit status but 0.
    [[nodiscard]] std::string run(const std::string& code, const std::string& image = "") const;

    std::string base;

private:
    PrimitiveGroup primitives_;
};

// Each test runs in an empty folder of its own.
class InScratchFolder : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

private:
    std::filesystem::path folder_, before_;
};

} // namespace tenure
