// Failing, and finding where to go on.
#include <algorithm>
#include <utility>

#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

namespace {

bool starts_statement(TokenKind kind) {
  return kind == kLet || kind == kVar || kind == kConst || kind == kReturn || kind == kIf || kind == kFor ||
         kind == kWhile || kind == kLoop || kind == kSwitch;
}

// A `;` does, unless it is in the header of a `for`, or in Rust's `[f32; 4]`.
bool ends_statement(const Token* token) {
  constexpr ptrdiff_t kLookAhead = 48;
  if (token->kind != kSemicolon) return false;
  int32_t depth = 0;
  for (const Token* at = token + 1; at - token < kLookAhead && depth >= 0; ++at) {
    if (at->kind == kEnd || at->kind == kLeftBrace || at->kind == kRightBrace || starts_statement(at->kind)) break;
    if (at->kind == kLeftParen || at->kind == kLeftBracket) ++depth;
    if (at->kind == kRightParen || at->kind == kRightBracket) --depth;
  }
  return depth >= 0;
}

int32_t brace_step(TokenKind kind) { return kind == kLeftBrace ? 1 : kind == kRightBrace ? -1 : 0; }

}  // namespace

Report Parser::complain(Span span, Code code, std::string_view message) {
  return has_failed() ? Report() : diagnostics_.error(span, code, "{}", message);
}

Report Parser::fail(Span span, Code code, std::string_view message) {
  // The lexer has reported a token that it could not read.
  const Report report = peek() == kInvalid ? Report() : complain(span, code, message);
  if (!has_failed()) failed_at_ = next_;
  next_ = last_;
  return report;
}

TokenId Parser::fail_expecting(Want want, TokenKind token) {
  if (!has_failed()) {
    if (peek() != kInvalid && !diagnostics_.is_full()) {
      report_unexpected({source_,
                         diagnostics_,
                         {first_, last_ + 1},
                         phrase_,
                         next_,
                         want,
                         token,
                         block_depth_ != 0,
                         wesl_ != nullptr});
    }
    failed_at_ = next_;
  }
  next_ = last_;
  return here();
}

TokenId Parser::fail_too_deep(std::string_view what, uint32_t limit) {
  if (!has_failed()) tree_.can_be_checked = false;
  fail(next_->span, Code::kPastLimit, woad::format("{} nested deeper than the limit of {}", what, limit));
  return here();
}

// The end of the blankspace and comments before the token, which is all that says where on its line it is.
std::string_view Parser::gap_before(const Token* token) const {
  constexpr uint32_t kLongest = 256;
  const uint32_t size = token->span.begin - (token == first_ ? 0 : token[-1].span.end);
  return source_.text({token->span.begin - std::min(size, kLongest), token->span.begin});
}

bool Parser::starts_line(const Token* token) const {
  return token == first_ || gap_before(token).find_first_of("\r\n") != std::string_view::npos;
}

// Of a token that starts a line.
size_t Parser::indentation(const Token* token) const {
  const std::string_view gap = gap_before(token);
  return gap.size() - (gap.find_last_of("\r\n") + 1);
}

// Of a kind that no function can hold.
bool Parser::starts_module_declaration(const Token* token) const {
  constexpr ptrdiff_t kLookAhead = 64;
  const Token* const begin = token;
  bool has_attribute = false;  // A condition does not count, since a local may have one.
  for (int32_t depth = 0; token != last_ && token - begin < kLookAhead; ++token) {
    const bool is_in_attribute = depth > 0 || token->kind == kAt || (token != begin && token[-1].kind == kAt);
    has_attribute |= token->kind == kAt && !condition_kind(text(token[1]));
    if (token->kind == kLeftParen && token != begin) {
      ++depth;
    } else if (!is_in_attribute) {
      break;
    } else if (token->kind == kRightParen) {
      --depth;
    }
  }
  const TokenKind kind = token->kind;
  return kind == kFn || kind == kStruct || kind == kAlias || kind == kOverride || (kind == kVar && has_attribute);
}

// Past a limit the parser stays failed, since what follows is likely more of the same.
void Parser::resume(const Start& start, const Token* at) {
  // Nested statements that fail are skipped once for each level.
  skipped_tokens_ += at - start.token;
  if (skipped_tokens_ > 2 * ptrdiff_t{limits::kTokens}) tree_.can_be_checked = false;
  if (!tree_.can_be_checked || diagnostics_.is_full()) return;
  for (const Token* token = start.token; token < at; ++token) {
    if (token->kind != kIdentifier && token->kind != kReservedWord) continue;
    tree_.skip(token->name());
    const TokenKind before = token == first_ ? kEnd : token[-1].kind;
    const TokenId id{static_cast<uint32_t>(token - first_)};
    const bool is_declared = before == kLet || before == kVar || before == kConst || token[1].kind == kColon;
    if (is_declared && (tree_.lost_names.empty() || tree_.lost_names.back() < id)) tree_.lost_names.push_back(id);
  }
  if (wesl_ != nullptr) forget_attributes(start);
  tree_.exprs.truncate(start.exprs);
  tree_.stmts.truncate(start.stmts);
  tree_.decls.truncate(start.decls);
  is_damaged_ = true;
  failed_at_ = nullptr;
  next_ = at;
}

