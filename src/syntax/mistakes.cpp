#include "syntax/mistakes.hpp"

#include <algorithm>

#include "syntax/foreign.hpp"

namespace woad::syntax {

using enum TokenKind;

namespace {

// Each private `bool` function knows some mistakes. If the tokens show one, it reports that and returns true.
class Explainer : private Unexpected {
 public:
  Explainer(const Unexpected& unexpected, Diagnostics& diagnostics)
      : Unexpected(unexpected), diagnostics_(diagnostics) {}

  void run() {
    if (number_suffix() || early_attribute() || foreign_keyword() || type_before_name() || declaration_form() ||
        step_or_assignment() || foreign_expression() || statement_form()) {
      return;
    }
    const Report report = plainly();
    if (expected == "`)`" || expected == "`]`") note_opener(report);
    const bool is_declaration = expected == "a declaration";
    if (is_declaration && found->kind != kEnd)
      report.help("{}",
                  "a declaration starts with `fn`, `struct`, `var`, `const`, `override` or `alias`; statements belong "
                  "in a function");
  }

 private:
  // The token so many after, or before, `base`.
  [[nodiscard]] const Token& at(const Token* base, ptrdiff_t distance) const {
    const ptrdiff_t index = base - tokens.data() + distance;
    return index >= 0 && index < std::ssize(tokens) ? tokens[static_cast<size_t>(index)] : tokens.back();
  }
  [[nodiscard]] TokenKind kind(ptrdiff_t distance) const { return at(found, distance).kind; }
  [[nodiscard]] std::string_view text(const Token& token) const { return source.text(token.span); }
  [[nodiscard]] bool touches_previous(const Token& token) const { return at(&token, -1).span.end == token.span.begin; }
  static bool is_name(const Token& token) { return token.kind == kIdentifier || token.kind == kReservedWord; }
  static Span join(const Token& first, const Token& last) { return {first.span.begin, last.span.end}; }

  Report plainly() {
    if (found->kind == kEnd) {
      const Span end = found == tokens.data() ? found->span : Span::at(found[-1].span.end);
      return diagnostics_.error(end, Code::kUnexpectedToken, "expected {}, but the file ends here", expected);
    }
    const bool is_keyword = is_word(found->kind) && found->kind != kIdentifier;
    return diagnostics_.error(found->span, Code::kUnexpectedToken, "expected {}, found {}`{:.40}`", expected,
                              !is_keyword                    ? ""
                              : found->kind == kReservedWord ? "the reserved word "
                                                             : "the keyword ",
                              text(*found));
  }
  Report foreign(Span span, std::string_view message) {
    return diagnostics_.error(span, Code::kForeignSyntax, "{}", message);
  }

  void note_opener(const Report& report) const {
    int32_t depth = 0;
    for (const Token* token = found; token > phrase;) {
      --token;
      if (token->kind == kRightParen || token->kind == kRightBracket) ++depth;
      if ((token->kind == kLeftParen || token->kind == kLeftBracket) && depth-- == 0) {
        return void(report.note(token->span, "this `{}` is still open", text(*token)));
      }
    }
  }

  bool number_suffix() {
    if ((kind(-1) != kInteger && kind(-1) != kFloat) || !is_name(*found) || !touches_previous(*found)) return false;
    const Span span = join(found[-1], *found);
    const Report report = diagnostics_.error(span, Code::kBadLiteral, "`{:.40}` is not a number", source.text(span));
    const std::string_view suffix = text(*found);
    if (suffix == "F" || suffix == "H" || (suffix == "U" && kind(-1) == kInteger)) {
      report.guess(found->span, std::string(1, static_cast<char>(suffix[0] - 'A' + 'a')), "a suffix is lower-case");
    } else {
      report.help("a number is decimal, or hexadecimal after `0x`, and may end in `i`, `u`, `f` or `h`");
    }
    return true;
  }

  bool early_attribute() {
    if (kind(0) != kLeftBracket || kind(1) != kLeftBracket || !is_word(kind(2))) return false;
    const Report report = foreign(join(*found, found[1]), "`[[...]]` is how early drafts of WGSL wrote attributes");
    if (!advise_on_foreign(report, text(found[2]), found[2].span)) {
      report.help("write each after an `@`, as in `@location(0)` or `@group(0) @binding(1)`");
    }
    return true;
  }

