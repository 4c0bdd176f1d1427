// Drives the heap at random beside a plain model of the object graph, and compares them after every collection.
#include "tests/memory/test_heap.h"
#include "vm/memory/allocation_samples.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>
#include <thread>

namespace tenure {
namespace {

// An object's hash is its number in the model, and 0 is nil.
using Id = std::uint32_t;
Id idOf(Value value) { return value.isObject() ? value.asObject()->hash() : 0; }

struct Node {
    [[nodiscard]] bool isWeak(std::size_t slot) const {
        return shape == Shape::Weak || (shape == Shape::WeakElements && slot >= TestHeap::namedSlots);
    }
    [[nodiscard]] Id at(std::size_t slot) const { return slots.contains(slot) ? slots.at(slot) : 0; }

    Shape shape = Shape::Fields;
    std::size_t size = 0;
    std::map<std::size_t, Id> slots{};
    Object* fixedAt = nullptr;
    bool mourns = false;
    bool wasEverDead = false;
};

class Simulation {
public:
    Simulation(unsigned seed, const HeapOptions& options) : random_(seed), options_(options), test_(options) {}

    void run(int steps) {
        if (options_.verify) heap().startSampling(256);
        for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
            act(below(1000));
            if (test_.wantsSafepoint) collect([&] { test_.safepoint(); });
        }
    }
    CollectionCounts counts() { return heap().statistics().counts; }

    // It may then bring an object back to life after some weak slots have lost it.
    bool goesRoundPrimitives = false;

private:
    Heap& heap() { return test_.heap; }
    std::size_t below(std::size_t limit) { return random_() % limit; }

    void act(std::size_t choice) {
        if (choice < 450) return link(allocate());
        if (choice < 700) return link(pick());
        if (choice < 900) return move();
        if (choice < 904) return become();
        if (choice < 906) return makeFixed();
        if (choice < 915) return collect([&] { heap().scavenge(); });
        if (choice < 999) return collect([&] { heap().collectStep(1 + below(300)); });
        collectFully(below(2) == 0);
    }

    // Few of a big object's slots are used, so that a random walk finds them.
    std::size_t slotIn(Object* object) {
        return object->size() <= 8 ? below(object->size()) : below(8) * (object->size() - 1) / 7;
    }
    static bool hasSlots(Value value) {
        return value.isObject() && holdsValues(value.asObject()->shape()) && value.asObject()->size() > 0;
    }

    Value allocate() {
        constexpr std::array shapes{Shape::Fields, Shape::Pointers,     Shape::Pointers,  Shape::Pointers,
                                    Shape::Weak,   Shape::WeakElements, Shape::Ephemeron, Shape::Bytes};
        Shape shape = shapes[below(shapes.size())];
        std::size_t roll = below(300), size = roll < 290   ? below(6)
                                              : roll < 299 ? 240 + below(30)
                                                           : 10'500 + below(300);
        if (shape == Shape::Bytes) size *= 8;
        if (shape == Shape::Ephemeron) size = 2;
        Object* object = below(10) == 0 ? test_.makeOld(shape, size) : test_.make(shape, size);
        Id id = ++lastId_;
        object->setHash(id);
        nodes_[id] = {.shape = shape, .size = size, .mourns = below(2) == 0};
        Heap::setMourns(object, nodes_[id].mourns);
        if (shape == Shape::Bytes) std::ranges::fill(object->bytes(), static_cast<std::uint8_t>(id));
        if (hasSlots(object) && below(2) == 0) store(object, shape == Shape::Ephemeron ? 0 : slotIn(object), pick());
        return object;
    }

    Value read(Value holder, std::size_t slot) {
        if (!goesRoundPrimitives) heap().beforeReading(holder.asObject(), slot, 1);
        Node& node = nodes_.at(idOf(holder));
        if (node.shape == Shape::Ephemeron && node.at(0) != 0 && holder.asObject()->slot(0).isNil()) {
            EXPECT_FALSE(reachable().contains(node.at(0))) << "cleared with a live key";
            node.slots = {{0, 0}, {1, 0}};
        }
        return holder.asObject()->slot(slot);
    }

