// Type specifiers, and the enumerants in their template lists.
#include <utility>

#include "check/checker.hpp"

namespace woad::check {
namespace {

using Kind = Predeclared::Kind;

template <typename Where, typename... Args>
TypeId bad_type(Checker& c, Where where, fmt::format_string<Args...> format, Args&&... args) {
  return c.error(where, format, std::forward<Args>(args)...).type;
}

std::string_view describe(DeclKind kind) {
  switch (kind) {
    case DeclKind::kVar: return "a variable";
    case DeclKind::kAlias:
    case DeclKind::kStruct: return "a type";
    case DeclKind::kFunction: return "a function";
    default: return "a value";
  }
}

std::string_view describe(Kind kind) {
  switch (kind) {
    case Kind::kFunction: return "a function";
    case Kind::kSpace: return "an address space";
    case Kind::kAccess: return "an access mode";
    case Kind::kFormat: return "a texel format";
    default: return "a type";
  }
}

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
    case Kind::kTexture:
      if (name.texture.kind == ir::TextureKind::kSampled) return {1, 1};
      if (name.texture.kind == ir::TextureKind::kStorage) return {2, 2};
      [[fallthrough]];
    default: return {0, 0};
  }
}

bool check_template_arity(Checker& c, const Expr& expr, std::pair<uint32_t, uint32_t> arity) {
  const auto [least, most] = arity;
  if (expr.arguments.count >= least && expr.arguments.count <= most) return true;
  c.error(expr.token, "`{}` takes {}{} template argument{}", c.text(expr.token),
          least == most ? "" : fmt::format("{} or ", least), most, most == 1 ? "" : "s");
  return false;
}

std::optional<Scalar> check_scalar(Checker& c, ExprId id, ir::Scalars allowed, std::string_view choices) {
  const TypeId type = check_type(c, id);
  if (ir::is_scalar(type) && (allowed & ir::only(ir::scalar_of(type))) != 0) return ir::scalar_of(type);
  if (type != TypeId::kError) c.error(id, "expected {}, found `{}`", choices, c.spell(type));
  return std::nullopt;
}

// An array's element count or a buffer's size. It is evaluated even where values are not.
std::optional<ir::Extent> check_extent(Checker& c, std::span<const ExprId> argument) {
  if (argument.empty()) return ir::Extent::runtime();
  const bool was_unevaluated = std::exchange(c.is_unevaluated, false);
  Operand count = require_early(c, check_value(c, argument[0]), ir::ValueKind::kOverride, "a size");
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
  c.error(count.expr, "a size must be greater than 0, not {}", value);
  return std::nullopt;
}

TypeId array_type(Checker& c, const Expr& expr) {
  const auto arguments = c.tree[expr.arguments];
  const TypeId element = check_type(c, arguments[0]);
  const auto extent = check_extent(c, arguments.subspan(1));
  if (element == TypeId::kError || !extent) return TypeId::kError;
  if (c[element].has(ir::kOpaque) || !c[element].has_creation_fixed_size()) {
    return bad_type(c, arguments[0], "`{}` cannot be the element of an array", c.spell(element));
  }
  const TypeId type = c.module.types.array(element, *extent);
  if (type == TypeId::kError) report_oversized_type(c, expr.token);
  return type;
}

TypeId buffer_type(Checker& c, std::span<const ExprId> arguments) {
  const auto extent = check_extent(c, arguments);
  if (!extent) return TypeId::kError;
  const uint32_t unit = c.enables(ir::Extension::kF16) ? 2 : 4;
  if (extent->trait == 0 && extent->count % unit != 0) {
    return bad_type(c, arguments[0], "the size of a buffer must be a multiple of {}", unit);
  }
  return c.module.types.buffer(*extent);
}

TypeId pointer_type(Checker& c, std::span<const ExprId> arguments) {
  const TypeId view = check_memory_view(c, arguments[0], arguments.size() == 3 ? arguments[2] : ExprId::kNone);
  const TypeId store = check_type(c, arguments[1]);
  if (view == TypeId::kError || store == TypeId::kError) return TypeId::kError;
  if (ir::is_pointer(store)) return bad_type(c, arguments[1], "a pointer cannot point to a pointer");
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
  }
  return c.module.types.texture(texture);
}

TypeId predeclared_type(Checker& c, const Expr& expr, const Predeclared& name) {
  if (!check_template_arity(c, expr, template_arity(name))) return TypeId::kError;
  const auto arguments = c.tree[expr.arguments];
  const TypeId type{name.value};
  switch (name.kind) {
    case Kind::kShape: {
      const auto scalar = ir::is_matrix(type) ? check_scalar(c, arguments[0], ir::kFloats, "`f32` or `f16`")
                                              : check_scalar(c, arguments[0], ir::kScalars, "a scalar type");
      return scalar ? ir::with_scalar(type, *scalar) : TypeId::kError;
    }
    case Kind::kAtomic: {
      const auto scalar = check_scalar(c, arguments[0], ir::kIntegers32, "`i32` or `u32`");
      return scalar ? c.module.types.atomic(*scalar) : TypeId::kError;
    }
    case Kind::kArray: return array_type(c, expr);
    case Kind::kBuffer: return buffer_type(c, arguments);
    case Kind::kPointer: return pointer_type(c, arguments);
    case Kind::kTexture: return texture_type(c, name.texture, arguments);
    default:
      if (ir::scalar_of(type) == Scalar::kF16) c.require(ir::Extension::kF16, expr.token);
      return type;
  }
}

