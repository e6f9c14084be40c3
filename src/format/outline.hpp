// All that the layout needs to know of a file, by the index of each token.
//
// The outline puts the whole file on one endless line, so the width of any stretch of tokens is a subtraction. That is
// why the layout can decide each line break at once, and never tries anything twice.
#pragma once

#include "format/comments.hpp"
#include "syntax/tree.hpp"

namespace woad::formatter {

using syntax::ExprId;
using syntax::ExprKind;
using syntax::TokenKind;

enum class Role : uint8_t {
  kPlain,
  kUnary,
  kBinary,
  kAttributeName,
  // Both brackets of a pair have one of the rest.
  kBlock,
  kGroup,  // Around one expression.
  kForHeader,
  kQualifiers,  // A template list, or the arguments of an attribute or a directive.
  // These end in a comma when they take several lines.
  kArguments,
  kTable,  // Arguments in rows that the author laid out.
  kGrid,   // The same, but told only by the shape of the rows, which means nothing once one of them must wrap.
  kParameters,
  kMembers,
  kImports,
};

constexpr bool ends_in_comma(Role role) { return role >= Role::kArguments; }

// A token with its inline comments.
struct Piece {
  uint32_t begin = 0;  // On the endless line.
  uint32_t end = 0;
  uint32_t partner = 0;               // Of a bracket.
  ExprId expression = ExprId::kNone;  // The largest that starts here.
  TokenKind kind;
  Role role = Role::kPlain;
  bool has_comments : 1 = false;
  bool is_dropped : 1 = false;  // A trailing comma. The layout adds its own.
  // About the gap before it:
  bool has_space : 1 = false;
  bool is_hard : 1 = false;     // A comment breaks the line.
  bool must_break : 1 = false;  // That, or a rule of the style does.
  bool had_break : 1 = false;
  bool had_blank : 1 = false;
};
static_assert(sizeof(Piece) == 20);

// The tokens of an expression.
struct Stretch {
  uint32_t first;
  uint32_t last;
  bool is_numbers;  // Only literals, and operators and calls on those.
};

class Outline {
 public:
  Outline(const Source& source, const syntax::Tree& tree);

  const Piece& operator[](uint32_t token) const { return pieces_[token]; }
  const Stretch& operator[](ExprId id) const { return stretches_[id]; }
  [[nodiscard]] const syntax::Expr& node(ExprId id) const { return tree_[id]; }
  // In order. One more lies past the end of the source.
  [[nodiscard]] const Comment* comments() const { return comments_.data(); }

  [[nodiscard]] std::string_view text() const { return source_.text(); }
  [[nodiscard]] Span span(uint32_t token) const { return tree_[syntax::TokenId{token}].span; }
  [[nodiscard]] std::string_view text(uint32_t token) const { return source_.text(span(token)); }

  // At least kTooWide if a line must break among them.
  [[nodiscard]] uint32_t width(uint32_t first, uint32_t last) const { return pieces_[last].end - pieces_[first].begin; }
  [[nodiscard]] uint32_t width(ExprId id) const { return width(stretches_[id].first, stretches_[id].last); }

  [[nodiscard]] bool opens(uint32_t token) const { return pieces_[token].partner > token; }
  [[nodiscard]] bool closes(uint32_t token) const { return pieces_[token].role >= Role::kBlock && !opens(token); }
  // The token itself, or its partner if it opens brackets.
  [[nodiscard]] uint32_t through(uint32_t token) const { return std::max(token, pieces_[token].partner); }
  // Of an item in a list: the separator after it, or the bracket that closes the list.
  [[nodiscard]] uint32_t end_of_item(uint32_t first, uint32_t close) const;
  // Whether the author began a line with an item of a list, or with the comma before it.
  [[nodiscard]] bool starts_row(uint32_t item) const { return pieces_[item].had_break || pieces_[item - 1].had_break; }

  // These take the `@` of an attribute.
  [[nodiscard]] uint32_t last_of_attribute(uint32_t at) const;
  [[nodiscard]] bool is_condition(uint32_t at) const;
  // Whether `@else {` or `@elif(...) {` starts here.
  [[nodiscard]] bool is_else_block(uint32_t token) const;

 private:
  void pair_brackets();
  [[nodiscard]] Role role_of_opener(uint32_t token, Role enclosing) const;
  void find_expressions();
  Stretch stretch_of(const syntax::Expr& expr);
  void read_gaps();
  void require_breaks(uint32_t token);
  void read_comments(uint32_t token, Span gap);
  [[nodiscard]] Leaning leaning_of(uint32_t token) const;
  [[nodiscard]] bool wants_space(uint32_t token) const;
  void find_tables();
  [[nodiscard]] Role role_of_arguments(const syntax::Expr& call) const;
  void add_up_widths();

  const Source& source_;
  const syntax::Tree& tree_;
  Vector<Piece> pieces_;
  IdVector<ExprId, Stretch> stretches_;
  SmallVector<Comment, 16> comments_;
};

// 3 for `mat4x3f` or an alias such as `float4x3`, and 0 for a name that is not a matrix's.
uint32_t matrix_rows(std::string_view name);

}  // namespace woad::formatter
