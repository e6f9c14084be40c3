// Calls of builtin functions, and operators, which share their table.
#include "check/checker.hpp"
#include "ir/texture.hpp"

namespace woad::check {
namespace {

using Component = ir::Pattern::Component;
using ir::Role;

Operand no_overload(Checker& c, ExprId at, Op op, std::span<const Operand> arguments) {
  const std::string_view name = ir::info(op).name;
  if (ir::is_operator(op)) return c.error(at, "`{}` cannot be applied to {}", name, spell_types(c, arguments));
  c.error(at, "`{}` cannot be called with ({})", name, spell_types(c, arguments));
  for (const ir::Overload& overload : ir::info(op).overloads) {
    if (!c.diagnostics.is_full()) c.diagnostics.note({}, "it is declared as {}", ir::spell_overload(op, overload));
  }
  return {};
}

Operand wrong_arguments(Checker& c, ExprId call, Op op, std::span<const Operand> arguments, std::string_view takes) {
  return c.error(call, "`{}` takes {}, not ({})", ir::info(op).name, takes, spell_types(c, arguments));
}

bool is_numeric_vector_or_scalar(TypeId type) {
  return ir::is_basic(type) && !ir::is_matrix(type) && ir::scalar_of(type) != Scalar::kBool;
}

// WGSL "bitcast": any two numeric scalars or vectors of the same size.
Operand check_bitcast(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  if (arguments.size() == 1 && is_numeric_vector_or_scalar(type) && is_numeric_vector_or_scalar(arguments[0].type)) {
    const TypeId from = arguments[0].type;
    ir::Scalars scalars = ir::conversions_of(ir::scalar_of(from)) & ~ir::kAbstracts;
    if (ir::with_scalar(type, Scalar::kAbstractInt) == from && ir::scalar_of(type) == Scalar::kU32) {
      // Browsers take a negative number by way of i32, where the specification would refuse it.
      if (c.evaluator.convert(ir::as_constant(arguments[0].value), type) != ir::ConstId::kNone) {
        scalars = ir::only(Scalar::kU32);
      }
    }
    for (; scalars != 0; scalars &= scalars - 1) {
      const TypeId source = ir::with_scalar(from, ir::preferred(scalars));
      if (c[source].size != c[type].size) continue;
      arguments[0] = convert(c, arguments[0], source);
      return arguments[0].ok() && source != type ? apply(c, call, Op::kBitcast, type, arguments) : arguments[0];
    }
  }
  return c.error(call, "`bitcast<{}>` takes one number or vector of the same size, not ({})", c.spell(type),
                 spell_types(c, arguments));
}

// What a lone pointer argument points to; kVoid for any other arguments.
TypeId pointee(std::span<const Operand> arguments) {
  return arguments.size() == 1 && ir::is_pointer(arguments[0].type) ? ir::store_type(arguments[0].type) : TypeId::kVoid;
}

Operand check_length(Checker& c, ExprId call, Op op, std::span<const Operand> arguments) {
  const ir::Type& type = c[pointee(arguments)];
  if (op == Op::kArrayLength && (type.kind != TypeKind::kArray || !type.has(ir::kRuntimeSized))) {
    return wrong_arguments(c, call, op, arguments, "a pointer to a runtime-sized array");
  }
  if (op == Op::kBufferLength && type.kind != TypeKind::kBuffer) {
    return wrong_arguments(c, call, op, arguments, "a pointer to a buffer");
  }
  return apply(c, call, op, TypeId::kU32, arguments);
}

Operand check_uniform_load(Checker& c, ExprId call, std::span<const Operand> arguments) {
  TypeId type = pointee(arguments);
  if (c[type].kind == TypeKind::kAtomic) type = c[type].element;
  if (!c[type].is_constructible() || ir::space_of(arguments[0].type) != Space::kWorkgroup) {
    return wrong_arguments(c, call, Op::kWorkgroupUniformLoad, arguments,
                           "a `workgroup` pointer to a constructible type or an atomic");
  }
  return apply(c, call, Op::kWorkgroupUniformLoad, type, arguments);
}

// WGSL "Buffer View Built-in Functions".
Operand check_view(Checker& c, ExprId call, Op op, TypeId type, std::span<Operand> arguments) {
  const bool has_size = op == Op::kBufferArrayView;
  if (arguments.size() != (has_size ? 3 : 2) || c[pointee(arguments.first(1))].kind != TypeKind::kBuffer) {
    return wrong_arguments(
        c, call, op, arguments,
        has_size ? "a pointer to a buffer, an offset and a size" : "a pointer to a buffer and an offset");
  }
  if (!c[type].is_host_shareable() || c[type].has(ir::kOpaque | ir::kHasAtomic)) {
    return c.error(call, "a buffer cannot be viewed as `{}`", c.spell(type));
  }
  if (has_size && !c[type].has(ir::kRuntimeSized)) {
    return c.error(call, "`bufferArrayView` needs a runtime-sized type, not `{}`", c.spell(type));
  }
  for (Operand& argument : arguments.subspan(1)) argument = require_integer(c, argument, "an offset or size");
  if (c[type].has(ir::kHasF16)) c.function.effects |= ir::kViewsF16;
  return all_ok(arguments) ? apply(c, call, op, ir::with_store_type(arguments[0].type, type), arguments) : Operand{};
}

Operand require_constant_range(Checker& c, Operand operand, std::string_view what, int64_t least, int64_t most) {
  operand = require_early(c, operand, ir::ValueKind::kConstant, what);
  for (uint32_t i = 0; operand.ok() && i < ir::rows_of(operand.type); ++i) {
    const int64_t value = c.module.constants.as_integer(c.module.constants.element(ir::as_constant(operand.value), i));
    if (value < least || value > most) {
      return c.error(operand.expr, "{} must be from {} to {}, not {}", what, least, most, value);
    }
  }
  return operand;
}

Operand check_texture_argument(Checker& c, Operand argument, const ir::TextureParameter& parameter) {
  TypeId type = parameter.type;
  if (c[type].has(ir::kAbstract)) {
    const bool is_unsigned = argument.type == ir::with_scalar(type, Scalar::kU32);
    type = ir::with_scalar(type, is_unsigned ? Scalar::kU32 : Scalar::kI32);
  }
  if (!converts_automatically(c, argument.type, type)) {
    return c.error(argument.expr, "the argument `{}` must be `{}`{}, not `{}`", ir::kRoleNames[raw(parameter.role)],
                   c.spell(type),
                   type == parameter.type ? "" : fmt::format(" or `{}`", c.spell(ir::with_scalar(type, Scalar::kU32))),
                   c.spell(argument.type));
  }
  argument = convert(c, argument, type);
  if (parameter.role == Role::kComponent) return require_constant_range(c, argument, "the component", 0, 3);
  return parameter.role == Role::kOffset ? require_constant_range(c, argument, "the offset", -8, 7) : argument;
}

Operand check_texture_call(Checker& c, ExprId call, Op op, std::span<Operand> arguments) {
  const std::string_view name = ir::info(op).name;
  const auto is_texture = [&](size_t i) {
    return i < arguments.size() && c[arguments[i].type].kind == TypeKind::kTexture;
  };
  if (!is_texture(0) && !is_texture(1)) return wrong_arguments(c, call, op, arguments, "a texture");
  const Operand& texture = arguments[is_texture(0) ? 0 : 1];
  const auto signature = ir::texture_signature(c.module.types, op, texture.type);
  if (!signature) return c.error(texture.expr, "`{}` cannot be used on `{}`", name, c.spell(texture.type));

  if (arguments.size() > signature->count ||
      arguments.size() + (signature->last_is_optional ? 1 : 0) < signature->count) {
    std::string roles;
    for (uint32_t i = 0; i < signature->count; ++i) {
      roles.append(i == 0 ? "" : ", ").append(ir::kRoleNames[raw(signature->parameters[i].role)]);
    }
    return c.error(call, "on `{}`, `{}` takes ({}){}", c.spell(texture.type), name, roles,
                   signature->last_is_optional ? ", of which the last may be left out" : "");
  }
  uint32_t roles = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = check_texture_argument(c, arguments[i], signature->parameters[i]);
    roles |= ir::role_bit(signature->parameters[i].role);
  }
  return all_ok(arguments) ? apply(c, call, op, signature->result, arguments, roles) : Operand{};
}

void note_builtin_use(Checker& c, TokenId name, Op op, std::span<const Operand> arguments) {
  const ir::OpInfo& info = ir::info(op);
  if (info.has(ir::kSubgroup)) c.require(ir::Extension::kSubgroups, name);
  if (info.has(ir::kDerivative)) c.forbid(kVertexStage | kComputeStage, {name});
  if (info.has(ir::kBarrier)) c.forbid(kVertexStage | kFragmentStage, {name});
  if (info.has(ir::kSubgroup | ir::kAtomic | ir::kWrites)) c.forbid(kVertexStage, {name});
  if (info.has(ir::kDerivative | ir::kBarrier | ir::kSubgroup)) c.function.effects |= ir::kIsCollective;
  if (info.has(ir::kReadsLane)) c.function.effects |= ir::kReadsOtherLanes;
  const TypeId first = arguments.empty() ? TypeId::kVoid : arguments[0].type;
  const bool is_in_workgroup = ir::is_pointer(first) && ir::space_of(first) == Space::kWorkgroup;
  if (info.has(ir::kWrites) && !is_in_workgroup) c.function.effects |= ir::kWritesResources;
}

}  // namespace

