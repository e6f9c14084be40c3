// WGSL "Attributes": which may stand where, and their arguments.
#pragma once

#include "check/checker.hpp"

namespace woad::check {

enum class Attr : uint8_t {
  kVertex = raw(ir::Stage::kVertex),
  kFragment = raw(ir::Stage::kFragment),
  kCompute = raw(ir::Stage::kCompute),
  kAlign,
  kBinding,
  kBlendSrc,
  kBuiltin,
  kConst,
  kDiagnostic,
  kGroup,
  kId,
  kInterpolate,
  kInvariant,
  kLocation,
  kMustUse,
  kSize,
  kSubgroupSize,
  kWorkgroupSize,
  kCount,
};

template <typename... Kinds>
constexpr uint32_t attr_set(Kinds... kinds) {
  return (0U | ... | (1U << raw(kinds)));
}
inline constexpr uint32_t kIoAttrs = attr_set(Attr::kBuiltin, Attr::kInterpolate, Attr::kInvariant, Attr::kLocation);

// The attributes of one object. It leaves out, and reports, those that are unknown, misplaced, repeated or malformed.
class Attributes {
 public:
  Attributes(Checker& c, Range<syntax::Attribute> list, uint32_t allowed, std::string_view object)
      : c_(c), list_(list) {
    if (!list.empty()) collect(allowed, object);
  }

  [[nodiscard]] bool has(Attr kind) const { return (present_ & attr_set(kind)) != 0; }
  [[nodiscard]] TokenId token(Attr kind) const { return get(kind).name; }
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
  std::array<uint32_t, raw(Attr::kCount)> indices_;  // Of those that are present.
};

// Statements take only `@diagnostic`.
inline void check_statement_attributes(Checker& c, const Stmt& stmt) {
  Attributes(c, stmt.attributes, attr_set(Attr::kDiagnostic), "a statement");
}

// Remembers the diagnostic filters of one range of the source, to find those that conflict.
class DiagnosticFilters {
 public:
  // `list` is a severity and a rule name. Directives may repeat a filter; attributes may not.
  void add(Checker& c, Range<TokenId> list, bool may_repeat);

 private:
  IdMap<NameId> severities_;
};

// One of the context-dependent names in `names`.
template <typename Enum, size_t kCount>
std::optional<Enum> check_word(Checker& c, TokenId word, const std::array<std::string_view, kCount>& names,
                               std::string_view what) {
  const auto found = ir::parse_enum<Enum>(names, c.text(word));
  if (!found) c.error(word, "`{}` is not {}", c.text(word), what);
  return found;
}

}  // namespace woad::check
