// The part of Sqlite that runs for each row. The rest calls the library through CLibrary, which has loaded it.
//
// A step runs on a stack of its own, which SQLite's progress handler leaves every so often. So a long query holds up no
// other process and can be interrupted, while a short one pays for no thread.
#include "vm/foreign/c_stack.h"
#include "vm/foreign/pointers.h"
#include "vm/foreign/primitives.h"
#include "vm/primitives/system_calls.h"

#include <dlfcn.h>
#include <sqlite3.h>
#include <unordered_map>

namespace tenure {

namespace {

template <class Handle> struct HandleParameter {
    static bool accepts(Vm& vm, Value value) {
        return isA(value, Known::CPointer) && isOfThisRun(vm, value.as<CPointer>()->memory);
    }
    static Handle* from(Value value) { return reinterpret_cast<Handle*>(addressOf(value.as<CPointer>())); }
};

} // namespace

template <> struct Parameter<sqlite3*> : HandleParameter<sqlite3> {};
template <> struct Parameter<sqlite3_stmt*> : HandleParameter<sqlite3_stmt> {};

namespace {

struct Library {
    template <class Function> Function* find(Function*, const char* name) const {
        void* address = handle ? dlsym(handle, name) : nullptr;
        return address ? reinterpret_cast<Function*>(address) : throw std::runtime_error("SQLite is not loaded");
    }

    void* handle = dlopen("libsqlite3.so.0", RTLD_NOW | RTLD_NOLOAD);
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration
#define TENURE_FIND(name) decltype(&sqlite3_##name) name = find(decltype(name){}, "sqlite3_" #name)
    TENURE_FIND(progress_handler);
    TENURE_FIND(step);
    TENURE_FIND(reset);
    TENURE_FIND(bind_null);
    TENURE_FIND(bind_int64);
    TENURE_FIND(bind_double);
    TENURE_FIND(bind_text64);
    TENURE_FIND(bind_blob64);
    TENURE_FIND(data_count);
    TENURE_FIND(column_value);
    TENURE_FIND(value_type);
    TENURE_FIND(value_int64);
    TENURE_FIND(value_double);
    TENURE_FIND(value_text);
    TENURE_FIND(value_blob);
    TENURE_FIND(value_bytes);
#undef TENURE_FIND
};

// A step answers SQLite's result code, or this if it has paused.
constexpr Value paused = Value::integer(SQLITE_OK);

class Steps {
public:
    void watch(sqlite3* database) {
        constexpr int instructionsBetweenPauses = 20'000;
        auto pause = [](void* self) {
            CStack* running = static_cast<Steps*>(self)->running_;
            return running ? static_cast<int>(running->leave(paused)) : 0;
        };
        sqlite.progress_handler(database, instructionsBetweenPauses, pause, this);
    }

    Value start(sqlite3_stmt* statement) {
        if (!spare_) spare_ = std::make_unique<CStack>();
        starting_ = statement;
        spare_->prepare([](void* self) { static_cast<Steps*>(self)->step(); }, this);
        return enter(std::move(spare_), statement, false);
    }

    // Nil if the statement has not paused.
    Value resume(sqlite3_stmt* statement, bool toInterrupt) {
        auto found = paused_.extract(statement);
        return found ? enter(std::move(found.mapped()), statement, toInterrupt) : Value::nil();
    }

    const Library sqlite;

private:
    void step() {
        sqlite3_stmt* statement = starting_;
        int result = sqlite.step(statement);
        if (result == SQLITE_DONE) sqlite.reset(statement);
        result_ = result;
    }

    Value enter(std::unique_ptr<CStack> stack, sqlite3_stmt* statement, bool toInterrupt) {
        running_ = stack.get();
        bool hasPaused = stack->enter(toInterrupt ? 1 : 0) == paused;
        running_ = nullptr;
        (hasPaused ? paused_[statement] : spare_) = std::move(stack);
        return hasPaused ? paused : Value::integer(result_);
    }