std::string spell_types(const Checker& c, std::span<const Operand> operands) {
  constexpr size_t kMostShown = 16;
  std::string text;
  for (size_t i = 0; i < operands.size() && i <= kMostShown; ++i) {
    text += fmt::format("{}`{}`", i == 0 ? "" : ", ", i == kMostShown ? "..." : c.spell(operands[i].type));
  }
  return text;
}

Operand apply_overload(Checker& c, ExprId at, Op op, std::span<Operand> arguments) {
  std::array<TypeId, ir::kMostOverloadParameters> types{};
  if (arguments.size() > types.size()) return no_overload(c, at, op, arguments);
  for (size_t i = 0; i < arguments.size(); ++i) types[i] = arguments[i].type;
  const auto signature =
      ir::resolve_overload(c.module.types, op, {types.data(), arguments.size()}, all_constant(arguments));
  if (!signature) return no_overload(c, at, op, arguments);

  for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = convert(c, arguments[i], signature->parameters[i]);
  if (!all_ok(arguments)) return {};
  const bool returns_struct = signature->returns >= Component::kFrexpResult;
  return apply(c, at, op, returns_struct ? result_struct(c, signature->returns, signature->result) : signature->result,
               arguments);
}

Operand check_builtin_call(Checker& c, ExprId call, Op op, TypeId template_argument, std::span<Operand> arguments) {
  if (!ir::info(op).has(ir::kConst)) note_builtin_use(c, c.tree[c.tree[call].left].token, op, arguments);
  switch (op) {
    case Op::kBitcast: return check_bitcast(c, call, template_argument, arguments);
    case Op::kArrayLength:
    case Op::kBufferLength: return check_length(c, call, op, arguments);
    case Op::kWorkgroupUniformLoad: return check_uniform_load(c, call, arguments);
    case Op::kBufferView:
    case Op::kBufferArrayView: return check_view(c, call, op, template_argument, arguments);
    case Op::kSubgroupBroadcast:
    case Op::kQuadBroadcast:
      if (arguments.size() == 2 && !require_early(c, arguments[1], ir::ValueKind::kConstant, "the id").ok()) return {};
      break;
    default: break;
  }
  return ir::info(op).has(ir::kTexture) ? check_texture_call(c, call, op, arguments)
                                        : apply_overload(c, call, op, arguments);
}

}  // namespace woad::check
