// Expressions, with no more parentheses than a reader needs.
#include "text/printer.hpp"

namespace woad::text {
namespace {

constexpr std::string_view kComponents = "xyzw";

constexpr Binds tighter(Binds binds) { return static_cast<Binds>(raw(binds) + 1); }

// Few readers know how C ranks its bitwise operators and shifts, so they all count as one, and never mix.
Binds binds_of(Op op) {
  if (ir::is_comparison(op)) return Binds::kComparison;
  switch (op) {
    case Op::kLogicalOr: return Binds::kOr;
    case Op::kLogicalAnd: return Binds::kAnd;
    case Op::kAdd:
    case Op::kSubtract: return Binds::kSum;
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder: return Binds::kProduct;
    default: return Binds::kBitwise;
  }
}

Op opposite_of(Op comparison) {
  switch (comparison) {
    case Op::kEqual: return Op::kNotEqual;
    case Op::kNotEqual: return Op::kEqual;
    case Op::kLess: return Op::kGreaterEqual;
    case Op::kLessEqual: return Op::kGreater;
    case Op::kGreater: return Op::kLessEqual;
    default: return Op::kLess;
  }
}

}  // namespace

void Printer::expression(ValueId value, Binds context) {
  if (!ir::is_inst(value)) {
    return ir::is_constant(value) ? constant(ir::as_constant(value), context)
                                  : void(out << global(ir::as_global(value)));
  }
  const std::string_view name = name_of(value);
  name.empty() ? expression(module.code[value], context) : void(out << name);
}

void Printer::expression(const Inst& inst, Binds context) {
  const auto values = operands(inst);
  const uint32_t outer_position = std::exchange(position_, inst.position);
  switch (inst.op) {
    case Op::kLoad: ir::is_inst(root(values[0])) ? load_own(inst) : load(inst, context); break;
    case Op::kAccess:
      place(ir::make_value(ir::ValueKind::kInst, static_cast<uint32_t>(&inst - module.code.insts.data())));
      break;
    case Op::kCopy: expression(values[0], context); break;
    case Op::kMember: {
      const TypeId whole = type_of(values[0]);
      expression(values[0], Binds::kPostfix);
      if (ir::is_vector(whole) || (*this)[whole].kind == TypeKind::kStruct) {
        out << '.' << (ir::is_vector(whole) ? kComponents.substr(inst.detail, 1) : member_name(whole, inst.detail));
      } else {
        out << '[' << inst.detail << ']';
      }
      break;
    }
    case Op::kIndex:
      expression(values[0], Binds::kPostfix);
      step(type_of(values[0]), values[1]);
      break;
    case Op::kSwizzle:
      expression(values[0], Binds::kPostfix);
      out << '.';
      for (uint32_t i = 0; i < ir::rows_of(inst.type); ++i) out << kComponents[ir::swizzle_component(inst.detail, i)];
      break;
    case Op::kConstruct:
      ir::is_vector(inst.type) && values.size() == 1 ? splat(inst.type, values[0], context) : construct(inst);
      break;
    case Op::kCall:
      out << function_name(FunctionId{inst.detail});
      pattern("($*", inst);
      more_arguments(FunctionId{inst.detail}, values.empty() ? "" : ", ");
      out << ')';
      break;
    default:
      (ir::is_operator(inst.op) || inst.op == Op::kSelect) && is_plain(inst) ? plain_operation(inst, context)
                                                                             : operation(inst, context);
  }
  position_ = outer_position;
}

void Printer::plain_operation(const Inst& inst, Binds context) {
  const auto values = operands(inst);
  if (inst.op == Op::kSelect) {
    return parenthesize(Binds::kAny, context, [&] {
      expression(values[2], Binds::kOr);
      out << " ? ";
      expression(values[1], Binds::kOr);
      out << " : ";
      expression(values[0], Binds::kOr);
    });
  }
  if (values.size() == 1) {
    return parenthesize(Binds::kUnary, context, [&] {
      out << ir::info(inst.op).name;
      expression(values[0], Binds::kPostfix);
    });
  }
  Op op = inst.op;
  if (inst.type == TypeId::kBool && (op == Op::kAnd || op == Op::kOr)) {
    op = op == Op::kAnd ? Op::kLogicalAnd : Op::kLogicalOr;
  }
  infix(op, values[0], values[1], context);
}

void Printer::infix(Op op, ValueId left, ValueId right, Binds context) {
  const Binds own = binds_of(op);
  Binds of_right = own == Binds::kBitwise ? Binds::kUnary : own <= Binds::kAnd ? Binds::kComparison : tighter(own);
  Binds of_left = own >= Binds::kSum ? own : of_right;
  // A chain of one operator needs none.
  const Op chained = op == Op::kLogicalAnd ? Op::kAnd : op == Op::kLogicalOr ? Op::kOr : op;
  if (const Inst* first = inlined(left);
      first != nullptr && first->op == chained && chained >= Op::kAnd && chained <= Op::kXor) {
    of_left = own;
  }
  parenthesize(own, context, [&] {
    expression(left, of_left);
    out << ' ' << ir::info(op).name << ' ';
    expression(right, of_right);
  });
}

// A comparison of floats has no opposite, for NaN's sake.
void Printer::negated(ValueId condition) {
  const Inst* const inst = inlined(condition);
  if (inst != nullptr && inst->op == Op::kNot) return expression(operands(*inst)[0]);
  if (inst != nullptr && ir::is_comparison(inst->op) && !ir::is_float(ir::scalar_of(type_of(operands(*inst)[0])))) {
    return infix(opposite_of(inst->op), operands(*inst)[0], operands(*inst)[1], Binds::kAny);
  }
  out << '!';
  expression(condition, Binds::kPostfix);
}

void Printer::pattern(std::string_view text, TypeId result, std::span<const ValueId> values) {
  for (size_t at = 0; at < text.size(); ++at) {
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    const bool is_operand = next >= '0' && next <= '9';
    if (text[at] != '$' && !(text[at] == '#' && is_operand)) {
      out << text[at];
    } else if (is_operand) {
      expression(values[static_cast<size_t>(next - '0')], text[at++] == '#' ? Binds::kPostfix : Binds::kAny);
    } else if (text[++at] == '*') {
      for (size_t i = 0; i < values.size(); ++i) {
        if (i != 0) out << ", ";
        expression(values[i]);
      }
    } else if (next == 'T' || next == 'S') {
      out << type(next == 'T' ? result : ir::basic_type((*this)[result].scalar));
    } else {
      const Scalar scalar = next == 'U'   ? Scalar::kU32
                            : next == 'I' ? Scalar::kI32
                            : next == 'F' ? Scalar::kF32
                                          : Scalar::kBool;
      out << type(ir::with_scalar(result, scalar));
    }
  }
}

void Printer::call(std::string_view name, std::span<const ValueId> arguments) {
  out << name;
  pattern("($*)", TypeId::kVoid, arguments);
}

void Printer::splat(TypeId vector, ValueId component, Binds context) {
  parenthesize(filling_binds(), context, [&] { pattern(splat_pattern(), vector, {&component, 1}); });
}

void Printer::construct(const Inst& inst) { pattern("$T($*)", inst); }

uint32_t Printer::known_index(ValueId index) const {
  return ir::is_constant(index) ? static_cast<uint32_t>(module.constants.as_integer(ir::as_constant(index))) : 0;
}

std::pair<TypeId, uint32_t> Printer::last_step(ValueId pointer) const {
  if (!module.code.is(pointer, Op::kAccess)) return {TypeId::kVoid, 0};
  const auto chain = operands(module.code[pointer]);
  TypeId whole = ir::store_type(type_of(chain[0]));
  for (const ValueId index : chain.subspan(1, chain.size() - 2)) whole = module.types.part(whole, known_index(index));
  return {whole, known_index(chain.back())};
}

void Printer::step(TypeId whole, ValueId index) {
  if (!ir::is_constant(index)) {
    out << '[';
    expression(index);
    out << ']';
    return;
  }
  const uint32_t number = known_index(index);
  if ((*this)[whole].kind == TypeKind::kStruct) {
    out << '.' << member_name(whole, number);
  } else if (ir::is_vector(whole)) {
    out << '.' << kComponents[number];
  } else {
    out << '[' << number << (number > INT32_MAX ? "u]" : "]");
  }
}

void Printer::path(ValueId pointer, size_t left_out) {
  if (!module.code.is(pointer, Op::kAccess)) return;
  const auto chain = operands(module.code[pointer]);
  TypeId whole = ir::store_type(type_of(chain[0]));
  for (const ValueId index : chain.subspan(1, chain.size() - 1 - left_out)) {
    step(whole, index);
    whole = module.types.part(whole, known_index(index));
  }
}

void Printer::place(ValueId pointer) {
  expression(root(pointer), Binds::kPostfix);
  path(pointer);
}

void Printer::byte_offset(ValueId pointer, uint32_t more) {
  std::string_view separator;
  const auto chain = module.code.is(pointer, Op::kAccess) ? operands(module.code[pointer]) : std::span(&pointer, 1);
  TypeId whole = ir::store_type(type_of(chain[0]));
  for (const ValueId index : chain.subspan(1)) {
    const uint32_t known = known_index(index);
    more += module.types.part_offset(whole, known);
    whole = module.types.part(whole, known);
    if (ir::is_constant(index)) continue;
    out << std::exchange(separator, " + ");
    type_of(index) == TypeId::kU32 ? expression(index, Binds::kProduct) : pattern("$U($0)", TypeId::kU32, {&index, 1});
    out << " * ";
    number(Scalar::kU32, (*this)[whole].stride());
  }
  if (more == 0 && !separator.empty()) return;
  out << separator;
  number(Scalar::kU32, more);
}

bool Printer::is_one(ValueId value) const {
  return ir::is_constant(value) && (type_of(value) == TypeId::kI32 || type_of(value) == TypeId::kU32) &&
         module.constants.as_integer(ir::as_constant(value)) == 1;
}

void Printer::load(const Inst& inst, Binds /*context*/) { place(operands(inst)[0]); }
void Printer::store(ValueId pointer, ValueId value) { assign(pointer, value); }

void Printer::assign(ValueId pointer, ValueId value) {
  place(pointer);
  const Inst* const inst = inlined(value);
  const bool is_arithmetic = inst != nullptr && inst->op >= Op::kAdd && inst->op <= Op::kShiftRight &&
                             ir::scalar_of(inst->type) != Scalar::kBool && is_plain(*inst);
  const Inst* const old = is_arithmetic ? inlined(operands(*inst)[0]) : nullptr;
  // Not every language has `v *= m`.
  if (old == nullptr || old->op != Op::kLoad || operands(*old)[0] != pointer || old->type != inst->type ||
      ir::is_matrix(type_of(operands(*inst)[1]))) {
    out << " = ";
    return expression(value);
  }
  const ValueId change = operands(*inst)[1];
  if (is_one(change) && ir::is_scalar(inst->type) && (inst->op == Op::kAdd || inst->op == Op::kSubtract)) {
    return void(out << (inst->op == Op::kAdd ? "++" : "--"));
  }
  out << ' ' << ir::info(inst->op).name << "= ";
  expression(change);
}

}  // namespace woad::text