    // The walk goes through weak slots too, as a program can.
    Value pick() {
        Value value = test_.roots[below(test_.roots.size())];
        for (std::size_t steps = below(12); steps > 0 && hasSlots(value); --steps)
            if (Value next = read(value, slotIn(value.asObject())); next.isObject()) value = next;
        return value;
    }

    void store(Value holder, std::size_t slot, Value value) {
        read(holder, 0); // a program finds a silent ephemeron by its key
        const Node& node = nodes_.at(idOf(holder));
        if (node.shape == Shape::Ephemeron && !node.mourns && slot == 0 && value.isNil()) return; // may lose its value
        test_.store(holder, slot, value);
        nodes_.at(idOf(holder)).slots[slot] = idOf(value);
    }

    // It favours empty slots, so that the graph grows.
    void link(Value value) {
        for (int tries = 0; tries < 12; ++tries) {
            Value holder = pick();
            if (!hasSlots(holder)) continue;
            std::size_t slot = slotIn(holder.asObject());
            if (holder.asObject()->slot(slot).isNil() || below(30) == 0) return store(holder, slot, value);
        }
        std::size_t root = below(roots_.size());
        test_.roots[root] = value;
        roots_[root] = idOf(value);
    }

    // Hides an object from the marker, unless the barrier tells.
    void move() {
        Value holder = pick();
        if (!hasSlots(holder)) return;
        std::size_t slot = slotIn(holder.asObject());
        Value value = read(holder, slot);
        store(holder, slot, Value::nil());
        if (value.isObject()) link(value);
    }

    void become() {
        Value first = below(2) == 0 ? allocate() : pick(), second = pick();
        link(first);
        if (!first.isObject() || !second.isObject() || first == second) return;
        std::size_t count = 1 + below(2); // one way, or both
        auto redirect = [&](Id& id) {
            id = id == idOf(first) ? idOf(second) : id == idOf(second) && count == 2 ? idOf(first) : id;
        };
        std::ranges::for_each(roots_, redirect);
        for (auto& [id, node] : nodes_)
            for (auto& [slot, target] : node.slots) redirect(target);
        std::array from{first.asObject(), second.asObject()}, to{from[1], from[0]};
        collect([&] { heap().redirect({from.data(), count}, {to.data(), count}); });
    }

    void makeFixed() {
        Value value = pick();
        if (!value.isObject()) return;
        Node& node = nodes_.at(idOf(value));
        collect([&] { node.fixedAt = heap().makeFixed(value.asObject()); });
    }

    // With `fired`, ephemerons whose keys are dead fire, a round at a time, and are added to it.
    std::set<Id> reachable(std::set<Id>* fired = nullptr) {
        std::set<Id> reached{0}, waiting;
        std::vector<Id> work = roots_;
        auto trace = [&](Id id) {
            for (auto [slot, target] : nodes_.at(id).slots)
                if (!nodes_.at(id).isWeak(slot)) work.push_back(target);
        };
        while (!work.empty()) {
            while (!work.empty()) {
                Id id = work.back();
                work.pop_back();
                if (!reached.insert(id).second) continue;
                if (nodes_.at(id).shape == Shape::Ephemeron)
                    waiting.insert(id);
                else
                    trace(id);
            }
            std::erase_if(waiting, [&](Id id) { return reached.contains(nodes_.at(id).at(0)) && (trace(id), true); });
            if (!work.empty() || !fired) continue;
            std::erase_if(waiting, [&](Id id) { return nodes_.at(id).mourns && (trace(id), fired->insert(id), true); });
        }
        return reached;
    }

    void collect(const std::function<void()>& collection) {
        heap().samples().notePlaced();
        std::set<Id> strong = reachable();
        for (auto& [id, node] : nodes_) node.wasEverDead |= !strong.contains(id);
        if (goesRoundPrimitives) std::erase_if(strong, [&](Id id) { return id != 0 && nodes_.at(id).wasEverDead; });
        collection();
        while (auto mourner = heap().nextMourner()) {
            auto found = nodes_.find(idOf(mourner->object));
            if (found == nodes_.end() || mourner->object->shape() != Shape::Fields) continue;
            ASSERT_TRUE(nodes_.at(found->second.at(0)).wasEverDead) << "fired with a live key";
        }
        compare(strong);
    }

