#include "tests/compiler/listing.h"

#include <gtest/gtest.h>
#include <random>

namespace tenure::compiler {
namespace {

constexpr std::string_view brackets = R"(| a b |
a foo
Object subclass: A [
    | x y |
    <comment: 'Two
lines!'> <category: 'C'> <shape: #byte> <import: Pool>
    Count := 1.
    | other [ ^other ]
    < other [ <category: 'comparing'> ^true ]
    class [ ^1 ]
    A class >> new [ ^2 ]
    A >> at: i [ ]
    A class [ | z | z := 3. z [ ^z ] ]
]
nil subclass: Root [ ]
A extend [ Last := nil ]
A class extend [ | w | w [ ] ]
A >> - b [ ^4 ]
A class >> five [ ^5 ]
A >> b.
Eval [ | t | t := 6 ])";

constexpr std::string_view chunks = R"('From somewhere'!
!provides: 'P' 1 2!
!requires: 'Base' 50 4 nil!
SystemOrganization addCategory: #P!
!classDefinition: #A category: #P!
Object variableSubclass: #A
    instanceVariableNames: 'x'!
!A commentStamp: 'x' prior: 0!
It's "free
text!!!
!A methodsFor: 'one' stamp: 'x'!
shout "now!!" ^#('hi!!' $!!)!
+ b ^b! !
)"
                                    "\f"
                                    R"(
!A reorganize!
('one' shout +)
!
!A class methodsFor: nil!
make ^1! !
A make!)";

constexpr std::string_view tonel = R"("
I say ""hi""!
"
Class {
    #name : #A,
    #superclass : 'Object',
    #type : #bytes,
    #instVars : [ 'x', 'y' ],
    #classVars : [ 'V' ],
    #pools : [ 'P' ],
    #classInstVars : [ ],
    #category : #'It\'s'
}

{ #category : 'one' }
A class >> make: a [ ^'[!!' ]

A >> >> b [ ^$] ])";

SourceForm formOf(std::string_view source) {
    Arena arena;
    return compileFile(source, arena).form;
}

std::string withLineEnds(std::string_view source, std::string_view lineEnd) {
    std::string result;
    for (const char& each : source) result += each == '\n' ? lineEnd : std::string_view(&each, 1);
    return result;
}

TEST(Forms, Brackets) {
    EXPECT_EQ(formOf(brackets), SourceForm::Brackets);
    EXPECT_EQ(outline(brackets), R"(declare names=a,b
run: GetVariable r1 #a; Send r1 #foo r1; Return r1
class A under=Object shape=byte fields=x,y classFields=z shared=Count pools=Pool comment=Two
lines! category=C
run in=A: LoadLiteral r1 1; SetVariable r1 #Count; Return r1
A>>|: Return r1
A>>< category=comparing: ReturnLiteral true
A>>class: ReturnLiteral 1
A class>>new: ReturnLiteral 2
A>>at:: Return r0
run in=A: LoadLiteral r1 3; SetVariable r1 #z; Return r1
A class>>z: GetVariable r1 #z; Return r1
class Root under=nil
class A shared=Last
run in=A: LoadLiteral r1 nil; SetVariable r1 #Last; Return r1
class A classFields=w
A class>>w: Return r0
A>>-: ReturnLiteral 4
A class>>five: ReturnLiteral 5
run: GetVariable r1 #A; GetVariable r2 #b; Send r1 #>> r1 r2; Return r1
run: LoadLiteral r1 6; Return r1
)");
}

TEST(Forms, Chunks) {
    EXPECT_EQ(formOf(chunks), SourceForm::Chunks);
    EXPECT_EQ(outline(chunks), R"(run: ReturnLiteral 'From somewhere'
require package=Base
run defines=A under=Object
class A comment=It's "free
text!
A>>shout category=one: ReturnLiteral ('hi!' $33)
A>>+ category=one: Return r1
A class>>make: ReturnLiteral 1
run: GetVariable r1 #A; Send r1 #make r1; Return r1
)");
}

TEST(Forms, ChunksThatDoNotDoubleTheirMarks) {
    constexpr std::string_view source = "A methodsFor: 'c'! a ^'!!'! b ^'!'!! $!!";
    EXPECT_EQ(formOf(source), SourceForm::Brackets);
    EXPECT_EQ(outline(source),
              "A>>a category=c: ReturnLiteral '!!'\nA>>b category=c: ReturnLiteral '!'\nrun: ReturnLiteral $33\n");
    EXPECT_EQ(outline("'!!'. $!"), "run: ReturnLiteral '!!'\nrun: ReturnLiteral $33\n");
}

TEST(Forms, Tonel) {
    EXPECT_EQ(formOf(tonel), SourceForm::Tonel);
    EXPECT_EQ(outline(tonel),
              R"(class A under=Object shape=byte fields=x,y shared=V pools=P comment=I say "hi"! category=It's
A class>>make: category=one: ReturnLiteral '[!!'
A>>>>: ReturnLiteral $93
)");
    EXPECT_EQ(outline("Extension { #name : 'A' } A >> b [ ]"), "class A\nA>>b: Return r0\n");
    EXPECT_EQ(outline("Package { #name : #'A-B' }"), "");
}

TEST(Forms, AreTheSameHoweverTheyAreSaved) {
    for (const std::string_view source : {brackets, chunks, tonel})
        for (const std::string_view lineEnd : {"\n", "\r\n", "\r"})
            for (const std::string start : {"", "\xEF\xBB\xBF", "#!/bin/it's\n", "\xEF\xBB\xBF#!tenure\n"})
                EXPECT_EQ(outline(withLineEnds(start + std::string(source), lineEnd)), outline(source));
}

