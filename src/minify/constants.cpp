// Const-expressions: their value where that is shorter, and no more of their type than their context needs.
#include "ir/builtins.hpp"
#include "minify/printer.hpp"
#include "syntax/number.hpp"

namespace woad::minify {

using ir::Scalar;

bool Printer::can_fold(ExprId id) const {
  if (!p_.is_constant(id)) return false;
  const TypeId type = p_.record(id).converted_type;
  if (!ir::is_scalar(type) && (!ir::is_vector(type) || plan_.hides_types)) return false;
  const ir::Constants& constants = p_.module.constants;
  const int64_t lowest = type == TypeId::kI32 ? INT32_MIN : INT64_MIN;
  for (uint32_t i = 0; i < ir::rows_of(type) && ir::is_integer(ir::scalar_of(type)); ++i) {
    if (constants.as_integer(constants.element(p_.constant(id), i)) == lowest) return false;
  }
  return true;
}

bool Printer::can_be_exact(ExprId id) const {
  return p_.record(id).type == p_.record(id).converted_type || can_fold(id);
}

// For a scalar or vector.
Shows Printer::what_to_show(ExprId id, Typing typing) const {
  const check::ExprRecord& record = p_.record(id);
  const Scalar own = ir::scalar_of(record.type);
  const Scalar converted = ir::scalar_of(record.converted_type);
  switch (typing) {
    case Typing::kImplied: return Shows::kNothing;
    case Typing::kAnyInteger:
      return p_.module.constants.as_integer(p_.constant(id)) <= INT32_MAX ? Shows::kNothing : Shows::kType;
    case Typing::kDefault: return converted == Scalar::kI32 || converted == Scalar::kF32 ? Shows::kKind : Shows::kType;
    case Typing::kOwn:
      if (ir::is_abstract(own)) return Shows::kKind;
      break;
    case Typing::kExact: break;
  }
  return Shows::kType;
}

// Says whether it has printed the value.
bool Printer::fold(ExprId id, Typing typing) {
  if (!can_fold(id)) return false;
  const ir::Constants& constants = p_.module.constants;
  const ConstId value = p_.constant(id);
  const TypeId type = constants.type(value);
  if (ir::is_scalar(type)) {
    const bool was_hex = p_.op(id) == TokenKind::kInteger && p_.text(p_[id].token).find_first_of("xX") == 1;
    out_.add(Literal(constants, value, what_to_show(id, typing), was_hex).text());
    return true;
  }

  const bool is_abstract = ir::is_abstract(ir::scalar_of(type));
  if (is_abstract) {
    out_.add(std::array{"vec2", "vec3", "vec4"}[ir::rows_of(type) - 2]);
  } else {
    out_.add(ir::scalar_of(type) == Scalar::kBool && !constants[value].is_zero ? Mark::Kind::kInferredType
                                                                               : Mark::Kind::kType,
             type);
  }
  const bool is_splat = constants[value].form == ir::Constant::Form::kSplat;
  const uint32_t count = constants[value].is_zero && !is_abstract ? 0 : is_splat ? 1 : ir::rows_of(type);
  out_.add("(");
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_.add(",");
    const bool tells_kind = is_abstract && i == 0 && typing != Typing::kImplied;
    out_.add(Literal(constants, constants.element(value, i), tells_kind ? Shows::kKind : Shows::kNothing).text());
  }
  out_.add(")");
  return true;
}

// The shorter of the value and the expression.
void Printer::constant(ExprId id, Typing typing, Slot slot) {
  const Draft::Position start = out_.position();
  const bool followed_less = follows_less_;
  if (!fold(id, typing)) return operation(id, typing, slot);

  const check::ExprRecord& record = p_.record(id);
  const Scalar converted = ir::scalar_of(record.converted_type);
  const bool is_default = converted == ir::preferred(ir::conversions_of(ir::scalar_of(record.type)) & ~ir::kAbstracts);
  const bool needs_type = typing == Typing::kExact || (typing == Typing::kDefault && !is_default);
  const bool may_take_suffix = converted == Scalar::kF16 && p_.op(id) == TokenKind::kFloat;
  if (needs_type && record.type != record.converted_type && !may_take_suffix) return;
  // The digits of an f16 are those of its exact value, since compilers round to it in different ways.
  if (p_[id].kind == ExprKind::kLiteral && converted != Scalar::kF16) return;
  if (const DeclId named = p_.target(id); named != DeclId::kNone && plan_[named].is_inlined) return;

  const uint32_t folded_size = out_.position().size();
  out_.go_back(start);
  operation(id, typing, slot);
  if (out_.position().size() < folded_size) return;
  out_.go_back(start);
  follows_less_ = followed_less;
  fold(id, typing);
}

// One that is not folded.
void Printer::literal(ExprId id, Typing typing) {
  const std::string_view text = p_.text(p_[id].token);
  const auto number = p_.op(id) == TokenKind::kFloat ? syntax::parse_float(text) : std::nullopt;
  if (!number) return out_.add(text);
  const Shows shows = typing == Typing::kImplied ? Shows::kNothing : Shows::kType;
  const TypeId type = typing == Typing::kOwn ? p_.record(id).type : p_.record(id).converted_type;
  out_.add(Literal(number->value, ir::scalar_of(type), shows).text());
}

// A constant operand may become an abstract integer, the least that a number can say, if the overload stays the same.
std::array<Typing, 4> Printer::operand_typings(Op op, std::span<const ExprId> operands) const {
  std::array<Typing, 4> typings{};
  if (ir::info(op).overloads.empty()) return typings;
  std::array<TypeId, 4> types{};
  std::array<TypeId, 4> parameters{};
  std::array<bool, 4> is_constant{};
  bool are_constant = true;
  for (size_t i = 0; i < operands.size(); ++i) {
    const ExprId operand = shown(operands[i]);
    if (p_.record(operand).value == ir::ValueId::kNone) return typings;
    types[i] = p_.record(operand).type;
    parameters[i] = p_.record(operand).converted_type;
    is_constant[i] = p_.is_constant(operand);
    are_constant &= is_constant[i];
  }
  for (size_t i = operands.size(); i-- > 0;) {
    if (!is_constant[i] || !ir::is_basic(types[i]) || ir::is_matrix(types[i])) continue;
    const TypeId own = std::exchange(types[i], ir::with_scalar(types[i], Scalar::kAbstractInt));
    const auto signature = ir::resolve_overload(p_.module.types, op, {types.data(), operands.size()}, are_constant);
    if (signature &&
        std::equal(parameters.begin(), parameters.begin() + signature->arity, signature->parameters.begin())) {
      typings[i] = Typing::kImplied;
    } else {
      types[i] = own;
    }
  }
  return typings;
}

}  // namespace woad::minify
