// The headers of Tonel and FileTree: maps in STON, or in JSON, which is a part of it.
#pragma once

#include "compiler/lexer.h"

#include <vector>

namespace tenure::compiler {

// Its values are words and lists of words. STON's strings and symbols are not Smalltalk's, so this reads characters,
// not tokens.
class StonMap {
public:
    struct Entry {
        std::string_view key;
        std::uint32_t position;
        Names words;
    };

    // Reads from `start`, and leaves the lexer after the map.
    StonMap(Lexer& lexer, std::uint32_t start, Arena& arena);

    // FileTree's keys are in lower case, so case is ignored.
    [[nodiscard]] Entry operator[](std::string_view key) const;
    [[nodiscard]] std::string_view text(std::string_view key, std::string_view otherwise = {}) const;

private:
    char peek();
    bool skip(char wanted);
    void expect(char wanted);
    void sequence(char opening, char closing, const std::function<void()>& element);
    Names value();
    std::string_view word();
    std::string_view string();
    std::string escaped();
    std::int32_t codeUnit();

    std::string_view source_;
    std::uint32_t at_;
    Arena& arena_;
    std::vector<Entry> entries_;
};

} // namespace tenure::compiler
