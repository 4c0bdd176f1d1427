#include "tests/memory/test_heap.h"

#include <cstring>
#include <gtest/gtest.h>
#include <random>
#include <thread>

namespace tenure {
namespace {

constexpr ByteCount mega = ByteCount{1} << 20;

// A list in roots[0], whose links count down to zero.
void growList(TestHeap& test, std::int64_t length) {
    for (std::int64_t count = 0; count < length; ++count) {
        test.roots[0] = test.pair(Value::integer(count), test.roots[0]);
        test.safepoint();
    }
}

TEST(Heap, ShiftingALargeArrayKeepsItsYoungElements) {
    TestHeap test;
    constexpr std::size_t size = 12'000;
    Object* array = test.makeOld(Shape::Pointers, size);
    test.roots[0] = array;
    std::vector<Value> model(size);
    std::minstd_rand random(1);
    for (int round = 1; round <= 1000; ++round) {
        std::size_t slot = random() % size, from = random() % size;
        test.store(array, slot, test.pair(model[slot] = Value::integer(round), Value::nil()));
        std::size_t to = round % 2 == 0 ? random() % size : std::min(from + random() % 3, size - 1);
        if (round % 4 == 1) std::swap(from, to);
        std::size_t count = random() % (size - std::max(from, to) + 1);
        std::memmove(static_cast<void*>(model.data() + to), model.data() + from, count * wordBytes);
        test.heap.shift(array, array->slots().subspan(from, count), array->body<Value>() + to);
        if (round % 50 != 0) continue;
        test.heap.scavenge();
        for (std::size_t each = 0; each < size; ++each)
            ASSERT_EQ(array->slot(each).isNil() ? Value::nil() : array->slot(each).asObject()->slot(0), model[each]);
    }
}

TEST(Heap, CompactionKeepsOrderAndFreesSegments) {
    TestHeap test;
    constexpr std::int64_t length = 600'000;
    growList(test, length);
    test.heap.collectAll();
    std::size_t segments = test.heap.statistics().oldSegments;
    for (Value link = test.roots[0]; link.isObject(); link = link.asObject()->slot(1))
        test.store(link, 1, link.asObject()->slot(1).asObject()->slot(1));
    auto oddNumbers = [&] {
        std::vector<std::int64_t> numbers;
        test.heap.forEachObject([&](Object* object) {
            if (object->size() == 2 && object->slot(0).asInteger() % 2 == 1)
                numbers.push_back(object->slot(0).asInteger());
        });
        return numbers;
    };
    std::vector<std::int64_t> before = oddNumbers();
    test.heap.compact();
    EXPECT_EQ(oddNumbers(), before);
    EXPECT_LE(test.heap.statistics().oldSegments, segments / 2 + 1);
    std::int64_t expected = length - 1;
    for (Value link = test.roots[0]; link.isObject(); link = link.asObject()->slot(1), expected -= 2)
        ASSERT_EQ(link.asObject()->slot(0).asInteger(), expected);
    EXPECT_EQ(expected, -1);
}

TEST(Heap, ChurnIsCollectedIncrementallyInBoundedSpace) {
    TestHeap test(HeapOptions{});
    for (int round = 0; round < 40; ++round) {
        test.roots[0] = Value::nil();
        growList(test, 200'000);
        ASSERT_LT(test.heap.statistics().old.size, 32 * mega);
    }
    EXPECT_GT(test.heap.statistics().counts.incrementalCollections, 0U);
    EXPECT_EQ(test.heap.statistics().counts.fullCollections, 0U);
}

TEST(Heap, AnObjectCannotHideInTheMarkedPartOfALargeArray) {
    TestHeap test;
    constexpr std::size_t last = 19'999;
    Value array = test.roots[0] = test.make(Shape::Pointers, last + 1);
    test.store(array, last, test.makeOld(Shape::Bytes, 5));
    ASSERT_TRUE(test.heap.collectStep(1000));
    test.cache = array.asObject()->slot(last);
    test.store(array, 0, test.cache);
    test.store(array, last, Value::nil());
    test.collectIncrementally();
    EXPECT_TRUE(test.cache.isObject());
}

// Each survivor holds its index and the survivor before it.
void expectChain(Object* table, std::size_t stride) {
    for (std::size_t index = stride; index < table->size(); index += stride) {
        ASSERT_EQ(table->slot(index).asObject()->slot(0), Value::integer(index));
        ASSERT_EQ(table->slot(index).asObject()->slot(1), table->slot(index - stride));
    }
}

TEST(HeapThreads, SparseSegmentsAreEvacuatedWhileTheProgramWrites) {
    constexpr std::size_t count = 60'000, stride = 8;
    TestHeap test(HeapOptions{});
    Value table = test.roots[0] = test.make(Shape::Pointers, count);
    auto renew = [&](std::size_t index) {
        Value entry = test.make(Shape::Pointers, 100 + index % 200);
        test.store(entry, 0, Value::integer(index));
        if (index >= stride) test.store(entry, 1, table.asObject()->slot(index - stride));
        if (index + stride < count && table.asObject()->slot(index + stride).isObject())
            test.store(table.asObject()->slot(index + stride), 1, entry);
        test.store(table, index, entry);
        test.safepoint();
    };
    for (std::size_t index = 0; index < count; ++index) renew(index);
    test.collectIncrementally();
    ASSERT_GT(test.heap.statistics().old.size, 90 * mega);
    for (std::size_t index = 0; index < count; ++index) {
        if (index % stride != 0) test.store(table, index, Value::nil());
    }

    std::minstd_rand random(1);
    for (int round = 0; round < 2; ++round) {
        while (test.heap.collectStep(5000)) renew(random() % (count / stride) * stride);
    }
    expectChain(table.asObject(), stride);
    HeapStatistics after = test.heap.statistics();
    EXPECT_GT(after.counts.segmentsEvacuated, 30U);
    EXPECT_EQ(after.counts.fullCollections, 0U);
    EXPECT_LT(after.old.size, after.old.used * 3 / 2);
}

TEST(Heap, AWeakSlotThatIsNotYetClearedReadsAsNil) {
    constexpr std::size_t last = 99'999;
    TestHeap test;
    Value weak = test.roots[0] = test.make(Shape::WeakElements, last + 1), dying = test.makeOld(Shape::Bytes, 5);
    test.heap.scavenge();
    for (std::size_t slot : {TestHeap::namedSlots, last}) test.store(weak, slot, dying);
    while (weak.asObject()->slot(TestHeap::namedSlots).isObject()) ASSERT_TRUE(test.heap.collectStep(1000));
    ASSERT_TRUE(weak.asObject()->slot(last).isObject());
    test.heap.beforeReading(weak.asObject(), last, 1);
    EXPECT_TRUE(weak.asObject()->slot(last).isNil());
}

TEST(Heap, HolesFillBeforeOldSpaceGrows) {
    TestHeap test;
    test.roots[0] = test.make(Shape::Pointers, 20'000);
    auto fill = [&](std::size_t stride) {
        for (std::size_t slot = 0; slot < 20'000; slot += stride)
            test.store(test.roots[0], slot, test.makeOld(Shape::Bytes, 400));
    };
    fill(1);
    for (std::size_t slot = 0; slot < 20'000; slot += 2) test.store(test.roots[0], slot, Value::nil());
    test.collectIncrementally();
    std::size_t segments = test.heap.statistics().oldSegments;
    fill(2);
    EXPECT_EQ(test.heap.statistics().oldSegments, segments);
}

TEST(Heap, ReusedLargeObjectsAreClear) {
    TestHeap test;
    for (std::size_t size : {300'000, 200'000, 350'000, 340'000}) {
        Object* bytes = test.make(Shape::Bytes, size);
        ASSERT_EQ(std::ranges::count(bytes->bytes(), 0), size);
        std::ranges::fill(bytes->bytes(), 1);
        test.collectIncrementally();
        EXPECT_EQ(test.heap.statistics().largeObjects, 0U);
    }
    test.heap.collectAll();
    EXPECT_EQ(test.heap.statistics().spare, 0U);
}

TEST(Heap, AnObjectMayPassFourGigabytes) {
    TestHeap test({.maxHeap = 8192 * mega});
    constexpr std::size_t size = 4097 * mega;
    Object* bytes = test.heap.tryAllocate(kindOf(TestHeap::plainClass, Shape::Bytes), size);
    if (!bytes) GTEST_SKIP() << "the system refuses that much address space";
    test.roots[0] = bytes;
    bytes->bytes().back() = 7;
    test.heap.compact();
    EXPECT_EQ(test.roots[0].asObject()->bytes()[size - 1], 7);
}

TEST(Heap, ThresholdsRefuseLargeObjectsAndRaiseLowSpace) {
    TestHeap test({.maxHeap = 16 * mega});
    EXPECT_EQ(test.heap.tryAllocate(kindOf(TestHeap::plainClass, Shape::Bytes), 16 * mega), nullptr);
    growList(test, 300'000);
    EXPECT_FALSE(test.heap.takeEvents().lowSpace);
    growList(test, 450'000);
    HeapEvents events = test.heap.takeEvents();
    EXPECT_TRUE(events.lowSpace);
    EXPECT_FALSE(events.exhausted);
    growList(test, 400'000);
    EXPECT_TRUE(test.heap.takeEvents().exhausted);
}

TEST(Heap, AClassLivesAsLongAsItsInstances) {
    TestHeap test;
    auto index = static_cast<std::size_t>(TestHeap::spareClass);
    test.cache = test.classes[index] = test.makeOld(Shape::Fields, 0);
    test.roots[0] = test.heap.allocate(kindOf(TestHeap::spareClass, Shape::Bytes), 3);
    test.collectIncrementally();
    test.heap.compact();
    EXPECT_TRUE(test.classes[index].isObject());
    EXPECT_EQ(test.cache, test.classes[index]);
    test.roots[0] = Value::nil();
    test.collectIncrementally();
    EXPECT_TRUE(test.classes[index].isNil());
    EXPECT_TRUE(test.cache.isNil());
}

// Each key is reachable only through the ephemeron before it, and they are met in the worst order.
TEST(Heap, LongEphemeronChainsLiveAndDieWhole) {
    for (auto collect : {&Heap::scavenge, &Heap::collectAll}) {
        TestHeap test({.eden = 64 * mega});
        constexpr std::size_t length = 200'000;
        Value key = test.make(Shape::Fields, 0);
        for (std::size_t count = 0; count < length; ++count) {
            Value next = std::exchange(key, test.make(Shape::Fields, 0));
            Object* ephemeron = test.pair(key, next, Shape::Ephemeron);
            Heap::setMourns(ephemeron, true);
            test.roots[0] = test.pair(test.roots[0], ephemeron);
        }
        test.roots[1] = key;
        (test.heap.*collect)();
        EXPECT_EQ(test.drainMourners(), 0U);
        test.roots[1] = Value::nil();
        test.heap.collectAll();
        EXPECT_EQ(test.drainMourners(), length);
    }
}

TEST(Heap, ASilentEphemeronThatLosesItsKeyUnnoticedDoesNotDangle) {
    TestHeap test;
    test.roots[0] = test.make(Shape::Pointers, 20'000);
    Value ephemeron = test.roots[1] = test.makeOld(Shape::Ephemeron, 2);
    test.store(ephemeron, 0, test.makeOld(Shape::Fields, 0));
    test.store(ephemeron, 1, test.cache = test.makeOld(Shape::Fields, 0));
    ASSERT_TRUE(test.heap.collectStep(1000));
    test.store(ephemeron, 0, Value::nil());
    test.collectIncrementally();
    EXPECT_EQ(ephemeron.asObject()->slot(1), test.cache);
}

TEST(Heap, AWeakObjectIsToldWhichElementWasCleared) {
    TestHeap test;
    test.roots[0] = test.make(Shape::WeakElements, 4);
    Heap::setMourns(test.roots[0].asObject(), true);
    test.store(test.roots[0], 0, test.make(Shape::Fields, 0));
    test.store(test.roots[0], 2, test.make(Shape::Fields, 0));
    test.heap.scavenge();
    EXPECT_TRUE(test.heap.takeEvents().mourners);
    Mourner mourner = test.heap.nextMourner().value_or(Mourner{});
    EXPECT_EQ(mourner.object, test.roots[0].asObject());
    EXPECT_EQ(mourner.index, 2U);
    EXPECT_TRUE(test.roots[0].asObject()->slot(0).isObject());
    EXPECT_EQ(test.drainMourners(), 0U);
}

TEST(Heap, OnlyAFullCollectionJudgesTheBaseObjects) {
    TestHeap test;
    std::span<std::uint64_t> words = test.heap.adopt(Place::Fixed, 6);
    std::ranges::fill(words, Value::nil().bits());
    for (std::size_t start : {0, 2, 4})
        words[start] =
            Object::headerFor(kindOf(TestHeap::plainClass, Shape::Fields), 1) | Heap::headerBitsIn(Place::Fixed);
    test.heap.finishAdopting({}, true);
    Object* watcher = test.makeOld(Shape::WeakElements, TestHeap::namedSlots + 3);
    test.roots[0] = watcher;
    for (std::size_t index = 0; index < 3; ++index) {
        Object *holder = Object::startingAt(&words[2 * index]), *held = test.makeOld(Shape::Bytes, 5);
        test.store(holder, 0, held);
        test.store(watcher, TestHeap::namedSlots + index, held);
        test.collectIncrementally();
    }
    auto survivors = [&] { return std::ranges::count_if(test.roots[0].asObject()->slots(), &Value::isObject); };

    test.collectIncrementally();
    EXPECT_EQ(survivors(), 3);
    test.roots[1] = Object::startingAt(&words[0]);
    test.roots[2] = Object::startingAt(&words[4]);
    test.heap.collectAll();
    EXPECT_EQ(survivors(), 2);
    test.store(test.roots[1], 0, Value::nil());
    test.roots[1] = test.roots[2] = Value::nil();
    test.collectIncrementally();
    EXPECT_EQ(survivors(), 1);
}

TEST(Heap, DeadLargeObjectsLeaveRoomForThoseOfOtherSizes) {
    TestHeap test;
    auto makeAndDrop = [&](std::size_t count, ByteCount size) {
        for (std::size_t index = 0; index < count; ++index) {
            std::span<std::uint8_t> bytes = test.make(Shape::Bytes, size)->bytes();
            ASSERT_EQ(std::ranges::count(bytes, 0), size);
            std::ranges::fill(bytes, 1);
        }
    };
    makeAndDrop(1, 4 * mega);
    test.collectIncrementally();
    ByteCount spare = test.heap.statistics().spare;
    makeAndDrop(30, 100'000);
    EXPECT_LE(test.heap.statistics().spare, spare - 3'000'000);
    test.collectIncrementally();
    makeAndDrop(1, 4 * mega);
    EXPECT_LE(test.heap.statistics().spare, spare - 4 * mega);
}

TEST(Heap, ACollectionEndsEvenIfTheProgramStopsAllocating) {
    TestHeap test(HeapOptions{});
    test.roots[0] = test.make(Shape::Pointers, 40 * mega / wordBytes);
    for (int tries = 0; tries < 60'000 && test.heap.statistics().counts.incrementalCollections == 0; ++tries) {
        test.safepoint();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    EXPECT_EQ(test.heap.statistics().counts.incrementalCollections, 1U);
}

TEST(Heap, AdoptedObjectsAreWatched) {
    TestHeap test;
    std::span<std::uint64_t> words = test.heap.adopt(Place::Old, 2);
    words[0] = Object::headerFor(kindOf(TestHeap::plainClass, Shape::Fields), 1) | Heap::headerBitsIn(Place::Old);
    words[1] = Value::nil().bits();
    test.heap.finishAdopting({});
    test.roots[0] = Object::startingAt(words.data());
    test.store(test.roots[0], 0, test.make(Shape::Bytes, 5));
    test.heap.scavenge();
    EXPECT_EQ(test.roots[0].asObject()->slot(0).asObject()->size(), 5U);
}

} // namespace
} // namespace tenure
