// Work on whole runs of elements. Each primitive takes only the cases where copying or comparing
// bits means the same as a loop over at: and at:put:, and leaves the others to that loop.
#include "vm/primitives/primitive.h"
#include "vm/primitives/primitives.h"

#include <cstring>
#include <optional>
#include <xxhash.h>

namespace tenure {
namespace {

// The indexed part of an object.
class Elements {
public:
    Elements(Vm& vm, Object* object) : object_(object), class_(vm.classes[object->classIndex()]) {}

    [[nodiscard]] bool isText() const { return class_->has(Behavior::isText); }
    [[nodiscard]] bool areBits() const { return holdsBits(object_->contents()->shape()); }
    [[nodiscard]] bool areValues() const { return holdsValues(object_->shape()) && !isProtected(); }
    [[nodiscard]] bool areWritable() const { return !object_->isReadOnly() && !isProtected(); }
    [[nodiscard]] std::size_t size() const { return object_->size() - class_->instSize.asSize(); }
    [[nodiscard]] std::span<Value> values() const { return object_->slots().last(size()); }

    // Whether there are `count` elements from the index `start`, which counts from 1.
    [[nodiscard]] bool include(std::size_t start, std::size_t count) const {
        return start >= 1 && start - 1 + count <= size();
    }

    // Calls `use` with a span of unsigned integers of the right width.
    decltype(auto) visitBits(auto&& use) const {
        Object* contents = object_->contents();
        switch (contents->shape()) {
        case Shape::Bytes: return use(contents->elements<std::uint8_t>());
        case Shape::Shorts: return use(contents->elements<std::uint16_t>());
        case Shape::Words: return use(contents->elements<std::uint32_t>());
        default: return use(contents->elements<std::uint64_t>());
        }
    }

private:
    [[nodiscard]] bool isProtected() const { return class_->has(Behavior::madeByVm); }

