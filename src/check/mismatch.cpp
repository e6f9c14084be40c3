// Values of the wrong type, in any place, and the conversion that would mend them.
#include "base/wording.hpp"
#include "check/explain.hpp"

namespace woad::check {
namespace {

Report advise_on_condition(Checker& c, Report report, const Operand& operand) {
  if (ir::is_vector(operand.type) && ir::scalar_of(operand.type) == Scalar::kBool) {
    return wrap(c, report, operand.expr, "all(", ")",
                "vectors compare by component; ask whether `all` or `any` are true", false);
  }
  if (!ir::is_scalar(operand.type)) return report;
  const bool is_compound = c.tree[operand.expr].kind == ExprKind::kBinary;
  return wrap(c, report, operand.expr, is_compound ? "(" : "", is_compound ? ") != 0" : " != 0",
              "a number is no condition; compare it with 0", false);
}

// Converting the quotient would keep a division that drops the fraction.
bool divides(const Checker& c, ExprId id) {
  const auto text = c.source.snippet(c.span(id));
  return !text || text->find('/') != std::string_view::npos;
}

// The conversion is certain only if it keeps the value, and the author did not mean another type all along.
Report advise_on_scalar(Checker& c, Report report, const Operand& operand, TypeId type) {
  const Scalar from = ir::scalar_of(operand.type);
  const Scalar to = ir::scalar_of(type);
  const std::string name = c.module.spell_as_source(type) + '(';
  const Expr& expr = c.tree[operand.expr];
  if (ir::is_integer(from) && ir::is_float(to) && divides(c, operand.expr)) {
    const bool is_quotient = expr.kind == ExprKind::kBinary && c.tree[expr.token].kind == TokenKind::kSlash;
    if (!is_quotient || !ir::is_scalar(type) || !c.source.snippet(c.span(operand.expr))) {
      return report.help(
          "convert with `{}...)`; do so before dividing, since a division of integers drops the fraction", name);
    }
    return report.guess(
        c.span(operand.expr),
        woad::format("{0}{1}) / {0}{2})", name, snippet_or(c, expr.left, ""), snippet_or(c, expr.right(), "")),
        "convert before dividing, since a division of integers drops the fraction");
  }
  if (ir::is_float(from) && ir::is_integer(to)) {
    return wrap(c, report, operand.expr, name, ")", "convert it, which drops the fraction", false);
  }
  if (ir::is_integer(from) && ir::is_integer(to)) {
    return wrap(c, report, operand.expr, name, ")",
                to == Scalar::kU32 ? "convert it, if it is never negative" : "convert it, if it is below 2147483648",
                false);
  }
  const bool is_certain =
      to == Scalar::kF32 && from != Scalar::kBool && !advise_on_integer_literal(c, report, operand.expr);
  return wrap(c, report, operand.expr, name, ")", "WGSL converts no numbers by itself; convert it", is_certain);
}

Report advise_on_size(Checker& c, Report report, const Operand& operand, TypeId type) {
  const std::string name = c.module.spell_as_source(type);
  if (ir::is_scalar(operand.type)) return wrap(c, report, operand.expr, name + '(', ")", "repeat it in each component");
  if (ir::rows_of(operand.type) + 1 == ir::rows_of(type)) {
    const std::string_view last = ir::is_float(ir::scalar_of(type)) ? ", 1.0)" : ", 0)";
    return wrap(c, report, operand.expr, name + '(', last, "add the missing component", false);
  }
  if (ir::rows_of(operand.type) < ir::rows_of(type)) return report;
  const bool is_compound =
      c.tree[operand.expr].kind == ExprKind::kBinary || c.tree[operand.expr].kind == ExprKind::kUnary;
  return wrap(c, report, operand.expr, is_compound ? "(" : "",
              woad::format("{}.{:.{}}", is_compound ? ")" : "", "xyz", ir::rows_of(type)),
              ir::is_scalar(type) ? "pick a component" : "pick the components", false);
}

// What an operator needs, where no conversion of an operand would do.
std::string_view operator_advice(const Checker& c, Op op, std::span<const Operand> operands) {
  const TypeId first = operands[0].type;
  if (c[first].kind == TypeKind::kSubgroupMatrix || c[operands.back().type].kind == TypeKind::kSubgroupMatrix) {
    return "subgroup matrices have no operators; use `subgroupMatrixMultiplyAccumulate`, or a function with a scalar "
           "such as `subgroupMatrixScalarMultiply`";
  }
  if (!ir::is_basic(first) || !ir::is_basic(operands.back().type)) {
    return "operators take only scalars, vectors and matrices";
  }
  const Scalar scalar = ir::scalar_of(first);
  if (op == Op::kXor && ir::is_float(scalar)) {
    return "`^` is the exclusive or of integers; for a power, write `pow(x, y)`";
  }
  if (op == Op::kXor && scalar == Scalar::kBool) return "for the exclusive or of two `bool`, write `!=`";
  if (op == Op::kNegate && scalar == Scalar::kU32) {
    return "an unsigned number has no negative; convert it with `i32` first";
  }
  if (op == Op::kNot) return "`!` takes a `bool`; compare with `== 0`, or flip the bits of an integer with `~`";
  if (op == Op::kDivide && ir::is_matrix(first)) return "a matrix cannot be divided; multiply it by `1.0 / x`";
  return "";
}

Report report_no_operator(Checker& c, ExprId at, Op op, std::span<const Operand> operands,
                          const ir::Signature& nearest) {
  const bool is_assignment = operands.size() == 2 && c.tree[at].kind != ExprKind::kBinary;
  const Span span = is_assignment ? Span{c.span(at).begin, c.span(operands[1].expr).end} : c.span(at);
  const Report report = c.error(span, Code::kOperatorMismatch, "`{}{}` cannot be applied to {}{}", ir::info(op).name,
                                is_assignment ? "=" : "", quote(c, operands[0]),
                                operands.size() == 2 ? " and " + quote(c, operands[1]) : "");
  if (operands.size() == 2 && ir::is_vector(operands[0].type) && ir::is_vector(operands[1].type) &&
      ir::rows_of(operands[0].type) != ir::rows_of(operands[1].type)) {
    report.note({}, "the vectors must have the same size");
  }
  if (const std::string_view advice = operator_advice(c, op, operands); !advice.empty()) {
    return report.help("{}", advice);
  }
  const bool is_first_right = converts_automatically(c, operands[0].type, nearest.parameters[0]);
  const bool is_second_right =
      operands.size() == 2 && converts_automatically(c, operands[1].type, nearest.parameters[1]);
  if (operands.size() == 1 || (!is_first_right && !is_second_right && !is_assignment)) {
    return report.note({}, "it takes {}, for example", quote(c, nearest.parameters[0]));
  }
  if (is_assignment && ir::is_float(ir::scalar_of(operands[1].type)) && advise_on_integer_literal(c, report, at)) {
    return report;
  }
  if (is_first_right) return advise_on_conversion(c, report, operands[1], nearest.parameters[1]);
  if (!is_assignment) return advise_on_conversion(c, report, operands[0], nearest.parameters[0]);
  // The left of a compound assignment cannot be converted.
  return advise_on_conversion(c, report, operands[1],
                              ir::with_scalar(operands[1].type, ir::scalar_of(operands[0].type)));
}

// HLSL's `select`.
Report report_condition_first(Checker& c, ExprId call) {
  const auto arguments = c.tree[c.tree[call].arguments()];
  const Report report = c.error(arguments[0], Code::kWrongArgument,
                                "`select` takes its condition last, as in `select(if_false, if_true, condition)`");
  if (!c.source.snippet(c.span(call))) return report;
  const auto text = [&](size_t i) { return snippet_or(c, arguments[i], ""); };
  return report.guess(c.span(call), woad::format("select({}, {}, {})", text(2), text(1), text(0)),
                      "turn the arguments around");
}

std::string spell_signature(const Checker& c, Op op, const ir::Signature& signature) {
  std::string parameters;
  for (size_t i = 0; i < signature.arity; ++i) {
    const bool is_atomic = i == 0 && ir::info(op).has(ir::kAtomic);
    parameters += (i == 0 ? "" : ", ") + (is_atomic ? "&atomic" : c.module.spell_as_source(signature.parameters[i]));
  }
  return woad::format("`{}({})`", ir::info(op).name, parameters);
}

Report report_wrong_arguments(Checker& c, Op op, std::span<const Operand> arguments, const ir::Signature& nearest) {
  const auto is_right = [&](size_t i) { return converts_automatically(c, arguments[i].type, nearest.parameters[i]); };
  const auto fault = [&](size_t i) {
    return woad::format("argument {} of `{}` should be {}, not {}", i + 1, ir::info(op).name,
                        quote(c, nearest.parameters[i]), quote(c, arguments[i]));
  };
  size_t first = 0;
  while (first + 1 < arguments.size() && is_right(first)) ++first;
  const Report report = c.error(arguments[first].expr, Code::kWrongArgument, "{}", fault(first))
                            .note({}, "the nearest overload is {}", spell_signature(c, op, nearest));
  for (size_t i = first; i < arguments.size(); ++i) {
    if (is_right(i)) continue;
    if (i != first) report.note(c.span(arguments[i].expr), "{}", fault(i));
    if (ir::info(op).has(ir::kAtomic) && ir::is_vector(nearest.parameters[i]) && ir::is_scalar(arguments[i].type)) {
      wrap(c, report, arguments[i].expr, "vec2(", ", 0)", "the low half comes first", false);
    } else {
      advise_on_conversion(c, report, arguments[i], nearest.parameters[i]);
    }
  }
  return report;
}

}  // namespace

bool advise_on_integer_literal(const Checker& c, const Report& report, ExprId name) {
  const DeclId id = report.is_kept() ? c.resolution.targets[name] : DeclId::kNone;
  if (id == DeclId::kNone || c.tree[id].type != ExprId::kNone || c.tree[id].value == ExprId::kNone) return false;
  const Expr& value = c.tree[c.tree[id].value];
  const std::string_view digits = c.text(value.token);
  if (value.kind != ExprKind::kLiteral || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return false;
  }
  report.guess(c.span(value.token), woad::format("{}.0", digits),
               woad::format("`{}` is an `i32` because it starts as `{}`; to make it an `f32`, write `{}.0`",
                            c.text(c.tree[id].name), digits, digits));
  return true;
}

Report advise_on_conversion(Checker& c, Report report, const Operand& operand, TypeId type) {
  const TypeId from = operand.type;
  if (!report.is_kept()) return report;
  if (ir::is_pointer(from) && ir::store_type(from) == type) {
    return wrap(c, report, operand.expr, "*", "", "read what it points to");
  }
  if (ir::is_pointer(type) && ir::store_type(type) == from) {
    const DeclId root = root_declaration(c, operand.expr);
    if (root == DeclId::kNone || c.tree[root].kind != DeclKind::kVar) {
      return report.help("put the value in a `var`, and pass its address with `&`");
    }
    return wrap(c, report, operand.expr, "&", "", "pass its address",
                ir::space_of(c.entities[root].type) == ir::space_of(type) && ir::space_of(type) == Space::kFunction &&
                    c.tree[operand.expr].kind == ExprKind::kName);
  }
  if (c[ir::store_type(type)].has(ir::kOverrideSized) && c[ir::store_type(from)].has(ir::kOverrideSized)) {
    return report.note({}, "two such sizes are the same only if each is the plain name of one override");
  }
  if (!ir::is_basic(from) || !ir::is_basic(type) || from == type) return report;
  if (type == TypeId::kBool) return advise_on_condition(c, report, operand);
  if (ir::with_scalar(from, ir::scalar_of(type)) == type) return advise_on_scalar(c, report, operand, type);
  const bool is_same_scalar = (ir::conversions_of(ir::scalar_of(from)) & ir::only(ir::scalar_of(type))) != 0;
  return is_same_scalar && !ir::is_matrix(from) && !ir::is_matrix(type) ? advise_on_size(c, report, operand, type)
                                                                        : report;
}

Report report_mismatch(Checker& c, const Operand& operand, TypeId type, ExprId written) {
  const Report report =
      c.error(operand.expr, Code::kTypeMismatch, "expected {}, found {}", quote(c, type, written), quote(c, operand));
  if (report.is_kept() && written != ExprId::kNone) {
    const Span declared = c.span(written);
    const Span used = c.span(operand.expr);
    const bool is_on_same_line = declared.end <= used.begin && c.source.snippet({declared.end, used.begin});
    if (!is_on_same_line) report.note(declared, "the type is declared here");
  }
  const Decl* const expected = find_struct(c, type);
  const Decl* const found = find_struct(c, operand.type);
  if (expected != nullptr && found != nullptr && c.text(expected->name) == c.text(found->name)) {
    report.note(c.span(expected->name), "two modules have a struct of this name; this one is expected")
        .note(c.span(found->name), "and this one is found");
  }
  return advise_on_conversion(c, report, operand, type);
}

Report report_no_overload(Checker& c, ExprId at, Op op, std::span<const Operand> arguments) {
  if (c.diagnostics.is_full()) return {};
  std::vector<TypeId> types;
  for (const Operand& argument : arguments) types.push_back(argument.type);
  const ir::Signature nearest = ir::nearest_signature(c.module.types, op, types);
  if (ir::is_operator(op)) return report_no_operator(c, at, op, arguments, nearest);

  const std::string_view name = ir::info(op).name;
  if (nearest.arity != arguments.size()) {
    const Report report = c.error(at, Code::kArgumentCount, "`{}` takes {}, not {}", name,
                                  count_of(nearest.arity, "argument"), arguments.size());
    if (op == Op::kAtan && arguments.size() == 2) return report.did_you_mean(c.span(c.tree[at].left), "atan2");
    return nearest.arity == 0 ? report : report.note({}, "the nearest overload is {}", spell_signature(c, op, nearest));
  }
  if (op == Op::kPrint) {
    return c.error(arguments[0].expr, Code::kWrongArgument, "`print` takes a scalar or a vector, not {}",
                   quote(c, arguments[0]));
  }
  if (op == Op::kSelect && c[types[0]].has(ir::kHasBool) && !c[types[2]].has(ir::kHasBool)) {
    return report_condition_first(c, at);
  }
  if (ir::info(op).has(ir::kAtomic) && c[ir::store_type(types[0])].kind != TypeKind::kAtomic) {
    return c
        .error(arguments[0].expr, Code::kWrongArgument, "`{}` needs a pointer to an atomic, not {}", name,
               quote(c, arguments[0]))
        .help("declare the memory as {}, and pass its address with `&`",
              ir::is_wide_atomic(op) ? "`atomic<vec2u>`" : "`atomic<u32>` or `atomic<i32>`");
  }
  if (ir::info(op).has(ir::kAtomic) && c[ir::store_type(types[0])].has(ir::kHasWideAtomic) != ir::is_wide_atomic(op)) {
    return c
        .error(arguments[0].expr, Code::kWrongArgument, "`{}` cannot be used on {}", name,
               quote_stored(c, arguments[0]))
        .note({}, "`atomicStoreMin` and `atomicStoreMax` are for `atomic<vec2u>`, which has no other functions");
  }
  return report_wrong_arguments(c, op, arguments, nearest);
}

}  // namespace woad::check
