// An image that an older release saved, opened by a newer one.
#include "compiler/bytecode.h"
#include "image/replacing_file.h"
#include "image/writer.h"
#include "tests/support/release.h"
#include "vm/primitives/system_calls.h"

#include <gmock/gmock.h>

namespace tenure {
namespace {

// Numbers the opcodes backwards, and answers their list.
std::string reverseOpcodes(Vm& vm) {
    vm.heap.forEachObject([](Object* object) {
        if (!isA(object, Known::CompiledMethod)) return;
        std::span<std::uint8_t> bytecode = static_cast<Method*>(object)->bytecode.asObject()->bytes();
        for (compiler::Decoder decoder(bytecode); !decoder.atEnd();) {
            std::uint8_t& opcode = bytecode[bytecode.size() - decoder.bytesLeft()];
            decoder.next();
            opcode = static_cast<std::uint8_t>(std::size(compiler::opcodeTable) - 1 - opcode);
        }
    });
    std::string ours = VmDescription::current().opcodes, reversed;
    for (std::string_view name : namesIn(ours)) reversed.insert(0, std::string(name) + ' ');
    return reversed;
}

void swapClassIndexes(Vm& vm, ClassIndex first, ClassIndex second) {
    auto swapped = [&](Kind kind) {
        ClassIndex index = classIndexOf(kind);
        return kindOf(index == first ? second : index == second ? first : index, shapeOf(kind));
    };
    vm.heap.forEachObject([&](Object* object) { object->setKind(swapped(object->kind())); });
    for (Behavior* each : {vm.classes[first], vm.classes[second]}) {
        each->instanceKind = Value::integer(static_cast<std::uint32_t>(swapped(each->kindOfInstances())));
        vm.classes.put(classIndexOf(each->kindOfInstances()), each);
    }
}

// Saves as a VM with other numbers and hashes would. This one cannot run on after that.
// To one path it also claims an opcode that this VM lacks, so that all its code must be compiled again.
Value saveAsAnotherVm(Vm& vm, Value, const CString& path) {
    vm.heap.collectAll();
    VmDescription saver = VmDescription::current();
    saver.opcodes = reverseOpcodes(vm);
    if (path.utf8 == "older.image") saver.opcodes.insert(saver.opcodes.find("Move:"), "Former");
    for (Value symbol : vm.roots.symbols.asObject()->slots())
        if (symbol.isObject()) symbol.asObject()->setHash(symbol.asObject()->hash() * 7 | 1);
    swapClassIndexes(vm, indexOf(Known::String), indexOf(Known::Symbol));
    swapClassIndexes(vm, indexOf(Known::Array), classIndexOf(vm.classes[Known::Array]->parent()->kindOfInstances()));
    ReplacingFile file(path.utf8);
    writeImage(vm, file.descriptor(), saver);
    file.commit();
    vm.exit = Exit{0};
    return Value::nil();
}

Value oldMagic(Vm&, Value) { return Value::integer(42); }

constexpr Primitive oldPrimitives[] = {primitive<saveAsAnotherVm>("saveImage", Primitive::Effect::Safepoint),
                                       primitive<oldMagic>("oldMagic")};

constexpr auto oldProbes = R"(
Object subclass: Probe [
    | label fahrenheit moved |
    <comment: 'old'>
    Kept := OrderedCollection new.
    Limit := 1.
    Probe class >> kept [ ^Kept ]
    Probe class >> limit [ ^Limit ]
    initialize [ label := 'label'. fahrenheit := 212. moved := #moved ]
    changed [ ^#old ]
    replaced [ ^#old ]
    removedByUser [ ^#old ]
    obsolete [ ^#old ]
    obsoleteAfter: aSemaphore [ aSemaphore wait. ^self obsolete ]
    magic [ <primitive: 'oldMagic'> ^#gone ]
    magician [ ^Probe >> #magic ]
    reader [ ^[label] ]
    labelAfter: aSemaphore [ aSemaphore wait. ^{#oldFrame. label} ]
    earlierMigration [ <migration> Kept add: #again ]
]
Probe subclass: SubProbe [ ]
Object subclass: Dropped [ answer [ ^#still ] ]
)";

constexpr auto newProbes = R"(
Object subclass: Inserted [ | inherited | ]
Inserted subclass: Probe [
    | inserted label celsius |
    <comment: 'new'>
    Kept := OrderedCollection new.
    Limit := 2.
    Added := #added.
    Probe class >> kept [ ^Kept ]
    Probe class >> limit [ ^{Limit. Added} ]
    celsius [ ^celsius ]
    twin: x [ ^#library ]
    hidden [ ^#library ]
    useTwins [ ^{self twin: 1. [self hidden] value} ]
    changed [ ^#new ]
    replaced [ ^#new ]
    removedByUser [ ^#new ]
    reader [ ^[#new] ]
    labelAfter: aSemaphore [ ^#newFrame ]
    earlierMigration [ <migration> Kept add: #again ]
    convertToCelsius [ <migration> celsius := (self instVarNamed: #fahrenheit) - 32 * 5 / 9 ]
]
Probe subclass: SubProbe [ | moved | moved [ ^moved ] ]
Alias := Probe.
)";

constexpr auto usersWork = R"(
Probe extend [ | mine | replaced [ ^#mine ] mine [ ^mine ] mine: x [ mine := x ] ].
Probe removeSelector: #removedByUser.
Probe subclass: Own [ | own | own [ ^own ifNil: [own := #own] ] ].
Object subclass: Point [ x [ ^#myPoint ] ].
probe := SubProbe new mine: 5; yourself.
own := Own new own; yourself.
dropped := Dropped new.
Alias := #myAlias.
Probe kept add: #first.
keys := {1. 'two'. #three. 4.5. probe. nil. 6 @ 7}.
tables := {Set new. IdentitySet new. WeakSet new. Bag new} do: [:each | each addAll: keys].
nested := Dictionary new at: tables first put: #found; yourself.
reader := probe reader.
magician := probe magician.
gate := Semaphore new.
[answer := probe labelAfter: gate] fork.
[retired := probe obsoleteAfter: gate] fork.
answer := retired := Processor yield.
probe magic printNl.
)";

LibraryFiles libraryWith(const char* probes, const std::string& hashOfKey) {
    LibraryFiles files = standardLibrary();
    const std::string standard = "^key hash hashMultiply";
    auto hashed = std::ranges::find(files, "st-sources/collections/HashedCollection.st", &LibraryFile::name);
    hashed->text.replace(hashed->text.find(standard), standard.size(), hashOfKey);
    files.push_back({"st-sources/probes/Probe.st", probes});
    return files;
}

class Upgrade : public InScratchFolder {
protected:
    void SetUp() override {
        InScratchFolder::SetUp();
        save("old.image");
    }

    static void save(const std::string& path, const std::string& moreWork = "") {
        static const Release old(libraryWith(oldProbes, "^(key hash + 77) hashMultiply"), oldPrimitives);
        ASSERT_EQ(old.run(usersWork + moreWork + "(Smalltalk snapshot: '" + path + "') printNl"), "42\n");
    }

    static const Release& newer() {
        static const Release release(libraryWith(newProbes, "^key hash hashMultiply"));
        return release;
    }
    static void expect(const std::string& code, const std::string& printed) {
        EXPECT_EQ(newer().run("[" + code + "] value printNl", "old.image"), "true\n" + printed + '\n') << code;
    }
};

TEST_F(Upgrade, AppliesTheNewLibrary) {
    expect(
        "{probe changed. probe respondsTo: #obsolete. Probe comment. Probe superclass. Probe limit. Probe kept size}",
        "#(#new false 'new' Inserted #(2 #added) 1)");
}

TEST_F(Upgrade, KeepsTheUsersWork) {
    expect("{probe replaced. probe mine. probe respondsTo: #removedByUser. own own. Point new x. dropped answer}",
           "#(#mine 5 false #own #myPoint #still)");
}

TEST_F(Upgrade, ANewGlobalOfTheLibraryLeavesTheUsersAlone) {
    expect("{Alias. VariableScope library at: #Alias}", "#(#myAlias Probe)");
}

TEST_F(Upgrade, MigratesInstances) {
    expect("{probe celsius. own celsius. probe moved. Probe instVarNames}",
           "#(100 100 #moved #(#inserted #label #celsius #mine))");
}

TEST_F(Upgrade, Rehashes) {
    expect("(tables collect: [:table | keys count: [:key | table includes: key]]) , {nested at: tables first}",
           "#(7 7 7 7 #found)");
}

TEST_F(Upgrade, OldCodeRunsOn) {
    expect("gate signal. Processor yield. {answer. reader value. magician valueWithReceiver: probe arguments: #()}",
           "#(#(#oldFrame 'label') 'label' #gone)");
}

TEST_F(Upgrade, OnlyOldCodeReachesRetiredMethods) {
    expect("gate signal; signal. Processor yield. {retired. [probe obsolete] on: Error do: [#gone]}", "#(#old #gone)");
}

TEST_F(Upgrade, CompilesAgainWhereBytecodeHasChanged) {
    save("older.image", "Probe compile: 'compiled ^[:x | x + 1] value: 1'.");
    EXPECT_EQ(newer().run("gate signal. Processor yield. {answer. reader value. probe compiled. own own} printNl",
                          "older.image"),
              "true\n#(#(#oldFrame 'label') 'label' 2 #own)\n");
}

TEST_F(Upgrade, GivesCollidingMethodsEachItsOwnCallers) {
    save("twins.image", "Probe extend [ twin: x [ ^#mine ] ]. Object extend [ hidden [ ^#mine ] ].");
    const std::string code = "({probe twin: 1. probe hidden} , probe useTwins) printNl.";
    const std::string printed = "#(#mine #mine #library #library)\n";
    EXPECT_THAT(newer().run(code + "Smalltalk snapshot: 'twins.image'", "twins.image"),
                testing::AllOf(testing::HasSubstr(printed), testing::HasSubstr("keeps your Probe>>twin:"),
                               testing::HasSubstr("keeps your Object>>hidden")));
    EXPECT_EQ(Release(libraryWith(newProbes, "^(key hash + 1) hashMultiply")).run(code, "twins.image"), printed);
}

TEST_F(Upgrade, HappensOnceAndOnlyInMemory) {
    std::string before = contentsOf("old.image");
    EXPECT_EQ(newer().run("Probe kept add: 2. Smalltalk snapshot: 'new.image'", "old.image"), "true\n");
    EXPECT_TRUE(contentsOf("old.image") == before);
    EXPECT_EQ(newer().run("{probe celsius. Probe kept asArray} printNl", "new.image"), "#(100 #(#first 2))\n");
}

TEST_F(Upgrade, SaysWhyItCannot) {
    Release failing(libraryWith("Object subclass: Probe [ fail [ <migration> self error: 'no way' ] ]", "^key hash"));
    Release bits(libraryWith("Object subclass: Dropped [ <shape: #byte> ]", "^key hash"));
    EXPECT_THAT([&] { return bits.run("", "old.image"); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("Dropped cannot change its shape")));
    EXPECT_THAT(failing.run("7 printNl", "old.image"), testing::MatchesRegex("Error: no way.*exit 1"));
}

} // namespace
} // namespace tenure
