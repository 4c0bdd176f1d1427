#include "tools/command/command_line.h"

#include <boost/program_options.hpp>
#include <charconv>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <sstream>

namespace tenure {

namespace {

namespace po = boost::program_options;
using Words = std::vector<std::string>;

constexpr std::string_view usage = R"(Usage: tenure [OPTION...] [FILE [ARG...]]
Runs FILE, a Smalltalk script or a saved image. With no FILE or code, starts a REPL
on a terminal, and otherwise runs standard input.

)";

po::options_description describeOptions() {
    auto text = [](const char* name) { return po::value<Words>()->value_name(name); };
    po::options_description options("Options", 100);
    // clang-format off
    options.add_options()
        ("eval,e", text("CODE"), "run CODE")
        ("print,p", text("CODE"), "run CODE and print its last value")
        ("load,l", text("PATH"), "first load a source file, or a folder of them")
        ("encoding", text("NAME"), "read source files in that encoding, not as UTF-8")
        ("fetch", text("PATH"), "clone the dependencies that a project's baseline names")
        ("test", "load the remaining arguments and run their SUnit tests")
        ("filter", text("TEXT"), "with --test: only those with TEXT in Class>>selector")
        ("junit", text("FILE"), "with --test: write the results as JUnit XML")
        ("coverage", text("FILE"), "with --test: write the lines that ran, for lcov")
        ("build", text("OUTPUT"), "write one executable that runs FILE")
        ("check", "report likely mistakes in the remaining arguments")
        ("lsp", "serve an editor on standard input and output")
        ("debug", "open the debugger at an unhandled error, a failing test or Ctrl-C")
        ("listen", text("SOCKET"), "offer a REPL on a Unix socket while the program runs")
        ("attach", text("SOCKET"), "use that REPL, or give it the code of -e and -p")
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
        ("profile-allocations", "print the bytes made and kept, by line, when the run ends")
        ("profile-stacks", text("FILE.folded"), "write either profile's stacks for a flame graph")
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

// Takes the words that Boost must not look into: an option's value, and a script's name with all that follows.
std::vector<po::option> takeVerbatim(Words& words, const po::options_description& description, bool& takesPaths) {
    std::vector<po::option> taken;
    const std::string first = words.front();
    takesPaths |= first == "--test" || first == "--check";
    if (first == "--") return taken;
    if (!first.starts_with('-') || first == "-") {
        if (takesPaths) return taken;
        for (const std::string& word : std::exchange(words, {})) taken.emplace_back("", Words{word});
    } else if (const auto* known = description.find_nothrow(first.substr(first.starts_with("--") ? 2 : 0), false);
               known && known->semantic()->min_tokens() == 1 && words.size() > 1) {
        taken.emplace_back(known->long_name(), Words{words[1]});
        words.erase(words.begin(), words.begin() + 2);
    }
    return taken;
}

std::vector<po::option> readOptions(Words words) try {
    bool takesPaths = false;
    // A script with no options is spared the time that it takes to describe them.
    if (!words.empty() && !words.front().starts_with('-')) return takeVerbatim(words, {}, takesPaths);
    const po::options_description description = describeOptions();
    return po::command_line_parser(words)
        .options(description)
        .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
        .extra_style_parser([&](Words& rest) { return takeVerbatim(rest, description, takesPaths); })
        .run()
        .options;
} catch (const po::error& error) {
    throw UsageError(error.what());
}

// The options that were given, in order. Operands have an empty name.
struct Given {
    std::vector<po::option> options;

    [[nodiscard]] bool has(std::string_view name) const {
        return std::ranges::count(options, name, &po::option::string_key) != 0;
    }

    [[nodiscard]] Words valuesOf(std::string_view name) const {
        Words values;
        for (const po::option& option : options) {
            if (option.string_key == name) values.push_back(option.value.front());
        }
        return values;
    }

    // One name or none. A suffix saves a script from being overwritten when the file's name has been forgotten.
    [[nodiscard]] Words fileOf(const std::string& name, const std::string& suffix = "") const {
        Words paths = valuesOf(name);
        if (paths.empty()) return paths;
        if (paths.size() > 1 || paths[0].empty()) throw UsageError("--" + name + " takes one file's name");
        if (!paths[0].ends_with(suffix))
            throw UsageError("--" + name + " takes a name that ends in " + suffix + ", not '" + paths[0] + "'");
        return paths;
    }
};

VmOptions vmOptionsIn(const Given& given) {
    VmOptions vm;
    for (const po::option& option : given.options) {
        if (option.string_key == "max-heap") vm.heap.maxHeap = parseSize(option, ByteCount{8} << 20);
        if (option.string_key == "eden") vm.heap.eden = parseSize(option, ByteCount{64} << 10);
        if (option.string_key == "max-stack") vm.maxStack = parseSize(option, ByteCount{64} << 10);
    }
    vm.heap.stress = given.has("gc-stress");
    vm.heap.verify = given.has("verify-heap");
    vm.heap.log = given.has("gc-log");
    return vm;
}

JitOptions jitOptionsIn(const Given& given) {
    JitOptions jit;
    jit.enabled = !given.has("no-jit");
    jit.stress = given.has("jit-stress");
    jit.graphs = given.has("jit-graphs");
    jit.log = jit.graphs || given.has("jit-log");
    jit.perfMap = given.has("perf-map");
    return jit;
}

CommandLine::Step step(const std::string& selector, Words words) {
    words.insert(words.begin(), selector);
    return words;
}

// Whether what stands in a script's place is an image. A pipe must not be read to find out.
bool namesImage(const Given& given) {
    const Words operands = given.valuesOf("");
    for (const char* other : {"image", "eval", "print", "test", "check", "lsp", "build"})
        if (given.has(other)) return false;
    std::error_code missing;
    if (operands.empty() || operands[0].ends_with(".st") || !std::filesystem::is_regular_file(operands[0], missing))
        return false;
    std::remove_const_t<decltype(ImageHeader::signature)> start{};
    std::ifstream(operands[0]).read(start.data(), start.size());
    return start == ImageHeader::signature;
}

void refuseConflicts(const Given& given) {
    for (const std::string option : {"filter", "junit", "coverage"})
        if (given.has(option) && !given.has("test")) throw UsageError("--" + option + " goes with --test");
    std::string chosen;
    for (const std::string task : {"test", "check", "lsp", "build"}) {
        if (!given.has(task)) continue;
        if (!chosen.empty()) throw UsageError(fmt::format("--{} cannot go with --{}", task, chosen));
        chosen = task;
    }
    if (given.has("build") && given.has("save")) throw UsageError("--build cannot go with --save");
}

// Takes the operands that name what to run, and leaves the program's arguments.
std::vector<CommandLine::Step> takeCode(const Given& given, Words& operands) {
    std::vector<CommandLine::Step> code;
    for (const po::option& option : given.options) {
        if (option.string_key == "eval") code.push_back(step("evaluate:", option.value));
        if (option.string_key == "print") code.push_back(step("print:", option.value));
    }
    for (const std::string task : {"test", "check"}) {
        if (!given.has(task)) continue;
        if (operands.empty()) throw UsageError(fmt::format("--{0} needs the files or folders to {0}", task));
        code.push_back(step(task + ':', std::exchange(operands, {})));
    }
    if (given.has("lsp")) {
        if (!operands.empty()) throw UsageError("--lsp takes no files; the editor names them");
        code.push_back(step("serveEditor:", {}));
    }
    for (const std::string& output : given.fileOf("build")) {
        if (operands.size() != 1) throw UsageError("--build needs the executable's name, and then one script's");
        code.push_back(step("build:", {output, std::exchange(operands, {}).front()}));
    }
    if (!code.empty() || (operands.empty() && given.has("fetch"))) return code;
    if (operands.empty()) return {step("interact:", given.fileOf("image"))};
    code.push_back(step(namesImage(given) ? "resumed:" : "script:", {operands.front()}));
    operands.erase(operands.begin());
    return code;
}

// The socket, and then the selector and the text of each piece of code.
CommandLine::Step attachment(const Given& given) {
    Words words = given.fileOf("attach");
    for (const po::option& option : given.options) {
        const std::string& name = option.string_key;
        if (name == "eval" || name == "print")
            words.insert(words.end(), {name == "eval" ? "evaluate:" : "print:", option.value.front()});
        else if (name != "attach")
            throw UsageError("--attach goes only with -e and -p, not " + (name.empty() ? "a file" : "--" + name));
    }
    return step("attach:", words);
}

std::vector<CommandLine::Step> stepsIn(const Given& given) {
    if (given.has("attach")) return {attachment(given)};
    Words operands = given.valuesOf("");
    std::vector<CommandLine::Step> code = takeCode(given, operands), steps;
    auto addIfAny = [&](const char* selector, const Words& words) {
        if (!words.empty()) steps.push_back(step(selector, words));
    };
    addIfAny("arguments:", operands);
    addIfAny("save:", given.fileOf("save"));
    if (given.has("debug")) steps.push_back(step("debug:", {}));
    addIfAny("listen:", given.fileOf("listen"));
    addIfAny("heapReport:", given.fileOf("heap-report", ".html"));
    Words stacks = given.fileOf("profile-stacks", ".folded");
    bool profilesAllocations = given.has("profile-allocations");
    if (profilesAllocations && given.has("profile"))
        throw UsageError("--profile would count the time that --profile-allocations takes; use one at a time");
    if (profilesAllocations || given.has("profile") || !stacks.empty())
        steps.push_back(step(profilesAllocations ? "profileAllocations:" : "profile:", stacks));
    addIfAny("encoding:", given.valuesOf("encoding"));
    addIfAny("fetch:", given.valuesOf("fetch"));
    addIfAny("filter:", given.valuesOf("filter"));
    addIfAny("junit:", given.fileOf("junit"));
    addIfAny("coverage:", given.fileOf("coverage"));
    addIfAny("load:", given.valuesOf("load"));
    steps.insert(steps.end(), code.begin(), code.end());
    return steps;
}

} // namespace

CommandLine CommandLine::ofProgram(const std::string& name, const Words& arguments) {
    CommandLine command;
    command.steps = {step("arguments:", arguments), step("program:", {name})};
    return command;
}

CommandLine CommandLine::parse(const Words& words) {
    const Given given{readOptions(words)};
    refuseConflicts(given);
    CommandLine command;
    command.machine.vm = vmOptionsIn(given);
    command.machine.jit = jitOptionsIn(given);
    command.steps = stepsIn(given);
    for (const std::string& path : given.fileOf("image")) command.machine.image = path;
    if (namesImage(given)) command.machine.image = given.valuesOf("").front();
    for (const std::string& path : given.fileOf("save")) {
        std::error_code missing;
        command.machine.claimsImage =
            command.machine.image && std::filesystem::equivalent(*command.machine.image, path, missing);
    }
    if (given.has("version")) command.reply = "Tenure " TENURE_VERSION "\n";
    if (given.has("help")) command.reply = (std::ostringstream() << usage << describeOptions()).str();
    return command;
}

} // namespace tenure
