// Calls of builtin functions, and operators, which share their table.
#include "base/wording.hpp"
#include "check/explain.hpp"
#include "ir/texture.hpp"

namespace woad::check {
namespace {

using Component = ir::Pattern::Component;

Report wrong_arguments(Checker& c, ExprId call, Op op, std::span<const Operand> arguments, std::string_view takes) {
  return c.error(call, Code::kWrongArgument, "`{}` takes {}, not {}", ir::info(op).name, takes,
                 arguments.empty() ? "nothing" : quote_all(c, arguments));
}

// WGSL "bitcast": any two numeric scalars or vectors of the same size.
Operand check_bitcast(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  if (arguments.size() == 1 && is_numeric_scalar_or_vector(type) && is_numeric_scalar_or_vector(arguments[0].type)) {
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
  return wrong_arguments(c, call, Op::kBitcast, arguments,
                         "one number or vector of the same size as " + quote(c, type));
}

// What a lone pointer argument points to; kVoid for any other arguments.
TypeId pointee(std::span<const Operand> arguments) {
  return arguments.size() == 1 && ir::is_pointer(arguments[0].type) ? ir::store_type(arguments[0].type) : TypeId::kVoid;
}

Operand check_length(Checker& c, ExprId call, Op op, std::span<const Operand> arguments) {
  const ir::Type& type = c[pointee(arguments)];
  if (op == Op::kArrayLength && (type.kind != TypeKind::kArray || !type.has(ir::kRuntimeSized))) {
    const Report report = wrong_arguments(c, call, op, arguments, "a pointer to a runtime-sized array");
    const bool is_fixed = arguments.size() == 1 && c[ir::store_type(arguments[0].type)].kind == TypeKind::kArray;
    return is_fixed ? report.help("the length of this array is part of its type; name it with a `const`") : report;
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
    return c.error(call, Code::kBadView, "a buffer cannot be viewed as {}", quote(c, type));
  }
  if (has_size && !c[type].has(ir::kRuntimeSized)) {
    return c.error(call, Code::kBadView, "`bufferArrayView` needs a runtime-sized type, not {}", quote(c, type));
  }
  for (Operand& argument : arguments.subspan(1)) argument = require_integer(c, argument, "an offset or size");
  if (c[type].has(ir::kHasF16)) c.function.effects |= ir::kViewsF16;
  if (!all_ok(arguments)) return {};
  const TypeId pointer = ir::with_store_type(arguments[0].type, type);
  check_layout(c, pointer, c.tree[c.tree[c.tree[call].left].arguments()][0]);
  return apply(c, call, op, pointer, arguments, required_alignment(c, type, ir::space_of(pointer)));
}

Operand require_constant_range(Checker& c, Operand operand, std::string_view what, int64_t least, int64_t most) {
  operand = require_early(c, operand, ir::ValueKind::kConstant, what);
  if (c.is_unevaluated && operand.ok()) {
    // WGSL "const Expressions": what a rule needs is evaluated, even after a `&&` that skips it.
    c.is_unevaluated = false;
    operand = convert(c, check_value(c, operand.expr), operand.type);
    c.is_unevaluated = true;
  }
  for (uint32_t i = 0; operand.ok() && i < ir::rows_of(operand.type); ++i) {
    const int64_t value = c.module.constants.as_integer(c.module.constants.element(ir::as_constant(operand.value), i));
    if (value < least || value > most) {
      return c.error(operand.expr, Code::kArgumentRange, "{} must be from {} to {}, not {}", what, least, most, value);
    }
  }
  return operand;
}

Operand check_texture_argument(Checker& c, Op op, Operand argument, const ir::TextureParameter& parameter) {
  TypeId type = parameter.type;
  if (c[type].has(ir::kAbstract)) {
    const bool is_unsigned = argument.type == ir::with_scalar(type, Scalar::kU32);
    type = ir::with_scalar(type, is_unsigned ? Scalar::kU32 : Scalar::kI32);
  }
  if (!converts_automatically(c, argument.type, type)) {
    const Report report = c.error(argument.expr, Code::kWrongArgument, "the argument `{}` of `{}` must be {}{}, not {}",
                                  ir::kRoleNames[raw(parameter.role)], ir::info(op).name, quote(c, type),
                                  type == parameter.type ? "" : " or " + quote(c, ir::with_scalar(type, Scalar::kU32)),
                                  quote(c, argument));
    return advise_on_conversion(c, report, argument, type);
  }
  argument = convert(c, argument, type);
  if (parameter.role == ir::Role::kComponent) return require_constant_range(c, argument, "the component", 0, 3);
  return parameter.role == ir::Role::kOffset ? require_constant_range(c, argument, "the offset", -8, 7) : argument;
}

Report report_wrong_texture(Checker& c, Op op, const Operand& texture) {
  const Report report =
      c.error(texture.expr, Code::kWrongTexture, "`{}` cannot be used on {}", ir::info(op).name, quote(c, texture));
  std::vector<std::string_view> others;
  for (uint32_t other = raw(Op::kTextureDimensions); other <= raw(Op::kTextureStore) && report.is_kept(); ++other) {
    if (ir::texture_signature(c.module.types, static_cast<Op>(other), texture.type)) {
      others.push_back(ir::kOpTable[other].name);
    }
  }
  report.note({}, "that type works with {}", quote_list(others));
  return op == Op::kTextureStore ? report.help("only a storage texture with `write` or `read_write` can be written")
                                 : report;
}

Report report_texture_arity(Checker& c, ExprId call, Op op, const Operand& texture,
                            const ir::TextureSignature& signature) {
  std::string parameters;
  for (uint32_t i = 0; i < signature.count && !c.diagnostics.is_full(); ++i) {
    const auto [role, type] = signature.parameters[i];
    if (signature.last_is_optional && i + 1 == signature.count && c.tree[call].arguments().count < signature.count) {
      break;
    }
    parameters += woad::format("{}{}: {}", i == 0 ? "" : ", ", ir::kRoleNames[raw(role)],
                               c.module.spell_as_source(concretization(c, type)));
  }
  const std::string least = signature.last_is_optional ? woad::format("{} or ", signature.count - 1) : "";
  return c
      .error(call, Code::kArgumentCount, "on {}, `{}` takes {}{}, not {}", quote(c, texture), ir::info(op).name, least,
             count_of(signature.count, "argument"), c.tree[call].arguments().count)
      .note({}, "the nearest overload is `{}({})`", ir::info(op).name, parameters);
}

Operand check_texture_call(Checker& c, ExprId call, Op op, std::span<Operand> arguments) {
  const auto is_texture = [&](size_t i) {
    return i < arguments.size() && c[arguments[i].type].kind == TypeKind::kTexture;
  };
  if (!is_texture(0) && !is_texture(1)) {
    const Report report = wrong_arguments(c, call, op, arguments, "a texture");
    const bool is_array = !arguments.empty() && c[arguments[0].type].kind == TypeKind::kBindingArray;
    return is_array ? report.help("take an element first, with `[index]`") : report;
  }
  const Operand& texture = arguments[is_texture(0) ? 0 : 1];
  const auto signature = ir::texture_signature(c.module.types, op, texture.type);
  if (!signature) return report_wrong_texture(c, op, texture);

  if (arguments.size() > signature->count ||
      arguments.size() + (signature->last_is_optional ? 1 : 0) < signature->count) {
    return report_texture_arity(c, call, op, texture, *signature);
  }
  if (signature->parameters[0].role == ir::Role::kTexture && c[arguments[0].type].kind == TypeKind::kSampler) {
    return c.error(arguments[0].expr, Code::kWrongArgument, "`{}` takes the texture first", ir::info(op).name)
        .help("swap the first two arguments");
  }
  uint32_t roles = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = check_texture_argument(c, op, arguments[i], signature->parameters[i]);
    roles |= ir::role_bit(signature->parameters[i].role);
  }
  return all_ok(arguments) ? apply(c, call, op, signature->result, arguments, roles) : Operand{};
}

}  // namespace

void note_builtin_use(Checker& c, TokenId name, Op op, std::span<const Operand> arguments) {
  const ir::OpInfo& info = ir::info(op);
  if (info.has(ir::kSubgroup)) c.require(ir::Extension::kSubgroups, name);
  if (info.has(ir::kDerivative)) c.forbid(kVertexStage | kComputeStage, {name});
  if (info.has(ir::kBarrier | ir::kSubgroupMatrix)) c.forbid(kVertexStage | kFragmentStage, {name});
  if (info.has(ir::kSubgroup | ir::kAtomic | ir::kWrites)) c.forbid(kVertexStage, {name});
  if (op == Op::kTextureBarrier) c.require(ir::Feature::kReadWriteTextures, name);
  if (info.has(ir::kCollective)) c.function.effects |= ir::kIsCollective;
  if (info.has(ir::kSubgroupMatrix)) c.function.effects |= ir::kUsesSubgroupMatrices;
  if (info.has(ir::kDerivative | ir::kSubgroup | ir::kSubgroupMatrix)) {
    const std::optional<Level> level = info.has(ir::kDerivative) ? c.filters.derivative_uniformity
                                       : info.has(ir::kSubgroup) ? c.filters.subgroup_uniformity
                                                                 : c.filters.subgroup_matrix_uniformity;
    if (level != Level::kError) c.filtered_calls.insert(c.position(name), level);
  }
  if (info.has(ir::kReadsLane)) c.function.effects |= ir::kReadsOtherLanes;
  const TypeId first = arguments.empty() ? TypeId::kVoid : arguments[0].type;
  const bool is_in_workgroup = ir::is_pointer(first) && ir::space_of(first) == Space::kWorkgroup;
  if ((info.has(ir::kWrites) && !is_in_workgroup) || op == Op::kPrint) c.function.effects |= ir::kWritesResources;
}

Operand apply_overload(Checker& c, ExprId at, Op op, std::span<Operand> arguments) {
  std::array<TypeId, ir::kMostOverloadParameters> types{};
  if (arguments.size() > types.size()) return report_no_overload(c, at, op, arguments);
  for (size_t i = 0; i < arguments.size(); ++i) types[i] = arguments[i].type;
  const auto signature =
      ir::resolve_overload(c.module.types, op, {types.data(), arguments.size()}, all_constant(arguments));
  if (!signature) return report_no_overload(c, at, op, arguments);

  for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = convert(c, arguments[i], signature->parameters[i]);
  if (!all_ok(arguments)) return {};
  const bool returns_struct = signature->returns >= Component::kFrexpResult;
  return apply(c, at, op, returns_struct ? result_struct(c, signature->returns, signature->result) : signature->result,
               arguments);
}

Operand check_builtin_call(Checker& c, ExprId call, Op op, TypeId template_argument, std::span<Operand> arguments) {
  if (!ir::info(op).has(ir::kConst)) note_builtin_use(c, c.tree.main_token(call), op, arguments);
  if (ir::info(op).has(ir::kPacked4x8)) c.require(ir::Feature::kPacked4x8, c.tree.main_token(call));
  switch (op) {
    case Op::kBitcast: return check_bitcast(c, call, template_argument, arguments);
    case Op::kArrayLength:
    case Op::kBufferLength: return check_length(c, call, op, arguments);
    case Op::kWorkgroupUniformLoad: return check_uniform_load(c, call, arguments);
    case Op::kBufferView:
    case Op::kBufferArrayView: return check_view(c, call, op, template_argument, arguments);
    case Op::kSubgroupBroadcast:
    case Op::kQuadBroadcast:
      if (arguments.size() != 2) break;
      arguments[1] = require_constant_range(c, require_integer(c, arguments[1], "the id"), "the id", 0,
                                            op == Op::kQuadBroadcast ? 3 : 127);
      if (!arguments[1].ok()) return {};
      break;
    default: break;
  }
  if (ir::info(op).has(ir::kSubgroupMatrix)) return check_subgroup_matrix_call(c, call, op, arguments);
  return ir::info(op).has(ir::kTexture) ? check_texture_call(c, call, op, arguments)
                                        : apply_overload(c, call, op, arguments);
}

}  // namespace woad::check