    void collectFully(bool compacts) {
        std::set<Id> fired, alive = reachable(&fired);
        collect([&] { compacts ? heap().compact() : heap().collectAll(); });
        std::set<Id> found{0};
        heap().forEachObject([&](Object* object) {
            found.insert(object->hash());
            EXPECT_FALSE(fired.contains(object->hash()) && object->shape() == Shape::Ephemeron);
        });
        EXPECT_EQ(found, alive);
    }

    // Follows every pointer in the heap, takes over what the collector was free to do, and forgets the rest.
    void compare(const std::set<Id>& strong) {
        std::map<Id, Node> seen;
        std::vector<Value> work = test_.roots;
        for (std::size_t root = 0; root < roots_.size(); ++root) ASSERT_EQ(idOf(work[root]), roots_[root]);
        while (!work.empty()) {
            Value value = work.back();
            work.pop_back();
            if (!value.isObject() || seen.contains(idOf(value))) continue;
            Node& node = seen.insert(nodes_.extract(idOf(value))).position->second;
            compareObject(value.asObject(), node, strong);
            for (auto [slot, target] : node.slots) work.push_back(value.asObject()->slot(slot));
        }
        nodes_ = std::move(seen);
    }

    static void compareObject(Object* object, Node& node, const std::set<Id>& strong) {
        if (node.shape == Shape::Ephemeron && object->shape() == Shape::Fields) node.shape = Shape::Fields;
        ASSERT_EQ(object->shape(), node.shape);
        ASSERT_EQ(object->size(), node.size);
        ASSERT_TRUE(!node.fixedAt || node.fixedAt == object);
        if (node.shape == Shape::Bytes && node.size > 0) {
            ASSERT_EQ(object->bytes().back(), static_cast<std::uint8_t>(object->hash()));
        }
        if (node.shape == Shape::Ephemeron && !node.mourns && object->slot(0).isNil() && !strong.contains(node.at(0)))
            node.slots = {{0, 0}, {1, 0}};
        for (auto& [slot, target] : node.slots) {
            if (node.isWeak(slot) && object->slot(slot).isNil() && !strong.contains(target)) target = 0;
            ASSERT_EQ(idOf(object->slot(slot)), target);
        }
    }

    std::mt19937_64 random_;
    HeapOptions options_;
    TestHeap test_;
    std::map<Id, Node> nodes_;
    std::vector<Id> roots_ = std::vector<Id>(test_.roots.size());
    Id lastId_ = 0;
};

class HeapModel : public testing::TestWithParam<unsigned> {};

TEST_P(HeapModel, AgreesWithASmallEden) { Simulation(GetParam(), {.eden = 16'384, .verify = true}).run(10'000); }
TEST_P(HeapModel, AgreesUnderStress) {
    Simulation simulation(GetParam(), {.stress = true, .verify = true});
    simulation.run(3'000);
    EXPECT_GT(simulation.counts().segmentsEvacuated, 0U);
}
TEST_P(HeapModel, IsSafeFromReadsThatGoRoundThePrimitives) {
    Simulation simulation(GetParam(), {.eden = 16'384, .verify = true});
    simulation.goesRoundPrimitives = true;
    simulation.run(5'000);
}
TEST_P(HeapModel, AgreesByDefault) { Simulation(GetParam(), {}).run(20'000); }

INSTANTIATE_TEST_SUITE_P(Seeds, HeapModel, testing::Range(1U, 5U));

TEST(HeapThreads, TwoHeapsShareNothing) {
    std::jthread other([] { Simulation(1, {.stress = true}).run(2'000); });
    Simulation(2, {.eden = 16'384}).run(5'000);
}

} // namespace
} // namespace tenure
