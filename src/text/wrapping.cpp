// Signed arithmetic that wraps around, for a language in which its overflow is undefined.
#include "text/printer.hpp"

namespace woad::text {

bool Printer::must_wrap(const Inst& inst) {
  if (!ir::is_basic(inst.type) || ir::scalar_of(inst.type) != Scalar::kI32) return false;
  if (inst.op == Op::kNegate || inst.op == Op::kShiftLeft) return true;
  return inst.op >= Op::kAdd && inst.op <= Op::kMultiply && inst.detail != ir::kCannotWrap;
}

void Printer::wrapping_operation(const Inst& inst) {
  out << type(inst.type) << '(';
  unsigned_operation(inst, Binds::kAny);
  out << ')';
}

void Printer::unsigned_operation(const Inst& inst, Binds context) {
  const auto values = operands(inst);
  const Binds own = inst.op == Op::kShiftLeft  ? Binds::kBitwise
                    : inst.op == Op::kMultiply ? Binds::kProduct
                                               : Binds::kSum;
  parenthesize(own, context, [&] {
    inst.op == Op::kNegate ? void(out << "0u") : as_unsigned(values[0], own == Binds::kBitwise ? Binds::kUnary : own);
    out << ' ' << ir::info(inst.op).name << ' ';
    as_unsigned(values.back(), own == Binds::kSum ? Binds::kProduct : Binds::kUnary);
  });
}

// A chain of operations that wrap is converted only at its ends.
void Printer::as_unsigned(ValueId value, Binds context) {
  const TypeId from = type_of(value);
  if (ir::scalar_of(from) == Scalar::kU32) return expression(value, context);
  if (ir::is_constant(value) && ir::is_scalar(from)) {
    return number(Scalar::kU32, static_cast<uint32_t>(module.constants.as_integer(ir::as_constant(value))));
  }
  if (const Inst* const inst = inlined(value)) {
    if (must_wrap(*inst)) return unsigned_operation(*inst, context);
    const bool is_cast = inst->op == Op::kBitcast || inst->op == Op::kConvert;
    if (is_cast && type_of(operands(*inst)[0]) == ir::with_scalar(from, Scalar::kU32)) {
      return expression(operands(*inst)[0], context);
    }
  }
  pattern("$U($0)", from, {&value, 1});
}

}  // namespace woad::text
