#include "ide/text.hpp"

#include "base/format.hpp"
#include "check/predeclared.hpp"
#include "ir/builtins.hpp"
#include "syntax/comments.hpp"
#include "syntax/lexer.hpp"

namespace woad::ide {

using enum TokenKind;

namespace {

bool is_opener(TokenKind kind) { return kind == kLeftParen || kind == kLeftBracket || kind == kTemplateStart; }
bool is_closer(TokenKind kind) { return kind == kRightParen || kind == kRightBracket || kind == kTemplateEnd; }
bool is_name(TokenKind kind) { return kind == kIdentifier || kind == kReservedWord; }

// The lexer takes a `<` for a comparison until its `>` is typed.
bool takes_template_list(std::string_view word) {
  using Kind = check::Predeclared::Kind;
  const check::Predeclared found = check::find_predeclared(word);
  if (found.kind != Kind::kFunction) return word == "var" || (found.names_type() && found.kind != Kind::kType);
  const ir::OpInfo& info = ir::info(static_cast<ir::Op>(found.value));
  return info.overloads.empty() && !info.has(ir::kTexture);
}

std::string_view trim(std::string_view text, std::string_view leading, std::string_view trailing) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(leading)));
  return text.substr(0, text.find_last_not_of(trailing) + 1);
}

void append_comment(std::string& text, std::string_view comment) {
  const bool is_block = comment.starts_with("/*");
  comment = is_block ? trim(comment, "/*!", "/*") : trim(comment, "/!", "");
  for (size_t begin = 0, end = 0; begin <= comment.size(); begin = end + 1) {
    end = std::min(comment.find('\n', begin), comment.size());
    std::string_view line = trim(comment.substr(begin, end - begin), is_block ? " \t" : "", " \t\r");
    if (is_block && (line == "*" || line.starts_with("* "))) line.remove_prefix(1);
    text.append(line.substr(line.starts_with(' ') ? 1 : 0)).append("\n");
  }
}

}  // namespace

std::optional<NameKind> predeclared_kind(std::string_view name) {
  using Kind = check::Predeclared::Kind;
  const check::Predeclared found = check::find_predeclared(name);
  if (found.kind == Kind::kUnknown) return std::nullopt;
  return found.names_type()              ? NameKind::kType
         : found.kind == Kind::kFunction ? NameKind::kFunction
                                         : NameKind::kEnumerant;
}

TokenKind kind_of_word(std::string_view text) {
  const Source source("", text);
  Names names;
  syntax::Tokens tokens;
  Diagnostics diagnostics;
  syntax::lex(source, names, tokens, diagnostics);
  const syntax::Token& token = tokens[TokenId{0}];
  return token.span.size() == text.size() ? token.kind : kInvalid;
}

uint32_t Text::position(uint32_t offset) const {
  return std::min(offset - std::min(offset, source_.file().mark_size), size32(all()));
}

std::string Text::where(TokenId token) const {
  return woad::format("{}:{}", file(), LineTable(source_).locate(span(token).begin).line);
}

TokenId Text::before(uint32_t position) const {
  const auto* const next = std::partition_point(
      tokens_.begin(), tokens_.end() - 1, [&](const syntax::Token& token) { return token.span.begin < position; });
  return TokenId{static_cast<uint32_t>(next - tokens_.begin())} - 1;
}

TokenId Text::at(uint32_t position) const {
  const TokenId token = before(position + 1);
  if (token == TokenId::kNone || position > span(token).end) return TokenId::kNone;
  if (syntax::is_word(kind(token))) return token;
  if (syntax::is_word(kind(token - 1)) && span(token - 1).end == position) return token - 1;
  return position < span(token).end ? token : TokenId::kNone;
}

Span Text::gap_before(TokenId token) const {
  return {token == TokenId{0} ? 0 : span(token - 1).end, token == end() ? size32(all()) : span(token).begin};
}

Span Text::next_comment(Span gap) const {
  const std::string_view text = all().substr(0, gap.end);
  uint32_t at = gap.begin;
  while (at < gap.end && text.substr(at, 2) != "//" && text.substr(at, 2) != "/*") ++at;
  return at < gap.end ? Span{at, syntax::end_of_comment(all(), at)} : Span{};
}

