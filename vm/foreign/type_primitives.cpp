// What only this platform's compiler and linker know: the sizes of types, how they travel, and where symbols are.
#include "vm/foreign/pointers.h"
#include "vm/foreign/primitives.h"
#include "vm/primitives/system_calls.h"
#include "vm/runtime/symbols.h"

#include <ctime>
#include <cwchar>
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/resource.h>

namespace tenure {

namespace {

using Values = std::span<const Value>;

// In the order of CKind.
constexpr std::string_view kindNames[] = {
    "void",  "bool",   "char",  "int8",   "uint8",      "int16",   "uint16",       "int32",     "uint32",
    "int64", "uint64", "float", "double", "longDouble", "pointer", "constPointer", "aggregate",
};

// Answers {size. whether it is signed}, as far as the kind says.
Value setKind(Vm& vm, CType* self, Symbol* name, Value referent) {
    const auto* found = std::ranges::find(kindNames, name->chars());
    auto kind = static_cast<CKind>(found - kindNames);
    if (found == std::end(kindNames) || isPointer(kind) != Parameter<CType*>::accepts(vm, referent))
        return Failure::BadArgument;
    if (!self->scalarKind.isNil()) return Failure::Protected;
    self->scalarKind = Value::integer(found - kindNames);
    vm.heap.store(self, self->referent, referent);
    bool isSigned = withTypeOf(kind, []<class Scalar>(Scalar) { return std::is_signed_v<Scalar>; });
    return newArray(vm, {Value::integer(sizeOf(kind)), Value::boolean(isSigned)});
}

// {name. size. whether it is signed} for each integer type that the system's headers define.
Value systemTypes(Vm& vm, Value) {
    struct Known {
        std::string_view name;
        ByteCount size;
        bool isSigned;
    };
    // clang-format off
#define TYPE(name) {#name, sizeof(name), std::is_signed_v<name>}
    static constexpr Known types[] = {
        TYPE(int8_t), TYPE(int16_t), TYPE(int32_t), TYPE(int64_t), TYPE(uint8_t), TYPE(uint16_t), TYPE(uint32_t),
        TYPE(uint64_t), TYPE(intptr_t), TYPE(uintptr_t), TYPE(intmax_t), TYPE(uintmax_t), TYPE(size_t), TYPE(ssize_t),
        TYPE(ptrdiff_t), TYPE(wchar_t), TYPE(wint_t), TYPE(char16_t), TYPE(char32_t), TYPE(time_t), TYPE(clock_t),
        TYPE(clockid_t), TYPE(suseconds_t), TYPE(useconds_t), TYPE(off_t), TYPE(off64_t), TYPE(mode_t), TYPE(dev_t),
        TYPE(ino_t), TYPE(nlink_t), TYPE(blksize_t), TYPE(blkcnt_t), TYPE(pid_t), TYPE(uid_t), TYPE(gid_t), TYPE(id_t),
        TYPE(key_t), TYPE(rlim_t), TYPE(nfds_t), TYPE(socklen_t), TYPE(sa_family_t), TYPE(in_addr_t), TYPE(in_port_t),
        TYPE(pthread_t),
    };
#undef TYPE
    // clang-format on
    std::vector<Value> rows;
    for (auto [name, size, isSigned] : types)
        rows.emplace_back(newArray(vm, {intern(vm, name), Value::integer(size), Value::boolean(isSigned)}));
    return newArray(vm, rows);
}

// An aggregate's layout is its size, its alignment, and then the offsets and types of its scalars in turn.
std::optional<Signature::Part> partFor(Vm& vm, const CType* type, Value layout) {
    if (type->cKind() != CKind::Aggregate) return Signature::Part::scalar(type->cKind());
    auto isCount = [&](Value each) { return Parameter<std::size_t>::accepts(vm, each); };
    Values items = isA(layout, Known::Array) ? layout.asObject()->slots() : Values();
    if (items.size() < 2 || !isCount(items[0]) || !isCount(items[1])) return std::nullopt;
    std::vector<Signature::Member> members;
    for (Values rest = items.subspan(2); rest.size() >= 2; rest = rest.subspan(2)) {
        if (!isCount(rest[0]) || !Parameter<CType*>::accepts(vm, rest[1])) return std::nullopt;
        members.push_back({rest[0].asSize(), rest[1].as<CType>()->cKind()});
    }
    return Signature::Part::aggregate(items[0].asSize(), items[1].asSize(), members);
}

// The result comes first. Only a variadic function has a count of fixed parameters.
Value newSignature(Vm& vm, Value, Values types, Values layouts, Value fixedCount) try {
    constexpr ByteCount mostBytes = 256 << 10; // they are copied onto C's stack
    if (types.empty() || layouts.size() != types.size()) return Failure::BadArgument;
    if (!fixedCount.isNil() && (!fixedCount.isInteger() || fixedCount.asSize() >= types.size()))
        return Failure::BadArgument;
    std::vector<Signature::Part> parts;
    ByteCount bytes = 0;
    for (std::size_t index = 0; index < types.size(); ++index) {
        if (!Parameter<CType*>::accepts(vm, types[index]) || types[index].as<CType>()->scalarKind.isNil())
            return Failure::BadArgument;
        std::optional<Signature::Part> part = partFor(vm, types[index].as<CType>(), layouts[index]);
        if (!part || (index > 0 && part->kind == CKind::Void)) return Failure::BadValue;
        bytes += part->size;
        if (bytes > mostBytes || index > Signature::maxParameters) return Failure::TooLarge;
        parts.push_back(std::move(*part));
    }
    const Signature& record =
        Signature::of(parts, fixedCount.isNil() ? std::nullopt : std::optional(fixedCount.asSize()));
    auto* signature = static_cast<CSignature*>(
        vm.heap.allocateFixed(kindOf(Known::CSignature), vm.classes[Known::CSignature]->instSize.asSize()));
    vm.heap.store(signature, signature->run, Foreign::of(vm).run.value);
    signature->record = Value::integer(reinterpret_cast<Word>(&record));
    vm.heap.store(signature, signature->types, newConstantArray(vm, types));
    return signature;
} catch (const std::invalid_argument&) {
    return Failure::BadValue;
}

Value isCurrent(Vm& vm, Value, Value run) { return Value::boolean(isOfThisRun(vm, run)); }

// Nil stands for the running program. A library stays open for good, since its code may be in use anywhere.
void* openLibrary(Vm& vm, Value name) {
    if (name.isNil()) return dlopen(nullptr, RTLD_NOW);
    using Name = Parameter<const CString&>;
    return Name::accepts(vm, name) ? dlopen(Name::from(name), RTLD_NOW | RTLD_LOCAL) : nullptr;
}

// Nil, or why it cannot be opened.
Value libraryError(Vm& vm, Value, Value name) {
    if (openLibrary(vm, name)) return Value::nil();
    const char* why = dlerror();
    return why ? Value(newSystemString(vm, why)) : Failure::BadArgument;
}

// Nil if there is none. Where the program has its own copy of a variable, as it may of `environ`, or has replaced a
// function of the C library's, such as `free`, that is the one in use.
Value findSymbol(Vm& vm, Value, const CString& symbol, Value libraryName, CType* type, bool isVariable) {
    void* library = openLibrary(vm, libraryName);
    if (!library) return Failure::BadArgument;
    void* address = dlsym(library, symbol);
    bool mayBeReplaced = address && (isVariable || address == dlsym(dlopen(LIBC_SO, RTLD_NOW), symbol));
    void* replacement = mayBeReplaced ? dlsym(dlopen(nullptr, RTLD_NOW), symbol) : nullptr;
    return pointerAt(vm, reinterpret_cast<Word>(replacement ? replacement : address), type, {});
}

Value flushStreams(Vm&, Value self) {
    std::fflush(nullptr);
    return self;
}

} // namespace

PrimitiveGroup cTypePrimitives() {
    static constexpr Primitive group[] = {
        primitive<setKind>("cSetKind"),
        primitive<systemTypes>("cSystemTypes"),
        primitive<newSignature>("cNewSignature"),
        primitive<isCurrent>("cIsCurrent"),
        systemCall<libraryError>("cLibraryError"),
        systemCall<findSymbol>("cFindSymbol"),
        systemCall<flushStreams>("cFlushStreams"),
    };
    return group;
}

} // namespace tenure
