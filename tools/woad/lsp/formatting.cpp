#include "formatting.hpp"

#include "woad/format.hpp"

namespace woad::lsp {
namespace {

// Whole lines of the text, and those that take their place.
struct Hunk {
  TextRange range;
  std::string_view text;
};

struct Cursor {
  std::string_view text;
  uint32_t at = 0;
  uint32_t line_start = 0;

  [[nodiscard]] char next() const { return at < text.size() ? text[at] : '\0'; }

  // Returns whether a line ends among them.
  bool skip_blanks() {
    const uint32_t start = at;
    for (; next() == ' ' || next() == '\t' || next() == '\r' || next() == '\n'; ++at) {
      if (next() == '\n') line_start = at + 1;
    }
    return line_start > start;
  }
};

// The formatter changes only blanks and trailing commas, so the two texts are read in step, and cut wherever both end a
// line. Should they differ otherwise, all the rest is one hunk.
std::vector<Hunk> hunks_between(std::string_view before, std::string_view after, TextRange wanted) {
  std::vector<Hunk> hunks;
  uint32_t old_begin = 0;
  uint32_t new_begin = 0;
  const auto cut = [&](uint32_t old_end, uint32_t new_end) {
    const std::string_view text = after.substr(new_begin, new_end - new_begin);
    const bool is_wanted = old_end > wanted.begin && (old_begin < wanted.end || old_begin == wanted.begin);
    if (is_wanted && text != before.substr(old_begin, old_end - old_begin)) {
      hunks.push_back({{old_begin, old_end}, text});
    }
    old_begin = old_end;
    new_begin = new_end;
  };
  for (Cursor old{before}, fresh{after}; old.next() != '\0' && fresh.next() != '\0';) {
    const bool old_breaks = old.skip_blanks();
    if (fresh.skip_blanks() && old_breaks) cut(old.line_start, fresh.line_start);
    const bool are_alike = old.next() == fresh.next();
    if (!are_alike && old.next() != ',' && fresh.next() != ',') break;
    if (are_alike || old.next() == ',') ++old.at;
    if (are_alike || fresh.next() == ',') ++fresh.at;
  }
  cut(before.size(), after.size());
  return hunks;
}

// Hunks that touch are one edit.
Json edits_json(const Lines& lines, const std::vector<Hunk>& hunks) {
  Json edits = Json::array();
  for (auto first = hunks.begin(), last = first; first != hunks.end(); first = ++last) {
    while (last + 1 != hunks.end() && last->range.end == last[1].range.begin) ++last;
    Point end = lines.point_of(last->range.end);
    // Neovim would add an empty line for a line end that is put after the last line, unless the edit reaches past that.
    if (end.character != 0) end = {end.line + 1, 0};
    const Json range = Json::object({{"start", position_json(lines, first->range.begin)}, {"end", point_json(end)}});
    const std::string_view text(first->text.data(), last->text.data() + last->text.size());
    edits.push(Json::object({{"range", range}, {"newText", text}}));
  }
  return edits;
}

}  // namespace

Json formatting(const Question& question) {
  const Document& document = question.document;
  const std::string& text = document.lines.text();
  const std::optional<std::string> result = format_source(text, document.name, document.language).value;
  if (!result) return {};
  const TextRange wanted = question.params["range"].is_null() ? TextRange{0, UINT32_MAX} : question.range();
  return edits_json(document.lines, hunks_between(text, *result, wanted));
}

}  // namespace woad::lsp
