// Extended instructions: GLSL.std.450, and those that mean nothing to the shader.
#include <spirv/unified1/GLSL.std.450.h>

#include "base/unicode.hpp"
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

// Modf and Frexp, which give their second result through a pointer or in a struct.
ValueId split(Reader& r, Instruction instruction, Op op, bool has_pointer) {
  const ValueId both = apply(r, op, {value(r, instruction[4])});
  const ValueId first = member(r, both, 0);
  const ValueId second = member(r, both, 1);
  if (has_pointer) {
    store(r, place(r, instruction[5]), second);
    return first;
  }
  const TypeId type = value_type(r, instruction.type());
  if (r[type].count != 2) return wrong_types(r);
  return construct(r, type, {first, retype(r, second, r.module.types.part(type, 1))});
}

// WGSL has these only for vectors. A scalar is taken as a vector along the first axis.
ValueId apply_along_axis(Reader& r, Op op, std::span<const Id> operands, TypeId type) {
  const TypeId pair = ir::basic_type(ir::scalar_of(type), 2);
  SmallVector<ValueId, 4> values;
  for (const Id id : operands) {
    const bool is_ratio = op == Op::kRefract && values.size() == 2;
    values.push_back(is_ratio ? convert(r, value(r, id), ir::scalar_of(type))
                              : construct(r, pair, {value(r, id), zero(r, type)}));
  }
  return member(r, apply(r, op, values), 0);
}

ValueId lift_glsl(Reader& r, Instruction instruction) {
  const uint32_t code = instruction[3];
  const Meaning meaning = glsl_meaning(code);
  const TypeId type = value_type(r, instruction.type());
  switch (code) {
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: return split(r, instruction, Op::kModf, code == GLSLstd450Modf);
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: return split(r, instruction, Op::kFrexp, code == GLSLstd450Frexp);
    case GLSLstd450MatrixInverse: return call_inverse(r, value(r, instruction[4]));
    case GLSLstd450Determinant: {
      const ValueId matrix = value(r, instruction[4]);
      const ValueId rows = operand_of(r, matrix, Op::kTranspose);
      return apply(r, Op::kDeterminant, {rows != ValueId::kNone ? rows : matrix});
    }
    case GLSLstd450Normalize:
    case GLSLstd450FaceForward:
    case GLSLstd450Reflect:
    case GLSLstd450Refract:
      if (ir::is_scalar(type)) return apply_along_axis(r, meaning.op, instruction.from(4), type);
      break;
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset: return unsupported(r, "interpolation at a place that the shader chooses");
    default: break;
  }
  if (meaning.op == Op::kNothing) return unsupported(r, woad::format("instruction {} of GLSL.std.450", code));
  return apply_meaning(r, meaning, instruction.from(4), type);
}

ValueId cross(Reader& r, ValueId a, ValueId b) { return apply(r, Op::kCross, {a, b}); }
ValueId scale(Reader& r, ValueId a, ValueId b) { return apply(r, Op::kMultiply, {a, b}); }

// The rows of the adjugate, from the top three rows' columns a, b, c and d, and the last row (x, y, z, w).
ValueId adjugate_rows_4(Reader& r, ValueId matrix) {
  const TypeId type = r.type_of(matrix);
  std::array<ValueId, 4> tops{};
  std::array<ValueId, 4> lasts{};
  for (uint32_t i = 0; i < 4; ++i) {
    const ValueId column = member(r, matrix, i);
    tops[i] = leading(r, column, 3);
    lasts[i] = member(r, column, 3);
  }
  const auto difference = [&](size_t i, size_t j) {
    return apply(r, Op::kSubtract, {scale(r, tops[i], lasts[j]), scale(r, tops[j], lasts[i])});
  };
  const std::array crosses = {cross(r, tops[2], tops[3]), cross(r, tops[0], tops[1])};
  const std::array differences = {difference(2, 3), difference(0, 1)};
  std::array<ValueId, 4> rows{};
  for (size_t i = 0; i < 4; ++i) {
    const size_t other = i ^ 1;
    const ValueId turned = cross(r, tops[other], differences[i / 2]);
    const ValueId first = apply(r, Op::kAdd, {turned, scale(r, crosses[i / 2], lasts[other])});
    const ValueId last = apply(r, Op::kNegate, {apply(r, Op::kDot, {tops[other], crosses[i / 2]})});
    rows[i] = construct(r, r[type].element, {first, last});
    if (i % 2 != 0) rows[i] = apply(r, Op::kNegate, {rows[i]});
  }
  return construct(r, type, rows);
}

ValueId adjugate_rows(Reader& r, ValueId matrix) {
  const TypeId type = r.type_of(matrix);
  if (ir::rows_of(type) == 4) return adjugate_rows_4(r, matrix);
  const ValueId a = member(r, matrix, 0);
  const ValueId b = member(r, matrix, 1);
  if (ir::rows_of(type) == 3) {
    const ValueId c = member(r, matrix, 2);
    return construct(r, type, {cross(r, b, c), cross(r, c, a), cross(r, a, b)});
  }
  const auto negative = [&](ValueId column, uint32_t i) { return apply(r, Op::kNegate, {member(r, column, i)}); };
  const TypeId row = r[type].element;
  return construct(
      r, type,
      {construct(r, row, {member(r, b, 1), negative(b, 0)}), construct(r, row, {negative(a, 1), member(r, a, 0)})});
}

}  // namespace

void lift_extended(Reader& r, Instruction instruction) {
  if (r[instruction[2]].kind == Kind::kGlslSet) return define(r, instruction, lift_glsl(r, instruction));
  const Instruction set = r.binary.definition(instruction[2]);
  if (set.op() != spv::OpExtInstImport) return void(wrong_id(r, instruction[2], "a set of instructions"));
  const std::string_view name = text_at(set, 1);
  if (name == "NonSemantic.DebugPrintf") {
    warn(r, "WGSL has no `debugPrintf`, so its calls are left out");
  } else if (!name.starts_with("NonSemantic.") && name != "OpenCL.DebugInfo.100") {
    unsupported(r, woad::format("the instructions of `{:.80}`", printable(name)));
  }
}

ValueId inverse(Reader& r, ValueId matrix) {
  const ValueId adjugate = transpose(r, adjugate_rows(r, matrix));
  const ValueId one = number(r, ir::component_type(r.type_of(matrix)), 1);
  return scale(r, adjugate, apply(r, Op::kDivide, {one, apply(r, Op::kDeterminant, {matrix})}));
}

}  // namespace woad::lift
