#include <array>

#include "syntax/foreign.hpp"
#include "syntax/mistakes.hpp"

namespace woad::syntax {

using enum TokenKind;

namespace {

constexpr ptrdiff_t kLongestRewrite = 64;  // In tokens.

// The token after the `)` that matches the `(` at `open`; `open` itself if there is no such pair.
ptrdiff_t skip_parentheses(const Unexpected& u, ptrdiff_t open) {
  int32_t depth = 0;
  for (ptrdiff_t at = open; u.kind(open) == kLeftParen && at < open + kLongestRewrite; ++at) {
    if (u.kind(at) == kLeftParen) ++depth;
    if (u.kind(at) == kRightParen && --depth == 0) return at + 1;
  }
  return open;
}

// `[[group(0), binding(1)]]`, and HLSL's `[numthreads(8, 8, 1)]`.
Report bracketed_attributes(const Unexpected& u) {
  const ptrdiff_t brackets = u.kind(1) == kLeftBracket ? 2 : 1;
  if (u.kind(0) != kLeftBracket || !is_word(u.kind(brackets)) || (brackets == 1 && u.text(1) != "numthreads")) {
    return {};
  }
  const Report report =
      u.foreign(u.span(0, brackets - 1), brackets == 2 ? "`[[...]]` is how early drafts of WGSL wrote attributes"
                                                       : "WGSL has no attributes in brackets");
  std::string attributes;
  ptrdiff_t at = brackets - 1;
  do {
    const ptrdiff_t name = at + 1;
    at = skip_parentheses(u, name + 1);
    if (!is_word(u.kind(name)) || at > kLongestRewrite) return report;
    const std::string_view arguments = u.source.text({u.at(name).span.end, u.at(at - 1).span.end});
    if (u.text(name) == "block" || u.text(name) == "stride") {
      advise_on_foreign(report, u.text(name), u.at(name).span);
      return report;
    }
    attributes += attributes.empty() ? "@" : " @";
    attributes +=
        u.text(name) == "stage"
            ? std::string(u.text(name + 2))
            : woad::format("{}{}", u.text(name) == "numthreads" ? "compute @workgroup_size" : u.text(name), arguments);
  } while (u.kind(at) == kComma);
  const Span span = u.span(0, at + brackets - 1);
  const bool is_closed = u.kind(at) == kRightBracket && u.kind(at + brackets - 1) == kRightBracket;
  return is_closed && u.source.snippet(span) ? report.guess(span, attributes, "an attribute starts with `@`") : report;
}

// `binding(0) var`, `fragment fn`.
Report attribute_without_at(const Unexpected& u) {
  const ptrdiff_t name = u.want == Want::kDeclaration ? 0 : -1;
  const bool is_member = u.wants(kColon) && u.kind(0) == kLeftParen;
  if ((u.want != Want::kDeclaration && !is_member) || u.kind(name) != kIdentifier) return {};
  const TokenKind next = u.kind(skip_parentheses(u, name + 1));
  if (next != kAt && next != kFn && next != kVar && next != kOverride && !(is_member && next == kIdentifier)) return {};
  return u.diagnostics.error(u.at(name).span, Code::kUnexpectedToken, "an attribute starts with `@`")
      .guess(Span::at(u.at(name).span.begin), "@", "add it");
}

Report mutable_let(const Unexpected& u) {
  if (u.kind(-1) != kLet || u.text(0) != "mut") return {};
  return u.foreign(u.span(-1, 0), "WGSL has no `let mut`").fix(u.span(-1, 0), "var", "declare what changes with `var`");
}

// `inout float x`, `p: &mut T`.
Report reference_parameter(const Unexpected& u) {
  const bool is_qualified = u.wants(kColon) && u.is_name(0) && (u.text(-1) == "out" || u.text(-1) == "inout");
  if (!is_qualified && (u.want != Want::kType || (u.kind(0) != kAnd && u.kind(0) != kStar))) return {};
  const ptrdiff_t at = is_qualified ? -1 : 0;
  return u
      .foreign(u.at(at).span, woad::format("WGSL has no `{}` {}", u.text(at), is_qualified ? "parameters" : "types"))
      .help("take a pointer, as in `p: ptr<function, f32>`, and pass `&variable`");
}

// `float map(vec3 p, float t)`.
Report c_function(const Unexpected& u) {
  if (u.want != Want::kDeclaration || !u.is_name(0) || !u.is_name(1) || u.kind(2) != kLeftParen) return {};
  const Report report = u.foreign(u.span(0, 1), "a function starts with `fn`, and has its return type last");
  std::string parameters;
  ptrdiff_t at = u.text(3) == "void" ? 4 : 3;
  while (at < kLongestRewrite) {
    if (u.text(at) == "in" || u.kind(at) == kConst) ++at;
    if (!u.is_name(at) || !u.is_name(at + 1)) break;
    parameters += woad::format("{}{}: {}", parameters.empty() ? "" : ", ", u.text(at + 1), native_type(u.text(at)));
    at += u.kind(at + 2) == kComma ? 3 : 2;
  }
  const std::string result = u.text(0) == "void" ? "" : " -> " + native_type(u.text(0));
  if (u.kind(at) != kRightParen || !u.source.snippet(u.span(0, at))) {
    return report.help("write `fn {:.80}(name: Type, ...){:.80}`", u.text(1), result);
  }
  return report.guess(u.span(0, at), woad::format("fn {}({}){}", u.text(1), parameters, result), "write it so");
}

// `float x`, `const vec3 x`.
Report type_before_name(const Unexpected& u) {
  const bool has_keyword = u.phrase->kind == kConst || u.phrase->kind == kLet || u.phrase->kind == kVar;
  const ptrdiff_t type = u.start() + (has_keyword ? 1 : 0);
  if (type < -1 || !u.is_name(type) || !u.is_name(type + 1) || !looks_like_type(u.text(type))) return {};
  const TokenKind after = u.kind(type + 2);
  const Span span = u.span(u.start(), type + 1);
  const bool ends_name =
      after == kEqual || after == kSemicolon || after == kComma || after == kRightParen || after == kColon;
  if ((!ends_name && after != kLeftBracket) || !u.source.snippet(span)) return {};
  const std::string keyword = has_keyword        ? woad::format("{} ", u.text(u.start()))
                              : u.wants(kColon)  ? ""
                              : u.is_in_function ? "var "
                                                 : "var<private> ";
  const Report report = u.foreign(span, "in WGSL the type comes after the name");
  if (!ends_name) {
    return report.help("write `{}{}: array<{}, {:.40}>`", keyword, u.text(type + 1), native_type(u.text(type)),
                       u.kind(type + 3) == kRightBracket ? "size" : u.text(type + 3));
  }
  const std::string declaration = woad::format("{}{}: {}", keyword, u.text(type + 1), native_type(u.text(type)));
  return report.guess(span, declaration, woad::format("write `{}`", declaration));
}

// `a: f32[4]`, `a: [f32; 4]`, `var a[4]`.
Report bracketed_array(const Unexpected& u) {
  const bool follows_type = u.start() < -2 && (u.kind(-2) == kColon || u.kind(-1) == kTemplateEnd);
  if (u.kind(0) != kLeftBracket || u.want == Want::kExpression ||
      !(follows_type || u.want == Want::kType || u.start() == -2)) {
    return {};
  }
  return u.foreign(u.found->span, "an array type has no brackets in WGSL").help("write it as in `name: array<f32, 4>`");
}

Report open_template(const Unexpected& u) {
  if (u.kind(0) != kLess || (u.kind(-2) != kColon && u.kind(-2) != kArrow && u.kind(-1) != kVar)) return {};
  return u.diagnostics.error(u.found->span, Code::kUnexpectedToken, "this `<` is never closed with `>`");
}

Report colon_before_result(const Unexpected& u) {
  if (u.kind(0) != kColon || u.kind(-1) != kRightParen || u.phrase->kind != kFn) return {};
  return u.plainly().fix(u.found->span, " ->", "a return type follows `->`");
}

// What other languages put after the type of a member or parameter.
Report after_typed_name(const Unexpected& u) {
  if (u.want != Want::kCommaOrToken) return {};
  if (u.kind(0) == kEqual) return u.foreign(u.found->span, "members and parameters have no default values in WGSL");
  if (u.kind(0) != kColon) return {};
  return u.foreign(u.found->span, "WGSL has no semantics")
      .help("put `@location(0)` or `@builtin(position)` before the name");
}

Report missing_value(const Unexpected& u) {
  if (u.kind(0) != kSemicolon || !u.wants(kEqual) || (u.phrase->kind != kLet && u.phrase->kind != kConst)) return {};
  const Report report =
      u.diagnostics.error(u.found->span, Code::kMissingInitializer, "a `{}` needs a value", u.text(u.start()));
  return u.is_in_function ? report.guess(u.phrase->span, "var", "to assign it later, declare it with `var`") : report;
}

Report missing_type(const Unexpected& u) {
  if (!u.wants(kColon) || u.start() != -1 || u.is_name(0)) return {};
  return u.plainly().help("give `{0}` a type, as in `{0}: f32`", u.text(-1));
}

// `var a = 0, b = 1;`
Report several_names(const Unexpected& u) {
  const bool is_value = u.phrase->kind == kVar || u.phrase->kind == kLet || u.phrase->kind == kConst;
  if (!is_value || !u.wants(kSemicolon) || u.kind(0) != kComma || !u.is_name(1) || is_comparison(u.kind(2))) return {};
  return u.foreign(u.found->span, "a declaration has only one name in WGSL")
      .help("write a `{}` for each", u.text(u.start()));
}

Report nested_declaration(const Unexpected& u) {
  const TokenKind kind = u.kind(0);
  if (u.want != Want::kStatement || (kind != kFn && kind != kStruct && kind != kAlias && kind != kOverride)) return {};
  return u.diagnostics.error(u.found->span, Code::kMisplacedDeclaration,
                             "`{}` is allowed only at module scope, outside all functions", u.text(0));
}

// `enable shader-f16;`
Report device_feature(const Unexpected& u) {
  if (u.phrase->kind != kEnable || u.kind(0) != kMinus) return {};
  return u.plainly().help(
      "`enable` takes WGSL's name, such as `f16` or `clip_distances`, and not that of the device feature");
}

}  // namespace

std::span<const Recognizer> declaration_mistakes() {
  static constexpr std::array kAll = {bracketed_attributes, attribute_without_at, mutable_let,     reference_parameter,
                                      c_function,           type_before_name,     bracketed_array, open_template,
                                      colon_before_result,  after_typed_name,     missing_value,   missing_type,
                                      several_names,        nested_declaration,   device_feature};
  return kAll;
}

}  // namespace woad::syntax