TEST(Forms, TraitsAreClassesUnderTrait) {
    EXPECT_EQ(outline("Trait { #name : #T, #traits : 'U - {#a}', #classTraits : 'U classTrait' }"),
              "class T under=Trait traits=U - {#a} classTraits=U classTrait\n");
    EXPECT_EQ(outline("Trait subclass: T [ <uses: U> <uses: 'V - {#a}'> T class [ <uses: '{}'> ] ]"),
              "class T under=Trait traits=U + (V - {#a}) classTraits={}\n");
    EXPECT_EQ(outline("Trait named: #T uses: {} category: 'c'!"), "run defines=T under=Trait\n");
    EXPECT_EQ(outline("Trait << #T slots: {}; package: 'c'!"), "run defines=T under=Trait\n");
    EXPECT_EQ(outline("!T classTrait methodsFor: 'c'!\na ^1! !"), outline("!T class methodsFor: 'c'!\na ^1! !"));
}

TEST(Forms, NameClassesByWayOfTheirNamespace) {
    EXPECT_EQ(outline("Namespace current: N [ Namespace current: M [ N.A subclass: B [ ] Smalltalk.C extend [ ] ]"
                      "Namespace current: N [ O::D extend [ ] ] ] nil subclass: P.E [ ]"),
              "enter namespace=N\nenter namespace=N.M\nclass N.M.B under=N.A\nclass C\nenter namespace=N\n"
              "enter namespace=N\nclass N.O.D\nenter namespace=N\nenter\n"
              "enter namespace=P\nenter\nclass P.E under=nil\n");
    for (const std::string choice : {"N", "(Smalltalk addSubspace: #N)", "Smalltalk.N"}) {
        EXPECT_TRUE(outline("Namespace current: " + choice + "! A subclass: #B!")
                        .ends_with("enter namespace=N\nrun defines=N.B under=N.A\n"));
    }
    EXPECT_EQ(outline("A::B.C x"), outline("A.B.C x"));
}

TEST(Forms, ThePathTellsWhatAFileTreeFileHolds) {
    const auto read = [](std::string_view path, std::string_view source) {
        return outline(source, {.nameSpace = {}, .fileTreePath = path});
    };
    EXPECT_EQ(read("P.package/A.class/properties.json", R"({"name": "A", "super": "B", "instvars": ["x", "y"]})"),
              "class A under=B fields=x,y\n");
    EXPECT_EQ(read("T.trait/properties.json", "\xEF\xBB\xBF{\"name\": \"T\", \"traitcomposition\": \"U\"}"),
              "class T under=Trait traits=U\n");
    EXPECT_EQ(read("A.class/README.md", "It's \"one\"\r\n"), "class A comment=It's \"one\"\n");
    EXPECT_EQ(read("A.extension/class/b..st", "*it's\r\nb: c ^'!'"),
              outline("A class >> b: c [ <category: '*it''s'> ^'!' ]"));
}

TEST(Forms, APeriodWithoutASpaceStillEndsOtherStatements) {
    for (const char* source : {"a.B foo", "A.b foo", "A. B foo", "A.\"\"B foo"})
        EXPECT_EQ(errorIn(source), "none") << source;
}

TEST(Forms, SkipRunsOfStyles) {
    EXPECT_EQ(outline("!A commentStamp: 'x' prior: 0!\nHi!\n]style[(2)b!\n!A methodsFor: 'a'!\n"
                      "a ^1!\n]style[(4)f1LIt's!! here;!\n]lang[(4)0!\nb ^2!\n]style[(4)f1! !"),
              outline("!A commentStamp: 'x' prior: 0!\nHi!\n!A methodsFor: 'a'!\na ^1!\nb ^2! !"));
}

TEST(Forms, ASymbolMayStartWithAnExclamationMark) {
    for (const char* source : {"#!=", " #!=!", "#!!=!"}) EXPECT_EQ(outline(source), outline("#'!='")) << source;
    EXPECT_EQ(outline("#! /usr/bin/env tenure\n#!/"), outline("#'!/'"));
}

TEST(Forms, TonelHasStonEscapesAndPharoLayouts) {
    EXPECT_EQ(outline(R"(Class { #name : #A, #type : 'DoubleWordLayout', #category : '\t\u00E9\uD83D\uDE00\\\/' })"),
              "class A under=nil shape=long category=\té😀\\/\n");
    EXPECT_TRUE(errorIn(R"(Class { #name : '\uD83D' })").ends_with("half of a surrogate pair"));
    EXPECT_TRUE(errorIn(R"(Class { #name : '\u12' })").ends_with("digits after \\u"));
}

TEST(Forms, DamageGivesSoundCodeOrASyntaxError) {
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        for (const std::string_view whole : {brackets, chunks, tonel}) {
            std::string source(whole);
            source.replace(random() % whole.size(), random() % 8, whole.substr(random() % whole.size(), random() % 8));
            if (round % 4 == 0) source.resize(random() % source.size());
            ASSERT_NO_THROW(refused += errorIn(source) != "none" ? 1 : 0) << source;
        }
    }
    EXPECT_GT(refused, 1000);
}

TEST(Locate, CountsLinesAndCharacters) {
    const Location where = locate("a\r\nb\r\rné x\nz", 10);
    EXPECT_EQ(where.line, 4);
    EXPECT_EQ(where.column, 4);
    EXPECT_EQ(where.lineText, "né x");
    EXPECT_EQ(locate("a\n", 2).line, 2);
    EXPECT_EQ(locate("", 0).column, 1);
}

} // namespace
} // namespace tenure::compiler
