#include "check/attributes.hpp"

namespace woad::check {
namespace {

constexpr std::array<std::string_view, raw(Attr::kCount)> kAttrNames = {
    "vertex",        "fragment",      "compute", "align",       "binding",   "blend_src", "builtin",  "const",
    "diagnostic",    "group",         "id",      "interpolate", "invariant", "location",  "must_use", "size",
    "subgroup_size", "workgroup_size"};

constexpr auto kAttrsByName = [] {
  StaticMap<Attr, 64> map;
  for (uint32_t i = 0; i < raw(Attr::kCount); ++i) map.insert(kAttrNames[i], static_cast<Attr>(i));
  return map;
}();

uint32_t most_arguments(Attr kind) {
  switch (kind) {
    case Attr::kVertex:
    case Attr::kFragment:
    case Attr::kCompute:
    case Attr::kConst:
    case Attr::kInvariant:
    case Attr::kMustUse: return 0;
    case Attr::kBuiltin:
    case Attr::kInterpolate: return 2;
    case Attr::kDiagnostic:
    case Attr::kWorkgroupSize: return 3;
    default: return 1;
  }
}

bool check_argument_count(Checker& c, const syntax::Attribute& attribute, Attr kind) {
  constexpr std::array<std::string_view, 4> kCounts = {"no arguments", "one argument", "one or two arguments",
                                                       "one to three arguments"};
  const uint32_t count = attribute.arguments.count + attribute.words.count;
  const uint32_t most = most_arguments(kind);
  if (count <= most && (count != 0 || most == 0)) return true;
  c.error(attribute.name, "`@{}` takes {}", c.text(attribute.name), kCounts[most]);
  return false;
}

}  // namespace

void Attributes::collect(uint32_t allowed, std::string_view object) {
  DiagnosticFilters filters;
  for (uint32_t index = list_.first; index < list_.end(); ++index) {
    const syntax::Attribute& attribute = c_.tree.attribute_lists[index];
    const std::string_view name = c_.text(attribute.name);
    const std::optional<Attr> kind = kAttrsByName.find(name);
    if (!kind) {
      c_.error(attribute.name, "unknown attribute `@{}`", name);
    } else if ((allowed & attr_set(*kind)) == 0) {
      c_.error(attribute.name, "`@{}` is not allowed on {}", name, object);
    } else if (*kind == Attr::kDiagnostic) {
      filters.add(c_, attribute.words, false);
    } else if (has(*kind)) {
      c_.error(attribute.name, "`@{}` is given twice", name);
    } else if (check_argument_count(c_, attribute, *kind)) {
      present_ |= attr_set(*kind);
      indices_[raw(*kind)] = index;
    }
  }
}

std::optional<uint32_t> Attributes::number(Attr kind, uint32_t least, uint32_t most) const {
  if (!has(kind)) return std::nullopt;
  Operand operand = check_value(c_, arguments(kind)[0]);
  operand = require_integer(c_, require_early(c_, operand, ir::ValueKind::kConstant, "this argument"), "this argument");
  if (!operand.ok()) return std::nullopt;
  const int64_t value = c_.module.constants.as_integer(ir::as_constant(operand.value));
  if (value >= least && value <= most) return static_cast<uint32_t>(value);
  c_.error(operand.expr, "`@{}` must be at {} {}, not {}", kAttrNames[raw(kind)], value < least ? "least" : "most",
           value < least ? least : most, value);
  return std::nullopt;
}

void Attributes::read_builtin(ir::Io& io, TypeId type) const {
  const auto words = c_.tree[get(Attr::kBuiltin).words];
  const auto builtin = ir::parse_enum<ir::BuiltinValue>(ir::kBuiltinValueNames, c_.text(words[0]));
  if (!builtin || *builtin == ir::BuiltinValue::kPointSize) {
    c_.error(words[0], "`{}` is not a built-in value", c_.text(words[0]));
    return;
  }
  io.builtin = *builtin;
  check_builtin_value(c_, words[0], io.builtin, type);
  if (words.size() == 1) return;
  if (io.builtin != ir::BuiltinValue::kFragDepth) c_.error(words[1], "only `frag_depth` takes a depth mode");
  io.depth_mode =
      check_word<ir::DepthMode>(c_, words[1], ir::kDepthModeNames, "`less` or `greater`").value_or(io.depth_mode);
}

// WGSL "Interpolation".
void Attributes::read_interpolation(ir::Io& io) const {
  const auto words = c_.tree[get(Attr::kInterpolate).words];
  if (!has(Attr::kLocation)) c_.error(token(Attr::kInterpolate), "`@interpolate` needs `@location`");
  const auto type =
      check_word<ir::Interpolation>(c_, words[0], ir::kInterpolationNames, "`perspective`, `linear` or `flat`");
  io.interpolation = type.value_or(ir::Interpolation::kFlat);
  const bool is_flat = io.interpolation == ir::Interpolation::kFlat;
  if (is_flat) io.sampling = ir::Sampling::kFirst;
  if (!type || words.size() == 1) return;
  const auto sampling = ir::parse_enum<ir::Sampling>(ir::kSamplingNames, c_.text(words[1]));
  if (sampling && (*sampling >= ir::Sampling::kFirst) == is_flat) {
    io.sampling = *sampling;
  } else {
    c_.error(words[1], "the sampling of `{}` must be {}", c_.text(words[0]),
             is_flat ? "`first` or `either`" : "`center`, `centroid` or `sample`");
  }
}

ir::Io Attributes::io(TypeId type) const {
  ir::Io io;
  if (present_ == 0) return io;
  if (has(Attr::kBuiltin)) read_builtin(io, type);
  if (has(Attr::kInterpolate)) read_interpolation(io);
  if (has(Attr::kLocation)) {
    io.location = number(Attr::kLocation, 0, kNoIndex - 1).value_or(0);
    if (has(Attr::kBuiltin)) c_.error(token(Attr::kLocation), "`@location` and `@builtin` cannot be combined");
    if (type != TypeId::kError &&
        (!ir::is_basic(type) || ir::is_matrix(type) || ir::scalar_of(type) == Scalar::kBool)) {
      c_.error(token(Attr::kLocation), "`@location` needs a numeric scalar or vector, not `{}`", c_.spell(type));
    }
  }
  if (has(Attr::kBlendSrc)) {
    c_.require(ir::Extension::kDualSourceBlending, token(Attr::kBlendSrc));
    if (!has(Attr::kLocation)) c_.error(token(Attr::kBlendSrc), "`@blend_src` needs `@location`");
    io.blend_src = static_cast<uint8_t>(number(Attr::kBlendSrc, 0, 1).value_or(0));
  }
  io.invariant = has(Attr::kInvariant);
  if (io.invariant && io.builtin != ir::BuiltinValue::kPosition) {
    c_.error(token(Attr::kInvariant), "`@invariant` is allowed only on `@builtin(position)`");
  }
  return io;
}

// WGSL "Diagnostic Filtering".
void DiagnosticFilters::add(Checker& c, Range<TokenId> list, bool may_repeat) {
  constexpr std::array<std::string_view, 4> kSeverities = {"error", "warning", "info", "off"};
  const auto words = c.tree[list];
  if (!check_word<uint8_t>(c, words[0], kSeverities, "`error`, `warning`, `info` or `off`")) return;
  const std::string_view rule = c.text(words.back());
  if (words.size() == 2 && rule != "derivative_uniformity" && rule != "subgroup_uniformity") {
    c.diagnostics.warning(c.span(words[1]), "unknown diagnostic rule `{}`", rule);
  }
  const NameId severity = c.tree[words[0]].name;
  const uint64_t key = pair_key(c.tree[words[1]].name, words.size() == 2 ? NameId::kNone : c.tree[words[2]].name);
  const std::optional<NameId> earlier = severities_.find(key);
  if (!earlier) {
    severities_.insert(key, severity);
  } else if (!may_repeat || *earlier != severity) {
    c.error(words[1], "the rule `{}` already has a filter here", rule);
  }
}

}  // namespace woad::check
