#include <array>

#include "syntax/foreign.hpp"
#include "syntax/mistakes.hpp"

namespace woad::syntax {

using enum TokenKind;

namespace {

bool starts_operand(TokenKind kind) { return kind == kInteger || kind == kFloat || kind == kIdentifier; }

// `1.0F`, `0b101`.
Report number_suffix(const Unexpected& u) {
  if ((u.kind(-1) != kInteger && u.kind(-1) != kFloat) || !u.is_name(0) || !u.touches_previous(0)) return {};
  const Report report =
      u.diagnostics.error(u.span(-1, 0), Code::kBadLiteral, "`{:.40}` is not a number", u.source.text(u.span(-1, 0)));
  const std::string_view suffix = u.text(0);
  if (suffix != "F" && suffix != "H" && (suffix != "U" || u.kind(-1) != kInteger)) {
    return report.help("a number is decimal, or hexadecimal after `0x`, and may end in `i`, `u`, `f` or `h`");
  }
  return report.guess(u.found->span, std::string(1, static_cast<char>(suffix[0] - 'A' + 'a')),
                      "a suffix is lower-case");
}

// `a[i++]`.
Report step_as_value(const Unexpected& u) {
  const bool ends_decrement = u.kind(-1) == kMinus && u.kind(-2) == kMinus && u.touches_previous(-1);
  if (u.want == Want::kStatement || (u.kind(0) != kPlusPlus && !ends_decrement)) return {};
  return u.foreign(ends_decrement ? u.span(-2, -1) : u.found->span, "`++` and `--` are statements, and have no value")
      .help("move the step to a statement of its own");
}

Report triple_equals(const Unexpected& u) {
  if (u.kind(0) != kEqual || (u.kind(-1) != kEqualEqual && u.kind(-1) != kBangEqual) || !u.touches_previous(0)) {
    return {};
  }
  return u.foreign(u.span(-1, 0), woad::format("WGSL has no `{}=`", u.text(-1)))
      .fix(u.span(-1, 0), u.text(-1), woad::format("write `{}`", u.text(-1)));
}

Report assignment_as_value(const Unexpected& u) {
  const bool is_in_condition = u.wants(kLeftBrace) || u.wants(kRightParen);
  if (u.kind(0) != kEqual || !u.is_in_function || (!is_in_condition && !u.wants(kSemicolon))) return {};
  const Report report = u.foreign(u.found->span, "an assignment is a statement, and has no value");
  return is_in_condition ? report.guess(u.found->span, "==", "to compare, write `==`") : report;
}

// `(float)i`, `i as f32`.
Report cast(const Unexpected& u) {
  if (u.text(0) == "as" && u.is_name(1)) {
    return u.foreign(u.found->span, "WGSL has no `as`").help("convert with `{}(value)`", native_type(u.text(1)));
  }
  const bool follows_type =
      u.kind(-1) == kRightParen && u.kind(-3) == kLeftParen && !is_word(u.kind(-4)) && looks_like_type(u.text(-2));
  if (!follows_type || (!starts_operand(u.kind(0)) && u.kind(0) != kLeftParen)) return {};
  return u.foreign(u.span(-3, -1), "WGSL has no casts").help("convert with `{}(value)`", native_type(u.text(-2)));
}

// `[1, 2]`, `= {1, 2}`, `float[2](1, 2)`, `Light { power: 1 }`.
Report aggregate_literal(const Unexpected& u) {
  if (u.kind(0) == kLeftBrace && u.kind(-1) == kIdentifier && u.kind(2) == kColon) {
    return u.foreign(u.found->span, "a struct is made by calling it")
        .help("write `{}(...)`, with a value for each member in order", u.text(-1));
  }
  const bool is_list =
      u.want == Want::kExpression && (u.kind(0) == kLeftBracket || (u.kind(0) == kLeftBrace && u.kind(-1) == kEqual));
  const bool is_glsl_array = (u.kind(0) == kLeftParen && u.kind(-1) == kRightBracket) ||
                             (u.kind(0) == kRightBracket && u.kind(1) == kLeftParen);
  if (!is_list && !is_glsl_array) return {};
  return u.foreign(u.found->span, "WGSL has no such literal")
      .help("call the type, as in `array(1, 2, 3)`, `array<f32, 2>(a, b)` or `MyStruct(a, b)`");
}

// `v.length()`, `Math.sin(x)`.
Report method_call(const Unexpected& u) {
  if (u.kind(0) != kLeftParen || u.kind(-1) != kIdentifier || u.kind(-2) != kDot) return {};
  const bool starts_with_name = u.kind(-3) == kIdentifier && u.kind(-4) != kDot;
  if (u.is_wesl && starts_with_name && u.text(-3) != "Math" && !is_foreign(u.text(-1))) {
    return u.foreign(u.at(-1).span, "WESL has no methods")
        .guess(u.at(-2).span, "::", woad::format("if `{}` is a module, write `::`", u.text(-3)));
  }
  if (u.text(-3) == "Math" || u.text(-3) == "math") {
    return u.foreign(u.span(-3, -2), "WGSL's functions are in no namespace")
        .guess(u.span(-3, -2), "", woad::format("write `{}` alone", u.text(-1)));
  }
  const Report report = u.foreign(u.at(-1).span, "WGSL has no methods");
  if (advise_on_foreign(report, u.text(-1), u.at(-1).span)) return report;
  return report.help("pass the value to a function, as in `length(v)`, or `arrayLength(&a)` for an array in a buffer");
}

Report foreign_operator(const Unexpected& u) {
  if (u.text(0) == "and" || u.text(0) == "or") {
    const std::string_view op = u.text(0) == "and" ? "&&" : "||";
    return u.foreign(u.found->span, woad::format("WGSL has no `{}`", u.text(0)))
        .guess(u.found->span, op, woad::format("write `{}`", op));
  }
  if (u.want != Want::kExpression) return {};
  if (u.kind(0) == kIf && u.kind(-1) != kIf) {
    return u.foreign(u.found->span, "`if` is a statement, and has no value")
        .help("use `select(if_false, if_true, condition)`, or assign to a `var` in each branch");
  }
  return u.kind(0) == kPlus ? u.foreign(u.found->span, "WGSL has no unary `+`").guess(u.found->span, "", "remove it")
                            : Report();
}

Report accidental_template(const Unexpected& u) {
  if (u.kind(-1) != kTemplateEnd || !starts_operand(u.kind(0)) || !u.wants(kRightParen)) return {};
  return u.plainly().help("`a < b, c > d` reads as a template list; put each comparison in parentheses");
}

}  // namespace

std::span<const Recognizer> expression_mistakes() {
  static constexpr std::array kAll = {number_suffix,     step_as_value, triple_equals,    assignment_as_value, cast,
                                      aggregate_literal, method_call,   foreign_operator, accidental_template};
  return kAll;
}

}  // namespace woad::syntax
