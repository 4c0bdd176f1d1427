// tenure.h, as a host uses it.
#include "tools/embedding/tenure.h"

#include <gmock/gmock.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

namespace {

using testing::HasSubstr;

class Embedding : public testing::Test {
protected:
    void TearDown() override {
        EXPECT_TRUE(tenure_close(vm)) << tenure_error(nullptr);
        std::filesystem::remove(file);
    }

    // Its printString, or the error.
    std::string print(tenure_value* value) {
        const char* text = tenure_to_string(vm, tenure_send(vm, value, "printString", nullptr, 0), nullptr);
        return text ? text : tenure_error(vm);
    }
    std::string print(const std::string& source) { return print(tenure_eval(vm, source.c_str())); }
    void define(const char* name, std::size_t count, tenure_function function, void* data = nullptr) {
        ASSERT_TRUE(tenure_set_global(vm, name, tenure_from_function(vm, function, count, data)));
    }
    void defineRun() {
        define("Run", 1, [](tenure_vm* inner, tenure_value* const* arguments, size_t, void*) {
            return tenure_send(inner, arguments[0], "value", nullptr, 0);
        });
    }

    tenure_vm* vm = tenure_open_limited(nullptr, 64 << 20);
    std::string file = testing::TempDir() + "embedding-" + std::to_string(getpid());
};

TEST_F(Embedding, KeepsVariablesAndClassesBetweenEvaluations) {
    EXPECT_EQ(print("total := 40. Object subclass: Adder [ add: n [ ^n + 2 ] ]. nil"), "nil");
    EXPECT_EQ(print("Adder new add: total"), "42");
    EXPECT_EQ(print(tenure_global(vm, "Adder")), "Adder");
    EXPECT_THAT(print(tenure_global(vm, "Absent")), HasSubstr("Absent"));
}

TEST_F(Embedding, ConvertsBothWays) {
    tenure_value* elements[] = {tenure_nil(vm),
                                tenure_from_bool(vm, true),
                                tenure_from_int(vm, INT64_MIN),
                                tenure_from_double(vm, 1e300),
                                tenure_from_string(vm, "λ"),
                                tenure_from_bytes(vm, "\0\xff", 2)};
    EXPECT_EQ(print(tenure_from_array(vm, elements, 6)), "#(nil true -9223372036854775808 1.0e300 'λ' #[0 255])");
    bool truth = false;
    int64_t integer = 0;
    double real = 0;
    size_t length = 0;
    EXPECT_TRUE(tenure_is_nil(elements[0]) && tenure_to_bool(vm, elements[1], &truth) && truth);
    EXPECT_TRUE(tenure_to_int(vm, elements[2], &integer) && integer == INT64_MIN);
    EXPECT_TRUE(tenure_to_double(vm, tenure_eval(vm, "7 / 2"), &real) && real == 3.5);
    EXPECT_TRUE(tenure_to_bytes(vm, elements[5], &length) && length == 2);
    const char* text = tenure_to_string(vm, tenure_from_text(vm, "é\0\xff", 4), &length);
    EXPECT_EQ(std::string(text, length), std::string("é\0\xff", 4));

    EXPECT_FALSE(tenure_to_int(vm, tenure_eval(vm, "1 << 63"), &integer));
    EXPECT_STREQ(tenure_error(vm), "an Integer of 64 bits is expected, not an instance of LargePositiveInteger");
    EXPECT_FALSE(tenure_to_double(vm, elements[4], &real) || tenure_to_string(vm, elements[5], nullptr));
}

TEST_F(Embedding, HoldsObjectsAcrossCollectionsUntilTheyAreReleased) {
    tenure_value* held = tenure_eval(vm, "weak := WeakArray with: 'held' copy. weak first");
    tenure_value* again = tenure_retain(vm, held);
    tenure_release(vm, held);
    print("ObjectMemory scavenge; compactMemory");
    EXPECT_STREQ(tenure_to_string(vm, again, nullptr), "held");
    tenure_release(vm, again);
    EXPECT_EQ(print("ObjectMemory compactMemory. weak first"), "nil");
}

TEST_F(Embedding, GivesErrorsBackAfterUnwinding) {
    EXPECT_EQ(tenure_last_failure(vm), TENURE_NONE);
    EXPECT_THAT(print("log := 0.\n[1 / 0] ensure: [log := 1]"), HasSubstr("ZeroDivide"));
    EXPECT_EQ(tenure_last_failure(vm), TENURE_ERROR);
    EXPECT_THAT(tenure_backtrace(vm), HasSubstr("evaluated text:2"));
    EXPECT_EQ(print(tenure_send(vm, tenure_exception(vm), "class", nullptr, 0)), "ZeroDivide");
    EXPECT_EQ(print("log"), "1");
    EXPECT_THAT(print("3 +"), HasSubstr("SyntaxError"));
    EXPECT_THAT(print("Semaphore new wait"), HasSubstr("Deadlock"));
    EXPECT_THAT(print("Processor terminateActive"), HasSubstr("terminated"));
    EXPECT_THAT(print(tenure_send(vm, tenure_nil(vm), "at:", nullptr, 0)), HasSubstr("takes 1 argument"));
}

TEST_F(Embedding, RefusesAnotherVmsValue) {
    tenure_vm* other = tenure_open(nullptr);
    EXPECT_EQ(print(tenure_eval(other, "Object new")), "a value belongs to another VM");
    tenure_close(other);
}

TEST_F(Embedding, AnExitIsAResult) {
    defineRun();
    for (std::string source :
         {"Smalltalk exit: 3", "[Smalltalk exit: 3] fork. Semaphore new wait", "Run value: [Smalltalk exit: 3]"}) {
        EXPECT_EQ(
            tenure_eval(vm,
                        ("log := 0. [[" + source + ". log := 10] on: Error do: []] ensure: [log := log + 1]").c_str()),
            nullptr);
        EXPECT_EQ(tenure_last_failure(vm), TENURE_EXITED) << source;
        EXPECT_EQ(tenure_exit_status(vm), 3);
        EXPECT_EQ(print("Processor yield. log"), "1");
    }
}

TEST_F(Embedding, PrintsNothingUnasked) {
    testing::internal::CaptureStderr();
    print("[nil foo] fork. Processor yield. Warning signal: 'careful'");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_THAT(tenure_reports(vm), testing::AllOf(HasSubstr("#foo"), HasSubstr("careful")));
    EXPECT_STREQ(tenure_reports(vm), "");
}

TEST_F(Embedding, LeavesSignalsAlone) {
    auto handlers = [] {
        std::vector<void*> all;
        for (int signal = 1; signal < 32; ++signal) {
            struct sigaction action {};
            sigaction(signal, nullptr, &action);
            all.push_back(reinterpret_cast<void*>(action.sa_handler));
        }
        return all;
    };
    auto before = handlers();
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    EXPECT_EQ(print("out := FileStream open: '/dev/fd/" + std::to_string(ends[1]) +
                    "' mode: 'a'. (Delay forMilliseconds: 1) wait. 1"),
              "1");
    for (int end : ends) close(end);
    EXPECT_THAT(print("out nextPutAll: 'lost'; close"), HasSubstr("Broken pipe"));
    EXPECT_EQ(handlers(), before);
}

TEST_F(Embedding, LimitsTheHeap) {
    EXPECT_THAT(print("[| all | all := OrderedCollection new. [all add: (Array new: 1000)] repeat] value"),
                HasSubstr("OutOfMemory"));
    std::string big(100 << 20, 'a');
    EXPECT_THAT(print(tenure_from_string(vm, big.c_str())), HasSubstr("OutOfMemory"));
    for (int round = 0; round < 300; ++round) {
        tenure_value* garbage = tenure_from_bytes(vm, big.data(), 1 << 20);
        ASSERT_NE(garbage, nullptr) << tenure_error(vm);
        tenure_release(vm, garbage);
    }
    EXPECT_EQ(print("6 * 7"), "42");
}

TEST_F(Embedding, CallsTheHostsFunctions) {
    int calls = 0;
    auto twice = [](tenure_vm* inner, tenure_value* const* arguments, size_t, void* data) {
        ++*static_cast<int*>(data);
        int64_t number = 0;
        if (!tenure_to_int(inner, arguments[0], &number)) return static_cast<tenure_value*>(nullptr);
        return number < 0    ? tenure_fail(inner, "negative")
               : number == 0 ? arguments[0]
                             : tenure_from_int(inner, 2 * number);
    };
    define("Twice", 1, twice, &calls);
    EXPECT_EQ(print("#(0 21 -1 nil) collect: [:each | [Twice value: each] on: Error do: #messageText]"),
              "#(0 42 'negative' 'an Integer of 64 bits is expected, not an instance of UndefinedObject')");
    EXPECT_THAT(print("Twice value"), HasSubstr("takes 1 argument, not 0"));
    EXPECT_EQ(calls, 4);
}

TEST_F(Embedding, AHostFunctionCanEnterAgain) {
    defineRun();
    EXPECT_EQ(print("Run value: [Run value: [ObjectMemory compactMemory. 'deep' copy]]"), "'deep'");
    EXPECT_EQ(print("[Run value: [1 / 0]] on: ZeroDivide do: [#caught]"), "#caught");
    EXPECT_THAT(print("again := [Run value: again]. again value"), HasSubstr("nested 100 deep"));
    define("Close", 0, [](tenure_vm* inner, tenure_value* const*, size_t, void*) {
        return tenure_from_bool(inner, tenure_close(inner));
    });
    EXPECT_EQ(print("Close value"), "false");
}

TEST_F(Embedding, OpensASavedImage) {
    defineRun();
    EXPECT_EQ(print("kept := 42. Smalltalk snapshot: '" + file + "'"), "false");
    tenure_close(std::exchange(vm, tenure_open(file.c_str())));
    ASSERT_NE(vm, nullptr) << tenure_error(nullptr);
    EXPECT_EQ(print("kept"), "42");
    defineRun();
    EXPECT_EQ(print("Run value: [1]"), "1");
    EXPECT_EQ(tenure_open("/no/such.image"), nullptr);
    EXPECT_THAT(tenure_error(nullptr), HasSubstr("/no/such.image"));
}

TEST_F(Embedding, ClosingWritesFilesAndEndsCallsOfC) {
    auto descriptors = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); };
    print("(Delay forMilliseconds: 1) wait"); // libuv keeps a pipe for the process
    auto before = descriptors();
    tenure_vm* other = tenure_open(nullptr);
    std::string source = "out := FileStream write: '" + file + R"('. out nextPutAll: 'kept'.
        sort := CLibrary process function: 'void qsort(void *, size_t, size_t, int (*)(void *, void *))'.
        reached := Semaphore new.
        {sort. sort blocking} do: [:each |
            [each value: 'abc' asCString value: 3 value: 1 value: [:a :b | reached signal. Semaphore new wait]] fork.
            reached wait])";
    EXPECT_NE(tenure_eval(other, source.c_str()), nullptr) << tenure_error(other);
    EXPECT_TRUE(tenure_close(other));
    EXPECT_EQ((std::stringstream() << std::ifstream(file).rdbuf()).str(), "kept");
    EXPECT_EQ(descriptors(), before);

    other = tenure_open(nullptr);
    tenure_eval(other, "(out := FileStream write: '/dev/full') nextPutAll: 'lost'");
    EXPECT_FALSE(tenure_close(other));
    EXPECT_THAT(tenure_error(nullptr), HasSubstr("No space left"));
}

