#include "tools/command/command_line.h"

#include <boost/program_options.hpp>
#include <charconv>
#include <sstream>

namespace tenure {

namespace {

namespace po = boost::program_options;
using Words = std::vector<std::string>;

constexpr std::string_view usage = R"(Usage: tenure [OPTION...] [FILE [ARG...]]
Runs FILE as a Smalltalk script. With no FILE or code, starts a REPL on a terminal,
and otherwise runs standard input.

)";

po::options_description describeOptions() {
    auto text = [](const char* name) { return po::value<Words>()->value_name(name); };
    po::options_description options("Options", 100);
    // clang-format off
    options.add_options()
        ("eval,e", text("CODE"), "run CODE")
        ("print,p", text("CODE"), "run CODE and print its last value")
        ("load,l", text("PATH"), "first load a source file, or a folder of them")
        ("test", "load the remaining arguments and run their SUnit tests")
        ("image,i", text("FILE"), "start from a saved image")
        ("save", text("FILE"), "save an image when the run succeeds")
        ("max-heap", text("SIZE"), "limit the heap, as 512M or 8G")
        ("eden", text("SIZE"), "fix the size of eden")
        ("max-stack", text("SIZE"), "limit each process's stack (256M)")
        ("no-jit", "only interpret")
        ("jit-stress", "compile almost at once, and deoptimize at random")
        ("jit-log", "say what is compiled, inlined and discarded, and why")
        ("jit-graphs", "as --jit-log, with each optimized graph")
        ("perf-map", "name compiled code for perf")
        ("heap-report", text("FILE.html"), "write a page about memory when the run ends")
        ("profile", "print the time by method when the run ends")
        ("profile-stacks", text("FILE.folded"), "the same, and write stacks for a flame graph")
        ("gc-stress", "collect at almost every chance")
        ("verify-heap", "check the heap around collections")
        ("gc-log", "print a line for each collection")
        ("help,h", "show this help")
        ("version", "show the version");
    // clang-format on
    return options;
}

ByteCount parseSize(const po::option& option, ByteCount least) {
    const std::string& text = option.value.front();
    ByteCount count = 0;
    auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    std::size_t unit = *rest == '\0' ? 0 : std::string_view("BKMGT").find(static_cast<char>(std::toupper(*rest)));
    if (error != std::errc() || unit == std::string_view::npos || (*rest != '\0' && rest[1] != '\0') ||
        count > (ByteCount{1} << 50 >> 10 * unit)) {
        throw UsageError("--" + option.string_key + " takes a size such as 512M or 8G, not '" + text + "'");
    }
    if (count << 10 * unit < least)
        throw UsageError("--" + option.string_key + " must be at least " + std::to_string(least >> 10) + "K");
    return count << 10 * unit;
}

// Takes the words that Boost must not look into: all from the first operand on, and an option's value.
std::vector<po::option> takeVerbatim(Words& words, const po::options_description& description) {
    std::vector<po::option> taken;
    const std::string first = words.front();
    if (first == "--") return taken;
    if (!first.starts_with('-') || first == "-") {
        for (const std::string& word : std::exchange(words, {})) taken.emplace_back("", Words{word});
    } else if (const auto* known = description.find_nothrow(first.substr(first.starts_with("--") ? 2 : 0), false);
               known && known->semantic()->min_tokens() == 1 && words.size() > 1) {
        taken.emplace_back(known->long_name(), Words{words[1]});
        words.erase(words.begin(), words.begin() + 2);
    }
    return taken;
}

std::vector<po::option> readOptions(const Words& words, const po::options_description& description) try {
    return po::command_line_parser(words)
        .options(description)
        .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
        .extra_style_parser([&](Words& rest) { return takeVerbatim(rest, description); })
        .run()
        .options;
} catch (const po::error& error) {
    throw UsageError(error.what());
}

void setOnce(std::optional<std::string>& path, const po::option& option) {
    if (path || option.value.front().empty()) throw UsageError("--" + option.string_key + " takes one file's name");
    path = option.value.front();
}

// The suffix saves a script from being overwritten when the file's name has been forgotten.
void setReportOnce(std::optional<std::string>& path, const po::option& option, const std::string& suffix) {
    setOnce(path, option);
    if (!path->ends_with(suffix))
        throw UsageError("--" + option.string_key + " takes a name that ends in " + suffix + ", not '" + *path + "'");
}

CommandLine::Step step(const char* selector, Words words) {
    words.insert(words.begin(), selector);
    return words;
}

} // namespace

CommandLine CommandLine::parse(Words words) {
    CommandLine command;
    po::options_description description = describeOptions();
    Words loads, operands;
    std::vector<Step> code;
    std::optional<std::string> save, heapReport, stacks;
    bool tests = false, profiles = false;
    for (const po::option& option : readOptions(words, description)) {
        const std::string& key = option.string_key;
        if (key.empty()) operands.push_back(option.value.front());
        if (key == "eval") code.push_back(step("evaluate:", option.value));
        if (key == "print") code.push_back(step("print:", option.value));
        if (key == "load") loads.push_back(option.value.front());
        if (key == "image") setOnce(command.image, option);
        if (key == "save") setOnce(save, option);
        if (key == "heap-report") setReportOnce(heapReport, option, ".html");
        if (key == "profile-stacks") setReportOnce(stacks, option, ".folded");
        if (key == "profile") profiles = true;
        if (key == "test") tests = true;
        if (key == "max-heap") command.options.heap.maxHeap = parseSize(option, ByteCount{8} << 20);
        if (key == "eden") command.options.heap.eden = parseSize(option, ByteCount{64} << 10);
        if (key == "max-stack") command.options.maxStack = parseSize(option, ByteCount{64} << 10);
        if (key == "no-jit") command.jit.enabled = false;
        if (key == "jit-stress") command.jit.stress = true;
        if (key == "jit-log" || key == "jit-graphs") command.jit.log = true;
        if (key == "jit-graphs") command.jit.graphs = true;
        if (key == "perf-map") command.jit.perfMap = true;
        if (key == "gc-stress") command.options.heap.stress = true;
        if (key == "verify-heap") command.options.heap.verify = true;
        if (key == "gc-log") command.options.heap.log = true;
        if (key == "version") command.reply = "Tenure " TENURE_VERSION "\n";
        if (key == "help") command.reply = (std::ostringstream() << usage << description).str();
    }

    if (tests && operands.empty()) throw UsageError("--test needs the files or folders to test");
    if (tests) {
        code.push_back(step("test:", std::exchange(operands, {})));
    } else if (code.empty() && !operands.empty()) {
        code.push_back(step("script:", {operands.front()}));
        operands.erase(operands.begin());
    } else if (code.empty()) {
        code.push_back(step("interact:", {}));
    }
    if (!operands.empty()) command.steps.push_back(step("arguments:", operands));
    if (save) command.steps.push_back(step("save:", {*save}));
    if (heapReport) command.steps.push_back(step("heapReport:", {*heapReport}));
    if (profiles || stacks) command.steps.push_back(step("profile:", stacks ? Words{*stacks} : Words()));
    if (!loads.empty()) command.steps.push_back(step("load:", loads));
    command.steps.insert(command.steps.end(), code.begin(), code.end());
    return command;
}

} // namespace tenure