  bool foreign_keyword() {
    const bool is_near = found - phrase <= 1 || text(*phrase).starts_with("el");
    if (is_near && is_name(*phrase) && foreign_type(text(*phrase)).empty() && is_foreign(text(*phrase)) &&
        text(*phrase) != "void" && expected != "`:`") {
      advise_on_foreign(foreign(phrase->span, fmt::format("WGSL has no `{}`", text(*phrase))), text(*phrase),
                        phrase->span);
      return true;
    }
    if (phrase->kind == kLet && found == phrase + 1 && text(*found) == "mut") {
      const Span span = join(*phrase, *found);
      foreign(span, "WGSL has no `let mut`").fix(span, "var", "declare what changes with `var`");
      return true;
    }
    if (expected == "`:`" && is_name(*found) && (text(*phrase) == "out" || text(*phrase) == "inout")) {
      foreign(phrase->span, fmt::format("WGSL has no `{}` parameters", text(*phrase)))
          .help("take a pointer, as in `p: ptr<function, f32>`, and pass `&variable`");
      return true;
    }
    return false;
  }

  // `float x`, `const vec3 x`, `void main(`.
  bool type_before_name() {
    const bool has_keyword = phrase->kind == kConst || phrase->kind == kLet || phrase->kind == kVar;
    const Token* const type = has_keyword ? phrase + 1 : phrase;
    if (found > type + 1 || !is_name(*type) || !is_name(at(type, 1))) return false;
    const std::string_view name = text(type[1]);
    const std::string wgsl = native_type(text(*type));
    const Span span = join(*phrase, type[1]);
    const TokenKind after = at(type, 2).kind;
    if (!source.snippet(span)) return false;
    if (after == kLeftParen && !is_in_function) {
      foreign(span, "a function starts with `fn`, and has its return type last")
          .help("write `fn {}(name: Type, ...){} {{`", name, wgsl == "void" ? "" : " -> " + wgsl);
      return true;
    }
    if (after != kEqual && after != kSemicolon && after != kComma && after != kRightParen && after != kColon) {
      return false;
    }
    const std::string_view keyword = has_keyword         ? spelling(phrase->kind)
                                     : expected == "`:`" ? ""
                                     : is_in_function    ? "var"
                                                         : "var<private>";
    const std::string declaration = fmt::format("{}{}{}: {}", keyword, keyword.empty() ? "" : " ", name, wgsl);
    foreign(span, "in WGSL the type comes after the name")
        .guess(span, declaration, fmt::format("write `{}`", declaration));
    return true;
  }

  bool declaration_form() {
    const bool is_after_type = phrase + 2 < found && (kind(-2) == kColon || kind(-1) == kTemplateEnd);
    const bool is_declared_array =
        kind(0) == kLeftBracket && (is_after_type || kind(-1) == kColon || found == phrase + 2);
    if (is_declared_array && expected != "an expression") {
      foreign(found->span, "an array type has no brackets in WGSL").help("write it as in `name: array<f32, 4>`");
    } else if (kind(0) == kLess && (kind(-2) == kColon || kind(-2) == kArrow || kind(-1) == kVar)) {
      diagnostics_.error(found->span, Code::kUnexpectedToken, "this `<` is never closed with `>`");
    } else if (kind(0) == kColon && kind(-1) == kRightParen && phrase->kind == kFn) {
      plainly().fix(found->span, " ->", "a return type follows `->`");
    } else if (kind(0) == kColon && expected == "`,` or `}`") {
      foreign(found->span, "WGSL has no semantics").help("put `@location(0)` or `@builtin(position)` before the name");
    } else if (kind(0) == kSemicolon && expected == "`=`" && phrase->kind != kAlias) {
      const Report report =
          diagnostics_.error(found->span, Code::kMissingInitializer, "a `{}` needs a value", text(*phrase));
      if (is_in_function) report.guess(phrase->span, "var", "to assign it later, declare it with `var`");
    } else if (expected == "`:`" && found == phrase + 1 && !is_name(*found)) {
      plainly().help("give `{0}` a type, as in `{0}: f32`", text(*phrase));
    } else if (expected == "a statement" &&
               (kind(0) == kFn || kind(0) == kStruct || kind(0) == kAlias || kind(0) == kOverride)) {
      diagnostics_.error(found->span, Code::kMisplacedDeclaration,
                         "`{}` is allowed only at module scope, outside all functions", text(*found));
    } else {
      return false;
    }
    return true;
  }