// Why a variable in this space cannot have this type; empty if it can.
std::string_view store_type_fault(const ir::Type& type, Space space, ir::Access access, bool is_variable) {
  const bool is_buffer = type.kind == TypeKind::kBuffer;
  const bool is_shared = space == Space::kWorkgroup || space == Space::kUniform || space == Space::kStorage;
  if (type.is_handle()) return space == Space::kHandle ? "" : "textures and samplers have no address space";
  if (type.has(ir::kOpaque) && !(is_buffer && is_shared)) return "it cannot be stored there";
  if (type.has(ir::kOverrideSized) && space != Space::kWorkgroup) return "an override gives its size";
  if (ir::is_host_visible(space) && !type.is_host_shareable()) return "a `bool` cannot be shared with the host";
  if (type.has(ir::kHasAtomic) && !(is_shared && access == ir::Access::kReadWrite)) {
    return "atomics need `workgroup` or `storage, read_write`";
  }
  if (type.has(ir::kRuntimeSized) && space != Space::kStorage) {
    const bool may_be_view = !is_variable && is_shared && type.is_host_shareable() && !type.has(ir::kHasAtomic);
    if (!may_be_view) return "it has no fixed size";
  }
  return space == Space::kImmediate && type.has(ir::kHasArray) ? "immediate data cannot hold arrays" : "";
}

}  // namespace

Operand report_misused_name(Checker& c, ExprId id, std::string_view needed) {
  if (c.tree[id].kind != ExprKind::kName) return c.error(id, "expected {}", needed);
  const TokenId token = c.tree[id].token;
  const DeclId decl = c.resolution.targets[id];
  const Kind kind = c.look_up(c.tree[token].name).kind;
  if (decl == DeclId::kNone && kind == Kind::kUnknown) {
    return c.error(token, "expected {}, but `{}` is not declared", needed, c.text(token));
  }
  c.error(token, "expected {}, but `{}` is {}", needed, c.text(token),
          decl != DeclId::kNone ? describe(c.tree[decl].kind) : describe(kind));
  if (decl != DeclId::kNone) c.diagnostics.note(c.span(c.tree[decl].name), "it is declared here");
  return {};
}

void report_oversized_type(Checker& c, TokenId at) {
  c.error(at, "this type is past the limit of {} bytes, or of {} levels of nesting", limits::kTypeBytes,
          limits::kTypeDepth);
}

TypeId check_type(Checker& c, ExprId id) {
  id = without_parens(c, id);
  const Expr& expr = c.tree[id];
  const DeclId decl = c.resolution.targets[id];
  if (decl != DeclId::kNone) {
    if (c.tree[decl].kind == DeclKind::kAlias || c.tree[decl].kind == DeclKind::kStruct) {
      return check_template_arity(c, expr, {0, 0}) ? c.entities[decl].type : TypeId::kError;
    }
  } else if (expr.kind == ExprKind::kName) {
    const Predeclared& name = c.look_up(c.tree[expr.token].name);
    if (name.names_type()) return predeclared_type(c, expr, name);
  }
  return report_misused_name(c, id, "a type").type;
}

std::optional<uint32_t> check_enumerant(Checker& c, ExprId id, Kind kind) {
  id = without_parens(c, id);
  const Expr& expr = c.tree[id];
  if (expr.kind == ExprKind::kName && c.resolution.targets[id] == DeclId::kNone) {
    const Predeclared& name = c.look_up(c.tree[expr.token].name);
    if (name.kind == kind) return check_template_arity(c, expr, {0, 0}) ? std::optional(name.value) : std::nullopt;
  }
  report_misused_name(c, id, describe(kind));
  return std::nullopt;
}

// WGSL "Address Spaces".
TypeId check_memory_view(Checker& c, ExprId space_name, ExprId access_name) {
  const auto found = check_enumerant(c, space_name, Kind::kSpace);
  if (!found) return TypeId::kError;
  const auto space = static_cast<Space>(*found);
  ir::Access access = ir::is_host_visible(space) ? ir::Access::kRead : ir::Access::kReadWrite;
  if (access_name != ExprId::kNone) {
    const auto given = check_enumerant(c, access_name, Kind::kAccess);
    if (!given) return TypeId::kError;
    access = static_cast<ir::Access>(*given);
    if (space != Space::kStorage) return bad_type(c, access_name, "only `storage` takes an access mode");
    if (access == ir::Access::kWrite) return bad_type(c, access_name, "`storage` is either `read` or `read_write`");
  }
  return ir::pointer_type(space, TypeId::kVoid, access);
}

bool check_store_type(Checker& c, TypeId pointer, ExprId at, bool is_variable) {
  const TypeId type = ir::store_type(pointer);
  const std::string_view fault = store_type_fault(c[type], ir::space_of(pointer), ir::access_of(pointer), is_variable);
  if (fault.empty()) return true;
  c.error(at, "`{}` cannot be in the `{}` address space: {}", c.spell(type),
          ir::kSpaceNames[raw(ir::space_of(pointer))], fault);
  return false;
}

}  // namespace woad::check
