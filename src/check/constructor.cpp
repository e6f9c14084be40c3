// WGSL "Constructor Built-in Functions".
#include <algorithm>

#include "base/wording.hpp"
#include "check/explain.hpp"

namespace woad::check {
namespace {

// As the call has it.
std::string_view callee_text(const Checker& c, ExprId call) {
  return snippet_or(c, c.tree[call].left, c.text(c.tree.main_token(call)));
}

Report no_constructor(Checker& c, ExprId call, std::span<const Operand> arguments) {
  return c.error(call, Code::kNoConstructor, "`{}` cannot be made from {}", callee_text(c, call),
                 quote_all(c, arguments));
}

// `vec3(f, i)`: the components have no type in common.
Report report_mixed_components(Checker& c, ExprId call, TypeId shape, std::span<const Operand> arguments) {
  const Report report = no_constructor(c, call, arguments);
  if (!std::all_of(arguments.begin(), arguments.end(), [](const Operand& a) { return ir::is_basic(a.type); })) {
    return report;
  }
  report.note({}, "all its components must have one type");
  const auto is_float = [](const Operand& a) { return ir::is_float(ir::scalar_of(a.type)); };
  const bool wants_float = ir::is_matrix(shape) || std::any_of(arguments.begin(), arguments.end(), is_float);
  const Scalar scalar = wants_float ? Scalar::kF32 : c[concretization(c, arguments[0].type)].scalar;
  for (const Operand& argument : arguments.first(std::min<size_t>(arguments.size(), 4))) {
    const TypeId type = ir::with_scalar(argument.type, scalar);
    if (!converts_automatically(c, argument.type, type)) advise_on_conversion(c, report, argument, type);
  }
  return report;
}

Report report_part_count(Checker& c, ExprId call, TypeId type, size_t count) {
  if (ir::is_matrix(type)) {
    const Report report =
        c.error(call, Code::kArgumentCount, "`{}` takes {} columns or {} numbers, not {}", callee_text(c, call),
                c[type].count, c[type].count * ir::rows_of(type), count_of(count, "argument"));
    return count == 1
               ? report.help(
                     "WGSL makes no matrix from a scalar or from another size; list the columns, as in `m[0].xyz`")
               : report;
  }
  const Report report = c.error(call, Code::kArgumentCount, "`{}` takes {}, not {}", callee_text(c, call),
                                count_of(c[type].count, "argument"), count);
  const Decl* const decl = find_struct(c, type);
  return decl != nullptr
             ? report.note(c.span(decl->name), "it needs one for each member, in order, or none for all zeros")
             : report;
}

Operand construct(Checker& c, ExprId call, TypeId type, std::span<const Operand> parts) {
  return all_ok(parts) ? apply(c, call, Op::kConstruct, type, parts) : Operand{};
}

Operand construct_vector(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  uint32_t components = 0;
  for (const Operand& argument : arguments) {
    if (!ir::is_basic(argument.type) || ir::is_matrix(argument.type)) {
      return no_constructor(c, call, arguments);
    }
    components += ir::rows_of(argument.type);
  }
  if (components != ir::rows_of(type) && components != 1) {
    const Report report = c.error(call, Code::kComponentCount, "`{}` needs {} components, not {}", callee_text(c, call),
                                  ir::rows_of(type), components);
    if (arguments.size() != 1 || components < ir::rows_of(type)) return report;
    return report.help("a constructor drops no components; pick them with `.{:.{}}`", "xyz", ir::rows_of(type));
  }
  for (Operand& argument : arguments) {
    argument = convert(c, argument, ir::with_scalar(argument.type, ir::scalar_of(type)));
  }
  return construct(c, call, type, arguments);
}

Operand construct_matrix_from_scalars(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  for (Operand& argument : arguments) argument = convert(c, argument, ir::component_type(type));
  const size_t rows = ir::rows_of(type);
  for (size_t column = 0; column < ir::columns_of(type); ++column) {
    arguments[column] = construct(c, call, c[type].element, arguments.subspan(column * rows, rows));
  }
  return construct(c, call, type, arguments.first(ir::columns_of(type)));
}

// One argument for each column, element or member.
Operand construct_from_parts(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  if (arguments.size() != c[type].count) return report_part_count(c, call, type, arguments.size());
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    const TypeId part = c.module.types.part(type, i);
    if (arguments[i].type == part) continue;
    const Decl* const decl = c[type].kind == TypeKind::kStruct ? find_struct(c, type) : nullptr;
    arguments[i] =
        convert(c, arguments[i], part, decl != nullptr ? c.tree[c.tree[decl->members][i]].type : ExprId::kNone);
  }
  return construct(c, call, type, arguments);
}

TypeId infer_array_type(Checker& c, ExprId call, std::span<const Operand> arguments) {
  TypeId element = arguments[0].type;
  for (const Operand& argument : arguments) {
    if (converts_automatically(c, element, argument.type)) element = argument.type;
  }
  if (!c[element].is_constructible()) {
    return c.error(call, Code::kBadElementType, "an array cannot be made of {}", quote(c, element));
  }
  const TypeId type = c.module.types.array(element, ir::Extent::fixed(size32(arguments)));
  if (type == TypeId::kError) report_oversized_type(c, c.tree[c.tree[call].left].token);
  return type;
}

}  // namespace

Operand check_constructor(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  if (!c[type].is_constructible()) {
    return c.error(call, Code::kNoConstructor, "`{}` has no constructor", callee_text(c, call));
  }
  if (arguments.empty()) return {zero_value(c, c.tree.main_token(call), type), type, call};
  if (c[type].kind == TypeKind::kSubgroupMatrix) return construct_subgroup_matrix(c, call, type, arguments);
  if (!ir::is_basic(type)) return construct_from_parts(c, call, type, arguments);

  const Operand& first = arguments[0];
  if (arguments.size() == 1 && ir::is_basic(first.type) && ir::with_scalar(first.type, ir::scalar_of(type)) == type) {
    return first.type == type ? Operand{first.value, type, call} : apply(c, call, Op::kConvert, type, arguments);
  }
  if (ir::is_scalar(type)) return no_constructor(c, call, arguments);
  if (ir::is_vector(type)) return construct_vector(c, call, type, arguments);
  if (arguments.size() == size_t{ir::rows_of(type)} * ir::columns_of(type)) {
    return construct_matrix_from_scalars(c, call, type, arguments);
  }
  return construct_from_parts(c, call, type, arguments);
}

Operand check_inferred_constructor(Checker& c, ExprId call, TypeId shape, std::span<Operand> arguments) {
  const std::string_view name = c.text(c.tree[c.tree[call].left].token);
  if (arguments.empty() && !ir::is_vector(shape)) {
    return c.error(call, Code::kNoConstructor, "`{}()` needs arguments or a template list", name);
  }
  if (shape == TypeId::kVoid) {
    const TypeId type = infer_array_type(c, call, arguments);
    return type == TypeId::kError ? Operand{} : construct_from_parts(c, call, type, arguments);
  }
  ir::Scalars scalars = ir::is_matrix(shape) ? ir::kFloats : ir::kScalars;
  for (const Operand& argument : arguments) scalars &= ir::conversions_of(c[argument.type].scalar);
  if (scalars == 0) return report_mixed_components(c, call, shape, arguments);
  return check_constructor(c, call, ir::with_scalar(shape, ir::preferred(scalars)), arguments);
}

}  // namespace woad::check
