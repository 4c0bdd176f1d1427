// Rows of CSV, straight from the bytes of an input buffer.
#include "vm/primitives/buffers.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/symbols.h"

namespace tenure {
namespace {

struct CsvReader : Object {
    Value separator;
    Value isVerbatim;
    Value hasReturns; // some row has ended with CR or CRLF, so within quotes too those are line ends
    Value isSpaced;   // the first row has a space after each separator, so such spaces are no data; nil before that row
    Value line;       // where the last row began, or where the last problem is
};

} // namespace

template <> struct Parameter<CsvReader*> : FieldsParameter<CsvReader> {};

namespace {

struct Field {
    std::string_view text; // without its outer quotes
    bool isQuoted;
    bool isPlain; // unquoted ASCII, which is most
};

// Kept from one row to the next.
struct CsvScratch {
    std::vector<Field> fields;
    std::string unquoted;
};

enum class Scan : std::uint8_t { Whole, Partial, UnclosedQuote, TextAfterQuote };

// Finds the fields of the row that the text starts with.
class RowScanner {
public:
    RowScanner(std::string_view text, bool isAll, char separator, std::vector<Field>& fields)
        : text_(text), isAll_(isAll), separator_(separator), fields_(fields) {}

    Scan scan() {
        for (fields_.clear();; ++length) {
            std::size_t start = length;
            skipSpaces();
            if (!sees('"')) {
                scanPlain(start);
            } else if (!scanQuoted()) {
                return isAll_ ? Scan::UnclosedQuote : Scan::Partial;
            }
            if (!sees(separator_)) return scanLineEnd();
        }
    }

    std::size_t length = 0; // of the row, or up to its problem
    bool hasQuotes = false, endsWithReturn = false;

private:
    [[nodiscard]] bool sees(char byte) const { return length < text_.size() && text_[length] == byte; }
    bool skip(char byte) { return sees(byte) && ++length != 0; }
    void skipSpaces() {
        while (separator_ != ' ' && sees(' ')) ++length;
    }

    void scanPlain(std::size_t start) {
        auto bytes = asBytes(text_);
        std::size_t end = length;
        bool isPlain = true;
        for (;; ++end, isPlain = false) {
            end += plainPrefix(bytes.subspan(end), separator_);
            if (end == bytes.size() || bytes[end] <= maxAscii) break;
        }
        Field& field = fields_.emplace_back();
        field.text = {text_.data() + start, end - start};
        field.isPlain = isPlain;
        length = end;
    }

    bool scanQuoted() {
        std::size_t start = length + 1, end = text_.find('"', start);
        while (end != text_.npos && text_.substr(end + 1).starts_with('"')) end = text_.find('"', end + 2);
        if (end == text_.npos) return false;
        fields_.push_back({text_.substr(start, end - start), true, false});
        hasQuotes = true;
        length = end + 1;
        skipSpaces();
        return true;
    }

    // A CR is not whole until the byte after it is known.
    Scan scanLineEnd() {
        endsWithReturn = skip('\r');
        if (length == text_.size()) return isAll_ ? Scan::Whole : Scan::Partial;
        return skip('\n') || endsWithReturn ? Scan::Whole : Scan::TextAfterQuote;
    }

