#include "tests/compiler/listing.h"

#include <gtest/gtest.h>

namespace tenure::compiler {
namespace {

using Table = std::initializer_list<std::pair<std::string, std::string>>;

void expectLiterals(Table table) {
    for (const auto& [source, value] : table) EXPECT_EQ(methodCode("m ^" + source), "ReturnLiteral " + value) << source;
}

void expectSameCode(Table table) {
    for (const auto& [terse, plain] : table) EXPECT_EQ(methodCode("m " + terse), methodCode("m " + plain)) << terse;
}

void expectErrors(Table table) {
    for (const auto& [source, error] : table) EXPECT_EQ(errorIn(source), error) << source.substr(0, 80);
}

TEST(Literals, ExactNumbers) {
    expectLiterals({{"007", "7"},
                    {"-16rFF", "-255"},
                    {"16r-FF", "-255"},
                    {"16rff", "255"},
                    {"1_000", "1000"},
                    {"16rF_F", "255"},
                    {"16r1e2", "482"},
                    {"2r1e3", "8"},
                    {"36rZz", "1295"},
                    {"1e2", "100"},
                    {"0e999", "0"},
                    {"1e-2", "1*10^-2"},
                    {"1e30", "1*10^30"},
                    {"4611686018427387903", "4611686018427387903"},
                    {"-4611686018427387904", "-4611686018427387904*10^0"},
                    {"1.25s2", "125*10^-2s2"},
                    {"-1.250s", "-1250*10^-3s3"},
                    {"3s", "3*10^0s0"}});
}

TEST(Literals, Floats) {
    expectLiterals({{"1.5e3", "1500f"},
                    {"1.5d3", "1500f"},
                    {"1.5q-1", "0.15f"},
                    {"1d2", "100f"},
                    {"1.0e+2", "100f"},
                    {"2.0d", "2f"},
                    {"-0.0", "-0f"},
                    {"16r1.8", "1.5f"},
                    {"1.2_5", "1.25f"},
                    {"16rA.C", "10.75f"},
                    {"2r1.1e2", "6f"},
                    {"4.9e-324", "5e-324f"},
                    {"1.0e-400", "0f"},
                    {"1.7976931348623157e308", "1.7976931348623157e+308f"},
                    {"9007199254740993.0000001", "9007199254740994f"}});
}

TEST(Literals, TextAndArrays) {
    expectLiterals({{"'it''s'", "'it's'"},
                    {"''", "''"},
                    {"'a\r\nb\rc'", "'a\nb\nc'"},
                    {"$'", "$39"},
                    {"$ ", "$32"},
                    {"$é", "$233"},
                    {"$\r\n", "$10"},
                    {"#'a b'", "#a b"},
                    {"#at:put:", "#at:put:"},
                    {"#->", "#->"},
                    {"#[0 16rFF]", "#[0 255]"},
                    {"#()", "()"},
                    {"#(a at:put: + - -1 (nil #nil) #(true) #[1] $) 'x' ; 1-2)",
                     "(#a #at:put: #+ #- -1 (nil #nil) (true) #[1] $41 'x' #; 1 -2)"}});
}

TEST(Grammar, SpacesAreOptional) {
    expectSameCode({{"^3-2", "^3 - 2"},
                    {"^3--2", "^3 - (-2)"},
                    {"^x-1", "^x - 1"},
                    {"^1@-2", "^1 @ (-2)"},
                    {"a:=b", "a := b"},
                    {"a:=-1", "a := -1"},
                    {"|a||b|^a+b", "| a b | ^a + b"},
                    {"||^1", "^1"},
                    {"^[:a||b|b]", "^[:a | | b | b]"},
                    {"^[:a:b|b]", "^[:a :b | b]"},
                    {"^[:a]", "^[:a | nil]"},
                    {"^2even", "^2 even"},
                    {"^2sqrt", "^2 sqrt"},
                    {"^1.5exp", "^1.5 exp"},
                    {"16rF.Date x", "15. Date x"},
                    {"<a><b: 1>|t|<c>^t", "| t | ^t"},
                    {"..a b..c d.", "a b. c d"},
                    {"^{1. 2.}", "^{1. 2}"}});
}

TEST(Grammar, OldSpellings) {
    expectSameCode({{"a _ 1", "a := 1"},
                    {"a _(1)", "a := 1"},
                    {"^100d", "^100.0"},
                    {"a ← 1. ↑a", "a := 1. ^a"},
                    {"^[:_ :_ | 1]", "^[:a :b | 1]"},
                    {"^thisContext", "^nil senderContext"}});
}

TEST(Grammar, Names) {
    EXPECT_EQ(methodCode("größe: _a_1 ^_a_1 × 数"), "GetVariable r2 #数; Send r2 #× r1 r2; Return r2");
    EXPECT_EQ(methodCode("m: a ^[:a | a]"), "ReturnLiteral [Return r1]");
}

TEST(Grammar, Precedence) {
    expectSameCode({{"^a b + c d * e f: g h - i j: k", "^(((a b) + (c d)) * e) f: ((g h) - i) j: k"}});
}

TEST(Grammar, PragmasAndRanges) {
    Arena arena;
    const Function& method = compileMethod("at: i <category: 'a'> <key: #k with: -1> <flag> ^i", arena);
    ASSERT_EQ(method.pragmas.size(), 2);
    EXPECT_EQ(method.pragmas[0].selector, "key:with:");
    EXPECT_EQ(describe(method.pragmas[0].arguments[1]), "-1");
    EXPECT_EQ(method.pragmas[1].selector, "flag");
    EXPECT_EQ(method.pattern.end, 5);
    EXPECT_EQ(method.body.end, 50);
}

TEST(Errors, NameTheirCause) {
    expectErrors({
        {"x := (3 + ].", "1:11 expected an expression, but found ']'"},
        {"a b\r\n'é' 3", "2:1 expected '.' to end the statement, but found a string"},
        {"[:a | a := 1]", "1:7 cannot assign to the argument 'a'"},
        {"self := 1", "1:1 cannot assign to 'self'"},
        {"[| a a | ]", "1:6 'a' is declared twice"},
        {"[:nil | ]", "1:3 'nil' cannot be a variable's name"},
        {"3; foo", "1:2 a cascade needs a message before its ';'"},
        {"a != b", "1:3 'not equal' is written ~=, not !="},
        {"2r102", "1:5 2 is not a digit in radix 2"},
        {"37r1", "1:1 a radix must be from 2 to 36"},
        {"1.0e309", "1:1 this number is too large for a Float"},
        {"#[256]", "1:3 a byte array holds only integers from 0 to 255"},
        {"é := “a”", "1:6 unexpected character U+201C (“)"},
        {"1.\r'é\xE9'", "2:3 this text is not UTF-8; name its encoding, as in --encoding latin1"},
        {"\xEF\xBB\xBF)", "1:1 expected an expression, but found ')'"},
    });
}

TEST(Errors, TellWhenMoreTextCouldHelp) {
    for (const char* source : {"3 +",
                               "a :=",
                               "a at:",
                               "a b;",
                               "^",
                               "(1",
                               "[:a",
                               "[:a |",
                               "[| a",
                               "{1.",
                               "#(1 (",
                               "#[1",
                               "'a",
                               "\"a",
                               "$",
                               "| a",
                               "A subclass: B [",
                               "A extend [ m",
                               "A extend [ m [ <a:",
                               "A extend [ X := 1",
                               "A >> m: a",
                               "Eval [ 1",
                               "Class { #name"})
        EXPECT_TRUE(errorIn(source).ends_with(" ...")) << source;
    EXPECT_EQ(errorIn("a do: [:b |\n b"), "1:7 this '[' is never closed ...");
}

TEST(Limits, AreStated) {
    const std::string tooDeep = "code can be nested at most 256 levels deep";
    for (const char* opening : {"(", "[", "{", "#(", "a := ", "a ifTrue: ["})
        EXPECT_TRUE(errorIn(repeated(opening, 100'000)).ends_with(tooDeep)) << opening;
    EXPECT_EQ(errorIn(repeated("a b: [", 256) + "^1" + repeated("]", 256)), "none");
    EXPECT_EQ(errorIn("a" + repeated(" b: 1", 255)), "none");
    expectErrors({
        {"a" + repeated(" b: 1", 256), "1:1278 there can be at most 255 arguments"},
        {"1e100001", "1:1 the size of an exponent must be from 0 to 100000"},
        {"[" + repeated("|", 100'000), "1:2 a binary selector can be at most 255 bytes long"},
    });
    const std::string wide = "a" + repeated(" b: 1", 250) + " c: (";
    EXPECT_NE(errorIn(repeated(wide, 4) + "1))))").find("at most 1000 variables and intermediate"), std::string::npos);
}

TEST(Limits, DoNotBoundLength) {
    constexpr std::size_t many = 20'000;
    for (const std::string& source :
         {"1" + repeated(" + a", many), "a" + repeated(" b", many), "a b" + repeated("; c: d", many),
          "[" + repeated("a ifTrue: [b].", many) + "]", "{" + repeated("a b.", many) + "}"})
        EXPECT_EQ(errorIn(source), "none");
}

} // namespace
} // namespace tenure::compiler
