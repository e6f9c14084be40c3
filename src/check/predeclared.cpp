#include "check/predeclared.hpp"

#include "base/format.hpp"
#include "ir/builtins.hpp"
#include "ir/subgroup_matrix.hpp"

namespace woad::check {
namespace {

using ir::Dimension;
using ir::Scalar;
using ir::TextureKind;
using ir::TypeId;
using Kind = Predeclared::Kind;

constexpr auto kNames = [] {
  StaticMap<Predeclared, 256> names;
  const auto add = [&](std::string_view name, Kind kind, uint32_t value = 0, Extra extra = Extra::kNone) {
    names.insert(name, {kind, {}, static_cast<uint16_t>(value), extra});
  };
  for (const Scalar scalar : {Scalar::kI32, Scalar::kU32, Scalar::kF32, Scalar::kF16, Scalar::kBool}) {
    add(ir::kScalarNames[raw(scalar)], Kind::kType, raw(ir::basic_type(scalar)));
  }
  add("sampler", Kind::kType, raw(TypeId::kSampler));
  add("sampler_comparison", Kind::kType, raw(TypeId::kComparisonSampler));
  add("array", Kind::kArray);
  add("atomic", Kind::kAtomic);
  add("ptr", Kind::kPointer);
  add("buffer", Kind::kBuffer);
  for (uint32_t i = 0; i < raw(ir::Space::kHandle); ++i) add(ir::kSpaceNames[i], Kind::kSpace, i);
  for (uint32_t i = 0; i < ir::kAccessNames.size(); ++i) add(ir::kAccessNames[i], Kind::kAccess, i);
  for (uint32_t i = 0; i < ir::kTexelFormatNames.size(); ++i) add(ir::kTexelFormatNames[i], Kind::kFormat, i);

  const auto texture = [&](std::string_view name, TextureKind kind, Dimension dimension) {
    const bool multisampled = name.ends_with("multisampled_2d");
    names.insert(name, {Kind::kTexture, {kind, dimension, name.ends_with("_array"), multisampled}});
  };
  texture("texture_1d", TextureKind::kSampled, Dimension::k1d);
  texture("texture_2d", TextureKind::kSampled, Dimension::k2d);
  texture("texture_2d_array", TextureKind::kSampled, Dimension::k2d);
  texture("texture_3d", TextureKind::kSampled, Dimension::k3d);
  texture("texture_cube", TextureKind::kSampled, Dimension::kCube);
  texture("texture_cube_array", TextureKind::kSampled, Dimension::kCube);
  texture("texture_multisampled_2d", TextureKind::kSampled, Dimension::k2d);
  texture("texture_depth_2d", TextureKind::kDepth, Dimension::k2d);
  texture("texture_depth_2d_array", TextureKind::kDepth, Dimension::k2d);
  texture("texture_depth_cube", TextureKind::kDepth, Dimension::kCube);
  texture("texture_depth_cube_array", TextureKind::kDepth, Dimension::kCube);
  texture("texture_depth_multisampled_2d", TextureKind::kDepth, Dimension::k2d);
  texture("texture_storage_1d", TextureKind::kStorage, Dimension::k1d);
  texture("texture_storage_2d", TextureKind::kStorage, Dimension::k2d);
  texture("texture_storage_2d_array", TextureKind::kStorage, Dimension::k2d);
  texture("texture_storage_3d", TextureKind::kStorage, Dimension::k3d);
  texture("texture_external", TextureKind::kExternal, Dimension::k2d);

  for (uint32_t i = 0; i < ir::kMatrixUseNames.size(); ++i) {
    add(ir::kMatrixUseNames[i], Kind::kSubgroupMatrix, i, Extra::kSubgroupMatrix);
  }
  for (uint32_t i = 0; i < ir::kMajornessNames.size(); ++i) {
    add(ir::kMajornessNames[i], Kind::kMajorness, i, Extra::kSubgroupMatrix);
  }
  add("i8", Kind::kType, raw(TypeId::kI8), Extra::kSubgroupMatrix);
  add("u8", Kind::kType, raw(TypeId::kU8), Extra::kSubgroupMatrix);
  add("binding_array", Kind::kBindingArray, 0, Extra::kBindingArrays);
  names.insert("texel_buffer", {Kind::kTexture, {TextureKind::kStorage, Dimension::kBuffer}, 0, Extra::kTexelBuffers});
  return names;
}();

Extra extra_of(ir::Op op) {
  if (ir::info(op).has(ir::kSubgroupMatrix)) return Extra::kSubgroupMatrix;
  return ir::is_wide_atomic(op) ? Extra::kWideAtomics : op == ir::Op::kPrint ? Extra::kPrint : Extra::kNone;
}

// vecN and matCxR, and their aliases such as vec3f and mat4x4h.
std::optional<Predeclared> parse_shape(std::string_view name) {
  const auto size_at = [&](size_t at) {
    return at < name.size() && name[at] >= '2' && name[at] <= '4' ? static_cast<uint32_t>(name[at] - '0') : 0;
  };
  const bool is_matrix = name.starts_with("mat") && size_at(3) != 0 && size_at(5) != 0 && name[4] == 'x';
  if (!is_matrix && !(name.starts_with("vec") && size_at(3) != 0)) return std::nullopt;
  const auto make = [&](Kind kind, Scalar scalar) {
    const TypeId type = is_matrix ? ir::basic_type(scalar, size_at(5), size_at(3)) : ir::basic_type(scalar, size_at(3));
    return Predeclared{kind, {}, static_cast<uint16_t>(type)};
  };
  const std::string_view suffix = name.substr(is_matrix ? 6 : 4);
  if (suffix.empty()) return make(Kind::kShape, Scalar::kAbstractInt);
  if (suffix == "f") return make(Kind::kType, Scalar::kF32);
  if (suffix == "h") return make(Kind::kType, Scalar::kF16);
  if (suffix == "i" && !is_matrix) return make(Kind::kType, Scalar::kI32);
  if (suffix == "u" && !is_matrix) return make(Kind::kType, Scalar::kU32);
  return std::nullopt;
}

}  // namespace

Predeclared find_predeclared(std::string_view name) {
  if (const auto shape = parse_shape(name)) return *shape;
  if (const auto found = kNames.find(name)) return *found;
  if (const auto op = ir::find_builtin_function(name)) {
    return {Kind::kFunction, {}, static_cast<uint16_t>(*op), extra_of(*op)};
  }
  return {Kind::kUnknown};
}

std::vector<std::string> predeclared_names() {
  std::vector<std::string> names;
  for (const std::string_view suffix : {"f", "i", "u", "h", ""}) {
    for (int rows = 2; rows <= 4; ++rows) {
      names.push_back(woad::format("vec{}{}", rows, suffix));
      for (int columns = 2; columns <= 4 && suffix != "i" && suffix != "u"; ++columns) {
        names.push_back(woad::format("mat{}x{}{}", columns, rows, suffix));
      }
    }
  }
  for (uint32_t op = 0; op < raw(ir::Op::kCount); ++op) {
    if (ir::is_builtin_function(static_cast<ir::Op>(op))) names.emplace_back(ir::kOpTable[op].name);
  }
  kNames.for_each([&](std::string_view name, const Predeclared& /*meaning*/) { names.emplace_back(name); });
  return names;
}

}  // namespace woad::check
