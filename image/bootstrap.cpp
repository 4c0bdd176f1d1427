#include "image/bootstrap.h"

#include "vm/interpreter/interpreter.h"
#include "vm/runtime/classes.h"
#include "vm/runtime/methods.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/symbols.h"

#include <deque>
#include <fstream>
#include <map>

namespace tenure {

namespace {

namespace fs = std::filesystem;
using namespace compiler;

struct Source {
    std::string name, topic, text;
    SourceFile* file = nullptr;
    Unit unit{};

    [[nodiscard]] std::runtime_error errorAt(std::uint32_t position, std::string_view message) const {
        Location at = locate(text, position);
        return std::runtime_error(name + ':' + std::to_string(at.line) + ':' + std::to_string(at.column) + ": " +
                                  std::string(message));
    }
};

// Nothing is collected until the statements run, and by then all that is held here is old.
class Bootstrap {
public:
    explicit Bootstrap(Vm& vm) : vm_(vm) {}

    void run(const fs::path& folder) {
        internVmNames();
        read(folder);
        forEach<ClassDefinition>([&](const Source&, const ClassDefinition& it) { note(it); });
        forEach<ClassDefinition>([&](const Source& source, const ClassDefinition& it) { describe(source, it); });
        closeMetaclassLoop();
        forEach<MethodDefinition>([&](const Source& source, const MethodDefinition& it) { add(source, it); });
        forEach<Statement>([&](const Source& source, const Statement& it) { execute(source, it); });
    }

private:
    void internVmNames() {
        std::ranges::transform(selectorNames, vm_.roots.selectors.begin(),
                               [&](auto name) { return intern(vm_, name); });
        std::ranges::transform(failureNames, vm_.roots.failures.begin(), [&](auto name) { return intern(vm_, name); });
    }

    void read(const fs::path& folder) {
        std::vector<fs::path> paths;
        for (const auto& entry : fs::recursive_directory_iterator(folder)) {
            fs::path path = entry.path().lexically_relative(folder);
            if (path.extension() == ".st" && *path.begin() != "examples") paths.push_back(path);
        }
        std::ranges::sort(paths);
        for (const fs::path& path : paths) {
            std::ifstream in(folder / path);
            Source& source =
                sources_.emplace_back(Source{"st-sources" / path, *path.begin(), {std::istreambuf_iterator(in), {}}});
            source.file = newSourceFile(vm_, source.name, source.text, true);
            try {
                source.unit = compileFile(source.text, arena_);
            } catch (const SyntaxError& error) {
                throw source.errorAt(error.position, error.what());
            }
        }
    }

    template <class What> void forEach(const auto& use) {
        for (const Source& source : sources_) {
            for (const Item& item : source.unit.items) {
                try {
                    if (const auto* what = std::get_if<What>(&item.what)) use(source, *what);
                } catch (const std::runtime_error& error) {
                    throw source.errorAt(item.position, error.what());
                }
            }
        }
    }

    void note(const ClassDefinition& definition) {
        if (definition.superclass.empty() && !definition.instanceVariables.empty())
            throw ClassError("an extension cannot add instance variables");
        if (!definition.superclass.empty() && !definitions_.emplace(definition.name, &definition).second)
            throw ClassError("defined twice");
    }

    Class* classNamed(std::string_view name) {
        Symbol* symbol = intern(vm_, name);
        NameTable globals(vm_.roots.libraryGlobals);
        if (auto* binding = globals.find<Binding>(symbol)) return binding->value.as<Class>();
        auto found = definitions_.find(name);
        if (found == definitions_.end()) throw ClassError("there is no class " + std::string(name));
        const ClassDefinition& definition = *found->second;
        definitions_.erase(found); // so that a cycle ends

        ClassLayout layout{definition.superclass == "nil" ? nullptr : classNamed(definition.superclass),
                           shapeNamed(definition.shape), internAll(vm_, definition.instanceVariables)};
        std::optional<Known> known;
        const auto* entry = std::ranges::find(knownClasses, name, &KnownClass::name);
        if (entry != std::end(knownClasses)) known = static_cast<Known>(entry - knownClasses);
        Class* created = newClass(vm_, symbol, layout, known);
        globals.declare(vm_, symbol)->value = created;
        return created;
    }

    void describe(const Source& source, const ClassDefinition& definition) {
        Class* described = classNamed(definition.name);
        for (Value name : internAll(vm_, definition.classVariables)) classVariablesOf(described).declare(vm_, name);
        if (definition.superclass.empty()) return;
        setClassInstanceVariables(vm_, described, internAll(vm_, definition.classInstanceVariables));
        setSharedPools(vm_, described, internAll(vm_, definition.sharedPools));
        described->comment = constantCopy(vm_, newString(vm_, definition.comment));
        described->category = intern(vm_, source.topic);
    }

    // A root's metaclass inherits from Class, which did not exist when the first root was made.
    void closeMetaclassLoop() {
        for (const KnownClass& known : std::span(knownClasses).subspan(1)) classNamed(known.name);
        Behavior* root = vm_.classes[Known::Class];
        while (root->parent()) root = root->parent();
        vm_.classes.of(root)->superclass = vm_.classes[Known::Class];
    }

    void add(const Source& source, const MethodDefinition& definition) {
        Class* named = classNamed(definition.className);
        Behavior* owner = definition.classSide ? vm_.classes.of(named) : named;
        Method* method = newMethod(vm_, *definition.function, source.file);
        if (methodsOf(owner).find<Method>(method->selector))
            throw ClassError(std::string(definition.function->selector) + " is defined twice");
        if (!definition.category.empty()) method->category = intern(vm_, definition.category);
        install(vm_, owner, method);
    }

    void execute(const Source& source, const Statement& statement) {
        Method* method = newStatement(vm_, statement, source.file);
        Value receiver = statement.className.empty() ? Value::nil() : classNamed(statement.className);
        if (!receiver.isNil()) method->methodClass = vm_.classes.of(receiver);
        vm_.scheduler.start(method, {&receiver, 1});
        if (Interpreter(vm_).run() != 0) throw std::runtime_error("this statement failed");
    }

    Vm& vm_;
    Arena arena_;
    std::deque<Source> sources_;
    std::map<std::string_view, const ClassDefinition*> definitions_;
};

} // namespace

void bootstrap(Vm& vm, const fs::path& folder) { Bootstrap(vm).run(folder); }

} // namespace tenure
