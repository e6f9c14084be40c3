// WGSL "Attributes": which may stand where, and their arguments.
#pragma once

#include "check/attribute_names.hpp"
#include "check/explain.hpp"

namespace woad::check {

template <typename... Kinds>
constexpr uint32_t attr_set(Kinds... kinds) {
  return (0U | ... | (1U << raw(kinds)));
}
inline constexpr uint32_t kIoAttrs = attr_set(Attr::kBuiltin, Attr::kInterpolate, Attr::kInvariant, Attr::kLocation);

// From the `@` to the name.
Span span_of(const Checker& c, const syntax::Attribute& attribute);

// The attributes of one object. It leaves out, and reports, those that are unknown, misplaced, repeated or malformed.
class Attributes {
 public:
  Attributes(Checker& c, Range<syntax::Attribute> list, uint32_t allowed, std::string_view object)
      : c_(c), list_(list) {
    if (!list.empty()) collect(allowed, object);
  }

  Attributes(Checker& c, const Decl& decl, uint32_t allowed, std::string_view object)
      : Attributes(c, decl.attributes, allowed, object) {
    has_errors_ |= decl.may_lack_attributes;
  }

  [[nodiscard]] bool has(Attr kind) const { return (present_ & attr_set(kind)) != 0; }
  // It is there, or something that was reported may have been meant for it.
  [[nodiscard]] bool may_have(Attr kind) const { return has(kind) || has_errors_; }
  [[nodiscard]] TokenId token(Attr kind) const { return get(kind).name; }
  [[nodiscard]] Span span(Attr kind) const { return span_of(c_, get(kind)); }
  [[nodiscard]] std::span<const ExprId> arguments(Attr kind) const { return c_.tree[get(kind).arguments]; }
  // The argument, which must be a const-expression from `least` to `most`. Absent if the attribute is, or is wrong.
  [[nodiscard]] std::optional<uint32_t> number(Attr kind, uint32_t least = 0, uint32_t most = UINT32_MAX) const;
  // The IO attributes, checked against the type of their object.
  [[nodiscard]] ir::Io io(TypeId type) const;

 private:
  [[nodiscard]] const syntax::Attribute& get(Attr kind) const { return c_.tree.attribute_lists[indices_[raw(kind)]]; }
  void collect(uint32_t allowed, std::string_view object);
  void read_builtin(ir::Io& io, TypeId type) const;
  void read_interpolation(ir::Io& io) const;

  Checker& c_;
  Range<syntax::Attribute> list_;
  uint32_t present_ = 0;
  bool has_errors_ = false;
  std::array<uint32_t, raw(Attr::kCount)> indices_;  // Of those that are present.
};

// For as long as it lives, the attributes of a statement hold. It takes only `@diagnostic`.
class FilterScope {
 public:
  FilterScope(Checker& c, const Stmt& stmt) : c_(c), outer_(c.filters) {
    if (!stmt.attributes.empty()) Attributes(c, stmt.attributes, attr_set(Attr::kDiagnostic), "a statement");
  }
  FilterScope(const FilterScope&) = delete;
  FilterScope& operator=(const FilterScope&) = delete;
  ~FilterScope() { c_.filters = outer_; }

 private:
  Checker& c_;
  Filters outer_;
};

// Puts the diagnostic filters of one range of the source into `Checker::filters`, and finds those that conflict.
class DiagnosticFilters {
 public:
  // `list` is a severity and a rule name. Directives may repeat a filter; attributes may not.
  void add(Checker& c, Range<TokenId> list, bool may_repeat);

 private:
  IdMap<TokenId> severities_;  // By rule.
};

// One of the context-dependent names in `names`.
template <typename Enum>
std::optional<Enum> check_word(Checker& c, TokenId word, std::span<const std::string_view> names, Code code,
                               std::string_view what) {
  const auto found = ir::parse_enum<Enum>(names, c.text(word));
  if (!found) report_unknown_word(c, word, names, code, what);
  return found;
}

}  // namespace woad::check
