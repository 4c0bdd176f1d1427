#include "tools/command/terminal.h"

#include "vm/primitives/primitive.h"

#include <clocale>
#include <csignal>
#include <cstdio>
#include <readline/history.h>
#include <readline/readline.h>
#include <termios.h>
#include <unistd.h>

namespace tenure {

namespace {

constexpr int historyEntries = 1000;

// Readline's callbacks take no argument of ours, so what they hear waits here for readKey.
struct Heard {
    bool tab = false, end = false;
    std::optional<std::string> line;
};
Heard heard; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

termios editingModes; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): for a signal handler

bool isPrompting() { return RL_ISSTATE(RL_STATE_CALLBACK) != 0; }

void hearLine(char* text) {
    std::unique_ptr<char, decltype(&std::free)> owned(text, std::free);
    if (text) heard.line = text;
    heard.end = !text;
    rl_callback_handler_remove();
}

int hearTab(int, int) {
    heard.tab = true;
    return 0;
}

// After Ctrl-Z the shell hands the terminal back in its own modes.
void restoreModes(int) {
    if (isPrompting()) tcsetattr(STDIN_FILENO, TCSANOW, &editingModes);
}

Value isInteractive(Vm&, Value) { return Value::boolean(isatty(STDIN_FILENO) != 0); }

Value setUp(Vm&, Value self, const std::string& historyPath) {
    std::setlocale(LC_CTYPE, "C.UTF-8");
    std::signal(SIGCONT, restoreModes);
    rl_readline_name = "tenure";
    rl_catch_signals = 0;
    rl_change_environment = 0;
    rl_outstream = isatty(STDOUT_FILENO) != 0 ? stdout : stderr;
    rl_bind_key('\t', hearTab);
    // In the file, a time stamp starts each entry, so an entry can have several lines.
    history_comment_char = '#';
    history_write_timestamps = 1;
    stifle_history(historyEntries);
    read_history(historyPath.c_str());
    if (history_length == historyEntries) write_history(historyPath.c_str());
    return self;
}

// Each entry is written at once, so sessions can overlap and a kill loses nothing.
Value remember(Vm&, Value self, const std::string& entry, const std::string& historyPath) {
    const HIST_ENTRY* last = history_get(history_base + history_length - 1);
    if (last && entry == last->line) return self;
    add_history(entry.c_str());
    if (append_history(1, historyPath.c_str()) != 0) write_history(historyPath.c_str());
    return self;
}

Value prompt(Vm&, Value self, const std::string& text) {
    if (isPrompting()) return self;
    using_history();
    if (RL_ISSTATE(RL_STATE_INITIALIZED)) rl_reset_screen_size();
    rl_callback_handler_install(text.c_str(), hearLine);
    tcgetattr(STDIN_FILENO, &editingModes);
    return self;
}

// A line; true for Tab; false at the end of input; otherwise nil.
Value readKey(Vm& vm, Value) {
    if (!isPrompting()) return Value::nil();
    rl_callback_read_char();
    Heard news = std::exchange(heard, {});
    if (news.line) return newString(vm, *news.line);
    return news.tab || news.end ? Value::boolean(news.tab) : Value::nil();
}

Value abandonLine(Vm&, Value self) {
    if (!isPrompting()) return self;
    rl_callback_sigcleanup();
    rl_free_line_state();
    rl_point = rl_end;
    rl_redisplay();
    rl_crlf();
    rl_callback_handler_remove();
    std::fflush(rl_outstream);
    return self;
}

Value textBeforeCursor(Vm& vm, Value) {
    return newString(vm, isPrompting() ? std::string_view(rl_line_buffer, static_cast<std::size_t>(rl_point)) : "");
}

Value insertText(Vm&, Value self, const std::string& text) {
    if (!isPrompting()) return self;
    rl_insert_text(text.c_str());
    rl_redisplay();
    return self;
}

Value showLine(Vm&, Value, bool visible) {
    if (!isPrompting()) return Value::boolean(false);
    visible ? rl_forced_update_display() : rl_clear_visible_line();
    std::fflush(rl_outstream);
    return Value::boolean(true);
}

Value screenWidth(Vm&, Value) {
    int rows = 0, columns = 0;
    rl_get_screen_size(&rows, &columns);
    return Value::integer(columns);
}

} // namespace

PrimitiveGroup terminalPrimitives() {
    static constexpr Primitive group[] = {
        primitive<isInteractive>("isInteractive"),
        primitive<setUp>("editorSetUp"),
        primitive<remember>("editorRemember"),
        primitive<prompt>("editorPrompt"),
        primitive<readKey>("editorReadKey"),
        primitive<abandonLine>("editorAbandonLine"),
        primitive<textBeforeCursor>("editorTextBeforeCursor"),
        primitive<insertText>("editorInsert"),
        primitive<showLine>("editorShowLine"),
        primitive<screenWidth>("editorWidth"),
    };
    return group;
}

} // namespace tenure