TEST_F(Embedding, ThreadsCanInterrupt) {
    static std::atomic<bool> hasBegun;
    define("Begin", 0,
           [](tenure_vm* inner, tenure_value* const*, size_t, void*) { return hasBegun = true, tenure_nil(inner); });
    defineRun();
    tenure_interrupt(vm); // nothing is running
    for (std::string endless : {"Begin value. [] repeat", "Begin value. (Delay forSeconds: 1000) wait",
                                "[Begin value. [] repeat] forkAt: 60", "Run value: [Begin value. [] repeat]"}) {
        hasBegun = false;
        std::jthread watchdog([this] {
            while (!hasBegun) std::this_thread::yield();
            tenure_interrupt(vm);
        });
        EXPECT_EQ(print("log := 0. [[" + endless + "] on: Exception do: []] ensure: [log := 1]"), "Interrupted")
            << endless;
        EXPECT_EQ(tenure_last_failure(vm), TENURE_INTERRUPTED);
        watchdog.join();
        EXPECT_EQ(print("log"), "1");
    }
}

TEST_F(Embedding, ThreadsCanInterruptAtAnyMoment) {
    print("bystander := [Semaphore new wait] fork");
    {
        std::jthread watchdog([this](const std::stop_token& stop) {
            while (!stop.stop_requested()) tenure_interrupt(vm);
        });
        for (int round = 0; round < 3000; ++round) {
            tenure_value* answer = tenure_eval(vm, "(1 to: 50) inject: 0 into: [:sum :each | sum + each]");
            ASSERT_TRUE(answer || tenure_last_failure(vm) == TENURE_INTERRUPTED) << tenure_backtrace(vm);
            tenure_release(vm, answer);
        }
    }
    EXPECT_EQ(print("bystander isTerminated"), "false");
    EXPECT_STREQ(tenure_reports(vm), "");
}

