// Surveys of source text, for the checker, the language server and completion.
#include "compiler/source_text.h"
#include "compiler/survey.h"
#include "vm/primitives/primitive.h"
#include "vm/runtime/messages.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/symbols.h"

namespace tenure {

namespace {

constexpr std::string_view partKinds[] = {"class", "extension", "method", "initializer", "statement", "declaration"};
constexpr std::string_view problemKinds[] = {"syntax", "unused", "unread", "unreachable"};

Value symbolOrNil(Vm& vm, std::string_view name) { return name.empty() ? Value::nil() : intern(vm, name); }

// The records' fields, one after another.
template <class Record> Value newWordArray(Vm& vm, const std::vector<Record>& records) {
    const ByteCount bytes = records.size() * sizeof(Record);
    Object* words = vm.heap.tryAllocate(kindOf(Known::WordArray), bytes / sizeof(std::uint32_t));
    if (!words) return Failure::NoMemory;
    if (bytes > 0) std::memcpy(words->body<char>(), records.data(), bytes);
    return words;
}

// Messages for a SourceSurvey, which tell it all that was found.
Value survey(Vm& vm, Value, Object* utf8, const std::string& fileTreePath) {
    if (utf8->shape() != Shape::Bytes) return Failure::BadArgument;
    compiler::Arena arena;
    const compiler::Survey found = compiler::surveyFile(utf8->chars(), arena, {{}, fileTreePath});
    const Value mentions = newWordArray(vm, found.mentions), damage = newWordArray(vm, found.damage),
                lines = newWordArray(vm, compiler::lineStarts(utf8->chars()));
    if (mentions.isFailure() || damage.isFailure() || lines.isFailure()) return Failure::NoMemory;

    std::vector<Value> messages;
    auto tell = [&](std::string_view selector, std::initializer_list<Value> arguments) {
        messages.emplace_back(newMessage(vm, intern(vm, selector), arguments));
    };
    auto symbols = [&](compiler::Names names) { return newArray(vm, internAll(vm, names)); };
    auto number = [](std::uint32_t value) { return Value::integer(value); };
    tell("form:names:mentions:damage:lines:", {intern(vm, compiler::formNames[static_cast<std::size_t>(found.form)]),
                                               symbols(found.names), mentions, damage, lines});
    tell("namespaces:requirements:", {symbols(found.nameSpaces), symbols(found.requirements)});
    for (const compiler::Part& it : found.parts) {
        tell("part:from:to:first:last:owner:superclass:classSide:name:in:comment:",
             {intern(vm, partKinds[static_cast<std::size_t>(it.kind)]), number(it.range.start), number(it.range.end),
              number(it.first), number(it.last), number(it.owner), number(it.superclass), Value::boolean(it.classSide),
              symbolOrNil(vm, it.name), symbolOrNil(vm, it.nameSpace),
              it.comment.empty() ? Value::nil() : newString(vm, it.comment)});
    }
    for (const compiler::Problem& it : found.problems) {
        tell("problem:from:to:text:", {intern(vm, problemKinds[static_cast<std::size_t>(it.kind)]),
                                       number(it.range.start), number(it.range.end), newString(vm, it.text)});
    }
    return newArray(vm, messages);
}

} // namespace

PrimitiveGroup surveyPrimitives() {
    static constexpr Primitive group[] = {primitive<survey>("survey")};
    return group;
}

} // namespace tenure
