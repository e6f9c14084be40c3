// A diagnostic as text for people.
#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/ids.hpp"
#include "base/unicode.hpp"
#include "woad/diagnostic.hpp"

namespace woad {
namespace {

// Parameters of ECMA-48's "select graphic rendition".
constexpr std::string_view kBold = "1";
constexpr std::string_view kFrameStyle = "1;34";
constexpr std::string_view kNoteStyle = "1;36";
constexpr std::string_view kHelpStyle = "1;32";
constexpr std::array<std::string_view, 3> kSeverityStyles = {"1;31", "1;33", kNoteStyle};

// Replaces tabs by spaces, since the frame moves the tab stops. `column` goes on counting across calls.
std::string lay_out(std::string_view text, uint32_t& column) {
  constexpr uint32_t kTabStop = 4;
  const std::string safe = printable(text);
  std::string shown;
  for (size_t at = 0; at < safe.size();) {
    const auto [value, size] = decode(&safe[at]);
    const uint32_t width = value == '\t' ? kTabStop - column % kTabStop : display_width(value);
    shown += value == '\t' ? std::string(width, ' ') : safe.substr(at, size);
    column += width;
    at += size;
  }
  return shown;
}

class Renderer {
 public:
  Renderer(const Diagnostic& diagnostic, Color color) : diagnostic_(diagnostic), color_(color) {
    make_room(diagnostic.location);
    for (const Note& note : diagnostic.notes) make_room(note.location);
    for (const Fix& fix : diagnostic.fixes) make_room(fix.location);
  }

  std::string run() {
    const std::string_view style = kSeverityStyles[raw(diagnostic_.severity)];
    heading(diagnostic_.location, name_of(diagnostic_.severity), style,
            woad::format("{} [{}]", paint(kBold, printable(diagnostic_.message)), diagnostic_.code));
    if (diagnostic_.location) quote(diagnostic_.location->begin.line, diagnostic_.location->excerpt, style, '^');
    for (const Note& note : diagnostic_.notes) {
      if (note.location) {
        heading(note.location, "note", kNoteStyle, printable(note.message));
        quote(note.location->begin.line, note.location->excerpt, kNoteStyle, '^');
      } else {
        remark(note.kind, note.message);
      }
    }
    for (const Fix& fix : diagnostic_.fixes) show(fix);
    return std::move(text_);
  }

 private:
  void make_room(const std::optional<Location>& location) {
    if (location) margin_ = std::max(margin_, std::to_string(location->begin.line).size() + 1);
  }

  [[nodiscard]] std::string paint(std::string_view style, std::string_view text) const {
    return color_ == Color::kAnsi ? woad::format("\x1B[{}m{}\x1B[0m", style, text) : std::string(text);
  }
  [[nodiscard]] std::string frame(std::string_view label, char bar) const {
    return paint(kFrameStyle, woad::format("{:>{}} {}", label, margin_, bar));
  }

  void heading(const std::optional<Location>& location, std::string_view kind, std::string_view style,
               std::string_view message) {
    const std::string place = location ? woad::format(":{}:{}", location->begin.line, location->begin.column) : "";
    text_ +=
        woad::format("{} {} {}\n", paint(kBold, printable(location ? location->file : diagnostic_.file) + place + ':'),
                     paint(style, woad::format("{}:", kind)), message);
  }

  void quote(uint32_t line, const Excerpt& excerpt, std::string_view style, char mark) {
    uint32_t column = 0;
    std::string shown = lay_out(excerpt.before, column);
    const uint32_t indent = column;
    shown += lay_out(excerpt.within, column);
    const std::string marks(std::max(column - indent, 1U), mark);
    shown += lay_out(excerpt.after, column);
    text_ += woad::format("{} {}\n{} {:{}}{}\n", frame(std::to_string(line), '|'), shown, frame("", '|'), "", indent,
                          paint(style, marks));
  }

  // Further lines of the message, such as a table, are indented below the first.
  void remark(Note::Kind kind, std::string_view message) {
    text_ += frame("", '=') + ' ' + (kind == Note::Kind::kHelp ? paint(kHelpStyle, "help:") : paint(kBold, "note:"));
    for (size_t begin = 0; begin < message.size();) {
      const size_t end = std::min(message.find('\n', begin), message.size());
      text_ +=
          woad::format("{:{}}{}\n", "", begin == 0 ? 1 : margin_ + 5, printable(message.substr(begin, end - begin)));
      begin = end + 1;
    }
  }

  // The line as it would be, unless the message says it all.
  void show(const Fix& fix) {
    remark(Note::Kind::kHelp, fix.message);
    const auto& [file, begin, end, old] = fix.location;
    const bool is_on_marked_line = diagnostic_.location && diagnostic_.location->begin.line == begin.line;
    const bool is_named = fix.message.find('`' + fix.replacement + '`') != std::string::npos;
    if ((is_on_marked_line && is_named) || fix.replacement.empty()) return;
    if (begin.line != end.line || fix.replacement.find_first_of("\r\n") != std::string::npos) return;
    quote(begin.line, {old.before, fix.replacement, old.after}, kHelpStyle, begin.offset == end.offset ? '+' : '~');
  }

  const Diagnostic& diagnostic_;
  Color color_;
  size_t margin_ = 4;
  std::string text_;
};

}  // namespace

std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, 3> kNames = {"error", "warning", "info"};
  return kNames[raw(severity)];
}

std::string render(const Diagnostic& diagnostic, Color color) { return Renderer(diagnostic, color).run(); }

}  // namespace woad
