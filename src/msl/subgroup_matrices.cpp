// Subgroup matrices, as SIMD-group matrices.
#include "ir/subgroup_matrix.hpp"
#include "msl/printer.hpp"

namespace woad::msl {
namespace {

constexpr uint32_t kSide = 8;

// Metal has only products of these matrices. The constructor makes a diagonal one.
constexpr std::string_view kScalarAdd = R"($T woad_scalar_add($T matrix, $S scalar) {
    $T result;
    $T identity = $T($S(1));
    $T filled = metal::make_filled_simdgroup_matrix<$S, 8, 8>(scalar);
    metal::simdgroup_multiply_accumulate(result, identity, filled, matrix);
    return result;
}
)";
constexpr std::string_view kScalarMultiply = R"($T woad_scalar_multiply($T matrix, $S scalar) {
    $T result;
    $T diagonal = $T(scalar);
    metal::simdgroup_multiply(result, matrix, diagonal);
    return result;
}
)";

}  // namespace

std::string_view Printer::spell_subgroup_matrix(TypeId id) {
  const ir::Type& matrix = (*this)[id];
  if (!ir::is_float(matrix.scalar) || matrix.shape.columns != kSide || matrix.shape.rows != kSide) {
    unsupported("a subgroup matrix that is not 8x8, of `f32` or `f16`,", kLanguage);
  }
  return matrix.scalar == Scalar::kF16 ? "metal::simdgroup_half8x8" : "metal::simdgroup_float8x8";
}

// The specification does not say that `{}` makes such a matrix zero.
void Printer::zero_subgroup_matrices(TypeId id) {
  const ir::Type& info = (*this)[id];
  if (info.kind == TypeKind::kSubgroupMatrix) {
    type(id);
    out << "metal::make_filled_simdgroup_matrix<" << type(info.element) << ", 8, 8>(0.0" << suffix(info.scalar) << ')';
    return;
  }
  const std::string_view function = zero_functions_.memoize(raw(id), [&] {
    const std::string_view name = names.global("zero_matrices");
    declare([&] {
      out << type(id) << ' ' << name << "() {\n    " << type(id) << " woad_zero = {};\n";
      for (uint32_t i = 0; i < (info.kind == TypeKind::kArray ? 1 : info.count); ++i) {
        if (!(*this)[module.types.part(id, i)].has(ir::kHasSubgroupMatrix)) continue;
        if (info.kind == TypeKind::kArray) {
          out << "    for (uint woad_i = 0u; woad_i < " << info.count << "u; woad_i++) woad_zero[woad_i] = ";
        } else {
          out << "    woad_zero." << member_name(id, i) << " = ";
        }
        zero_subgroup_matrices(module.types.part(id, i));
        out << ";\n";
      }
      out << "    return woad_zero;\n}\n";
    });
    return name;
  });
  out << function << "()";
}

void Printer::subgroup_matrix_operation(const Inst& inst) {
  type(inst.type);
  if (inst.op == Op::kFill) return pattern("metal::make_filled_simdgroup_matrix<$S, 8, 8>($0)", inst);
  // Metal has one type for the three uses, so all share a helper.
  const bool multiplies = inst.op == Op::kSubgroupMatrixScalarMultiply;
  const uint32_t kind = raw(multiplies ? inst.op : Op::kSubgroupMatrixScalarAdd);
  declare_once(kind, raw((*this)[inst.type].scalar),
               [&] { pattern(multiplies ? kScalarMultiply : kScalarAdd, inst.type, {}); });
  pattern(multiplies                                ? "woad_scalar_multiply($*)"
          : inst.op == Op::kSubgroupMatrixScalarAdd ? "woad_scalar_add($*)"
                                                    : "woad_scalar_add($0, -#1)",
          inst);
}

void Printer::subgroup_matrix_statement(const Inst& inst, std::string_view result) {
  const auto values = operands(inst);
  if (inst.op == Op::kSubgroupMatrixMultiplyAccumulate) {
    begin_line() << "metal::simdgroup_multiply_accumulate(" << result;
    return pattern(", $*);\n", inst);
  }
  const bool loads = inst.op == Op::kSubgroupMatrixLoad;
  begin_line() << (loads ? "metal::simdgroup_load(" : "metal::simdgroup_store(") << result;
  if (!loads) expression(values[1]);
  out << ", ";

  // Metal counts in components, and WGSL in the elements of the array.
  const TypeId pointer = type_of(values[0]);
  const TypeId component = (*this)[ir::transferred_type(inst.detail)].element;
  if (ir::store_type(pointer) != component) {
    out << (loads ? "(const " : "(") << (ir::space_of(pointer) == Space::kStorage ? "device " : "threadgroup ")
        << type(component) << "*)";
  }
  pattern("&$0, ", inst);
  const uint32_t element_bytes = (*this)[ir::store_type(pointer)].stride();
  const uint32_t component_bytes = (*this)[component].size;
  expression(values.back(), Binds::kProduct);
  if (element_bytes > component_bytes) out << " * " << element_bytes / component_bytes << "ul";
  if (element_bytes < component_bytes) out << " / " << component_bytes / element_bytes << 'u';
  out << (ir::majorness_of(inst.detail) == ir::Majorness::kColumn ? ", ulong2(0), true);\n" : ");\n");
}

}  // namespace woad::msl
