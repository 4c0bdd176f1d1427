// Takes the generator's place when a file is surveyed. Its trees have no control message inlined.
#pragma once

#include "compiler/recovery.h"
#include "compiler/survey.h"

#include <unordered_map>

namespace tenure::compiler {

class Surveyor {
public:
    explicit Surveyor(std::string_view source);

    // The method ends where the lexer has come to.
    void addMethod(const Routine& method, std::string_view owner, bool classSide, const Lexer& lexer);
    void addStatement(const Routine& routine, std::string_view owner);
    void addDefinition(const ClassDefinition& definition, std::string_view fullName, SourceRange range);
    // One that has no code and defines no class.
    void add(const Item& item);
    // A class's name in a header. One that is not in the text is put at `position`.
    std::uint32_t mentionClass(std::string_view name, std::uint32_t position);

    Survey finish(SourceForm form);

    Recovery recovery;

private:
    using Role = Mention::Role;

    struct Use {
        std::uint32_t declaration;
        bool isRead = false, isAssigned = false;
    };

    void addPart(Part part, const std::function<void()>& mentionAll);
    void addCode(const Routine& routine);
    void mentionPattern(const Routine& method);
    void mentionTraits(std::string_view composition, std::uint32_t position);
    void mentionSymbolsIn(const Literal& array);

    // These answer the mention that stands for the node's value.
    std::uint32_t visit(Node& node);
    std::uint32_t visitConstant(const Constant& node);
    std::uint32_t visitLocal(const Local& node);
    std::uint32_t visitNonLocal(const NonLocal& node);
    std::uint32_t visitSend(const Send& node);
    std::uint32_t visitMessage(const Message& message, std::uint32_t receiver);
    void visitScope(const Block& block);
    void visitValue(std::uint32_t holder, Node* value);
    void noteUnreachable(const Block& block);

    std::uint32_t mention(Role role, std::string_view name, SourceRange range, std::uint32_t link = 0);
    std::uint32_t mentionIfWritten(Role role, std::string_view name, std::uint32_t position, std::uint32_t link = 0);
    std::uint32_t numberOf(std::string_view name);
    [[nodiscard]] std::uint32_t mentionCount() const { return static_cast<std::uint32_t>(survey_.mentions.size()); }
    // Where a view of the source is. Any other text is empty, and at `position`.
    [[nodiscard]] SourceRange rangeOf(std::string_view text, std::uint32_t position = 0) const;

    std::string_view source_, nameSpace_;
    Survey survey_;
    std::unordered_map<std::string_view, std::uint32_t> names_;
    std::unordered_map<const char*, std::uint32_t> classMentions_;
    std::vector<Use> uses_; // of the variables in scope, by Variable::reg
    bool isSound_ = true;   // the routine at hand has no syntax error
    std::size_t errorsSeen_ = 0;
};

} // namespace tenure::compiler
