#include "eval/eval.hpp"

#include <algorithm>
#include <cmath>

#include "eval/functions.hpp"
#include "ir/builtins.hpp"

namespace woad::eval {
namespace {

using ir::ConstId;
using ir::Op;
using ir::TypeId;

ConstId construct(ir::Constants& constants, TypeId type, std::span<const ConstId> parts) {
  if (!ir::is_vector(type)) return constants.composite(type, parts);
  std::array<ConstId, 4> components{};
  size_t count = 0;
  for (const ConstId part : parts) {
    for (uint32_t i = 0; i < ir::rows_of(constants.type(part)); ++i) components[count++] = constants.element(part, i);
  }
  return constants.composite(type, {components.data(), count});
}

ConstId swizzle(ir::Constants& constants, const Operation& operation) {
  std::array<ConstId, 4> components{};
  const uint32_t count = ir::rows_of(operation.result);
  for (uint32_t i = 0; i < count; ++i) {
    components[i] = constants.element(operation.operands[0], ir::swizzle_component(operation.detail, i));
  }
  return constants.composite(operation.result, {components.data(), count});
}

// `frexp` and `modf`, which give a struct of two.
ConstId split(ir::Module& module, const Operation& operation) {
  const Numbers value = read_numbers(module.constants, operation.operands[0]);
  Numbers fraction = value;
  Numbers rest = {.type = module.types.part(operation.result, 1)};
  for (uint32_t i = 0; i < value.size(); ++i) {
    int exponent = 0;
    double whole = 0;
    const double real = value[i].real;
    fraction.items[i].real = operation.op == Op::kFrexp ? std::frexp(real, &exponent) : std::modf(real, &whole);
    rest.items[i] = {ir::scalar_of(rest.type), exponent, whole};
  }
  const std::array members = {intern(module.constants, fraction), intern(module.constants, rest)};
  return module.constants.composite(operation.result, members);
}

ConstId compute(ir::Constants& constants, Arithmetic& math, const Operation& operation) {
  const size_t count = operation.operands.size();
  const ir::Scalar scalar = ir::scalar_of(operation.result);
  std::array<Number, ir::kMostOverloadParameters> components;
  // Nearly all of a real shader's constant expressions, such as `-1.0`, go this short way.
  if (ir::is_scalar(operation.result) && ir::is_operator(operation.op)) {
    for (size_t i = 0; i < count; ++i) components[i] = read_number(constants, operation.operands[i]);
    return intern(constants, evaluate_component(math, operation.op, scalar, {components.data(), count}));
  }

  std::array<Numbers, ir::kMostOverloadParameters> all;
  for (size_t i = 0; i < count; ++i) all[i] = read_numbers(constants, operation.operands[i]);
  const std::span<const Numbers> operands(all.data(), count);
  if (const auto result = evaluate_linear(math, operation.op, operation.result, operands)) {
    return intern(constants, *result);
  }
  if (const auto result = evaluate_packing(math, operation.op, operation.result, operands)) {
    return intern(constants, *result);
  }
  return intern(constants, generate(operation.result, [&](uint32_t component) {
                  for (size_t i = 0; i < count; ++i) components[i] = operands[i][component];
                  return evaluate_component(math, operation.op, scalar, {components.data(), count});
                }));
}

}  // namespace

ConstId Evaluator::evaluate(const Operation& operation) {
  ir::Constants& constants = module_.constants;
  const ConstId first = operation.operands[0];
  const bool has_rules = operation.op == Op::kIndex || ir::info(operation.op).has(ir::kChecksOperands);
  if (has_rules && !check_operands(operation, constants.type(first))) return ConstId::kNone;
  switch (operation.op) {
    case Op::kConstruct: return construct(constants, operation.result, operation.operands);
    case Op::kConvert: return convert(first, operation.result);
    case Op::kMember: return constants.element(first, operation.detail);
    case Op::kIndex: return constants.element(first, read_number(constants, operation.operands[1]).bits());
    case Op::kSwizzle: return swizzle(constants, operation);
    case Op::kFrexp:
    case Op::kModf: return split(module_, operation);
    default: break;
  }
  Arithmetic math(error_);
  for (const ConstId operand : operation.operands) {
    const TypeId type = constants.type(operand);
    if (ir::is_scalar(type)) continue;
    components_ += ir::rows_of(type) * ir::columns_of(type);
    if (!is_exhausted()) continue;
    math.fail("constant arithmetic takes more than the limit of {} components of vectors and matrices",
              limits::kEvaluatedComponents);
    return ConstId::kNone;
  }
  const ConstId result = compute(constants, math, operation);
  return math.failed() ? ConstId::kNone : result;
}

ConstId Evaluator::convert(ConstId value, TypeId type) {
  ir::Constants& constants = module_.constants;
  if (ir::is_scalar(type)) {
    Arithmetic math(error_);
    const Number number = math.convert(read_number(constants, value), ir::scalar_of(type));
    return math.failed() ? ConstId::kNone : intern(constants, number);
  }
  const auto convert_part = [&](uint32_t i) {
    return convert(constants.element(value, i), module_.types.part(type, i));
  };
  const auto from_parts = [&](std::span<ConstId> parts) {
    for (uint32_t i = 0; i < parts.size(); ++i) {
      parts[i] = convert_part(i);
      if (parts[i] == ConstId::kNone) return ConstId::kNone;
    }
    return constants.composite(type, parts);
  };
  const uint32_t count = constants[value].form == ir::Constant::Form::kSplat ? 1 : module_.types[type].count;
  if (ir::is_basic(type)) {
    std::array<ConstId, 4> parts{};
    return from_parts({parts.data(), count});
  }
  const Conversion conversion = conversions_.memoize(pair_key(value, type), [&] {
    std::vector<ConstId> parts(count);
    const ConstId result = from_parts(parts);
    if (result == ConstId::kNone) conversion_errors_.push_back(error_);
    return Conversion{result, size32(conversion_errors_) - 1};
  });
  if (conversion.result == ConstId::kNone) error_ = conversion_errors_[conversion.error];
  return conversion.result;
}

}  // namespace woad::eval
