// The file itself: what is written, and what comes of one that is damaged or of a save that is cut short.
#include "image/format.h"
#include "tests/support/release.h"

#include <csignal>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <random>
#include <sys/wait.h>
#include <thread>

namespace tenure {
namespace {

using testing::HasSubstr;

class ImageFile : public InScratchFolder {
protected:
    void SetUp() override {
        InScratchFolder::SetUp();
        ASSERT_EQ(run("big := Array new: 20000 withAll: 'x'. fixed := 'f' copy makeFixed. Smalltalk snapshot: 'a'"),
                  "");
        image = contentsOf("a");
    }

    static std::string run(const std::string& code, const std::string& from = "") {
        return Release::standard().run(code, from);
    }

    static std::string refusalOf(std::string_view bytes) try {
        writeFile("b", bytes);
        return "it loaded" + run("", "b");
    } catch (const std::runtime_error& error) {
        return error.what();
    }

    // With its checksum made right again.
    [[nodiscard]] std::string withHeader(const auto& change) const {
        ImageHeader header = ImageHeader::parse(image, image.size());
        change(header);
        header.checksum = checksumOf(bytesOf(std::span(&header, 1)).substr(0, offsetof(ImageHeader, checksum)));
        return std::string(bytesOf(std::span(&header, 1))) + image.substr(sizeof header);
    }

    std::string image;
    std::mt19937 random{5};
};

TEST_F(ImageFile, BaseIsReproducible) { EXPECT_TRUE(Release(standardLibrary()).base == Release::standard().base); }

TEST_F(ImageFile, SaysWhatIsWrong) {
    EXPECT_EQ(refusalOf(image), "it loaded");
    EXPECT_THAT(refusalOf(Release::standard().base), HasSubstr("b is a base image"));
    EXPECT_EQ(refusalOf(""), "b is empty, and so not a Tenure image");
    EXPECT_EQ(refusalOf("3 printNl"), "b is not a Tenure image");
    EXPECT_EQ(refusalOf(image.substr(0, 5)), "b is truncated: it has 5 bytes of its header");
    EXPECT_EQ(refusalOf(image + "\n"), "b is damaged: 1 bytes follow its end");
    EXPECT_THAT(refusalOf(withHeader([](ImageHeader& it) { ++it.format; })), HasSubstr("b is from a newer Tenure"));
    EXPECT_THAT(refusalOf(withHeader([](ImageHeader& it) { it.release = 99'002'003; })),
                HasSubstr("b is from a newer Tenure, 99.2.3"));
}

TEST_F(ImageFile, RefusesEveryTruncation) {
    for (int round = 0; round < 30; ++round)
        EXPECT_THAT(refusalOf(image.substr(0, 1 + random() % (image.size() - 1))), HasSubstr("b is truncated"));
}

TEST_F(ImageFile, RefusesEveryFlippedBit) {
    auto refusalOfFlipIn = [&](std::size_t byte) {
        std::string damaged = image;
        damaged[byte] = static_cast<char>(damaged[byte] ^ 1 << random() % 8);
        return refusalOf(damaged);
    };
    for (std::size_t byte = 0; byte < sizeof(ImageHeader); ++byte)
        EXPECT_THAT(refusalOfFlipIn(byte), HasSubstr(byte < 8 ? "is not a Tenure image" : "is damaged")) << byte;
    for (int round = 0; round < 40; ++round) {
        EXPECT_THAT(refusalOfFlipIn(8 + random() % (image.size() - 8)), HasSubstr("is damaged"));
        EXPECT_THAT(refusalOfFlipIn(image.size() - 1 - random() % 8000), HasSubstr("is damaged"));
    }
}

TEST_F(ImageFile, OutlivesKillsDuringSaves) {
    for (int round = 0; round < 8; ++round) {
        pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) _exit(run("[Smalltalk snapshot: 'a'] whileFalse", "a").empty() ? 0 : 1);
        std::this_thread::sleep_for(std::chrono::microseconds(10'000 + random() % 60'000));
        kill(child, SIGKILL);
        int status = 0;
        waitpid(child, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        EXPECT_EQ(run("{big size. fixed} printNl", "a"), "#(20000 'f')\n");
    }
    // A kill just between naming the new file and renaming it can leave it, but then it is whole.
    int nameless = open(".", O_WRONLY | O_TMPFILE, 0600);
    if (nameless < 0) return;
    close(nameless);
    for (const auto& entry : std::filesystem::directory_iterator(".")) {
        if (entry.path().extension() != ".partial") continue;
        EXPECT_EQ(run("big size printNl", entry.path()), "20000\n");
    }
}

} // namespace
} // namespace tenure
