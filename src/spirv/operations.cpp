// Operators and builtin functions on values.
#include "ir/builtins.hpp"
#include "spirv/translations.hpp"
#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

// Of the first operand, or of the atomic that it points to.
Scalar first_scalar(const Writer& w, std::span<const ValueId> operands) {
  if (operands.empty()) return Scalar::kF32;
  const TypeId type = w.type_of(operands[0]);
  return ir::is_basic(type) ? ir::scalar_of(type) : w.module.types[ir::store_type(type)].scalar;
}

Id emit_with(Writer& w, spv::Op op, TypeId type, std::span<const ValueId> operands) {
  const Id result = w.emit(op, type);
  w.push_values(operands);
  return result;
}

Id write_multiply(Writer& w, TypeId type, ValueId a, ValueId b) {
  if (!ir::is_float(ir::scalar_of(type))) return emit_with(w, spv::OpIMul, type, std::array{a, b});
  if (ir::is_scalar(w.type_of(a)) && !ir::is_scalar(type)) std::swap(a, b);
  const TypeId left = w.type_of(a);
  const TypeId right = w.type_of(b);
  spv::Op op = ir::is_matrix(right) ? spv::OpVectorTimesMatrix : left == right ? spv::OpFMul : spv::OpVectorTimesScalar;
  if (ir::is_matrix(left)) {
    op = ir::is_matrix(right)   ? spv::OpMatrixTimesMatrix
         : ir::is_vector(right) ? spv::OpMatrixTimesVector
                                : spv::OpMatrixTimesScalar;
  }
  return emit_with(w, op, type, std::array{a, b});
}

Id write_conversion(Writer& w, TypeId type, ValueId value) {
  const Scalar from = ir::scalar_of(w.type_of(value));
  const Scalar to = ir::scalar_of(type);
  spv::Op op = spv::OpBitcast;
  if (ir::is_float(from)) {
    op = ir::is_float(to) ? spv::OpFConvert : to == Scalar::kI32 ? spv::OpConvertFToS : spv::OpConvertFToU;
  } else if (ir::is_float(to)) {
    op = from == Scalar::kI32 ? spv::OpConvertSToF : spv::OpConvertUToF;
  }
  return emit_with(w, op, type, {&value, 1});
}

Id write_subgroup_operation(Writer& w, const ir::Inst& inst, spv::Op op, spv::GroupOperation scan) {
  w.require(spv::CapabilityGroupNonUniform);
  const Id scope = w.u32(spv::ScopeSubgroup);
  const Id result = w.emit(op, inst.type, {scope});
  if (scan != spv::GroupOperationMax) w.body.push(scan);
  w.push_values(w.module.code.operands(inst));
  if (op == spv::OpGroupNonUniformQuadSwap) {
    w.body.push(w.u32(inst.op == Op::kQuadSwapX ? 0 : inst.op == Op::kQuadSwapY ? 1 : 2));
  }
  return result;
}

Id write_special(Writer& w, const ir::Inst& inst, std::span<const ValueId> operands) {
  Id result = 0;
  switch (inst.op) {
    case Op::kMultiply: return write_multiply(w, inst.type, operands[0], operands[1]);
    case Op::kConvert: return write_conversion(w, inst.type, operands[0]);
    case Op::kSelect: return emit_with(w, spv::OpSelect, inst.type, std::array{operands[2], operands[1], operands[0]});
    case Op::kMember:
      result = emit_with(w, spv::OpCompositeExtract, inst.type, operands);
      w.body.push(inst.detail);
      return result;
    case Op::kInsert:
      result = emit_with(w, spv::OpCompositeInsert, inst.type, std::array{operands[1], operands[0]});
      w.body.push(inst.detail);
      return result;
    case Op::kSwizzle:
      result = emit_with(w, spv::OpVectorShuffle, inst.type, std::array{operands[0], operands[0]});
      for (uint32_t i = 0; i < ir::rows_of(inst.type); ++i) w.body.push(ir::swizzle_component(inst.detail, i));
      return result;
    case Op::kConstruct:
      result = emit_with(w, spv::OpCompositeConstruct, inst.type, operands);
      for (uint32_t i = 1; ir::is_vector(inst.type) && operands.size() == 1 && i < ir::rows_of(inst.type); ++i) {
        w.push_values(operands);
      }
      return result;
    case Op::kPrint: return write_print(w, inst);
    default:
      if (ir::info(inst.op).has(ir::kSubgroupMatrix)) return write_matrix_operation(w, inst);
      return ir::info(inst.op).has(ir::kBarrier) ? write_barrier(w, inst.op) : write_image_operation(w, inst);
  }
}

}  // namespace

Id write_operation(Writer& w, const ir::Inst& inst) {
  const auto operands = w.module.code.operands(inst);
  const Translation& row = translation(inst.op);
  if (row.form == Translation::Form::kSpecial) return write_special(w, inst, operands);
  if (row.capability != spv::CapabilityShader) w.require(row.capability);
  const uint32_t code = row.code(first_scalar(w, operands));
  const auto op = static_cast<spv::Op>(code);
  switch (row.form) {
    case Translation::Form::kAtomic: return write_atomic(w, inst, op);
    case Translation::Form::kSubgroup: return write_subgroup_operation(w, inst, op, row.scan);
    case Translation::Form::kGlsl: {
      const Id result = w.emit(spv::OpExtInst, inst.type, {w.import(Import::kGlsl), code});
      w.push_values(operands);
      return result;
    }
    default: return emit_with(w, op, inst.type, operands);
  }
}

}  // namespace woad::spirv
