// WGSL "Constructor Built-in Functions".
#include "check/checker.hpp"

namespace woad::check {
namespace {

Operand no_constructor(Checker& c, ExprId call, std::string_view type, std::span<const Operand> arguments) {
  return c.error(call, "`{}` cannot be constructed from ({})", type, spell_types(c, arguments));
}

Operand construct(Checker& c, ExprId call, TypeId type, std::span<const Operand> parts) {
  return all_ok(parts) ? apply(c, call, Op::kConstruct, type, parts) : Operand{};
}

Operand construct_vector(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  uint32_t components = 0;
  for (const Operand& argument : arguments) {
    if (!ir::is_basic(argument.type) || ir::is_matrix(argument.type)) {
      return no_constructor(c, call, c.spell(type), arguments);
    }
    components += ir::rows_of(argument.type);
  }
  if (components != ir::rows_of(type) && components != 1) {
    return c.error(call, "`{}` needs {} components, not {}", c.spell(type), ir::rows_of(type), components);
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
  if (arguments.size() != c[type].count) {
    return c.error(call, "`{}` takes {} argument{}, not {}", c.spell(type), c[type].count,
                   c[type].count == 1 ? "" : "s", arguments.size());
  }
  for (uint32_t i = 0; i < arguments.size(); ++i) arguments[i] = convert(c, arguments[i], c.module.types.part(type, i));
  return construct(c, call, type, arguments);
}

TypeId infer_array_type(Checker& c, ExprId call, std::span<const Operand> arguments) {
  TypeId element = arguments[0].type;
  for (const Operand& argument : arguments) {
    if (converts_automatically(c, element, argument.type)) element = argument.type;
  }
  if (!c[element].is_constructible()) return c.error(call, "an array cannot be made of `{}`", c.spell(element)).type;
  const TypeId type = c.module.types.array(element, ir::Extent::fixed(size32(arguments)));
  if (type == TypeId::kError) report_oversized_type(c, c.tree[c.tree[call].left].token);
  return type;
}

}  // namespace

Operand check_constructor(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  if (!c[type].is_constructible()) return c.error(call, "`{}` cannot be constructed", c.spell(type));
  if (arguments.empty()) return constant(c, call, c.module.constants.zero(c.module.types, type));
  if (!ir::is_basic(type)) return construct_from_parts(c, call, type, arguments);

  const Operand& first = arguments[0];
  if (arguments.size() == 1 && ir::is_basic(first.type) && ir::with_scalar(first.type, ir::scalar_of(type)) == type) {
    return first.type == type ? Operand{first.value, type, call} : apply(c, call, Op::kConvert, type, arguments);
  }
  if (ir::is_scalar(type)) return no_constructor(c, call, c.spell(type), arguments);
  if (ir::is_vector(type)) return construct_vector(c, call, type, arguments);
  if (arguments.size() == size_t{ir::rows_of(type)} * ir::columns_of(type)) {
    return construct_matrix_from_scalars(c, call, type, arguments);
  }
  return construct_from_parts(c, call, type, arguments);
}

Operand check_inferred_constructor(Checker& c, ExprId call, TypeId shape, std::span<Operand> arguments) {
  const std::string_view name = c.text(c.tree[c.tree[call].left].token);
  if (arguments.empty() && !ir::is_vector(shape)) {
    return c.error(call, "`{}()` needs arguments or a template list", name);
  }
  if (shape == TypeId::kVoid) {
    const TypeId type = infer_array_type(c, call, arguments);
    return type == TypeId::kError ? Operand{} : construct_from_parts(c, call, type, arguments);
  }
  ir::Scalars scalars = ir::is_matrix(shape) ? ir::kFloats : ir::kScalars;
  for (const Operand& argument : arguments) scalars &= ir::conversions_of(c[argument.type].scalar);
  if (scalars == 0) return no_constructor(c, call, name, arguments);
  return check_constructor(c, call, ir::with_scalar(shape, ir::preferred(scalars)), arguments);
}

}  // namespace woad::check