    Object* object_;
    Behavior* class_;
};

// From one index to another, both included. It is empty if `stop` is just below `start`.
inline std::optional<std::size_t> countFromTo(const Elements& elements, std::size_t start, std::size_t stop) {
    if (stop + 1 < start || !elements.include(start, stop + 1 - start)) return std::nullopt;
    return stop + 1 - start;
}

template <class From, class To> void copyRun(std::span<From> from, std::span<To> to) {
    if constexpr (std::is_same_v<From, To>)
        std::memmove(to.data(), from.data(), from.size_bytes());
    else
        std::ranges::transform(from, to.begin(), [](From element) { return static_cast<To>(element); });
}

template <class Element> void fillFromFirst(std::span<Element> run) {
    Element first = run.front();
    std::fill(run.data(), run.data() + run.size(), first);
}

// False if the heap refuses the wide buffer.
bool widenToHold(Vm& vm, Object* string, Text source, std::size_t offset, std::size_t count) {
    if (!source.isWide() || Text(string).isWide()) return true;
    auto isNarrow = [](char32_t code) { return code <= UINT8_MAX; };
    return std::ranges::all_of(source.wide().subspan(offset, count), isNarrow) || widen(vm, string);
}

Value copyElements(Vm& vm, Object* receiver, std::size_t start, std::size_t stop, Object* source,
                   std::size_t sourceStart) {
    Elements target(vm, receiver);
    Elements origin(vm, source);
    if (!target.areWritable()) return Failure::ReadOnly;
    auto count = countFromTo(target, start, stop);
    if (!count || !origin.include(sourceStart, *count)) return Failure::BadIndex;
    auto copy = [&](auto from, auto to) {
        copyRun(from.subspan(sourceStart - 1, *count), to.subspan(start - 1, *count));
    };

    if (target.areValues() && origin.areValues()) {
        if (source->shape() > Shape::Pointers)
            vm.heap.beforeReading(source, source->size() - origin.size() + sourceStart - 1, *count);
        std::span<Value> written = target.values().subspan(start - 1, *count);
        if (receiver == source && receiver->isWatched()) {
            vm.heap.shift(receiver, origin.values().subspan(sourceStart - 1, *count), written.data());
            return receiver;
        }
        copy(origin.values(), target.values());
        vm.heap.noteStores(receiver, written);
    } else if (target.isText() && origin.isText()) {
        if (!widenToHold(vm, receiver, Text(source), sourceStart - 1, *count)) return Failure::NoMemory;
        Text(source).visit([&](auto from) { Text(receiver).visit([&](auto to) { copy(from, to); }); });
    } else if (target.areBits() && receiver->kind() == source->kind()) {
        target.visitBits([&](auto to) { copy(source->elements<typename decltype(to)::value_type>(), to); });
    } else {
        return Failure::BadArgument;
    }
    return receiver;
}

Value spreadElement(Vm& vm, Object* receiver, std::size_t start, std::size_t stop) {
    Elements elements(vm, receiver);
    if (!elements.areWritable()) return Failure::ReadOnly;
    std::size_t count = countFromTo(elements, start, stop).value_or(0);
    if (count == 0) return Failure::BadIndex;

    if (elements.areBits()) {
        elements.visitBits([&](auto all) { fillFromFirst(all.subspan(start - 1, count)); });
        return receiver;
    }
    std::span<Value> run = elements.values().subspan(start - 1, count);
    fillFromFirst(run);
    if (run.front().isObject()) vm.heap.noteStores(receiver, run);
    return receiver;
}

Value equalBits(Vm&, Object* receiver, Object* other) {
    if (!holdsBits(receiver->shape())) return Failure::BadReceiver;
    if (receiver->kind() != other->kind()) return Failure::BadArgument;
    return Value::boolean(receiver->size() == other->size() &&
                          std::memcmp(receiver->bytes().data(), other->bytes().data(), other->bytes().size()) == 0);
}

Value hashBits(Vm&, Object* receiver) {
    if (!holdsBits(receiver->shape())) return Failure::BadReceiver;
    return Value::integer(static_cast<std::uint32_t>(XXH3_64bits(receiver->bytes().data(), receiver->bytes().size())));
}

// Answers 0 if the element is not there.
Value indexOfBits(Vm& vm, Object* receiver, Value element, std::size_t start) {
    Elements elements(vm, receiver);
    if (!elements.areBits()) return Failure::BadReceiver;
    if (elements.isText() ? !element.isCharacter() : !element.isInteger() || element.asInteger() < 0)
        return Failure::BadArgument;
    if (!elements.include(start, 0)) return Failure::BadIndex;
    std::uint64_t sought = element.isCharacter() ? element.asCharacter() : element.asSize();
    return elements.visitBits([&](auto all) {
        auto found = std::find(all.begin() + static_cast<std::ptrdiff_t>(start - 1), all.end(), sought);
        return Value::integer(found == all.end() ? 0 : found - all.begin() + 1);
    });
}

template <class Real> constexpr Shape shapeFor = sizeof(Real) == wordBytes ? Shape::Longs : Shape::Words;

template <class Real> Value floatAt(Vm& vm, Object* receiver, Value index) {
    if (receiver->shape() != shapeFor<Real>) return Failure::BadReceiver;
    if (!index.isInteger() || index.asSize() - 1 >= receiver->size()) return Failure::BadIndex;
    return newFloat(vm, receiver->body<Real>()[index.asSize() - 1]);
}

template <class Real> Value floatAtPut(Vm& vm, Object* receiver, Value index, Value number) {
    Elements elements(vm, receiver);
    if (receiver->shape() != shapeFor<Real> || elements.isText()) return Failure::BadReceiver;
    if (!elements.areWritable()) return Failure::ReadOnly;
    if (!index.isInteger() || index.asSize() - 1 >= receiver->size()) return Failure::BadIndex;
    if (!isFloat(number)) return Failure::BadValue;
    receiver->body<Real>()[index.asSize() - 1] = static_cast<Real>(floatOf(number));
    return number;
}

template <class Real, auto function> constexpr Primitive onFloats(std::string_view name) {
    bool stores = Checked<function>::arity == 2;
    Primitive described = stores ? intrinsic<function>(name, Intrinsic::FloatAtPut, Primitive::Effect::Filling)
                                 : intrinsic<function>(name, Intrinsic::FloatAt, Primitive::Effect::Reading);
    described.shape = shapeFor<Real>;
    return described;
}

} // namespace

PrimitiveGroup arrayPrimitives() {
    static constexpr Primitive group[] = {
        primitive<copyElements>("copyElements", Primitive::Effect::Filling),
        primitive<spreadElement>("spreadElement", Primitive::Effect::Filling),
        reading<equalBits>("equalBits"),
        reading<hashBits>("hashBits"),
        reading<indexOfBits>("indexOfBits"),
        onFloats<double, floatAt<double>>("floatAt"),
        onFloats<double, floatAtPut<double>>("floatAtPut"),
        onFloats<float, floatAt<float>>("singleFloatAt"),
        onFloats<float, floatAtPut<float>>("singleFloatAtPut"),
    };
    return group;
}

} // namespace tenure
