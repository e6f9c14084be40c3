// WGSL "Assignment Statement" and "Increment and Decrement Statements".
#include "check/checker.hpp"

namespace woad::check {
namespace {

using Form = Operand::Form;

TypeId assigned_type(const Operand& target) {
  const TypeId type = ir::store_type(target.type);
  return target.form == Form::kSwizzle ? ir::basic_type(ir::scalar_of(type), target.swizzle_size) : type;
}

// For each component of the vector, which component of the assigned value it gets, or kNoIndex.
std::optional<std::array<uint32_t, 4>> swizzle_sources(const Operand& view) {
  std::array<uint32_t, 4> sources = {kNoIndex, kNoIndex, kNoIndex, kNoIndex};
  for (uint32_t i = 0; i < view.swizzle_size; ++i) {
    uint32_t& source = sources[ir::swizzle_component(view.swizzle, i)];
    if (source != kNoIndex) return std::nullopt;
    source = i;
  }
  return sources;
}

// The left side is a reference that may be written.
Operand check_target(Checker& c, ExprId id) {
  const Operand target = check_expr(c, id);
  if (!target.ok()) return target;
  if (target.form == Form::kValue) {
    return c.error(id, "cannot assign to this, because it is {}",
                   ir::is_pointer(target.type) ? "a pointer; write `*` before it" : "a value and not a `var`");
  }
  if (ir::access_of(target.type) == ir::Access::kRead) {
    return c.error(id, "cannot assign to this, because `{}` memory is read-only{}",
                   ir::kSpaceNames[raw(ir::space_of(target.type))],
                   ir::space_of(target.type) == Space::kStorage ? " without `read_write`" : "");
  }
  const TypeId type = ir::store_type(target.type);
  if (!c[type].is_constructible()) {
    return c.error(id, "cannot assign to `{}`{}", c.spell(type),
                   c[type].kind == TypeKind::kAtomic ? "; use `atomicStore`" : "");
  }
  if (target.form == Form::kSwizzle && !swizzle_sources(target)) {
    return c.error(id, "cannot assign to a swizzle that repeats a component");
  }
  return target;
}

// "Swizzle View Write": the vector is read after the right side has been evaluated, and written whole.
Operand merge_swizzle(Checker& c, const Operand& view, const Operand& update) {
  const Operand old = load(c, {view.value, view.type, view.expr, Form::kReference});
  const std::array<uint32_t, 4> sources = swizzle_sources(view).value_or(std::array<uint32_t, 4>{});
  std::array<Operand, 4> components;
  for (uint32_t i = 0; i < ir::rows_of(old.type); ++i) {
    const bool is_kept = sources[i] == kNoIndex;
    components[i] = apply(c, view.expr, Op::kMember, ir::component_type(old.type), {is_kept ? &old : &update, 1},
                          is_kept ? i : sources[i]);
  }
  return apply(c, view.expr, Op::kConstruct, old.type, {components.data(), ir::rows_of(old.type)});
}

Operand check_new_value(Checker& c, const Stmt& stmt, const Operand& target) {
  const TokenKind token = c.tree[stmt.token].kind;
  if (token == TokenKind::kEqual) return check_value(c, stmt.value);

  std::array<Operand, 2> operands = {load(c, target)};
  Op op = token == TokenKind::kPlusPlus ? Op::kAdd : Op::kSubtract;
  if (stmt.kind == StmtKind::kStep) {
    operands[0] = require_integer(c, operands[0], "the operand of `++` or `--`");
    operands[1] = constant(c, stmt.target, c.module.constants.integer(TypeId::kAbstractInt, 1));
  } else {
    op = binary_op(syntax::operator_of(token));
    operands[1] = check_value(c, stmt.value);
  }
  return all_ok(operands) ? apply_overload(c, stmt.target, op, operands) : Operand{};
}

}  // namespace

void check_assignment(Checker& c, const Stmt& stmt) {
  const Operand target = check_target(c, stmt.target);
  Operand value = convert(c, check_new_value(c, stmt, target), assigned_type(target));
  if (!value.ok()) return;
  if (target.form == Form::kSwizzle) value = merge_swizzle(c, target, value);
  if (ir::space_of(target.type) == Space::kStorage) c.function.effects |= ir::kWritesResources;
  c.emit(stmt.token, Op::kStore, TypeId::kVoid, {target.value, value.value});
}

}  // namespace woad::check