  bool step_or_assignment() {
    const bool is_prefix = kind(0) == kPlusPlus || (kind(0) == kMinus && kind(1) == kMinus);
    const bool ends_decrement = kind(-1) == kMinus && kind(-2) == kMinus && touches_previous(found[-1]);
    if (is_prefix && expected == "a statement") {
      const ptrdiff_t size = kind(0) == kPlusPlus ? 1 : 2;
      const std::string_view op = size == 1 ? "++" : "--";
      const Report report =
          foreign(join(*found, found[size - 1]), fmt::format("`{}` comes after the variable in WGSL", op));
      if (kind(size) == kIdentifier && (kind(size + 1) == kSemicolon || kind(size + 1) == kRightParen)) {
        const std::string step = fmt::format("{}{}", text(found[size]), op);
        report.fix(join(*found, found[size]), step, fmt::format("write `{}`", step));
      }
    } else if (kind(0) == kPlusPlus || ends_decrement) {
      foreign(ends_decrement ? join(found[-2], found[-1]) : found->span,
              "`++` and `--` are statements, and have no value")
          .help("move the step to a statement of its own");
    } else if (kind(0) == kEqual && (kind(-1) == kEqualEqual || kind(-1) == kBangEqual) && touches_previous(*found)) {
      foreign(join(found[-1], *found), fmt::format("WGSL has no `{}=`", text(found[-1])))
          .fix(join(found[-1], *found), text(found[-1]), fmt::format("write `{}`", text(found[-1])));
    } else if (kind(0) == kEqual && (expected == "`{`" || expected == "`)`" || expected == "`;`") && is_in_function) {
      const Report report = foreign(found->span, "an assignment is a statement, and has no value");
      if (expected != "`;`") report.guess(found->span, "==", "to compare, write `==`");
    } else {
      return false;
    }
    return true;
  }

  bool foreign_expression() {
    const bool wants_operand = expected == "an expression";
    const bool is_cast = kind(-1) == kRightParen && kind(-2) == kIdentifier && kind(-3) == kLeftParen &&
                         !is_word(kind(-4)) && (kind(0) <= kIdentifier || kind(0) == kLeftParen) && kind(0) != kEnd;
    if (is_cast) {
      foreign(join(found[-3], found[-1]), "WGSL has no casts")
          .help("convert with `{}(value)`", native_type(text(found[-2])));
    } else if (text(*found) == "as" && is_name(at(found, 1))) {
      foreign(found->span, "WGSL has no `as`").help("convert with `{}(value)`", native_type(text(found[1])));
    } else if (wants_operand && (kind(0) == kLeftBracket || (kind(0) == kLeftBrace && kind(-1) == kEqual))) {
      foreign(found->span, "WGSL has no such literal")
          .help("call the type, as in `array(1, 2, 3)`, `vec2(1, 2)` or `MyStruct(a, b)`");
    } else if (kind(0) == kLeftBrace && kind(-1) == kIdentifier && kind(2) == kColon) {
      foreign(found->span, "a struct is made by calling it")
          .help("write `{}(...)`, with a value for each member in order", text(found[-1]));
    } else if (kind(0) == kLeftParen && kind(-1) == kIdentifier && kind(-2) == kDot) {
      const Report report = foreign(found[-1].span, "WGSL has no methods");
      if (!advise_on_foreign(report, text(found[-1]), found[-1].span)) {
        report.help("pass the value to a function, as in `length(v)`, or `arrayLength(&a)` for an array in a buffer");
      }
    } else if (wants_operand && kind(0) == kPlus) {
      foreign(found->span, "WGSL has no unary `+`").guess(found->span, "", "remove it");
    } else if (kind(-1) == kTemplateEnd && kind(0) <= kIdentifier && (expected == "`)`" || expected == "`;`")) {
      plainly().help("`a < b, c > d` reads as a template list; put each comparison in parentheses");
    } else {
      return false;
    }
    return true;
  }

  bool statement_form() {
    if (kind(-1) == kFor) {
      plainly().help("write a `for` loop as in `for (var i = 0; i < count; i++) {{ ... }}`");
    } else if (kind(-1) == kColon && expected == "`{`") {
      diagnostics_.error(found->span, Code::kMissingBraces, "the body of a case needs braces")
          .help("write `case 1 {{ ... }}`; it needs no `break`, and `case 1, 2 {{ ... }}` serves several values");
    } else if (expected == "an assignment or a call" && kind(0) == kEqualEqual) {
      plainly().guess(found->span, "=", "to assign, write `=`");
    } else if (expected == "an assignment or a call" && kind(0) == kRightBrace) {
      plainly().help("a function gives its result with `return value;`");
    } else if (kind(0) == kElse) {
      plainly().help("`else` must directly follow the `}}` of an `if`");
    } else if (expected == "a name" && is_word(kind(0))) {
      plainly().help("choose another name");
    } else {
      return false;
    }
    return true;
  }

  Diagnostics& diagnostics_;
};

}  // namespace

void report_unexpected(const Unexpected& unexpected, Diagnostics& diagnostics) {
  Explainer(unexpected, diagnostics).run();
}

}  // namespace woad::syntax
