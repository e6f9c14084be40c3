// Literals, and constants made of them.
#include <cmath>

#include "text/printer.hpp"

namespace woad::text {
std::string_view Printer::suffix(Scalar scalar) const {
  return scalar == Scalar::kU32 ? "u" : scalar == Scalar::kF32 ? "f" : scalar == Scalar::kF16 ? "h" : "";
}

void Printer::scalar_constant(ConstId id, Binds context) {
  const Scalar scalar = ir::scalar_of(module.constants.type(id));
  if (scalar == Scalar::kBool) return void(out << (module.constants.as_bool(id) ? "true" : "false"));
  if (ir::is_integer(scalar)) {
    const int64_t value = module.constants.as_integer(id);
    // 2147483648 is no `int`.
    if (value == INT32_MIN) return void(out << "(-2147483647 - 1)");
    return parenthesize(value < 0 ? Binds::kUnary : Binds::kPostfix, context, [&] { out << value << suffix(scalar); });
  }
  const double value = module.constants.as_float(id);
  parenthesize(std::signbit(value) ? Binds::kUnary : Binds::kPostfix, context,
               [&] { out.float_literal(value) << suffix(scalar); });
}

// That of a `const` with this value, if there is one.
std::string_view Printer::constant_name(ConstId id) {
  if (!std::exchange(has_constant_names_, true)) {
    for (const ir::Declaration& item : checked.declarations) {
      if (item.value != ConstId::kNone && !ir::is_basic(item.type)) {
        constant_names_.memoize(raw(item.value), [&] { return item.name; });
      }
    }
  }
  const std::optional<NameId> name = constant_names_.find(raw(id));
  return names.global(name ? module.names[*name] : "table");
}

void Printer::constant(ConstId id, Binds context) {
  const ir::Constant& info = module.constants[id];
  if (info.form == ir::Constant::Form::kScalar) return scalar_constant(id, context);
  if (info.is_zero && !ir::is_vector(info.type)) {
    return parenthesize(filling_binds(), context, [&] { zero(info.type); });
  }
  if (ir::is_vector(info.type) && info.form == ir::Constant::Form::kSplat) {
    return splat(info.type, ir::make_value(module.constants.element(id, 0)), context);
  }
  if (ir::is_basic(info.type)) {
    out << type(info.type) << '(';
    constant_parts(id);
    return void(out << ')');
  }
  // An array or struct is printed once, since it may share its parts to any depth.
  const std::string_view known = constants_.memoize(raw(id), [&] {
    const std::string_view name = constant_name(id);
    declare([&] { declare_constant(name, id); });
    return name;
  });
  out << known << (is_made_by_call(info.type) ? "()" : "");
}

void Printer::constant_parts(ConstId id) {
  for (uint32_t i = 0; i < (*this)[module.constants.type(id)].count && !is_past_limit(); ++i) {
    if (i != 0) out << ", ";
    constant(module.constants.element(id, i));
  }
}

}  // namespace woad::text
