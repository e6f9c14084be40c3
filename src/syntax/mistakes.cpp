// Mistakes in statements, and the search through all kinds.
#include "syntax/mistakes.hpp"

#include <algorithm>
#include <array>

#include "base/wording.hpp"
#include "syntax/foreign.hpp"
#include "syntax/wesl.hpp"

namespace woad::syntax {

using enum TokenKind;

namespace {

// `a::b`, in plain WGSL.
Report path_in_wgsl(const Unexpected& u) {
  const ptrdiff_t at = u.kind(0) == kReservedWord ? 1 : 0;
  if (u.kind(at) != kColon || u.kind(at + 1) != kColon || !u.is_name(at - 1) || !u.touches_previous(at + 1)) return {};
  return u.foreign(u.span(at, at + 1), "WGSL has no `::`").help("WESL, the language of `.wesl` files, has such paths");
}

// Near misses of what only WESL has.
Report misspelt_wesl(const Unexpected& u) {
  if (!u.is_wesl) return {};
  if (u.want == Want::kExpression && u.kind(0) == kAt && condition_kind(u.text(1))) {
    return u.diagnostics.error(u.span(0, 1), Code::kBadCondition, "an expression takes no condition")
        .help("put the condition before the whole statement or declaration");
  }
  if (u.start() != 0) return {};
  if (u.is_in_function && u.text(0) == "import") {
    return u.diagnostics.error(u.found->span, Code::kLateDirective, "`import` must come before all declarations");
  }
  const std::string_view word = u.text(0) == "use" ? "import" : u.text(0) == "pub" ? "public" : "";
  if (word.empty() || u.want != Want::kDeclaration) return {};
  return u.foreign(u.found->span, woad::format("WESL has no `{}`", u.text(0)))
      .guess(u.found->span, word, woad::format("write `{}`", word));
}

// `elseif`, `do`, `uniform`, `import`.
Report foreign_keyword(const Unexpected& u) {
  const std::string_view word = u.text(u.start());
  // `elseif (x) {` reads as a call until the brace.
  const bool is_near = u.start() >= -1 || (u.kind(u.start() + 1) == kLeftParen && u.kind(0) == kLeftBrace);
  if (!is_near || !u.is_name(u.start()) || u.wants(kColon) || !is_foreign_keyword(word)) return {};
  const Report report = u.foreign(u.phrase->span, woad::format("WGSL has no `{}`", word));
  advise_on_foreign(report, word, u.phrase->span);
  return report;
}

// `retrun x;`, `whlie (x) {`, `fro (var`.
Report misspelt_keyword(const Unexpected& u) {
#define WOAD_SPELLING(name, text) std::string_view(text),
  constexpr std::array kKeywords = {WOAD_KEYWORDS(WOAD_SPELLING)};
#undef WOAD_SPELLING
  const TokenKind next = u.kind(u.start() + 1);
  const bool is_before_operand = u.start() == -1 && (next <= kWhile || next == kLeftBrace || next == kSemicolon);
  const bool is_before_header =
      next == kLeftParen && (u.kind(0) == kLeftBrace || (u.start() == -2 && u.kind(0) == kVar));
  const bool is_in_place =
      is_before_operand || is_before_header || u.want == Want::kDeclaration || u.want == Want::kCase;
  if (u.phrase->kind != kIdentifier || !is_in_place || u.wants(kColon) || is_foreign(u.text(u.start()))) return {};
  const std::string keyword = closest_name(u.text(u.start()), kKeywords);
  if (keyword.empty()) return {};
  return u.diagnostics.error(u.phrase->span, Code::kUnexpectedToken, "`{}` is not a keyword", u.text(u.start()))
      .did_you_mean(u.phrase->span, keyword);
}

Report prefix_step(const Unexpected& u) {
  const bool is_decrement = u.kind(0) == kMinus && u.kind(1) == kMinus;
  if (u.want != Want::kStatement || (u.kind(0) != kPlusPlus && !is_decrement)) return {};
  const ptrdiff_t size = is_decrement ? 2 : 1;
  const std::string_view op = is_decrement ? "--" : "++";
  const Report report = u.foreign(u.span(0, size - 1), woad::format("`{}` comes after the variable in WGSL", op));
  if (u.kind(size) != kIdentifier || (u.kind(size + 1) != kSemicolon && u.kind(size + 1) != kRightParen)) return report;
  const std::string step = woad::format("{}{}", u.text(size), op);
  return report.fix(u.span(0, size), step, woad::format("write `{}`", step));
}

// Rust's last expression of a block.
Report result_without_return(const Unexpected& u) {
  constexpr ptrdiff_t kLookAhead = 64;
  if (!u.is_in_function || is_keyword(u.phrase->kind) ||
      (u.want != Want::kAssignment && u.want != Want::kStatement && !u.wants(kSemicolon))) {
    return {};
  }
  ptrdiff_t end = std::max(u.start(), -kLookAhead);
  while (end < kLookAhead && !is_assignment(u.kind(end)) && u.kind(end) != kSemicolon && u.kind(end) != kLeftBrace &&
         u.kind(end) != kRightBrace) {
    ++end;
  }
  if (u.kind(end) != kRightBrace || end == u.start()) return {};
  const Span span = u.span(u.start(), end - 1);
  const Report report = u.foreign(span, "an expression is not a statement in WGSL");
  const auto text = u.source.snippet(span);
  return text ? report.guess(span, woad::format("return {};", *text), "to make it the result, return it") : report;
}

Report not_an_assignment(const Unexpected& u) {
  if (u.want != Want::kAssignment) return {};
  if (u.kind(0) == kEqualEqual) return u.plainly().guess(u.found->span, "=", "to assign, write `=`");
  if (u.kind(0) != kSemicolon || u.start() != -1) return {};
  return u.plainly().guess(Span::at(u.at(-1).span.end), "()", "to call a function, add `()`");
}

Report foreign_for(const Unexpected& u) {
  if (u.kind(-1) != kFor) return {};
  return u.plainly().help("write a `for` loop as in `for (var i = 0; i < count; i++) {{ ... }}`");
}

Report case_without_braces(const Unexpected& u) {
  if (u.kind(-1) != kColon || !u.wants(kLeftBrace)) return {};
  return u.diagnostics.error(u.found->span, Code::kMissingBraces, "the body of a case needs braces")
      .help("write `case 1 {{ ... }}`; it needs no `break`, and `case 1, 2 {{ ... }}` serves several values");
}

Report misplaced_else(const Unexpected& u) {
  if (u.kind(-1) == kElse && u.kind(0) == kLeftParen) {
    return u.plainly().guess(u.at(-1).span, "else if", "to give a condition, write `else if`");
  }
  return u.kind(0) == kElse ? u.plainly().help("`else` must directly follow the `}}` of an `if`") : Report();
}

// `[unroll]`, `[branch]`.
Report statement_hint(const Unexpected& u) {
  if (u.want != Want::kStatement || u.kind(0) != kLeftBracket || !is_word(u.kind(1)) || u.kind(2) != kRightBracket) {
    return {};
  }
  return u.foreign(u.span(0, 2), "WGSL has no hints for loops and branches").guess(u.span(0, 2), "", "remove it");
}

constexpr std::array kKeywordMistakes = {misspelt_wesl, foreign_keyword, path_in_wgsl, misspelt_keyword};
constexpr std::array kStatementMistakes = {prefix_step,    not_an_assignment, foreign_for,          case_without_braces,
                                           misplaced_else, statement_hint,    result_without_return};

void note_opener(const Unexpected& u, const Report& report) {
  int32_t depth = 0;
  for (ptrdiff_t at = -1; at >= u.start(); --at) {
    if (u.kind(at) == kRightParen || u.kind(at) == kRightBracket) ++depth;
    if ((u.kind(at) == kLeftParen || u.kind(at) == kLeftBracket) && depth-- == 0) {
      return void(report.note(u.at(at).span, "this `{}` is still open", u.text(at)));
    }
  }
}

}  // namespace

Report Unexpected::plainly() const {
  constexpr std::array<std::string_view, 9> kWanted = {"",
                                                       "`,` or ",
                                                       "a name",
                                                       "a type",
                                                       "an expression",
                                                       "a statement",
                                                       "an assignment or a call",
                                                       "`case` or `default`",
                                                       "a declaration"};
  std::string wanted(kWanted[raw(want)]);
  if (want <= Want::kCommaOrToken) wanted += woad::format("`{}`", spelling(wanted_token));
  if (found->kind == kEnd) {
    return diagnostics.error(Span::at(at(-1).span.end), Code::kUnexpectedToken, "expected {}, but the file ends here",
                             wanted);
  }
  const std::string_view sort = found->kind == kReservedWord ? "the reserved word "
                                : is_keyword(found->kind)    ? "the keyword "
                                                             : "";
  return diagnostics.error(found->span, Code::kUnexpectedToken, "expected {}, found {}`{:.40}`", wanted, sort, text(0));
}

void report_unexpected(const Unexpected& u) {
  const uint32_t errors = u.diagnostics.error_count();
  for (const auto group : {std::span<const Recognizer>(kKeywordMistakes), declaration_mistakes(), expression_mistakes(),
                           std::span<const Recognizer>(kStatementMistakes)}) {
    for (const Recognizer recognize : group) {
      recognize(u);
      if (u.diagnostics.error_count() != errors) return;
    }
  }
  const Report report = u.plainly();
  if (u.wants(kRightParen) || u.wants(kRightBracket)) note_opener(u, report);
  if (u.want == Want::kName && is_word(u.kind(0)) && u.kind(0) != u.kind(-1)) report.help("choose another name");
  if (u.want == Want::kDeclaration && u.kind(0) != kEnd) {
    report.help(
        "a declaration starts with `fn`, `struct`, `var`, `const`, `override` or `alias`; statements belong in a "
        "function");
  }
}

}  // namespace woad::syntax
