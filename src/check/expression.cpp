// Literals, names and operators.
#include <utility>

#include "check/explain.hpp"
#include "syntax/number.hpp"

namespace woad::check {
namespace {

using Form = Operand::Form;

Operand out_of_range(Checker& c, ExprId id, TypeId type) {
  const std::string range = c[type].has(ir::kAbstract) ? "any number" : quote(c, type);
  return c.error(id, Code::kLiteralRange, "this literal is out of the range of {}", range);
}

Operand integer_literal(Checker& c, ExprId id, std::string_view text) {
  const auto literal = syntax::parse_integer(text);
  if (!literal) return out_of_range(c, id, TypeId::kAbstractInt);
  const TypeId type = literal->suffix == 'u'   ? TypeId::kU32
                      : literal->suffix == 'i' ? TypeId::kI32
                                               : TypeId::kAbstractInt;
  if (literal->suffix != 0 && literal->value > (type == TypeId::kU32 ? int64_t{UINT32_MAX} : INT32_MAX)) {
    return out_of_range(c, id, type);
  }
  return {ir::make_value(c.module.constants.integer(type, literal->value)), type, id};
}

Operand float_literal(Checker& c, ExprId id, std::string_view text) {
  const auto literal = syntax::parse_float(text);
  if (!literal) return out_of_range(c, id, TypeId::kAbstractFloat);
  const ir::ConstId abstract = c.module.constants.floating(TypeId::kAbstractFloat, literal->value);
  if (literal->suffix == 0) return constant(c, id, abstract);

  const TypeId type = literal->suffix == 'h' ? TypeId::kF16 : TypeId::kF32;
  if (type == TypeId::kF16) c.require(ir::Extension::kF16, c.tree[id].token);
  const ir::ConstId value = c.evaluator.convert(abstract, type);
  if (value == ir::ConstId::kNone) return out_of_range(c, id, type);
  if (literal->is_hex && (!literal->is_exact || c.module.constants.as_float(value) != literal->value)) {
    return c.error(id, Code::kLiteralRange, "{} cannot hold this hexadecimal literal exactly", quote(c, type));
  }
  return constant(c, id, value);
}

Operand check_literal(Checker& c, ExprId id) {
  const TokenId token = c.tree[id].token;
  switch (c.tree[token].kind) {
    case TokenKind::kInteger: return integer_literal(c, id, c.text(token));
    case TokenKind::kFloat: return float_literal(c, id, c.text(token));
    default: return constant(c, id, c.module.constants.boolean(c.tree[token].kind == TokenKind::kTrue));
  }
}

// WGSL "Address Spaces": what naming a module-scope variable says of the function's stage.
void note_variable_use(Checker& c, TypeId pointer, TokenId name) {
  const Space space = ir::space_of(pointer);
  if (space == Space::kWorkgroup) {
    c.function.effects |= ir::kUsesWorkgroup;
    c.forbid(kVertexStage | kFragmentStage, {.cause = name, .is_variable = true});
  } else if (space == Space::kStorage || space == Space::kHandle) {
    const ir::Access access =
        space == Space::kStorage ? ir::access_of(pointer) : c[ir::store_type(pointer)].texture.access;
    if (access != ir::Access::kRead) c.forbid(kVertexStage, {.cause = name, .is_variable = true});
  }
}

Operand check_name(Checker& c, ExprId id) {
  const DeclId decl = c.resolution.targets[id];
  const DeclKind kind = decl == DeclId::kNone ? DeclKind::kAlias : c.tree[decl].kind;
  if (kind == DeclKind::kAlias || kind == DeclKind::kStruct || kind == DeclKind::kFunction) {
    return report_misused_name(c, id, Role::kValue);
  }
  const Expr& expr = c.tree[id];
  if (!expr.arguments().empty()) {
    return c.error(id, Code::kTemplateArguments, "`{}` takes no template arguments", c.text(expr.token));
  }
  const Entity entity = c.entities[decl];
  if (kind != DeclKind::kVar || entity.type == TypeId::kError) return {entity.value, entity.type, id};
  if (ir::kind_of(entity.value) == ir::ValueKind::kGlobal) note_variable_use(c, entity.type, expr.token);
  return {entity.value, entity.type, id, Form::kReference};
}

Operand address_of(Checker& c, ExprId id, Operand operand) {
  if (!operand.ok()) return {};
  if (operand.form == Form::kValue) {
    const Report report = c.error(id, Code::kNoAddress, "`&` needs a `var`, or a part of one");
    if (ir::is_pointer(operand.type)) {
      return report.guess(c.span(c.tree[id].token), "", "this is a pointer already; remove the `&`");
    }
    const DeclId root = report.is_kept() ? root_declaration(c, operand.expr) : DeclId::kNone;
    if (root == DeclId::kNone || c.tree[root].kind != DeclKind::kLet) return report;
    return report.guess(c.span(c.tree[root].keyword), "var", "a `let` has no address; declare it with `var`");
  }
  if (operand.form != Form::kReference) {
    return c.error(id, Code::kNoAddress, "the components of a vector have no address")
        .help("take the address of the whole vector");
  }
  if (ir::space_of(operand.type) == Space::kHandle) {
    return c.error(id, Code::kNoAddress, "textures and samplers have no address")
        .guess(c.span(c.tree[id].token), "", "pass it as it is, without `&`");
  }
  return {operand.value, operand.type, id};
}

Operand check_unary(Checker& c, ExprId id) {
  const TokenKind token = c.tree[c.tree[id].token].kind;
  if (token == TokenKind::kAnd) return address_of(c, id, check_expr(c, c.tree[id].left));
  Operand operand = check_value(c, c.tree[id].left);
  if (!operand.ok()) return {};
  if (token == TokenKind::kStar) {
    if (!ir::is_pointer(operand.type)) {
      const Report report = c.error(id, Code::kNotPointer, "`*` needs a pointer, not {}", quote(c, operand));
      const bool is_power = c.tree[TokenId{raw(c.tree[id].token) - 1}].kind == TokenKind::kStar;
      return is_power ? report.help("WGSL has no `**`; write `pow(x, y)`") : report;
    }
    return {operand.value, operand.type, id, Form::kReference};
  }
  const Op op = token == TokenKind::kMinus ? Op::kNegate : token == TokenKind::kBang ? Op::kNot : Op::kComplement;
  return apply_overload(c, id, op, {&operand, 1});
}

// `a && b` is `if a { b } else { false }`, and `a || b` is `if !a { b } else { true }`.
Operand check_short_circuit(Checker& c, ExprId id, Op op, Operand left) {
  const bool decider = op == Op::kLogicalOr;
  left = check_condition(c, left);
  const bool is_decided =
      ir::is_constant(left.value) && c.module.constants.as_bool(ir::as_constant(left.value)) == decider;
  const ValueId shortcut = ir::make_value(c.module.constants.boolean(decider));

  ir::Code& code = c.module.code;
  const uint32_t start = size32(code.insts);
  c.emit(id, Op::kIf, TypeId::kVoid, {left.value});
  if (decider) c.emit(id, Op::kElse, TypeId::kVoid, {shortcut});
  const uint32_t right_start = size32(code.insts);
  open_branch(c, c.tree[id].token);
  const bool was_unevaluated = std::exchange(c.is_unevaluated, c.is_unevaluated || is_decided);
  const Operand right = check_condition(c, check_value(c, c.tree[id].right()));
  c.is_unevaluated = was_unevaluated;
  --c.branch_depth;

  const bool are_sound = left.ok() && right.ok();
  if (code.insts.size() == right_start) {
    // There is nothing to skip, so no branch is needed.
    code.operand_pool.resize(code.insts[start].first_operand);
    code.insts.resize(start);
    if (!are_sound) return {};
    const bool is_runtime = ir::is_runtime(left.value) || ir::is_runtime(right.value);
    return apply(c, id, is_runtime ? (decider ? Op::kOr : Op::kAnd) : op, TypeId::kBool, std::array{left, right});
  }
  if (!decider) c.emit(id, Op::kElse, TypeId::kVoid, {right.value});
  const ValueId result = c.emit(id, Op::kEndIf, TypeId::kBool, {decider ? right.value : shortcut});
  return are_sound ? Operand{result, TypeId::kBool, id} : Operand{};
}

// A chain such as `a + b + c` leans left, and may be too long for recursion.
Operand check_binary(Checker& c, ExprId id) {
  ScratchList<ExprId> chain(c.expr_stack);
  for (; c.tree[id].kind == ExprKind::kBinary; id = c.tree[id].left) chain.add(id);
  Operand left = check_value(c, id);
  for (uint32_t i = chain.size(); i-- > 0;) {
    const ExprId link = chain[i];
    const Op op = binary_op(c.tree[c.tree[link].token].kind);
    if (op == Op::kLogicalAnd || op == Op::kLogicalOr) {
      left = check_short_circuit(c, link, op, left);
    } else {
      std::array operands = {left, check_value(c, c.tree[link].right())};
      left = all_ok(operands) ? apply_overload(c, link, op, operands) : Operand{};
    }
    if (c.records != nullptr) record(c, link, left);
  }
  return left;
}

Report report_unloadable(Checker& c, const Operand& reference) {
  const Report report =
      c.error(reference.expr, Code::kNotLoadable, "{} cannot be used as a value", quote_stored(c, reference));
  if (!report.is_kept()) return report;
  const syntax::Token* const token = &c.tree[c.tree.first_token(reference.expr)];
  const std::string_view callee = token[-1].kind == TokenKind::kLeftParen ? c.source.text(token[-2].span) : "";
  const std::optional<Op> op = ir::find_builtin_function(callee);
  if (op && !ir::info(*op).has(ir::kConst)) return wrap(c, report, reference.expr, "&", "", "pass its address", false);
  if (c[ir::store_type(reference.type)].has(ir::kHasWideAtomic)) {
    return report.note({}, "a shader can only write a 64-bit atomic; to read it, bind the buffer again as `vec2u`");
  }
  if (c[ir::store_type(reference.type)].kind == TypeKind::kAtomic) {
    return wrap(c, report, reference.expr, "atomicLoad(&", ")", "read it with `atomicLoad`", false);
  }
  return report.help("use one of its parts, or take its address with `&`");
}

Operand check_by_kind(Checker& c, ExprId id) {
  switch (c.tree[id].kind) {
    case ExprKind::kLiteral: return check_literal(c, id);
    case ExprKind::kName: return check_name(c, id);
    case ExprKind::kCall: return check_call(c, id, false);
    case ExprKind::kParen: return check_expr(c, c.tree[id].left);
    case ExprKind::kUnary: return check_unary(c, id);
    case ExprKind::kBinary: return check_binary(c, id);
    case ExprKind::kIndex: return check_index(c, id);
    case ExprKind::kError: return {};
    case ExprKind::kMember: break;
  }
  return check_member(c, id);
}

// Apart, so that `check_expr` needs no frame.
[[gnu::cold, gnu::noinline]] Operand check_and_record(Checker& c, ExprId id) {
  return record(c, id, check_by_kind(c, id));
}

}  // namespace

Op binary_op(TokenKind token) {
  switch (token) {
    case TokenKind::kPlus: return Op::kAdd;
    case TokenKind::kMinus: return Op::kSubtract;
    case TokenKind::kStar: return Op::kMultiply;
    case TokenKind::kSlash: return Op::kDivide;
    case TokenKind::kPercent: return Op::kRemainder;
    case TokenKind::kAnd: return Op::kAnd;
    case TokenKind::kOr: return Op::kOr;
    case TokenKind::kCaret: return Op::kXor;
    case TokenKind::kShiftLeft: return Op::kShiftLeft;
    case TokenKind::kShiftRight: return Op::kShiftRight;
    case TokenKind::kEqualEqual: return Op::kEqual;
    case TokenKind::kBangEqual: return Op::kNotEqual;
    case TokenKind::kLess: return Op::kLess;
    case TokenKind::kLessEqual: return Op::kLessEqual;
    case TokenKind::kGreater: return Op::kGreater;
    case TokenKind::kGreaterEqual: return Op::kGreaterEqual;
    case TokenKind::kAndAnd: return Op::kLogicalAnd;
    default: assert(token == TokenKind::kOrOr); return Op::kLogicalOr;
  }
}

Operand load_reference(Checker& c, Operand reference) {
  const TypeId type = ir::store_type(reference.type);
  if (!ir::is_basic(type) && !c[type].is_constructible() && !c[type].is_handle()) {
    return report_unloadable(c, reference);
  }
  const ValueId value = c.emit(reference.expr, Op::kLoad, type, {reference.value});
  if (reference.form != Form::kSwizzle) return {value, type, reference.expr};
  const TypeId result = ir::basic_type(ir::scalar_of(type), reference.swizzle_size);
  return {c.emit(reference.expr, Op::kSwizzle, result, {value}, reference.swizzle), result, reference.expr};
}

Operand check_expr(Checker& c, ExprId id) {
  return c.records == nullptr ? check_by_kind(c, id) : check_and_record(c, id);
}

}  // namespace woad::check