void Parser::skip_statement(const Start& start, bool is_in_switch) {
  if (!tree_.can_be_checked || diagnostics_.is_full()) return;
  const Token* at = start.token;
  for (int32_t depth = 0; at != last_; ++at) {
    const bool is_past = at >= failed_at_ && at != start.token;
    if (is_past && brace_balance_ > 0 && starts_line(at) && starts_module_declaration(at)) break;
    if (is_past && depth <= 0) {
      const bool has_ended = at > failed_at_ && at->kind != kElse &&
                             (ends_statement(at - 1) || (at[-1].kind == kRightBrace && starts_line(at)));
      const bool is_next = is_in_switch ? at->kind == kCase || at->kind == kDefault
                                        : has_ended || (starts_statement(at->kind) && starts_line(at));
      if (is_next || at->kind == kRightBrace) break;
    }
    depth += brace_step(at->kind);
  }
  resume(start, at);
}

void Parser::skip_declaration(const Start& start) {
  const Token* at = start.token;
  int32_t depth = 0;
  for (; at != last_; ++at) {
    if (at >= failed_at_ && at != start.token) {
      const bool has_ended = at > failed_at_ && (ends_statement(at - 1) || at[-1].kind == kRightBrace);
      if (has_ended && depth <= 0 && (at->kind != kIdentifier || starts_line(at))) break;
      if (at > phrase_ && starts_line(at) && starts_module_declaration(at)) break;
    }
    depth += brace_step(at->kind);
  }
  brace_balance_ -= depth;
  if (at[-1].kind != kSemicolon && at[-1].kind != kRightBrace) resumed_at_ = at;
  resume(start, at);
}

bool Parser::skip_header(const Start& start) {
  const Token* at = failed_at_;
  if (at < start.token) return false;
  for (; at->kind != kLeftBrace; ++at) {
    const bool is_over = starts_statement(at->kind) && starts_line(at);
    if (is_over || at == last_ || at->kind == kRightBrace || at->kind == kFn || at->kind == kStruct) return false;
  }
  resume(start, at);
  return !has_failed();
}

// The first pair of braces whose `}` starts a line, and is not below the start of the statement that has the `{`.
const Token* Parser::find_misaligned_brace(const Token* open, const Token* end, bool wants_opener) const {
  std::vector<std::pair<const Token*, size_t>> openers;
  size_t indent = 0;
  for (const Token* at = open; at < end; ++at) {
    const bool follows_statement = at != first_ && (brace_step(at[-1].kind) != 0 || at[-1].kind == kSemicolon);
    if (follows_statement && starts_line(at)) indent = indentation(at);
    if (at->kind == kLeftBrace) openers.emplace_back(at, indent);
    if (at->kind != kRightBrace || openers.empty()) continue;
    const auto [opener, expected] = openers.back();
    if (starts_line(at) && (wants_opener ? indent < expected : indent > expected)) return wants_opener ? opener : at;
    const bool is_doubled =
        at[-1].kind == kRightBrace && !starts_line(at) && !source_.snippet({opener->span.begin, at->span.end});
    if (is_doubled && !wants_opener) return at;
    openers.pop_back();
  }
  return nullptr;
}

bool Parser::is_past_block(BlockKind kind) const {
  if (block_depth_ > 1 &&
      (peek() == kElse || (kind != BlockKind::kSwitchBody && (peek() == kCase || peek() == kDefault)))) {
    return true;
  }
  const bool is_value = peek() == kConst || peek() == kVar || peek() == kConstAssert;
  const bool is_outdented = is_value && starts_line(next_) && indentation(next_) == 0 && indentation(body_ + 1) != 0;
  return is_outdented || starts_module_declaration(next_);
}

void Parser::report_unclosed(const Token* open) {
  if (has_failed()) return;
  is_damaged_ = true;
  if (peek() == kElse || peek() == kCase || peek() == kDefault) {
    --brace_balance_;
    complain(next_->span, Code::kUnbalancedBrace, woad::format("expected `}}` before `{}`", text(*next_)))
        .guess(Span::at(next_->span.begin), "} ", "close the block");
    return;
  }
  if (block_depth_ <= 1) --brace_balance_;
  if (std::exchange(unclosed_, next_) == next_) return;
  const Token* const suspect = find_misaligned_brace(open, next_, true);
  const Report report = complain((suspect != nullptr ? suspect : open)->span, Code::kUnbalancedBrace,
                                 "this `{` is never closed with `}`");
  if (peek() != kEnd) report.note(next_->span, "it should be closed before this");
}

// After a function: a `}` too many has ended it early, if another follows with no `{` of its own.
void Parser::skip_surplus_braces(const Token* open) {
  const Token* end = nullptr;
  int32_t depth = 0;
  int32_t lowest = 0;
  for (const Token* at = next_; at != last_ && at->kind != kFn && at->kind != kStruct; ++at) {
    depth += brace_step(at->kind);
    if (depth < lowest) end = at;
    lowest = std::min(lowest, depth);
  }
  if (end == nullptr) return;
  const Token* const suspect = find_misaligned_brace(open, end, false);
  const Span span = (suspect != nullptr ? suspect : end)->span;
  complain(span, Code::kUnbalancedBrace, "this `}` has no `{` to close").guess(span, "", "remove it");
  brace_balance_ -= lowest;
  resume(start(), end + 1);
}

}  // namespace woad::syntax
