// Splits text into tokens, one at a time and never ahead, because what follows a token is not always
// Smalltalk: it may be a class comment or a Tonel header. A copy of a lexer is a way to look further.
#pragma once

#include "compiler/compiler.h"

namespace tenure::compiler {

enum class Token : std::uint8_t {
    End,
    Name,
    Keyword,
    Binary,
    Number, // only its first digits: the rest is for readNumber
    String,
    Symbol,
    Character,
    ArrayOpen,
    BytesOpen,
    BindingOpen, // #{
    OnceOpen,    // ##(
    Backquote,
    Assign,
    Caret,
    Colon,
    DoubleColon,
    Period,
    Semicolon,
    Bang,
    LeftParenthesis,
    RightParenthesis,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Invalid, // where there is a Recovery, in place of an error
};

// What an exclamation mark means.
enum class Bangs : std::uint8_t {
    Operator,  // it is part of a binary selector
    Separator, // it ends a chunk, except in strings, characters and comments
    Doubled,   // it ends a chunk anywhere, so those must double it
};

// Thrown on proof that a file does not double its exclamation marks.
struct BangsNotDoubled : std::exception {};

struct Recovery;

class Lexer {
public:
    Lexer(std::string_view source, Bangs bangs, Recovery* recovery = nullptr);
    // For text that does not start with Smalltalk.
    static Lexer atEndOf(std::string_view source, Bangs bangs, Recovery* recovery = nullptr);
    // At the same token, of a text that ends sooner.
    [[nodiscard]] Lexer upTo(std::uint32_t limit) const;

    [[nodiscard]] std::string_view source() const { return source_; }
    [[nodiscard]] Bangs bangs() const { return bangs_; }
    [[nodiscard]] Recovery* recovery() const { return recovery_; }
    [[nodiscard]] Token token() const { return token_; }
    [[nodiscard]] std::string_view text() const { return {source_.data() + start_, end_ - start_}; }
    [[nodiscard]] std::uint32_t start() const { return start_; }
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] std::uint32_t previousEnd() const { return previousEnd_; }

    [[nodiscard]] bool at(Token token) const { return token_ == token; }
    [[nodiscard]] bool at(Token token, std::string_view spelling) const { return at(token) && text() == spelling; }
    // In `|a||b|` and `<a><b>`, punctuation runs together into what looks like a binary selector.
    [[nodiscard]] bool atMark(char mark) const { return at(Token::Binary) && source_[start_] == mark; }
    [[nodiscard]] bool atNumber() const;
    // Squeak's `_` is a name unless it has space on both sides.
    [[nodiscard]] bool atAssignment() const;
    [[nodiscard]] bool atBinarySelector() const { return at(Token::Binary) || (atCuisSelector() && isInfix()); }
    [[nodiscard]] bool atCuisSelector() const { return at(Token::Colon) || at(Token::Caret, "^"); }

    // As other languages write it, where `!` is no operator.
    [[nodiscard]] bool atNotEqual() const { return at(Token::Bang) && byteAt(end_) == '='; }

    void advance() { resumeAt(end_); }
    void resumeAt(std::uint32_t position);
    [[nodiscard]] Lexer next() const;

    std::string_view take();
    std::string_view take(Token token, std::string_view wanted);
    // Takes a name with any further keywords that touch it, such as at:put:.
    std::string_view takeBareSymbol();
    // In `[:a:b | ]`, what looks like a keyword is a name and a colon.
    void splitKeyword();
    // Makes one token of `Outer.Inner` or `Outer::Inner`, and answers whether there was more than one name.
    bool joinQualifiedName() { return (byteAt(end_) == '.' || byteAt(end_) == ':') && joinNames(); }
    bool skip(Token token);
    bool skip(Token token, std::string_view spelling);
    bool skipMark(char mark);
    // Takes the partner of the bracket at `opening`.
    void close(Token token, std::uint32_t opening, std::string_view wanted);

    [[noreturn]] void fail(const std::string& message) const;
    [[noreturn]] void expected(std::string_view wanted) const;
    // These throw too, unless a Recovery notes the error. Then they come back, as `take` and `close` do with nothing.
    [[gnu::cold]] void report(const SyntaxError& error) const;
    [[gnu::cold]] void missing(std::string_view wanted) const;

private:
    [[nodiscard]] char byteAt(std::uint32_t position) const {
        return position < source_.size() ? source_[position] : '\0';
    }
    [[nodiscard]] bool isInfix() const;
    [[nodiscard]] SyntaxError surprise(std::string_view wanted) const;
    void scanFrom(std::uint32_t position);
    void scanOrInvalidate(std::uint32_t position);
    bool joinNames();
    Token scan();
    Token scanName();
    Token scanAfterHash();
    Token scanBangSymbol();
    Token scanCharacter();
    Token scanBeyondAscii();
    [[noreturn]] void refuseCharacter() const;
    [[nodiscard]] std::uint32_t endOfName(std::uint32_t from) const;
    [[nodiscard]] std::uint32_t endOfKeywords(std::uint32_t from) const;
    [[nodiscard]] std::uint32_t endOfCodePoint(std::uint32_t from) const;
    [[nodiscard]] std::uint32_t endOfBinary(std::uint32_t from) const;
    [[nodiscard]] std::uint32_t endOfQuoted(std::uint32_t opening) const;
    [[nodiscard]] std::uint32_t endOfSpace(std::uint32_t from) const;

    std::string_view source_;
    Recovery* recovery_;
    Bangs bangs_;
    Token token_ = Token::End;
    std::uint32_t start_ = 0, end_ = 0, previousEnd_ = 0;
};

inline bool isCapital(char letter) { return letter >= 'A' && letter <= 'Z'; }

// Where the code starts, after any byte-order mark and #! line.
std::uint32_t codeStart(std::string_view source);

// The first exclamation mark from `from` on that is not doubled, or the end of the text.
std::size_t findLoneBang(std::string_view text, std::size_t from);

} // namespace tenure::compiler
