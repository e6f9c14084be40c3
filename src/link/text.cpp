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
    std::string_view gap = gap_before(token);
    if (token != 0 && is_cut_safely(gap)) gap.remove_prefix(gap.find('\n') + 1);
    while (token < end) {
      const uint32_t first = token;
      while (token < end && !unit_.keeps(TokenId{token})) ++token;
      if (token == end) break;
      token == first ? piece(gap) : join(gap, TokenId{token - 1});
      token = add_kept(token, end);
      gap = gap_before(token);
    }
    gap = gap_before(end);
    piece(is_cut_safely(gap) ? gap.substr(0, gap.find('\n') + 1) : "\n");
  }

 private:
  [[nodiscard]] std::string_view text(uint32_t begin, uint32_t end) const {
    return l_.source.text(unit_.span({begin, end}));
  }
  [[nodiscard]] std::string_view gap_before(uint32_t token) const {
    return text(token == 0 ? 0 : unit_.tree[TokenId{token - 1}].span.end, unit_.tree[TokenId{token}].span.begin);
  }
  // Its first line ends outside a comment.
  static bool is_cut_safely(std::string_view gap) {
    const size_t line_end = gap.find('\n');
    return line_end != std::string_view::npos && gap.substr(0, line_end).find("/*") == std::string_view::npos;
  }
  void piece(std::string_view text) {
    if (!text.empty()) pieces_.push_back(text);
  }

  // The gaps on the two sides of dropped tokens. A whole phrase takes its own lines and comments with it.
  void join(std::string_view before, TokenId last_dropped) {
    const std::string_view after = gap_before(raw(last_dropped) + 1);
    const TokenKind kind = unit_.tree[last_dropped].kind;
    const bool ends_phrase =
        kind == TokenKind::kSemicolon || kind == TokenKind::kComma || kind == TokenKind::kRightBrace;
    if (ends_phrase && is_cut_safely(before) && is_cut_safely(after)) {
      piece(before.substr(0, before.find('\n') + 1));
      piece(after.substr(after.find('\n') + 1));
      return;
    }
    piece(before);
    // Only an attribute can stand between two words.
    const bool is_between_words = before.empty() && kind != TokenKind::kColonColon && !ends_phrase &&
                                  !pieces_.empty() && pieces_.back().back() != '\n';
    piece(after.find('/') != std::string_view::npos ? after : is_between_words ? " " : "");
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
};

}  // namespace

void gather_text(Linker& l) {
  for (const Unit& unit : l.units) {
    for (uint32_t i = 0; i < unit.tree.directives.size() && unit.is_used; ++i) {
      if (unit.keeps(unit.tree.directives[i].keyword)) Gatherer(l, unit).add(unit.wesl.directives[i].extent);
    }
  }
  for (const Unit& unit : l.units) {
    for (uint32_t i = 0; i < unit.tree.globals.size(); ++i) {
      if (unit.is_reached[i]) Gatherer(l, unit).add(unit.wesl.globals[i].extent);
    }
  }
}

}  // namespace woad::link
