#include "check/attributes.hpp"

#include "base/wording.hpp"
#include "syntax/foreign.hpp"

namespace woad::check {
namespace {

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

std::string_view place_of(Attr kind) {
  switch (kind) {
    case Attr::kAlign:
    case Attr::kSize:
    case Attr::kBlendSrc: return "it is for a member of a struct";
    case Attr::kBinding:
    case Attr::kGroup: return "it is for a `uniform` or `storage` variable, a texture or a sampler";
    case Attr::kId: return "it is for an `override`";
    case Attr::kConst: return "only built-in functions have it";
    case Attr::kDiagnostic: return "it is for a function or a statement";
    default:
      return (attr_set(kind) & kIoAttrs) == 0 ? "it is for a function"
                                              : "it is for a parameter or result of a `@vertex`, `@fragment` or "
                                                "`@compute` function, or a member of a struct";
  }
}

void report_unknown_attribute(Checker& c, const syntax::Attribute& attribute, uint32_t allowed) {
  const std::string_view name = c.text(attribute.name);
  const Report report = c.error(span_of(c, attribute), Code::kUnknownAttribute, "there is no attribute `@{}`", name);
  if (!report.is_kept()) return;
  if (name == "stage" && attribute.arguments.count == 1) {
    const ExprId stage = c.tree[attribute.arguments][0];
    if (const std::string_view text = snippet_or(c, stage, ""); ir::parse_enum<ir::Stage>(ir::kStageNames, text)) {
      const Span whole = {c.position(attribute.name), c.span(TokenId{raw(c.tree[stage].token) + 1}).end};
      return void(report.guess(whole, text, woad::format("today's WGSL writes `@{}`", text)));
    }
  }
  if (syntax::advise_on_foreign(report, name, c.span(attribute.name))) return;
  std::vector<std::string_view> names;
  for (uint32_t i = 0; i < raw(Attr::kCount); ++i) {
    if ((allowed >> i & 1) != 0) names.push_back(kAttrNames[i]);
  }
  const std::string similar = closest_name(name, kAttrNames);
  if (similar.empty() && !names.empty()) report.note({}, "the attributes for this place are {}", quote_list(names));
  report.did_you_mean(c.span(attribute.name), similar);
}

bool check_argument_count(Checker& c, const syntax::Attribute& attribute, Attr kind) {
  constexpr std::array<std::string_view, 4> kCounts = {"no arguments", "one argument", "one or two arguments",
                                                       "one to three arguments"};
  const uint32_t count = attribute.arguments.count + attribute.words.count;
  const uint32_t most = most_arguments(kind);
  if (count <= most && (count != 0 || most == 0)) return true;
  c.error(span_of(c, attribute), Code::kAttributeArguments, "`@{}` takes {}", c.text(attribute.name), kCounts[most]);
  return false;
}

}  // namespace

Span span_of(const Checker& c, const syntax::Attribute& attribute) {
  return {c.position(TokenId{raw(attribute.name) - 1}), c.span(attribute.name).end};
}

void Attributes::collect(uint32_t allowed, std::string_view object) {
  DiagnosticFilters filters;
  for (uint32_t index = list_.first; index < list_.end(); ++index) {
    const syntax::Attribute& attribute = c_.tree.attribute_lists[index];
    const std::string_view name = c_.text(attribute.name);
    const std::optional<Attr> kind = kAttrsByName.find(name);
    if (!kind) {
      report_unknown_attribute(c_, attribute, allowed);
      has_errors_ = true;
    } else if ((allowed & attr_set(*kind)) == 0) {
      c_.error(span_of(c_, attribute), Code::kMisplacedAttribute, "`@{}` is not allowed on {}", name, object)
          .note({}, "{}", place_of(*kind));
    } else if (*kind == Attr::kDiagnostic) {
      filters.add(c_, attribute.words, false);
    } else if (has(*kind)) {
      c_.error(span_of(c_, attribute), Code::kDuplicateAttribute, "`@{}` is given twice", name);
    } else if (check_argument_count(c_, attribute, *kind)) {
      present_ |= attr_set(*kind);
      indices_[raw(*kind)] = index;
    } else {
      has_errors_ = true;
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
  c_.error(operand.expr, Code::kAttributeValue, "`@{}` must be at {} {}, not {}", kAttrNames[raw(kind)],
           value < least ? "least" : "most", value < least ? least : most, value);
  return std::nullopt;
}

void Attributes::read_builtin(ir::Io& io, TypeId type) const {
  const auto words = c_.tree[get(Attr::kBuiltin).words];
  const auto builtin = check_word<ir::BuiltinValue>(
      c_, words[0], std::span(ir::kBuiltinValueNames).first(raw(ir::BuiltinValue::kPointSize)),
      Code::kUnknownBuiltinValue, "a built-in value");
  if (!builtin) return;
  io.builtin = *builtin;
  check_builtin_value(c_, words[0], io.builtin, type);
  if (words.size() == 1) return;
  if (io.builtin != ir::BuiltinValue::kFragDepth) {
    return void(c_.error(words[1], Code::kAttributeArguments, "only `frag_depth` takes a depth mode"));
  }
  c_.require(ir::Feature::kFragmentDepth, words[1]);
  io.depth_mode = check_word<ir::DepthMode>(c_, words[1], ir::kDepthModeNames, Code::kAttributeValue, "a depth mode")
                      .value_or(io.depth_mode);
}

// WGSL "Interpolation".
void Attributes::read_interpolation(ir::Io& io) const {
  const auto words = c_.tree[get(Attr::kInterpolate).words];
  if (!may_have(Attr::kLocation)) {
    c_.error(span(Attr::kInterpolate), Code::kAttributeCombination, "`@interpolate` needs `@location`");
  }
  const auto type = check_word<ir::Interpolation>(c_, words[0], ir::kInterpolationNames, Code::kAttributeValue,
                                                  "a type of interpolation");
  io.has_interpolate = true;
  io.interpolation = type.value_or(ir::Interpolation::kFlat);
  const bool is_flat = io.interpolation == ir::Interpolation::kFlat;
  if (is_flat) io.sampling = ir::Sampling::kFirst;
  if (!type || words.size() == 1) return;
  const auto sampling = ir::parse_enum<ir::Sampling>(ir::kSamplingNames, c_.text(words[1]));
  if (sampling && (*sampling >= ir::Sampling::kFirst) == is_flat) {
    io.sampling = *sampling;
  } else {
    c_.error(words[1], Code::kAttributeValue, "the sampling of `{}` must be {}", c_.text(words[0]),
             is_flat ? "`first` or `either`" : "`center`, `centroid` or `sample`");
  }
}

ir::Io Attributes::io(TypeId type) const {
  ir::Io io;
  if (present_ == 0) return io;
  if (has(Attr::kBuiltin)) read_builtin(io, type);
  if (has(Attr::kInterpolate)) read_interpolation(io);
  if (has(Attr::kLocation)) {
    const std::optional<uint32_t> location = number(Attr::kLocation);
    io.has_location = location.has_value();
    io.location = location.value_or(0);
    if (type != TypeId::kError &&
        (!ir::is_basic(type) || ir::is_matrix(type) || ir::scalar_of(type) == Scalar::kBool)) {
      const Report report = c_.error(span(Attr::kLocation), Code::kLocationType,
                                     "`@location` needs a numeric scalar or vector, not {}", quote(c_, type));
      if (ir::is_matrix(type)) report.help("pass each column in a location of its own");
      if (c_[type].kind == TypeKind::kStruct) report.help("put the attributes on the members of the struct");
    }
  }
  if (has(Attr::kBlendSrc)) {
    c_.require(ir::Extension::kDualSourceBlending, token(Attr::kBlendSrc));
    if (!may_have(Attr::kLocation)) {
      c_.error(span(Attr::kBlendSrc), Code::kAttributeCombination, "`@blend_src` needs `@location`");
    }
    io.blend_src = static_cast<uint8_t>(number(Attr::kBlendSrc, 0, 1).value_or(0));
  }
  io.invariant = has(Attr::kInvariant);
  if (io.invariant && (io.is_builtin() ? io.builtin != ir::BuiltinValue::kPosition : !may_have(Attr::kBuiltin))) {
    c_.error(span(Attr::kInvariant), Code::kAttributeCombination,
             "`@invariant` is allowed only on `@builtin(position)`");
  }
  return io;
}

// WGSL "Diagnostic Filtering".
void DiagnosticFilters::add(Checker& c, Range<TokenId> list, bool may_repeat) {
  const auto rules = std::span(kRuleNames).first(c.has(Extra::kSubgroupMatrix) ? 3 : 2);
  const auto words = c.tree[list];
  // What follows from a wrong severity is not reported.
  const uint32_t severity =
      check_word<uint32_t>(c, words[0], syntax::kSeverities, Code::kAttributeValue, "a severity").value_or(3);
  const std::string_view rule = c.text(words.back());
  // Chrome spells its own rule with a prefix.
  const bool is_prefixed_rule = rule == kRuleNames[2] && c.text(words[1]) == "chromium";
  if (const auto index = ir::parse_enum<uint32_t>(rules, rule); index && (words.size() == 2 || is_prefixed_rule)) {
    const std::array levels = {&c.filters.derivative_uniformity, &c.filters.subgroup_uniformity,
                               &c.filters.subgroup_matrix_uniformity};
    *levels[*index] = severity == 3 ? std::nullopt : std::optional(static_cast<Level>(severity));
  } else if (words.size() == 2) {
    const Report report = c.diagnostics.report(Level::kWarning, c.span(words[1]), Code::kUnknownRule,
                                               "there is no diagnostic rule `{}`", rule);
    if (report.is_kept()) {
      report.note({}, "the rules are {}", quote_list(rules)).did_you_mean(c.span(words[1]), closest_name(rule, rules));
    }
  }
  const uint64_t key = pair_key(c.tree[words.back()].name(),
                                words.size() == 2 || is_prefixed_rule ? NameId::kNone : c.tree[words[1]].name());
  const TokenId first = severities_.memoize(key, [&] { return words[0]; });
  if (first != words[0] && (!may_repeat || c.text(first) != c.text(words[0]))) {
    c.error(words[1], Code::kConflictingFilter, "the rule `{}` already has a filter here", rule)
        .note(c.span(first), "this is the other");
  }
}

}  // namespace woad::check
