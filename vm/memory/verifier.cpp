#include "vm/memory/verifier.h"

#include <cstdio>
#include <cstdlib>
#include <unordered_map>

namespace tenure {

namespace {

class Verifier {
public:
    explicit Verifier(Spaces& spaces) : spaces_(spaces), classes_(spaces.client.classTable()) {}

    void run() {
        spaces_.forEachObject([this](Object* object) { record(object); });
        require(unwatched_ == spaces_.remembered.objects.size(), "the remembered set and the watched bits differ");
        for (Object* object : spaces_.remembered.objects)
            require(isObject(object) && !object->isWatched(), "a remembered object is watched or freed");
        spaces_.visitOutsidePointers([this](std::span<Value> slots) {
            for (Value value : slots) require(!value.isObject() || isObject(value.asObject()), "a root is no object");
        });
        spaces_.forEachObject([this](Object* object) { checkSlots(object); });
    }

private:
    void require(bool condition, const char* problem, const Object* object = nullptr, std::size_t slot = 0) const {
        if (condition) return;
        std::fprintf(stderr, "tenure: the heap is damaged: %s\n", problem);
        if (object)
            std::fprintf(stderr, "  in slot %zu of %s object of class index %u, shape %u and size %zu\n", slot,
                         spaces_.nursery.contains(object) ? "a young" : "an old",
                         static_cast<unsigned>(object->classIndex()), static_cast<unsigned>(object->shape()),
                         object->size());
        std::abort();
    }

    void record(Object* object) {
        std::vector<bool>& starts = starts_[Segment::of(object)];
        starts.resize(Segment::words);
        starts[Segment::indexOf(object)] = true;

        auto index = static_cast<std::size_t>(object->classIndex());
        require(object->shape() < Shape::Free, "an object has no valid shape", object);
        require(index < classes_.size() && classes_[index].isObject(), "an object has no class", object);
        require(object->references().size() <= std::max<std::size_t>(object->size(), 1), "a stack overflows", object);
        if (spaces_.nursery.contains(object))
            require(!object->isWatched(), "a young object is watched", object);
        else if (!object->isWatched())
            ++unwatched_;
    }

    [[nodiscard]] bool isObject(const Object* object) const {
        auto found = starts_.find(Segment::of(object));
        return found != starts_.end() && found->second[Segment::indexOf(object)];
    }

    static bool isRemembered(Object* object, std::size_t slot) {
        if (!hasBit(object, largeBit)) return !object->isWatched();
        return (Card{object, slot / LargeObject::cardSlots}.bits() >> slot % LargeObject::cardSlots & 1) != 0;
    }

    void checkSlots(Object* object) const {
        const BaseObjects& base = spaces_.base;
        bool isClosed =
            base.hasBeenSearched && base.contains(object) && object->isWatched() && !base.exits.contains(object);
        std::span<Value> slots = object->references();
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            if (!slots[slot].isObject()) continue;
            require(isObject(slots[slot].asObject()), "a pointer leads to no object", object, slot);
            require(!isClosed || base.contains(slots[slot].asObject()), "a store in the base missed the barrier",
                    object, slot);
            if (spaces_.nursery.holds(slots[slot]))
                require(isRemembered(object, slot), "a store missed the barrier", object, slot);
        }
    }

    Spaces& spaces_;
    std::span<Value> classes_;
    std::unordered_map<const Segment*, std::vector<bool>> starts_; // of objects, for each aligned stretch of addresses
    std::size_t unwatched_ = 0;
};

} // namespace

void verifyHeap(Spaces& spaces) { Verifier(spaces).run(); }

} // namespace tenure
