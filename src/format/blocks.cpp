// Blocks, and the phrases in them. A phrase is a directive, a declaration, a statement or a clause of a `switch`, up to
// its `;` or the `{` of its body.
#include "format/format.hpp"
#include "format/layout.hpp"

namespace woad::formatter {

using enum TokenKind;

std::optional<std::string> lay_out(const Source& source, const syntax::Tree& tree) {
  const Outline outline(source, tree);
  Writer out(outline);
  Layout(outline, out).file();
  return out.finish();
}

void Layout::file() {
  while (kind(next()) != kEnd) {
    if (kind(next()) == kRightBrace) {
      close_block();
    } else if (kind(next()) == kSemicolon && after_ != After::kOpening && fits(next(), 0)) {
      // An empty statement, as in `struct S { ... };`.
      out_.hang(block_indent());
      out_.token();
    } else {
      phrase();
    }
  }
}

void Layout::phrase() {
  const uint32_t first = next();
  uint32_t subject = past_attributes(first);
  const bool is_conditional_block = kind(subject) == kLeftBrace && subject != first && outline_.is_condition(first);
  const bool has_visibility = kind(subject) == kIdentifier || kind(subject) == kReservedWord;
  if (has_visibility && syntax::is_keyword(kind(subject + 1))) ++subject;
  const bool is_definition = kind(subject) == kFn || kind(subject) == kStruct;

  if (after_ == After::kOpening) {
    out_.line(block_indent());
  } else if (after_ == After::kConditionalBlock && outline_.is_else_block(first) && !outline_[first].is_hard) {
    out_.hang(block_indent());  // `} @else {`
  } else {
    // Code that was all on one line has no groups to keep.
    const bool sets_apart = !outline_[first].had_break && (is_definition || after_ == After::kDefinition);
    out_.line(block_indent(), sets_apart ? Blank::kAlways : Blank::kAsItWas);
  }

  if (kind(subject) == kVar || kind(subject) == kOverride) {
    uint32_t last = subject;
    while (kind(last) != kSemicolon) ++last;
    attributes(last, 0, false);
  } else {
    attributes(subject, 0, true);
  }
  head(is_definition ? After::kDefinition : is_conditional_block ? After::kConditionalBlock : After::kOther);
}

void Layout::head(After after_block) {
  const uint32_t first = next();
  const uint32_t indent = block_indent();
  uint32_t end = first;
  while (kind(end) != kSemicolon && outline_[end].role != Role::kBlock && outline_[end].role != Role::kMembers) {
    end = outline_.through(end) + 1;
  }
  after_ = after_block;
  if (kind(end) == kSemicolon) return words(end, {0, indent + kIndent});

  if (end != first) {
    const bool is_empty = outline_[end].partner == end + 1;
    words(end - 1, {tail_with(end, is_empty ? tail_with(end + 1, 0) : 0), indent + kIndent});
    // The brace shows where an indented head ends and the body begins.
    if (out_.last_indent() != indent) out_.line(indent);
  }
  out_.hang(indent);
  if (outline_[end].role == Role::kMembers) return list(kTooWide);
  out_.token();
  blocks_.push_back(after_block);
  after_ = kind(first) == kSwitch && one_line_clauses() ? After::kOther : After::kOpening;
}

void Layout::close_block() {
  after_ = blocks_.back();
  blocks_.pop_back();
  const Piece& close = outline_[next()];
  if (close.must_break || close.partner != next() - 1) out_.closing_line(block_indent());
  out_.token();
  if (kind(next()) != kElse) return;
  out_.hang(block_indent());
  head(After::kOther);
}

// A `switch` reads like a table if each clause has at most one statement, and fits on a line. Says whether it does.
bool Layout::one_line_clauses() {
  const uint32_t first = next();
  const uint32_t close = outline_[first - 1].partner;
  const auto body_of = [&](uint32_t token) {
    while (outline_[token].role != Role::kBlock) ++token;
    return token;
  };
  for (uint32_t clause = first; clause != close;) {
    const uint32_t open = body_of(clause);
    const uint32_t last = outline_[open].partner;
    if (!fits_at(block_indent(), outline_.width(past_attributes(clause), last))) return false;
    for (uint32_t token = open + 1; token + 1 < last; ++token) {
      if (kind(token) == kSemicolon || kind(token) == kLeftBrace) return false;
    }
    clause = last + 1;
  }
  while (next() != close) {
    out_.line(block_indent(), next() == first ? Blank::kNever : Blank::kAsItWas);
    attributes(past_attributes(next()), 0, true);
    out_.tokens_through(outline_[body_of(next())].partner);
  }
  return true;
}

}  // namespace woad::formatter
