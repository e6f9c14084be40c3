// WGSL "Assignment Statement" and "Increment and Decrement Statements".
#include "check/explain.hpp"

namespace woad::check {
namespace {

using Form = Operand::Form;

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

Report report_not_reference(Checker& c, ExprId id, const Operand& target) {
  const Report report = c.error(id, Code::kNotAssignable, "cannot assign to `{}`", snippet_or(c, id, "this"));
  if (!report.is_kept()) return report;
  if (ir::is_pointer(target.type)) {
    return wrap(c, report, id, "*", "", "it is a pointer; assign to what it points to", false);
  }
  const DeclId root = root_declaration(c, id);
  if (root == DeclId::kNone) return report.note({}, "it is a value, and only a `var` or a part of one can change");
  const Decl& decl = c.tree[root];
  const std::string_view name = c.text(decl.name);
  if (decl.kind == DeclKind::kParameter) {
    return report.note(c.span(decl.name), "`{}` is a parameter, and those never change", name)
        .help("copy it into a `var`; or, to change the caller's variable, take a `ptr<function, T>`");
  }
  report.note(c.span(decl.name), "`{}` is declared with `{}`, so it never changes", name, c.text(decl.keyword));
  const bool is_local = c.resolution.visibility[root].end != ExprId::kNone;
  if (decl.kind == DeclKind::kLet && c[c.entities[root].type].is_constructible()) {
    return report.fix(c.span(decl.keyword), "var", "declare it with `var`");
  }
  if (decl.kind != DeclKind::kConst) return report;
  return report.guess(c.span(decl.keyword), is_local ? "var" : "var<private>", "declare it as a variable");
}

Report report_read_only(Checker& c, ExprId id, const Operand& target) {
  const Space space = ir::space_of(target.type);
  if (space == Space::kHandle) {
    return c.error(id, Code::kReadOnly, "cannot assign to a texture or sampler")
        .help("write texels with `textureStore`");
  }
  const Report report = c.error(id, Code::kReadOnly, "cannot assign to `{}`, because `{}` memory is read-only{}",
                                snippet_or(c, id, "this"), ir::kSpaceNames[raw(space)],
                                space == Space::kStorage ? " without `read_write`" : "");
  const DeclId root = report.is_kept() ? root_declaration(c, id) : DeclId::kNone;
  if (root == DeclId::kNone || c.tree[root].kind != DeclKind::kVar || c.tree[root].qualifiers.empty()) return report;
  if (space != Space::kStorage) return report.help("copy it into a `var`, or use `var<storage, read_write>`");
  const auto qualifiers = c.tree[c.tree[root].qualifiers];
  return report.fix({c.span(qualifiers.front()).begin, c.span(qualifiers.back()).end}, "storage, read_write",
                    "make it writable");
}

// The left side is a reference that may be written.
Operand check_target(Checker& c, ExprId id) {
  const Operand target = check_expr(c, id);
  if (!target.ok()) return target;
  if (target.form == Form::kValue) return report_not_reference(c, id, target);
  if (ir::access_of(target.type) == ir::Access::kRead) return report_read_only(c, id, target);
  const TypeId type = ir::store_type(target.type);
  if (!c[type].is_constructible()) {
    return c.error(id, Code::kNotAssignable, "cannot assign to {}", quote_stored(c, target))
        .help("{}", c[type].kind == TypeKind::kAtomic
                        ? "use a function such as `atomicStore(&a, value)` or `atomicAdd(&a, 1)`"
                        : "assign to its parts one by one");
  }
  if (target.form != Form::kSwizzle) return target;
  c.require(ir::Feature::kSwizzleAssignment, id, "assigning to several components")
      .help("assign the whole vector, or each component by itself");
  if (!swizzle_sources(target)) {
    return c.error(id, Code::kNotAssignable, "cannot assign to a swizzle that repeats a component");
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
    if (operands[0].ok() && operands[0].type != TypeId::kI32 && operands[0].type != TypeId::kU32) {
      return c.error(stmt.target, Code::kNotInteger, "`++` and `--` take `i32` or `u32`, not {}", quote(c, operands[0]))
          .help("write `{}= 1`", c.text(stmt.token)[0]);
    }
    operands[1] = constant(c, stmt.target, c.module.constants.integer(TypeId::kAbstractInt, 1));
  } else {
    op = binary_op(syntax::operator_of(token));
    operands[1] = check_value(c, stmt.value);
  }
  const Operand result = all_ok(operands) ? apply_overload(c, stmt.target, op, operands) : Operand{};
  if (!result.ok() || result.type == operands[0].type) return result;
  return c.error(stmt.value, Code::kTypeMismatch, "`{}` gives {} here, which cannot be assigned to {}",
                 c.text(stmt.token), quote(c, result.type), quote(c, operands[0]));
}

}  // namespace

void check_assignment(Checker& c, const Stmt& stmt) {
  const Operand target = check_target(c, stmt.target);
  Operand value = check_new_value(c, stmt, target);
  if (stored_type(target) == TypeId::kI32 && ir::is_scalar(value.type) && ir::is_float(ir::scalar_of(value.type))) {
    const Report report = report_mismatch(c, value, TypeId::kI32, ExprId::kNone);
    advise_on_integer_literal(c, report, stmt.target);
    value = report;
  }
  value = convert(c, value, stored_type(target));
  if (!target.ok()) return;
  if (target.form == Form::kSwizzle && value.ok()) value = merge_swizzle(c, target, value);
  if (ir::space_of(target.type) == Space::kStorage) c.function.effects |= ir::kWritesResources;
  c.emit(stmt.token, Op::kStore, TypeId::kVoid, {target.value, value.value});
}

}  // namespace woad::check
