// Finds the pieces of the linked text: the source, less what is dropped, with the names that were chosen.
#include "link/linker.hpp"

namespace woad::link {
namespace {

class Gatherer {
 public:
  Gatherer(Linker& l, const Unit& unit) : l_(l), unit_(unit), pieces_(l.program.text.pieces) {}

  // With the comments above it, and that at the end of its last line.
  void add(const Extent& extent) {
    const uint32_t end = extent.end[kTokenPool];
    uint32_t token = extent.begin[kTokenPool];
    for (std::string_view gap = gap_above(token); token < end; gap = gap_before(token)) {
      const uint32_t first = token;
      while (token < end && !unit_.keeps(TokenId{token})) ++token;
      if (token == end) break;
      token == first ? piece(gap) : bridge(gap, first, token);
      token = add_kept(token, end);
    }
    const std::string_view gap = gap_before(end);
    piece(is_cut_safely(gap) ? first_line(gap) : "\n");
  }

 private:
  [[nodiscard]] std::string_view text(uint32_t begin, uint32_t end) const {
    return l_.source.text(unit_.span({begin, end}));
  }
  [[nodiscard]] std::string_view gap_before(uint32_t token) const {
    return text(token == 0 ? 0 : unit_.tree[TokenId{token - 1}].span.end, unit_.tree[TokenId{token}].span.begin);
  }
  static std::string_view first_line(std::string_view gap) { return gap.substr(0, gap.find('\n') + 1); }
  // Its first line ends outside a comment.
  static bool is_cut_safely(std::string_view gap) {
    return !first_line(gap).empty() && first_line(gap).find("/*") == std::string_view::npos;
  }
  void piece(std::string_view text) {
    if (!text.empty()) pieces_.push_back(text);
  }

  // Blank lines become one, and there is one between files.
  std::string_view gap_above(uint32_t token) {
    std::string_view gap = gap_before(token);
    if (token != 0 && is_cut_safely(gap)) gap.remove_prefix(first_line(gap).size());
    const std::string_view blanks = gap.substr(0, gap.find_first_not_of(" \t\r\n"));
    const bool is_apart = std::exchange(is_first_, false) || !first_line(blanks).empty();
    if (is_apart && !pieces_.empty()) piece(blanks.find('\r') != std::string_view::npos ? "\r\n" : "\n");
    return gap.substr(blanks.size());
  }

  // What stands for the dropped tokens [first, end). Whole phrases take their own lines and comments with them.
  void bridge(std::string_view before, uint32_t first, uint32_t end) {
    uint32_t phrases_end = end;
    while (phrases_end > first && !ends_phrase(phrases_end - 1)) --phrases_end;
    const std::string_view after = gap_before(phrases_end);
    if (phrases_end != first && is_cut_safely(before) && is_cut_safely(after)) {
      piece(first_line(before));
      piece(after.substr(first_line(after).size()));
    } else if (before.empty() && first != 0 && may_run_on(unit_.tree[TokenId{first - 1}])) {
      piece(" ");
    } else {
      piece(before);
    }
    // A comment between a condition and its subject.
    if (phrases_end != end && gap_before(end).find('/') != std::string_view::npos) piece(gap_before(end));
  }

  // A word into the next word, or a `/` into a comment.
  static bool may_run_on(const syntax::Token& token) {
    return syntax::is_word(token.kind) || token.kind == TokenKind::kSlash;
  }

  [[nodiscard]] bool ends_phrase(uint32_t token) const {
    const TokenKind kind = unit_.tree[TokenId{token}].kind;
    return kind == TokenKind::kSemicolon || kind == TokenKind::kComma || kind == TokenKind::kRightBrace;
  }

  // Gives the first token that it has not added.
  uint32_t add_kept(uint32_t token, uint32_t end) {
    uint32_t from = unit_.tree[TokenId{token}].span.begin;
    for (; token < end && unit_.keeps(TokenId{token}); ++token) {
      const SymbolId id = unit_.symbols[TokenId{token}];
      if (id == SymbolId::kNone) continue;
      const Span span = unit_.tree[TokenId{token}].span;
      const std::string_view name = l_.names[l_.symbols[id].name];
      if (is_same_text(name, text(span.begin, span.end))) continue;
      piece(text(from, span.begin));
      piece(name);
      from = span.end;
    }
    piece(text(from, unit_.tree[TokenId{token - 1}].span.end));
    return token;
  }

  Linker& l_;
  const Unit& unit_;
  Vector<std::string_view>& pieces_;
  bool is_first_ = true;
};

}  // namespace

void gather_text(Linker& l) {
  for (const Unit& unit : l.units) {
    Gatherer gatherer(l, unit);
    for (uint32_t i = 0; i < unit.tree.directives.size() && unit.is_used; ++i) {
      if (unit.keeps(unit.tree.directives[i].keyword)) gatherer.add(unit.wesl.directives[i].extent);
    }
  }
  for (const Unit& unit : l.units) {
    Gatherer gatherer(l, unit);
    for (uint32_t i = 0; i < unit.tree.globals.size(); ++i) {
      if (unit.is_reached[i]) gatherer.add(unit.wesl.globals[i].extent);
    }
  }
  // A short name from `as` may stand for a long one.
  if (l.program.text.size() > limits::kSourceBytes) {
    l.diagnostics.error({}, Code::kPastLimit, "the linked module is larger than the limit of {} MiB",
                        limits::kSourceBytes >> 20);
  }
}

}  // namespace woad::link
