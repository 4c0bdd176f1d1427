#include "tests/support/release.h"

#include "image/machine.h"

#include <future>

namespace tenure {
namespace {

using Threads = InScratchFolder;

// Compiles, collects, finalizes, waits, matches and multiplies, and exits with its own number.
int runNumbered(const std::string& base, int number) {
    Machine machine(ImageSource::embedded(base), {});
    return machine
        .run({{"evaluate:", "Object subclass: Own [ number [ ^" + std::to_string(number) + R"( ] ].
        finalized := 0.
        1 to: 30000 do: [:each | (Array new: 50) at: 1 put: Own new number + each].
        [Object new onFinalizeDo: [finalized := finalized + 1]. nil] value.
        (Delay forMilliseconds: 5) wait.
        ObjectMemory compactMemory.
        Processor finalizeCycle.
        (300 factorial printString matchesRegex: '\d+0') ifTrue: [Smalltalk exit: Own new number * finalized])"}})
        .status;
}

TEST_F(Threads, EachHaveAVmOfTheirOwn) {
    const std::string& base = Release::standard().base;
    auto other = std::async(std::launch::async, runNumbered, base, 7);
    EXPECT_EQ(runNumbered(base, 9), 9);
    EXPECT_EQ(other.get(), 7);
}

} // namespace
} // namespace tenure
