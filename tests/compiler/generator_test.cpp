#include "tests/compiler/checker.h"
#include "tests/compiler/listing.h"

#include <gtest/gtest.h>

namespace tenure::compiler {
namespace {

TEST(Sends, NeedNoMoves) {
    EXPECT_EQ(methodCode("m: a | t | t := a + 1. t := t * a. ^self at: t put: a"),
              "SendLiteral r2 #+ r1 1; Send r2 #* r2 r1; Send r3 #at:put: r0 r2 r1; Return r3");
}

TEST(Sends, CopyAVariableThatALaterOperandAssigns) {
    EXPECT_EQ(methodCode("m | x | x := 1. ^x + (x := 10) + x"),
              "LoadLiteral r1 1; Move r2 r1; LoadLiteral r1 10; Send r2 #+ r2 r1; Send r2 #+ r2 r1; Return r2");
}

TEST(Sends, CascadeToSuper) {
    EXPECT_EQ(methodCode("m ^super a; b c; d: 1"), "SendSuper r1 #a r0; SendSuper r1 #b r0; Send r1 #c r1; "
                                                   "LoadLiteral r1 1; SendSuper r1 #d: r0 r1; Return r1");
}

TEST(Sends, BraceArrays) {
    EXPECT_EQ(methodCode("m: a {a. 1}. ^{a. nil. a b}"),
              "MakeArray r2 3; SetElement r2 r1 0; Send r3 #b r1; SetElement r2 r3 2; Return r2");
}

TEST(Temporaries, StartAtTheirFirstMention) {
    EXPECT_EQ(methodCode("m | unused a b | self x. a := b. ^a"), "Send r1 #x r0; LoadNils r1 1; Move r2 r1; Return r2");
}

TEST(Primitives, KeepTheirFailure) {
    EXPECT_EQ(methodCode("m: a <primitive: 'p' error: why> ^why"), "Primitive r2 #p; Return r2; Return r2");
    EXPECT_EQ(methodCode("m <primitive: 240> self x"), "Primitive r1 #number 240; Return r1; Send r2 #x r0; Return r0");
    EXPECT_EQ(methodCode("m <primitive: 'p' module: 'M'> 1"), "Primitive r1 #p in a module; Return r1; Return r0");
}

TEST(Control, ConditionsAreJumps) {
    EXPECT_EQ(methodCode("m: a n: b ^(a and: [b == nil or: [b]]) ifTrue: [1] ifFalse: [2]"),
              "JumpIfFalse r1 4; JumpIfNil r2 3; JumpIfFalse r2 4; ReturnLiteral 1; ReturnLiteral 2");
    EXPECT_EQ(methodCode("m: a ^a ifNotNil: [:b | b c]"), "JumpIfNil r1 3; Send r2 #c r1; Return r2; Return r1");
    EXPECT_EQ(methodCode("m [true] whileTrue: [self x]. ^1"), "Send r1 #x r0; Loop 0");
}

TEST(Control, CountingLoops) {
    EXPECT_EQ(methodCode("m: n 9 to: n by: -2 do: [:i | i x]"),
              "LoadLiteral r2 9; Send r3 #>= r2 r1; JumpIfFalse r3 7; Send r3 #x r2; Count r2 r1 -2 3; "
              "SendLiteral r2 #+ r2 -2; Loop 1; Return r0");
    EXPECT_EQ(methodCode("m: n n to: n do: [:i | ]"),
              "Move r2 r1; Move r3 r2; Send r3 #asLoopCounterFrom: r3 r2; Send r4 #<= r3 r1; JumpIfFalse r4 8; "
              "Count r3 r1 1 5; SendLiteral r3 #+ r3 1; Loop 2; Return r0");
}

TEST(Control, OtherShapesAreSent) {
    for (const char* source : {"m: a a ifTrue: a", "m: a a ifTrue: [:b | ]", "m: a a whileTrue: []", "m: a a or: []; b",
                               "m: a 1 to: 2 by: a do: [:i | ]", "m: a 1 to: 2 by: 0 do: [:i | ]"})
        EXPECT_EQ(methodCode(source).find("Jump"), std::string::npos) << source;
}

TEST(Closures, CopyWhatCannotChange) {
    EXPECT_EQ(methodCode("m | t | t := 1. t := 2. ^[self x: t]"),
              "LoadLiteral r1 1; LoadLiteral r1 2; "
              "MakeClosure r2 [Unpack r1 1; Send r2 #x: r0 r1; Return r2] r0 r1; Return r2");
}

TEST(Closures, BoxWhatCan) {
    EXPECT_EQ(methodCode("m | t | ^[t := self]"),
              "LoadNils r1 1; MakeBox r1 r1; MakeClosure r2 [Unpack r1 1; SetBox r1 r0; Return r0] r0 r1; Return r2");
}

TEST(Closures, CaptureTheHomeMark) {
    EXPECT_EQ(methodCode("m ^[:a | ^a]"),
              "MarkHome r1; LoadLiteral r2 nil; MakeClosure r2 [Unpack r2 1; ReturnFromHome r1 r2] r2 r1; Return r2");
}

TEST(Closures, NeedTheReceiverForNamesExceptInScripts) {
    EXPECT_EQ(methodCode("m ^[a]"), "MakeClosure r1 [Unpack r1 0; GetVariable r1 #a; Return r1] r0; Return r1");
    EXPECT_EQ(outline("[a]"), "run: ReturnLiteral [GetVariable r1 #a; Return r1]\n");
}

TEST(Expressions, AnswerTheirLastValue) {
    Arena arena;
    EXPECT_EQ(describe(compileExpression("| a | a := 1. a.", arena)), "LoadLiteral r1 1; Return r1");
    EXPECT_EQ(describe(compileExpression("^1. 2", arena)), "ReturnLiteral 1");
    EXPECT_EQ(describe(compileExpression("", arena)), "ReturnLiteral nil");
}

TEST(Debugging, InstructionsKnowTheirSourceAndVariables) {
    Arena arena;
    constexpr std::string_view source = "m | t |\nt := a\nfoo: b. ^t";
    const Function& method = compileMethod(source, arena);
    EXPECT_EQ(decode(method.bytecode)[2].position, source.find("foo:"));
    ASSERT_EQ(method.variables.size(), 1);
    EXPECT_EQ(method.variables[0].name, "t");
    EXPECT_EQ(method.variables[0].from, 3);
    const std::vector<std::string> literals{"a", "b", "#foo:"};
    EXPECT_EQ(disassemble(method.bytecode, literals, source), "0    line 2     GetVariable    r1, a\n"
                                                              "1    line 3     GetVariable    r2, b\n"
                                                              "2    line 3     Send           r1, #foo:, r1, r2\n"
                                                              "3    line 3     Return         r1\n");
}

} // namespace
} // namespace tenure::compiler
