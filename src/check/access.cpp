// WGSL "Composite Value Decomposition Expressions", and the swizzle views of `swizzle_assignment`.
#include "check/explain.hpp"

namespace woad::check {
namespace {

using Form = Operand::Form;

constexpr uint32_t kWidestSearchedStruct = 32;

// `pointer_composite_access`: a pointer stands for its reference.
Operand check_base(Checker& c, ExprId id) {
  Operand base = check_expr(c, id);
  if (!ir::is_pointer(base.type) || base.form != Form::kValue) return base;
  wrap(c, c.require(ir::Feature::kPointerCompositeAccess, id, "`.` or `[]` on a pointer"), id, "(*", ")",
       "go through the reference");
  base.form = Form::kReference;
  return base;
}

// A part of a reference is a reference.
Operand select_part(Checker& c, ExprId id, Op op, TypeId part, std::span<const Operand> operands, uint32_t detail = 0) {
  const Operand& base = operands[0];
  if (base.form == Form::kValue) return apply(c, id, op, part, operands, detail);
  Operand result = apply(c, id, op, ir::with_store_type(base.type, part), operands, detail);
  if (result.ok()) result.form = ir::is_vector(ir::store_type(base.type)) ? Form::kComponent : Form::kReference;
  return result;
}

// The detail of an Op::kSwizzle.
std::optional<uint32_t> parse_swizzle(std::string_view letters, uint32_t components) {
  if (letters.size() > 4) return std::nullopt;
  const std::string_view alphabet = letters[0] >= 'w' ? "xyzw" : "rgba";
  uint32_t swizzle = 0;
  for (size_t i = 0; i < letters.size(); ++i) {
    uint32_t component = 0;
    while (component < components && alphabet[component] != letters[i]) ++component;
    if (component == components) return std::nullopt;
    swizzle |= component << (2 * i);
  }
  return swizzle;
}

Report report_bad_swizzle(Checker& c, TokenId name, const Operand& base, uint32_t components) {
  const std::string_view letters = c.text(name);
  const std::string type = base.form == Form::kSwizzle
                               ? quote(c, ir::basic_type(c[ir::store_type(base.type)].scalar, components))
                               : quote_stored(c, base);
  const Report report = c.error(name, Code::kBadSwizzle, "{} has no {} `{}`", type,
                                letters.size() == 1 ? "component" : "swizzle", letters);
  if (letters.find_first_not_of("xyzwrgba") == std::string_view::npos) {
    if (letters.size() > 4) return report.note({}, "a swizzle has at most four letters");
    if (letters.find_first_of("xyzw") != std::string_view::npos &&
        letters.find_first_of("rgba") != std::string_view::npos) {
      return report.note({}, "a swizzle takes its letters from `xyzw` or from `rgba`, but not from both");
    }
  }
  return report.note({}, "its components are `{:.{}}`, or `{:.{}}`", "xyzw", components, "rgba", components);
}

Operand check_swizzle(Checker& c, ExprId id, Operand base) {
  const TypeId vector = ir::store_type(base.type);
  const std::string_view letters = c.text(c.tree[id].token);
  const uint32_t size = size32(letters);
  const uint32_t components = base.form == Form::kSwizzle ? base.swizzle_size : ir::rows_of(vector);
  const auto parsed = parse_swizzle(letters, components);
  if (!parsed) return report_bad_swizzle(c, c.tree[id].token, base, components);
  uint32_t swizzle = *parsed;
  if (base.form == Form::kSwizzle) {
    swizzle = 0;
    for (uint32_t i = 0; i < size; ++i) {
      swizzle |= ir::swizzle_component(base.swizzle, ir::swizzle_component(*parsed, i)) << (2 * i);
    }
  }
  const TypeId type = ir::basic_type(ir::scalar_of(vector), size);
  if (size == 1) return select_part(c, id, Op::kMember, type, {&base, 1}, swizzle);
  if (base.form == Form::kValue) return apply(c, id, Op::kSwizzle, type, {&base, 1}, swizzle);
  return {base.value, base.type, id, Form::kSwizzle, static_cast<uint8_t>(swizzle), static_cast<uint8_t>(size)};
}

// Indexing a swizzle view indexes its list of components.
Operand index_swizzle_view(Checker& c, ExprId id, const Operand& view, const Operand& index) {
  std::array<ir::ConstId, 4> components{};
  for (uint32_t i = 0; i < view.swizzle_size; ++i) {
    components[i] = c.module.constants.integer(TypeId::kU32, ir::swizzle_component(view.swizzle, i));
  }
  const TypeId type = ir::basic_type(Scalar::kU32, view.swizzle_size);
  const ir::ConstId list = c.module.constants.composite(type, {components.data(), view.swizzle_size});
  return apply(c, id, Op::kIndex, TypeId::kU32, std::array{constant(c, id, list), index});
}

}  // namespace

uint32_t find_member(const Checker& c, TypeId type, NameId name) {
  const auto members = c.module.types.members(type);
  if (members.size() > kWidestSearchedStruct) return c.member_indices.find(pair_key(type, name)).value_or(kNoIndex);
  for (uint32_t i = 0; i < members.size(); ++i) {
    if (members[i].name == name) return i;
  }
  return kNoIndex;
}

void index_members(Checker& c, TypeId type) {
  const auto members = c.module.types.members(type);
  for (uint32_t i = 0; i < members.size() && members.size() > kWidestSearchedStruct; ++i) {
    c.member_indices.insert(pair_key(type, members[i].name), i);
  }
}

Operand check_index(Checker& c, ExprId id) {
  Operand base = check_base(c, c.tree[id].left);
  Operand index = check_value(c, c.tree[id].right());
  const TypeKind kind = c[ir::store_type(base.type)].kind;
  if (base.ok() && kind != TypeKind::kArray && kind != TypeKind::kMatrix && kind != TypeKind::kVector &&
      kind != TypeKind::kBindingArray) {
    const Report report = c.error(base.expr, Code::kNotIndexable, "{} cannot be indexed", quote_stored(c, base));
    if (kind == TypeKind::kTexture) {
      return report.help("read a texel with `textureLoad`, and write one with `textureStore`");
    }
    if (kind == TypeKind::kSubgroupMatrix) return report.help("write it to an array with `subgroupMatrixStore`");
    return report.note({}, "only arrays, vectors and matrices can");
  }
  index = require_integer(c, index, "an index");
  if (!base.ok() || !index.ok()) return {};
  if (base.form == Form::kSwizzle) index = index_swizzle_view(c, id, base, index);
  if (base.form == Form::kValue && !ir::is_constant(index.value)) {
    base = concretize(c, base);
    if (kind != TypeKind::kVector) c.function.effects |= ir::kIndexesValues;
  }
  if (!base.ok() || !index.ok()) return {};
  return select_part(c, id, Op::kIndex, c[ir::store_type(base.type)].element, std::array{base, index});
}

Operand check_member(Checker& c, ExprId id) {
  const Operand base = check_base(c, c.tree[id].left);
  if (!base.ok()) return {};
  const TypeId type = ir::store_type(base.type);
  if (c.records != nullptr) record_member(c, id, stored_type(base));
  if (ir::is_vector(type)) return check_swizzle(c, id, base);
  const TokenId name = c.tree[id].token;
  const uint32_t index = c[type].kind == TypeKind::kStruct ? find_member(c, type, c.tree[name].name()) : kNoIndex;
  if (index == kNoIndex) return report_unknown_member(c, base, name);
  return select_part(c, id, Op::kMember, c.module.types.part(type, index), {&base, 1}, index);
}

}  // namespace woad::check
