// The values that a host holds, and their conversions.
#include "tools/embedding/host.h"
#include "vm/foreign/scalars.h"
#include "vm/primitives/system_calls.h"

using namespace tenure; // NOLINT(google-build-using-namespace): all that is defined here has a name in C

namespace {

// A host may make any number of values between two runs, so each is a safepoint. `bytes` is the most that it takes.
tenure_value* make(tenure_vm* host, ByteCount bytes, auto maker) {
    return host->guarded([&]() -> tenure_value* {
        Heap& heap = host->vm.heap;
        heap.collectAsNeeded();
        bool fits = bytes < Heap::largeObjectBytes || (bytes <= heap.ceiling() && heap.hasRoomFor(bytes));
        if (!fits && !host->ask("makeSpaceFor:", {newInteger(host->vm, bytes)})) return nullptr;
        return host->hold(maker(host->vm));
    });
}

// `read` answers something false if the value is not what is `wanted`.
auto convert(tenure_vm* host, tenure_value* value, std::string_view wanted, auto read) {
    return host->guarded([&]() -> decltype(read(Value())) {
        if (!host->owns({&value, 1})) return {};
        if (auto answer = read(value->handle.value)) return answer;
        Behavior* actual = host->vm.classes.of(value->handle.value);
        std::string name =
            actual->isMetaclass() ? "a class" : "an instance of " + Text(static_cast<Class*>(actual)->name).utf8();
        host->fail(TENURE_ERROR, std::string(wanted) + " is expected, not " + name);
        return {};
    });
}

// Nothing if it holds a surrogate that stands for no byte.
std::optional<std::string> bytesOfText(Value text) {
    std::string bytes;
    for (std::size_t index = 0; index < Text(text).size(); ++index) {
        std::array<std::uint8_t, maxUtf8Length> encoded{};
        std::size_t length = encodeUtf8(Text(text)[index], encoded.data());
        if (length == 0) return std::nullopt;
        bytes.append(encoded.data(), encoded.data() + length);
    }
    return bytes;
}

const char* keepCopy(tenure_value* value, std::optional<std::string> bytes, size_t* length) {
    if (!bytes) return nullptr;
    if (length) *length = bytes->size();
    return (value->converted = std::move(*bytes)).c_str();
}

} // namespace

tenure_value::tenure_value(tenure_vm& vm, Value held) : owner(vm), handle(vm.vm.handles, held) {}

tenure_value* tenure_vm::hold(std::optional<Value> value) {
    if (!value) return nullptr;
    values.emplace_front(*this, *value);
    values.front().place = values.begin();
    return &values.front();
}

bool tenure_vm::owns(std::span<tenure_value* const> given) {
    auto foreign = std::ranges::find_if(given, [&](const tenure_value* each) { return !each || &each->owner != this; });
    if (foreign == given.end()) return true;
    if (*foreign || failure == TENURE_NONE)
        fail(TENURE_ERROR, *foreign ? "a value belongs to another VM" : "a value is NULL");
    return false;
}

tenure_value* tenure_retain(tenure_vm* vm, tenure_value* value) {
    return vm->guarded([&] { return vm->owns({&value, 1}) ? vm->hold(value->handle.value) : nullptr; });
}

void tenure_release(tenure_vm*, tenure_value* value) {
    if (value) value->owner.values.erase(value->place);
}

tenure_value* tenure_nil(tenure_vm* vm) {
    return make(vm, 0, [](Vm&) { return Value::nil(); });
}
tenure_value* tenure_from_bool(tenure_vm* vm, bool truth) {
    return make(vm, 0, [&](Vm&) { return Value::boolean(truth); });
}
tenure_value* tenure_from_int(tenure_vm* vm, int64_t number) {
    return make(vm, 0, [&](Vm& within) { return newInteger(within, number); });
}
tenure_value* tenure_from_double(tenure_vm* vm, double number) {
    return make(vm, 0, [&](Vm& within) { return newFloat(within, number); });
}
tenure_value* tenure_from_string(tenure_vm* vm, const char* text) {
    return tenure_from_text(vm, text, std::strlen(text));
}

tenure_value* tenure_from_text(tenure_vm* vm, const char* text, size_t length) {
    std::string_view bytes(text, length);
    bool isPlain = isAscii(bytes);
    return make(vm, isPlain ? length : length * sizeof(char32_t),
                [&](Vm& within) { return Value(isPlain ? newString(within, bytes) : newSystemString(within, bytes)); });
}

tenure_value* tenure_from_bytes(tenure_vm* vm, const void* bytes, size_t length) {
    return make(vm, length, [&](Vm& within) {
        return Value(newByteArray(within, {static_cast<const char*>(bytes), length}));
    });
}

tenure_value* tenure_from_array(tenure_vm* vm, tenure_value* const* elements, size_t count) {
    return make(vm, count * wordBytes, [&](Vm& within) -> std::optional<Value> {
        if (!vm->owns({elements, count})) return std::nullopt;
        Object* array = newArray(within, count);
        for (size_t index = 0; index < count; ++index)
            within.heap.store(array, array->slot(index), elements[index]->handle.value);
        return array;
    });
}

tenure_value* tenure_from_function(tenure_vm* vm, tenure_function function, size_t count, void* data) {
    return vm->guarded([&] {
        std::size_t index = vm->functions.size();
        tenure_vm::Function& added = vm->functions.emplace_back(vm->vm, function, data);
        std::optional<Value> object = vm->ask("functionAt:taking:", {Value::integer(index), newInteger(vm->vm, count)});
        added.object.value = object.value_or(Value::nil());
        return vm->hold(object);
    });
}

bool tenure_is_nil(const tenure_value* value) { return value && value->handle.value.isNil(); }

bool tenure_to_bool(tenure_vm* vm, tenure_value* value, bool* truth) {
    return convert(vm, value, "a Boolean", [&](Value given) {
        if (given.isBoolean()) *truth = given.isTrue();
        return given.isBoolean();
    });
}

bool tenure_to_int(tenure_vm* vm, tenure_value* value, int64_t* number) {
    return convert(vm, value, "an Integer of 64 bits", [&](Value given) {
        Word word = 0;
        bool fits = wordOfNumber<std::int64_t>(given, word);
        if (fits) *number = static_cast<int64_t>(word);
        return fits;
    });
}

bool tenure_to_double(tenure_vm* vm, tenure_value* value, double* number) {
    return convert(vm, value, "a Number", [&](Value given) {
        Value real = isFloat(given) ? given : vm->ask("floatFor:", {given}).value_or(Value::nil());
        if (isFloat(real)) *number = floatOf(real);
        return isFloat(real);
    });
}

const char* tenure_to_string(tenure_vm* vm, tenure_value* value, size_t* length) {
    return convert(vm, value, "a String with no surrogate", [&](Value given) {
        return Parameter<Text>::accepts(vm->vm, given) ? keepCopy(value, bytesOfText(given), length) : nullptr;
    });
}

const void* tenure_to_bytes(tenure_vm* vm, tenure_value* value, size_t* length) {
    return convert(vm, value, "a ByteArray", [&](Value given) {
        return isA(given, Known::ByteArray) ? keepCopy(value, std::string(given.asObject()->chars()), length) : nullptr;
    });
}
