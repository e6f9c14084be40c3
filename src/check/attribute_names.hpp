// The attributes of WGSL, and the rules of `diagnostic`.
#pragma once

#include "ir/enums.hpp"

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
inline constexpr std::array<std::string_view, raw(Attr::kCount)> kAttrNames = {
    "vertex",        "fragment",      "compute", "align",       "binding",   "blend_src", "builtin",  "const",
    "diagnostic",    "group",         "id",      "interpolate", "invariant", "location",  "must_use", "size",
    "subgroup_size", "workgroup_size"};

inline constexpr std::array<std::string_view, 3> kRuleNames = {"derivative_uniformity", "subgroup_uniformity",
                                                               "subgroup_matrix_uniformity"};

}  // namespace woad::check
