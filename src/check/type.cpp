// Type specifiers, and the enumerants in their template lists.
#include <utility>

#include "base/wording.hpp"
#include "check/explain.hpp"

namespace woad::check {
namespace {

using Kind = Predeclared::Kind;

ExprId without_parens(const Checker& c, ExprId id) {
  while (c.tree[id].kind == ExprKind::kParen) id = c.tree[id].left;
  return id;
}

// The least and most template arguments.
std::pair<uint32_t, uint32_t> template_arity(const Predeclared& name) {
  switch (name.kind) {
    case Kind::kShape:
    case Kind::kAtomic: return {1, 1};
    case Kind::kArray: return {1, 2};
    case Kind::kPointer: return {2, 3};
    case Kind::kBuffer: return {0, 1};
    case Kind::kBindingArray: return {2, 2};
    case Kind::kSubgroupMatrix: return {3, 3};
    case Kind::kTexture:
      if (name.texture.kind == ir::TextureKind::kSampled) return {1, 1};
      if (name.texture.kind == ir::TextureKind::kStorage) return {2, 2};
      [[fallthrough]];
    default: return {0, 0};
  }
}

std::string_view example_arguments(const Predeclared& name) {
  switch (name.kind) {
    case Kind::kAtomic: return "u32";
    case Kind::kArray: return "f32, 4";
    case Kind::kPointer: return "function, f32";
    case Kind::kBuffer: return "64";
    case Kind::kBindingArray: return "texture_2d<f32>, 4";
    case Kind::kSubgroupMatrix: return "f16, 16, 16";
    default:
      if (name.extra == Extra::kTexelBuffers) return "rgba8unorm, read";
      return name.texture.kind == ir::TextureKind::kStorage ? "rgba8unorm, write" : "f32";
  }
}

bool check_template_arity(Checker& c, const Expr& expr, std::pair<uint32_t, uint32_t> arity) {
  const auto [least, most] = arity;
  if (expr.arguments().count >= least && expr.arguments().count <= most) return true;
  const std::string_view name = c.text(expr.token);
  const Report report = c.error(expr.token, Code::kTemplateArguments, "`{}` takes {}{}", name,
                                least == most ? "" : woad::format("{} or ", least),
                                most == 0 ? "no template arguments" : count_of(most, "template argument"));
  if (most == 0) return false;
  const std::string whole = woad::format("{}<{}>", name, example_arguments(c.look_up(c.tree[expr.token].name())));
  if (expr.arguments().empty() && most == 1) {
    report.guess(c.span(expr.token), whole, woad::format("say what it holds, as in `{}`", whole));
  } else {
    report.help("write it as in `{}`", whole);
  }
  return false;
}

std::optional<Scalar> check_scalar(Checker& c, ExprId id, ir::Scalars allowed, std::string_view choices) {
  const TypeId type = check_type(c, id);
  if (ir::is_scalar(type) && (allowed & ir::only(ir::scalar_of(type))) != 0) return ir::scalar_of(type);
  if (type != TypeId::kError) c.error(id, Code::kBadElementType, "expected {}, found {}", choices, quote(c, type, id));
  return std::nullopt;
}

// An array's element count or a buffer's size. It is evaluated even where values are not.
std::optional<ir::Extent> check_extent(Checker& c, std::span<const ExprId> argument,
                                       ir::ValueKind latest = ir::ValueKind::kOverride) {
  if (argument.empty()) return ir::Extent::runtime();
  const bool was_unevaluated = std::exchange(c.is_unevaluated, false);
  Operand count = require_early(c, check_value(c, argument[0]), latest, "a size");
  count = require_integer(c, count, "a size");
  c.is_unevaluated = was_unevaluated;
  if (!count.ok()) return std::nullopt;
  if (!ir::is_constant(count.value)) {
    // Only a plain name of an override makes two such types the same.
    if (c.tree[without_parens(c, argument[0])].kind != ExprKind::kName) {
      count = apply(c, count.expr, Op::kConvert, count.type, {&count, 1});
    }
    return ir::override_extent(count.value);
  }
  const int64_t value = c.module.constants.as_integer(ir::as_constant(count.value));
  if (value > 0) return ir::Extent::fixed(static_cast<uint32_t>(value));
  c.error(count.expr, Code::kBadSize, "a size must be greater than 0, not {}", value);
  return std::nullopt;
}

TypeId array_type(Checker& c, const Expr& expr) {
  const auto arguments = c.tree[expr.arguments()];
  const TypeId element = check_type(c, arguments[0]);
  const auto extent = check_extent(c, arguments.subspan(1));
  if (element == TypeId::kError || !extent) return TypeId::kError;
  if (c[element].has(ir::kOpaque) || !c[element].has_creation_fixed_size()) {
    const Report report =
        c.error(arguments[0], Code::kBadElementType, "{} cannot be the element of an array",
                quote(c, element, arguments[0]))
            .note({}, "{}", c[element].has(ir::kOpaque) ? "an array holds only plain data" : "it has no fixed size");
    return c[element].is_handle() && c.has(Extra::kBindingArrays) ? report.help("use a `binding_array`") : report;
  }
  const TypeId type = c.module.types.array(element, *extent);
  return type != TypeId::kError ? type : report_oversized_type(c, expr.token);
}

TypeId buffer_type(Checker& c, std::span<const ExprId> arguments) {
  const auto extent = check_extent(c, arguments);
  if (!extent) return TypeId::kError;
  const uint32_t unit = c.enables(ir::Extension::kF16) ? 2 : 4;
  if (extent->trait == 0 && extent->count % unit != 0) {
    return c.error(arguments[0], Code::kBadSize, "the size of a buffer must be a multiple of {}", unit);
  }
  return c.module.types.buffer(*extent);
}

TypeId atomic_type(Checker& c, const Expr& expr) {
  const ExprId argument = c.tree[expr.arguments()][0];
  const TypeId value = check_type(c, argument);
  const bool is_wide = value == ir::basic_type(Scalar::kU32, 2);
  if (value == TypeId::kError) return value;
  if (is_wide && !c.has(Extra::kWideAtomics)) return c.report_missing(Extra::kWideAtomics, expr.token, "atomic<vec2u>");
  if (is_wide || value == TypeId::kI32 || value == TypeId::kU32) return c.module.types.atomic(value);
  return c.error(argument, Code::kBadElementType, "expected {}, found {}",
                 c.has(Extra::kWideAtomics) ? "`i32`, `u32` or `vec2u`" : "`i32` or `u32`", quote(c, value, argument));
}

TypeId binding_array_type(Checker& c, std::span<const ExprId> arguments) {
  const TypeId element = check_type(c, arguments[0]);
  const std::optional<uint32_t> count = check_constant_count(c, arguments[1]);
  if (element == TypeId::kError || !count) return TypeId::kError;
  const ir::Type& type = c[element];
  if (!type.is_handle() || type.kind == TypeKind::kBindingArray || type.texture.kind == ir::TextureKind::kExternal) {
    return c
        .error(arguments[0], Code::kBadElementType, "{} cannot be the element of a binding array",
               quote(c, element, arguments[0]))
        .note({}, "it takes samplers, texel buffers, and textures other than `texture_external`");
  }
  return c.module.types.binding_array(element, *count);
}

TypeId pointer_type(Checker& c, std::span<const ExprId> arguments) {
  const TypeId view = check_memory_view(c, arguments[0], arguments.size() == 3 ? arguments[2] : ExprId::kNone);
  const TypeId store = check_type(c, arguments[1]);
  if (view == TypeId::kError || store == TypeId::kError) return TypeId::kError;
  if (ir::is_pointer(store)) return c.error(arguments[1], Code::kBadElementType, "a pointer cannot point to a pointer");
  const TypeId pointer = ir::with_store_type(view, store);
  return check_store_type(c, pointer, arguments[1], false) ? pointer : TypeId::kError;
}

TypeId texture_type(Checker& c, ir::Texture texture, std::span<const ExprId> arguments) {
  if (texture.kind == ir::TextureKind::kSampled) {
    const auto channel =
        check_scalar(c, arguments[0], ir::kIntegers32 | ir::only(Scalar::kF32), "`f32`, `i32` or `u32`");
    if (!channel) return TypeId::kError;
    texture.channel = *channel;
  } else if (texture.kind == ir::TextureKind::kStorage) {
    const auto format = check_enumerant(c, arguments[0], Kind::kFormat);
    const auto access = check_enumerant(c, arguments[1], Kind::kAccess);
    if (!format || !access) return TypeId::kError;
    texture.format = static_cast<ir::TexelFormat>(*format);
    texture.channel = ir::kTexelFormatChannels[*format];
    texture.access = static_cast<ir::Access>(*access);
    if (ir::is_tier1(texture.format)) c.require(ir::Feature::kTextureFormatsTier1, arguments[0]);
    if (texture.dimension == ir::Dimension::kBuffer) {
      if (texture.access == ir::Access::kWrite) {
        return c.error(arguments[1], Code::kBadAccessMode, "a texel buffer is either `read` or `read_write`");
      }
    } else if (texture.access != ir::Access::kWrite) {
      c.require(ir::Feature::kReadWriteTextures, arguments[1], "reading a storage texture");
    }
  }
  return c.module.types.texture(texture);
}

TypeId predeclared_type(Checker& c, const Expr& expr, const Predeclared& name) {
  if (!check_template_arity(c, expr, template_arity(name))) return TypeId::kError;
  const auto arguments = c.tree[expr.arguments()];
  const TypeId type{name.value};
  switch (name.kind) {
    case Kind::kShape: {
      --c.module.short_type_votes;
      const auto scalar = ir::is_matrix(type) ? check_scalar(c, arguments[0], ir::kFloats, "`f32` or `f16`")
                                              : check_scalar(c, arguments[0], ir::kScalars, "a scalar type");
      return scalar ? ir::with_scalar(type, *scalar) : TypeId::kError;
    }
    case Kind::kAtomic: return atomic_type(c, expr);
    case Kind::kArray: return array_type(c, expr);
    case Kind::kBuffer: c.require(ir::Feature::kBufferView, expr.token); return buffer_type(c, arguments);
    case Kind::kPointer: return pointer_type(c, arguments);
    case Kind::kTexture: return texture_type(c, name.texture, arguments);
    case Kind::kBindingArray: return binding_array_type(c, arguments);
    case Kind::kSubgroupMatrix: return subgroup_matrix_type(c, static_cast<ir::MatrixUse>(name.value), arguments);
    default:
      c.module.short_type_votes += ir::is_scalar(type) ? 0 : 1;
      if (ir::scalar_of(type) == Scalar::kF16) c.require(ir::Extension::kF16, expr.token);
      return type;
  }
}

TypeId named_type(Checker& c, ExprId id) {
  const Expr& expr = c.tree[id];
  const DeclId decl = c.resolution.targets[id];
  if (decl != DeclId::kNone) {
    if (c.tree[decl].kind == DeclKind::kAlias || c.tree[decl].kind == DeclKind::kStruct) {
      return check_template_arity(c, expr, {0, 0}) ? c.entities[decl].type : TypeId::kError;
    }
  } else if (expr.kind == ExprKind::kName) {
    const Predeclared& name = c.look_up(c.tree[expr.token].name());
    if (name.names_type()) return predeclared_type(c, expr, name);
  }
  return report_misused_name(c, id, Role::kType);
}

}  // namespace

Report report_oversized_type(Checker& c, TokenId at) {
  return c.error(at, Code::kPastLimit, "this type is past the limit of {} bytes, or of {} levels of nesting",
                 limits::kTypeBytes, limits::kTypeDepth);
}

std::optional<uint32_t> check_constant_count(Checker& c, ExprId id) {
  const std::optional<ir::Extent> extent = check_extent(c, {&id, 1}, ir::ValueKind::kConstant);
  return extent ? std::optional(extent->count) : std::nullopt;
}

TypeId check_type(Checker& c, ExprId id) {
  const TypeId type = check_type_or_component(c, id);
  if (!ir::is_narrow(type)) return type;
  return c.error(id, Code::kMisusedName, "{} can only be the component type of a subgroup matrix", quote(c, type, id));
}

TypeId check_type_or_component(Checker& c, ExprId id) {
  id = without_parens(c, id);
  const TypeId type = named_type(c, id);
  return c.records == nullptr ? type : record_type(c, id, type);
}

std::optional<uint32_t> check_enumerant(Checker& c, ExprId id, Kind kind) {
  id = without_parens(c, id);
  const Expr& expr = c.tree[id];
  if (expr.kind == ExprKind::kName && c.resolution.targets[id] == DeclId::kNone) {
    const Predeclared& name = c.look_up(c.tree[expr.token].name());
    if (name.kind == kind) {
      return check_template_arity(c, expr, {0, 0}) ? std::optional<uint32_t>(name.value) : std::nullopt;
    }
  }
  report_misused_name(c, id,
                      kind == Kind::kSpace    ? Role::kSpace
                      : kind == Kind::kAccess ? Role::kAccess
                      : kind == Kind::kFormat ? Role::kFormat
                                              : Role::kMajorness);
  return std::nullopt;
}

// WGSL "Address Spaces".
TypeId check_memory_view(Checker& c, ExprId space_name, ExprId access_name) {
  const auto found = check_enumerant(c, space_name, Kind::kSpace);
  if (!found) return TypeId::kError;
  const auto space = static_cast<Space>(*found);
  if (space == Space::kImmediate) c.require(ir::Feature::kImmediates, space_name);
  ir::Access access = ir::is_host_visible(space) ? ir::Access::kRead : ir::Access::kReadWrite;
  if (access_name != ExprId::kNone) {
    const auto given = check_enumerant(c, access_name, Kind::kAccess);
    if (!given) return TypeId::kError;
    access = static_cast<ir::Access>(*given);
    if (space != Space::kStorage) {
      return c.error(access_name, Code::kBadAccessMode, "only `storage` takes an access mode");
    }
    if (access == ir::Access::kWrite) {
      return c.error(access_name, Code::kBadAccessMode, "`storage` is either `read` or `read_write`");
    }
  }
  return ir::pointer_type(space, TypeId::kVoid, access);
}

}  // namespace woad::check
