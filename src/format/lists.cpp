// Brackets with items in them: arguments, parameters, members, imports, template lists and the head of a `for`.
#include "format/layout.hpp"
#include "format/tables.hpp"

namespace woad::formatter {
namespace {

constexpr uint32_t kAsManyAsFit = kNoIndex;

}  // namespace

using enum TokenKind;

void Layout::list(uint32_t tail) {
  const uint32_t close = outline_[next()].partner;
  if (close == next() + 1 && !outline_[close].is_hard) return out_.tokens_through(close);
  if (flat(close, tail) || hug_argument(tail)) return;
  const Role role = outline_[close].role;
  const uint32_t indent = out_.indent();
  out_.token();
  const bool has_rows = role == Role::kTable || role == Role::kGrid;
  if (!has_rows || !write_whole_rows(outline_, out_, indent + kIndent)) items(close, indent + kIndent);
  const Piece& last = outline_[close - 1];
  const bool has_comma = last.kind == kComma && !last.is_dropped;
  if (ends_in_comma(role) && !has_comma && close - 1 != outline_[close].partner) out_.add_comma();
  out_.closing_line(indent);
  out_.token();
}

// As in `normalize(cross(`: the only argument of a call opens on the same line, if it would not fit on its own.
bool Layout::hug_argument(uint32_t tail) {
  const uint32_t open = next();
  const uint32_t close = outline_[open].partner;
  const ExprId only = outline_[open + 1].expression;
  if (outline_[open].role != Role::kArguments || only == ExprId::kNone) return false;
  const uint32_t end = outline_[only].last + 1;
  if (end + (outline_[end].is_dropped ? 1 : 0) != close || outline_.node(only).kind == ExprKind::kBinary) return false;
  if (outline_[open + 1].is_hard || outline_[close].is_hard) return false;
  const uint32_t below = out_.indent() + kIndent;
  const uint32_t opener = first_opener(only);
  if (fits_at(below, outline_.width(only) + 1) || kind(opener) != kLeftParen || !fits(opener, 0)) return false;
  out_.token();
  expression(only, {tail_with(close, tail), below});
  out_.token();
  return true;
}

void Layout::items(uint32_t close, uint32_t indent) {
  const uint32_t open = outline_[close].partner;
  const Role role = outline_[close].role;
  const uint32_t per_line = items_per_line(open, indent);
  uint32_t on_line = per_line;
  while (next() != close) {
    const uint32_t first = next();
    const uint32_t end = outline_.end_of_item(first, close);
    const bool is_last = end == close || outline_[end].is_dropped;
    const uint32_t last = is_last ? end - 1 : end;
    const uint32_t tail = is_last && ends_in_comma(role) ? 1 : 0;
    const bool starts_row = role == Role::kTable && outline_.starts_row(first);
    if (on_line == per_line || starts_row || outline_[first].had_blank || !fits(last, tail)) {
      out_.line(indent, first == open + 1 ? Blank::kNever : Blank::kAsItWas);
      on_line = 0;
    }
    on_line = fits(last, tail) ? on_line + 1 : per_line;
    // The lines of a lone item need no more indent to tell them from other items.
    const bool is_alone = first == open + 1 && end + 1 >= close && role != Role::kForHeader;
    attributes(last, tail, false);
    words(last, {tail, is_alone ? indent : indent + kIndent});
  }
}

// Numbers, short arguments and plain names in an import share lines. A matrix of scalars has a line for each column.
uint32_t Layout::items_per_line(uint32_t open, uint32_t indent) const {
  const Role role = outline_[open].role;
  if (role == Role::kTable) return kAsManyAsFit;
  if (role != Role::kArguments && role != Role::kGrid && role != Role::kImports) return 1;
  const uint32_t close = outline_[open].partner;
  bool are_small = !outline_[close].is_hard;
  uint32_t count = 0;
  for (uint32_t first = open + 1, end = 0; first < close; first = end + 1, ++count) {
    end = outline_.end_of_item(first, close);
    if (outline_[first].is_hard || outline_[end].is_hard) return 1;
    if (role == Role::kImports) {
      are_small &= kind(first + 1) != kColonColon && !outline_.opens(first);
    } else {
      are_small &= outline_.width(first, end - 1) <= kShort || is_number(outline_[first].expression);
    }
  }
  const uint32_t callee = (kind(open - 1) == kTemplateEnd ? outline_[open - 1].partner : open) - 1;
  const uint32_t rows = role != Role::kImports ? matrix_rows(outline_.text(callee)) : 0;
  if (rows != 0 && count >= 2 * rows && count % rows == 0 && count > 4) {
    return matrix_fits(open, rows, indent) ? rows : 1;
  }
  return are_small ? kAsManyAsFit : 1;
}

bool Layout::matrix_fits(uint32_t open, uint32_t per_line, uint32_t indent) const {
  const uint32_t close = outline_[open].partner;
  for (uint32_t first = open + 1, end = open; first < close; first = end + 1) {
    for (uint32_t item = 0; item != per_line; ++item) end = outline_.end_of_item(end + 1, close);
    if (!fits_at(indent, outline_.width(first, end - 1) + 1)) return false;
  }
  return true;
}

}  // namespace woad::formatter
