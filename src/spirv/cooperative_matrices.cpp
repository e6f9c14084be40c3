// Subgroup matrices, as SPV_KHR_cooperative_matrix has them.
#include "ir/subgroup_matrix.hpp"
#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

// Debian 12's SPIRV-Headers are older than the extension.
constexpr auto kOpType = static_cast<spv::Op>(4456);
constexpr auto kOpLoad = static_cast<spv::Op>(4457);
constexpr auto kOpStore = static_cast<spv::Op>(4458);
constexpr auto kOpMulAdd = static_cast<spv::Op>(4459);
constexpr uint32_t kSignedFactors = 0x1 | 0x2;
constexpr uint32_t kSignedSums = 0x4 | 0x8;
static_assert(raw(ir::MatrixUse::kLeft) == 0 && raw(ir::MatrixUse::kRight) == 1 && raw(ir::MatrixUse::kResult) == 2);
static_assert(raw(ir::Majorness::kRow) == 0 && raw(ir::Majorness::kColumn) == 1);

Id fill(Writer& w, TypeId type, ValueId scalar) {
  const TypeId component = ir::matrix_component(w.module.types[type]);
  Id value = w.value(scalar);
  if (ir::is_narrow(component)) {
    value = w.emit(component == TypeId::kI8 ? spv::OpSConvert : spv::OpUConvert, component, {value});
  }
  return w.emit(spv::OpCompositeConstruct, type, {value});
}

Id transfer(Writer& w, const ir::Inst& inst, std::span<const ValueId> operands) {
  const Id layout = w.u32(raw(ir::majorness_of(inst.detail)));
  Id result = 0;
  if (inst.op == Op::kSubgroupMatrixLoad) {
    result = w.emit(kOpLoad, inst.type, {w.value(operands[0]), layout, w.value(operands[1])});
  } else {
    w.body.add(kOpStore, {w.value(operands[0]), w.value(operands[1]), layout, w.value(operands[2])});
  }
  push_memory_operands(w, operands[0]);
  return result;
}

Id multiply_accumulate(Writer& w, TypeId type, std::span<const ValueId> operands) {
  const auto is_signed = [&](ValueId matrix) { return w.module.types[w.type_of(matrix)].scalar == Scalar::kI32; };
  const Id result = w.emit(kOpMulAdd, type);
  w.push_values(operands);
  const uint32_t signs = (is_signed(operands[0]) ? kSignedFactors : 0) | (is_signed(operands[2]) ? kSignedSums : 0);
  if (signs != 0) w.body.push(signs);
  return result;
}

}  // namespace

Id cooperative_matrix_type(Writer& w, const ir::Type& matrix) {
  w.require(kCapabilityCooperativeMatrix);
  const ir::MatrixShape shape = matrix.shape;
  return w.unique_type(kOpType, std::array{w.type(ir::matrix_component(matrix)), w.u32(spv::ScopeSubgroup),
                                           w.u32(shape.rows), w.u32(shape.columns), w.u32(raw(shape.use))});
}

Id write_matrix_operation(Writer& w, const ir::Inst& inst) {
  const auto operands = w.module.code.operands(inst);
  const auto with_scalar = [&](spv::Op for_floats, spv::Op for_integers) {
    const spv::Op op = ir::is_float(w.module.types[inst.type].scalar) ? for_floats : for_integers;
    return w.emit(op, inst.type, {w.value(operands[0]), fill(w, inst.type, operands[1])});
  };
  switch (inst.op) {
    case Op::kFill: return fill(w, inst.type, operands[0]);
    case Op::kSubgroupMatrixScalarAdd: return with_scalar(spv::OpFAdd, spv::OpIAdd);
    case Op::kSubgroupMatrixScalarSubtract: return with_scalar(spv::OpFSub, spv::OpISub);
    case Op::kSubgroupMatrixScalarMultiply: return with_scalar(spv::OpFMul, spv::OpIMul);
    case Op::kSubgroupMatrixMultiplyAccumulate: return multiply_accumulate(w, inst.type, operands);
    default: return transfer(w, inst, operands);
  }
}

}  // namespace woad::spirv
