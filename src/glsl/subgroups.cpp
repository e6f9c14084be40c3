// Subgroup functions, and subgroup matrices as GL_KHR_cooperative_matrix has them.
#include "glsl/printer.hpp"
#include "ir/subgroup_matrix.hpp"

namespace woad::glsl {
namespace {

struct SubgroupFunction {
  Feature feature;
  std::string_view name;  // Empty if it is WGSL's.
};

constexpr SubgroupFunction subgroup_function(Op op) {
  switch (op) {
    case Op::kSubgroupElect: return {Feature::kSubgroups};
    case Op::kSubgroupAll:
    case Op::kSubgroupAny: return {Feature::kVotes};
    case Op::kSubgroupBallot:
    case Op::kSubgroupBroadcast:
    case Op::kSubgroupBroadcastFirst: return {Feature::kBallots};
    case Op::kSubgroupShuffle:
    case Op::kSubgroupShuffleXor: return {Feature::kShuffles};
    case Op::kSubgroupShuffleDown:
    case Op::kSubgroupShuffleUp: return {Feature::kRelativeShuffles};
    case Op::kQuadBroadcast: return {Feature::kQuads, "subgroupQuadBroadcast"};
    case Op::kQuadSwapX: return {Feature::kQuads, "subgroupQuadSwapHorizontal"};
    case Op::kQuadSwapY: return {Feature::kQuads, "subgroupQuadSwapVertical"};
    case Op::kQuadSwapDiagonal: return {Feature::kQuads, "subgroupQuadSwapDiagonal"};
    default: return {Feature::kReductions};
  }
}

}  // namespace

void Printer::subgroup_operation(const Inst& inst) {
  const auto [feature, name] = subgroup_function(inst.op);
  require(feature);
  if (ir::scalar_of(inst.type) == Scalar::kF16) require(Feature::kF16InSubgroups);
  call(name.empty() ? ir::info(inst.op).name : name, operands(inst));
}

std::string_view Printer::unroll_hint() {
  require(Feature::kUnrolling);
  return "[[unroll]] ";
}

// `result` is empty for a store, and for a load that nothing uses.
void Printer::transfer_matrix(const Inst& inst, std::string_view result) {
  const auto values = operands(inst);
  const bool is_load = inst.op == Op::kSubgroupMatrixLoad;
  if (is_load && result.empty()) return;
  is_load ? void(begin_line() << "coopMatLoad(" << result << ", ") : pattern("coopMatStore($1, ", inst);
  expression(root(values[0]));
  path(values[0], 1);
  argument(operands(module.code[values[0]]).back());
  argument(values.back());
  const bool is_by_row = ir::majorness_of(inst.detail) == ir::Majorness::kRow;
  out << ", gl_CooperativeMatrixLayout" << (is_by_row ? "Row" : "Column") << "Major)" << (is_load ? ";\n" : "");
}

void Printer::matrix_operation(const Inst& inst, Binds context) {
  const auto sum = [&](std::string_view text) { parenthesize(Binds::kSum, context, [&] { pattern(text, inst); }); };
  switch (inst.op) {
    case Op::kFill: return pattern("$T($0)", inst);
    case Op::kSubgroupMatrixScalarAdd: return sum("#0 + $T($1)");
    case Op::kSubgroupMatrixScalarSubtract: return sum("#0 - $T($1)");
    case Op::kSubgroupMatrixScalarMultiply:
      return parenthesize(Binds::kProduct, context, [&] {
        pattern("#0 * ", inst);
        call(type(ir::matrix_component((*this)[inst.type])), operands(inst).last(1));
      });
    case Op::kSubgroupMatrixMultiplyAccumulate: return call("coopMatMulAdd", operands(inst));
    default: return transfer_matrix(inst, "");
  }
}

}  // namespace woad::glsl