bool Text::is_in_comment(uint32_t position) const {
  const Span gap = gap_before(before(position) + 1);
  for (Span comment = next_comment(gap); comment.begin < position; comment = next_comment({comment.end, gap.end})) {
    if (position < comment.end || (position == comment.end && all()[comment.begin + 1] == '/')) return true;
  }
  return false;
}

TokenId Text::opener(TokenId closer, uint32_t reach) const {
  uint32_t depth = 0;
  for (TokenId token = closer; reach-- != 0 && !bounds_expression(kind(token)); --token) {
    if (is_closer(kind(token))) ++depth;
    if (is_opener(kind(token)) && --depth == 0) return token;
  }
  return TokenId::kNone;
}

Text::List Text::list_around(TokenId token) const {
  uint32_t commas = 0;
  for (uint32_t depth = 0; !bounds_expression(kind(token)); --token) {
    if (is_closer(kind(token))) {
      ++depth;
    } else if (depth != 0) {
      depth -= is_opener(kind(token)) ? 1 : 0;
    } else if (is_opener(kind(token)) || (kind(token) == kLess && takes_template_list((*this)[token - 1]))) {
      return {token, commas};
    } else if (kind(token) == kComma) {
      ++commas;
    }
  }
  return {};
}

TokenId Text::callee(TokenId open) const {
  const TokenId name = kind(open - 1) == kTemplateEnd ? opener(open - 1) - 1 : open - 1;
  return kind(open) == kLeftParen && is_name(kind(name)) && kind(name - 1) != kAt ? name : TokenId::kNone;
}

TokenId Text::operand_start(TokenId last) const {
  for (TokenId token = last;;) {
    if (kind(token) == kRightBracket) {
      token = opener(token) - 1;
      continue;
    }
    if (kind(token) == kRightParen) {
      const TokenId open = opener(token);
      token = open == TokenId::kNone ? open : callee(open);
      if (token == TokenId::kNone) return open;
    }
    if (!is_name(kind(token))) return TokenId::kNone;
    if (kind(token - 1) != kDot && kind(token - 1) != kColonColon) return token;
    token = token - 2;
  }
}

TokenId Text::attributes_start(TokenId token) const {
  if ((*this)[token - 1] == "public" || (*this)[token - 1] == "private") --token;
  while (true) {
    const TokenId name = kind(token - 1) == kRightParen ? opener(token - 1, kNear) - 1 : token - 1;
    if (!syntax::is_word(kind(name)) || kind(name - 1) != kAt) return token;
    token = name - 1;
  }
}

std::string Text::spell(Span span) const {
  std::string text;
  for (TokenId token = before(span.begin) + 1; token < end() && this->span(token).end <= span.end; ++token) {
    if (kind(token) == kComma && is_closer(kind(token + 1))) continue;
    const bool is_apart = gap_before(token).size() != 0 && !is_opener(kind(token - 1)) && !is_closer(kind(token));
    text.append(is_apart && !text.empty() ? " " : "").append((*this)[token]);
  }
  return text;
}

uint32_t Text::line_breaks(Span span) const {
  uint32_t count = 0;
  for (uint32_t at = span.begin; at < span.end;) {
    const uint32_t size = line_break_size(all().substr(at));
    count += size != 0 ? 1 : 0;
    at += std::max(size, 1U);
  }
  return count;
}

std::string Text::comment_above(TokenId token) const {
  const Span gap = gap_before(token);
  std::string text;
  uint32_t last_end = gap.begin;
  for (Span comment = next_comment(gap); comment.end <= gap.end; comment = next_comment({comment.end, gap.end})) {
    const uint32_t breaks = line_breaks({last_end, comment.begin});
    if (breaks > 1) text.clear();
    // One on the line of the token before is about that.
    if (breaks != 0 || !text.empty() || token == TokenId{0}) append_comment(text, source_.text(comment));
    last_end = comment.end;
  }
  return line_breaks({last_end, gap.end}) > 1 ? "" : std::string(trim(text, "\n", "\n"));
}

std::string Text::comment_after(TokenId token) const {
  if (token >= end()) return "";
  const Span gap = gap_before(token + 1);
  const Span comment = next_comment(gap);
  std::string text;
  if (comment.end <= gap.end && line_breaks({gap.begin, comment.begin}) == 0) {
    append_comment(text, source_.text(comment));
  }
  return std::string(trim(text, "\n", "\n"));
}

}  // namespace woad::ide