    std::string_view text_;
    bool isAll_;
    char separator_;
    std::vector<Field>& fields_;
};

std::size_t lineEndsIn(std::string_view text) {
    std::size_t count = std::ranges::count(text, '\n');
    for (std::size_t index = 0; (index = text.find('\r', index)) != text.npos;)
        count += text.substr(++index).starts_with('\n') ? 0 : 1;
    return count;
}

// Whether CsvWriter has put an apostrophe in front, so that a spreadsheet does not take it for a formula.
bool isGuarded(std::string_view text) {
    std::size_t first = text.find_first_not_of("' ");
    return text.starts_with('\'') && first != text.npos &&
           std::string_view("=+-@\t\r\n").find(text[first]) != text.npos;
}

std::string_view unquote(std::string_view text, const CsvReader* reader, std::string& scratch) {
    bool foldsReturns = reader->hasReturns.isTrue() && text.find('\r') != text.npos;
    if (!reader->isVerbatim.isTrue() && isGuarded(text)) text.remove_prefix(1);
    if (!foldsReturns && text.find('"') == text.npos) return text;
    scratch.clear();
    for (std::size_t index = 0; index < text.size(); ++index) {
        bool isReturn = foldsReturns && text[index] == '\r';
        scratch += isReturn ? '\n' : text[index];
        if (text[index] == '"' || (isReturn && text.substr(index + 1).starts_with('\n'))) ++index;
    }
    return scratch;
}

bool isSpaced(std::span<const Field> fields) {
    auto rest = fields.subspan(1);
    return !std::ranges::all_of(rest, &Field::isQuoted) &&
           std::ranges::all_of(rest, [](const Field& each) { return each.isQuoted || each.text.starts_with(' '); });
}

Value makeRow(Vm& vm, CsvReader* reader, CsvScratch& scratch) {
    if (reader->isSpaced.isNil()) reader->isSpaced = Value::boolean(isSpaced(scratch.fields));
    Object* row = vm.heap.tryAllocate(kindOf(Known::Array), scratch.fields.size());
    if (!row) return Failure::NoMemory;
    for (std::size_t index = 0; auto [text, isQuoted, isPlain] : scratch.fields) {
        if (reader->isSpaced.isTrue() && !isQuoted && index > 0 && text.starts_with(' ')) text.remove_prefix(1);
        auto bytes = asBytes(isQuoted ? unquote(text, reader, scratch.unquoted) : text);
        Value string = isPlain ? makeString(vm, bytes) : decodeString(vm, bytes);
        if (string.isFailure()) return string;
        vm.heap.store(row, row->slot(index++), string);
    }
    return row;
}

// Spreadsheets write an empty row as its separators.
bool isBlank(std::span<const Field> fields) {
    return std::ranges::all_of(
        fields, [](const Field& each) { return !each.isQuoted && each.text.find_first_not_of(' ') == each.text.npos; });
}

// Answers the next row that is not blank, nil unless the buffer holds all of one, or a Symbol for what is wrong with
// it.
Value csvTakeRow(Vm& vm, CsvReader* self, InputBuffer* buffer) {
    if (!self->separator.isCharacter()) return Failure::BadReceiver;
    auto& scratch = vm.service<CsvScratch>();
    while (!buffer->waiting().empty()) {
        RowScanner scanner(buffer->chars(), buffer->ended.isTrue(), static_cast<char>(self->separator.asCharacter()),
                           scratch.fields);
        Scan scan = scanner.scan();
        self->line = buffer->line.isInteger() ? buffer->line : Value::nil();
        if (scan == Scan::Partial) break;
        std::size_t lineEnds =
            scanner.hasQuotes || scan != Scan::Whole ? lineEndsIn(buffer->chars().substr(0, scanner.length)) : 1;
        if (scan != Scan::Whole) {
            if (self->line.isInteger()) self->line = Value::integer(self->line.asSize() + lineEnds);
            return intern(vm, scan == Scan::UnclosedQuote ? "unclosedQuote" : "textAfterQuote");
        }
        if (scanner.endsWithReturn) self->hasReturns = Value::boolean(true);
        Value row = isBlank(scratch.fields) ? Value::nil() : makeRow(vm, self, scratch);
        if (row.isFailure()) return row == Failure::BadValue ? intern(vm, "notUtf8") : row;
        buffer->consume(scanner.length);
        buffer->countLines(lineEnds);
        if (!row.isNil()) return row;
    }
    return Value::nil();
}

} // namespace

PrimitiveGroup csvPrimitives() {
    static constexpr Primitive group[] = {systemCall<csvTakeRow>("csvTakeRow")};
    return group;
}

} // namespace tenure