TEST(EmbeddingThreads, EachHasAVmThatCallsC) {
    auto work = [] {
        tenure_vm* own = tenure_open(nullptr);
        tenure_value* answer = tenure_eval(own, R"(
            sort := (CLibrary process function: 'void qsort(void *, size_t, size_t, int (*)(uint8_t *, uint8_t *))') blocking.
            bytes := (20 to: 1 by: -1) asByteArray.
            sort value: bytes value: 20 value: 1 value: [:a :b | a value - b value].
            bytes first + 1000 factorial printString size)");
        int64_t number = 0;
        EXPECT_TRUE(tenure_to_int(own, answer, &number) && number == 2569) << tenure_error(own);
        EXPECT_TRUE(tenure_close(own));
    };
    std::jthread first(work), second(work);
}

TEST(EmbeddingThreads, WorkersRunAndEndWithTheirVm) {
    auto threadCount = [] { return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task")); };
    tenure_vm* own = tenure_open(nullptr);
    tenure_value* answer = tenure_eval(own, R"(
        (Worker run: [:inbox | inbox send: 0. [] repeat]) next.
        ((1 to: 40) parallelCollect: [:each | each squared]) sum)");
    int64_t number = 0;
    EXPECT_TRUE(tenure_to_int(own, answer, &number) && number == 22140) << tenure_error(own);
    auto before = threadCount();
    EXPECT_TRUE(tenure_close(own)) << tenure_error(nullptr);
    EXPECT_LT(threadCount(), before);
}

} // namespace