    std::unique_ptr<CStack> spare_;
    std::unordered_map<sqlite3_stmt*, std::unique_ptr<CStack>> paused_;
    CStack* running_ = nullptr;
    sqlite3_stmt* starting_ = nullptr;
    int result_ = SQLITE_OK;
};

Value sqliteWatch(Vm& vm, Value self, sqlite3* database) {
    vm.service<Steps>().watch(database);
    return self;
}

// Empty if the value is of no kind that SQLite has.
std::optional<int> bind(Vm& vm, const Library& sqlite, sqlite3_stmt* statement, int index, Value value) {
    auto bindText = [&](std::string_view utf8) {
        return sqlite.bind_text64(statement, index, utf8.data(), utf8.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    };
    if (value.isNil()) return sqlite.bind_null(statement, index);
    if (value.isInteger()) return sqlite.bind_int64(statement, index, value.asInteger());
    if (isFloat(value))
        return std::isnan(floatOf(value)) ? std::nullopt
                                          : std::optional(sqlite.bind_double(statement, index, floatOf(value)));
    if (Parameter<ByteArray*>::accepts(vm, value))
        return sqlite.bind_blob64(statement, index, value.asObject()->body<char>(), value.asObject()->size(),
                                  SQLITE_TRANSIENT);
    if (Word word = 0; isAnyInteger(value) && wordOfNumber<std::int64_t>(value, word))
        return sqlite.bind_int64(statement, index, static_cast<std::int64_t>(word));
    if (!Parameter<Text>::accepts(vm, value)) return std::nullopt;
    Text text(value);
    if (!text.isWide() && isAscii(asChars(text.narrow()))) return bindText(asChars(text.narrow()));
    std::string utf8(text.size() * maxUtf8Length, '\0');
    std::size_t size = 0;
    for (std::size_t each = 0; each < text.size(); ++each) {
        std::size_t length = encodeUtf8(text[each], reinterpret_cast<std::uint8_t*>(&utf8[size]));
        if (length == 0) return std::nullopt;
        size += length;
    }
    return bindText({utf8.data(), size});
}

// Binds the parameters, and takes the first step.
Value sqliteStart(Vm& vm, Value, sqlite3_stmt* statement, std::span<const Value> parameters) {
    Steps& steps = vm.service<Steps>();
    for (int index = 0; Value each : parameters) {
        std::optional<int> result = bind(vm, steps.sqlite, statement, ++index, each);
        if (result != SQLITE_OK) return result ? Value::integer(*result) : Failure::BadValue;
    }
    return steps.start(statement);
}

Value sqliteResume(Vm& vm, Value, sqlite3_stmt* statement, bool toInterrupt) {
    return vm.service<Steps>().resume(statement, toInterrupt);
}

Value valueOf(Vm& vm, const Library& sqlite, sqlite3_value* column) {
    auto bytesAt = [&](const void* start) {
        return std::span(static_cast<const std::uint8_t*>(start), static_cast<std::size_t>(sqlite.value_bytes(column)));
    };
    switch (sqlite.value_type(column)) {
    case SQLITE_INTEGER: return newInteger(vm, std::int64_t{sqlite.value_int64(column)});
    case SQLITE_FLOAT: return newFloat(vm, sqlite.value_double(column));
    case SQLITE_BLOB: return makeBytes(vm, bytesAt(sqlite.value_blob(column)));
    case SQLITE_TEXT: {
        auto bytes = bytesAt(sqlite.value_text(column));
        Value text = decodeString(vm, bytes);
        return text == Failure::BadValue ? newSystemString(vm, asChars(bytes)) : text;
    }
    default: return Value::nil();
    }
}

Value sqliteRow(Vm& vm, Value, sqlite3_stmt* statement) {
    const Library& sqlite = vm.service<Steps>().sqlite;
    Object* row = newArray(vm, static_cast<std::size_t>(sqlite.data_count(statement)));
    for (int index = 0; Value & slot : row->slots()) {
        Value value = valueOf(vm, sqlite, sqlite.column_value(statement, index++));
        if (value.isFailure()) return value;
        vm.heap.store(row, slot, value);
    }
    return row;
}

} // namespace

PrimitiveGroup sqlitePrimitives() {
    static constexpr Primitive group[] = {
        systemCall<sqliteWatch>("sqliteWatch"),
        systemCall<sqliteStart>("sqliteStart"),
        systemCall<sqliteResume>("sqliteResume"),
        systemCall<sqliteRow>("sqliteRow"),
    };
    return group;
}

} // namespace tenure
