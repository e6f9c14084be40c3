#include "eval/arithmetic.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/half.hpp"

namespace woad::eval {
namespace {

using ir::Scalar;

int64_t lowest_integer(Scalar type) { return type == Scalar::kU32 ? 0 : type == Scalar::kI32 ? INT32_MIN : INT64_MIN; }
int64_t highest_integer(Scalar type) {
  return type == Scalar::kU32 ? UINT32_MAX : type == Scalar::kI32 ? INT32_MAX : INT64_MAX;
}
double highest_float(Scalar type) { return type == Scalar::kF16 ? kMaxF16 : type == Scalar::kF32 ? FLT_MAX : DBL_MAX; }

// WGSL "Floating Point Conversion": the nearest integer that both types can hold.
int64_t saturate(const Number& value, Scalar type) {
  const double spacing = value.type == Scalar::kF32 ? (type == Scalar::kU32 ? 256 : 128) : 1;
  const double highest = static_cast<double>(highest_integer(type)) + 1 - spacing;
  return static_cast<int64_t>(std::clamp(value.real, static_cast<double>(lowest_integer(type)), highest));
}

}  // namespace

std::string Number::text() const {
  if (type == Scalar::kF32 || type == Scalar::kF16) return woad::format("{}", static_cast<float>(real));
  return is_float() ? woad::format("{}", real) : woad::format("{}", integer);
}

Number read_number(const ir::Constants& constants, ir::ConstId id) {
  const Scalar type = ir::scalar_of(constants.type(id));
  return ir::is_float(type) ? Number{type, 0, constants.as_float(id)} : Number{type, constants.as_integer(id)};
}

Numbers read_numbers(const ir::Constants& constants, ir::ConstId id) {
  const ir::TypeId type = constants.type(id);
  const uint32_t rows = ir::rows_of(type);
  return generate(type, [&](uint32_t i) {
    const ir::ConstId column = ir::is_matrix(type) ? constants.element(id, i / rows) : id;
    return read_number(constants, constants.element(column, i % rows));
  });
}

ir::ConstId intern(ir::Constants& constants, const Number& number) {
  const ir::TypeId type = ir::basic_type(number.type);
  return number.is_float() ? constants.floating(type, number.real) : constants.integer(type, number.integer);
}

ir::ConstId intern(ir::Constants& constants, const Numbers& numbers) {
  if (ir::is_scalar(numbers.type)) return intern(constants, numbers[0]);
  const uint32_t rows = numbers.rows();
  std::array<ir::ConstId, 4> columns{};
  for (uint32_t column = 0; column < ir::columns_of(numbers.type); ++column) {
    std::array<ir::ConstId, 4> components{};
    for (uint32_t row = 0; row < rows; ++row) components[row] = intern(constants, numbers[column * rows + row]);
    columns[column] = constants.composite(ir::basic_type(ir::scalar_of(numbers.type), rows), {components.data(), rows});
  }
  if (ir::is_vector(numbers.type)) return columns[0];
  return constants.composite(numbers.type, {columns.data(), ir::columns_of(numbers.type)});
}

Number Arithmetic::wrap(Scalar type, int64_t value) {
  if (type == Scalar::kI32) return {type, static_cast<int32_t>(value)};
  return {type, type == Scalar::kU32 ? static_cast<uint32_t>(value) : value};
}

Number Arithmetic::round(Scalar type, double value) {
  if (!std::isfinite(value)) {
    fail("the result is {}", std::isnan(value) ? "not a number" : "infinite");
  } else if (std::fabs(value) > highest_float(type)) {
    fail("{} is out of the range of {}", value, ir::kScalarNames[raw(type)]);
  } else if (type == Scalar::kF16) {
    return {type, 0, f16_value(f16_bits(value))};
  } else {
    return {type, 0, type == Scalar::kF32 ? static_cast<float>(value) : value};
  }
  return {type};
}

Number Arithmetic::whole(const Number& like, int value) {
  return like.is_float() ? Number{like.type, 0, static_cast<double>(value)} : wrap(like.type, value);
}

Number Arithmetic::convert(const Number& value, Scalar type) {
  if (type == Scalar::kBool) return boolean(!value.is_zero());
  if (ir::is_float(type)) return round(type, value.is_float() ? value.real : static_cast<double>(value.integer));
  if (value.is_float()) return {type, saturate(value, type)};
  const bool fits = value.integer >= lowest_integer(type) && value.integer <= highest_integer(type);
  if (value.type == Scalar::kAbstractInt && !fits) {
    fail("{} is out of the range of {}", value.integer, ir::kScalarNames[raw(type)]);
  }
  return wrap(type, value.integer);
}

Number Arithmetic::integer_result(const Number& a, char op, const Number& b, int64_t value, bool overflowed) {
  if (overflowed && a.type == Scalar::kAbstractInt) fail("{} {} {} does not fit in 64 bits", a.integer, op, b.integer);
  return wrap(a.type, value);
}

Number Arithmetic::add(const Number& a, const Number& b) {
  if (a.is_float()) return round(a.type, a.real + b.real);
  int64_t sum = 0;
  const bool overflowed = __builtin_add_overflow(a.integer, b.integer, &sum);
  return integer_result(a, '+', b, sum, overflowed);
}

Number Arithmetic::subtract(const Number& a, const Number& b) {
  if (a.is_float()) return round(a.type, a.real - b.real);
  int64_t difference = 0;
  const bool overflowed = __builtin_sub_overflow(a.integer, b.integer, &difference);
  return integer_result(a, '-', b, difference, overflowed);
}

Number Arithmetic::multiply(const Number& a, const Number& b) {
  if (a.is_float()) return round(a.type, a.real * b.real);
  int64_t product = 0;
  const bool overflowed = __builtin_mul_overflow(a.integer, b.integer, &product);
  return integer_result(a, '*', b, product, overflowed);
}

bool Arithmetic::check_division(const Number& a, const Number& b) {
  if (b.is_zero()) {
    fail("division by zero");
  } else if (!a.is_float() && b.integer == -1 && a.integer == lowest_integer(a.type)) {
    fail("{} / -1 is out of the range of {}", a.integer, ir::kScalarNames[raw(a.type)]);
  }
  return !failed();
}

Number Arithmetic::divide(const Number& a, const Number& b) {
  if (!check_division(a, b)) return a;
  return a.is_float() ? round(a.type, a.real / b.real) : wrap(a.type, a.integer / b.integer);
}

// WGSL defines it by way of the quotient, which must not overflow either. Browsers take that of two f16 as an f32.
Number Arithmetic::remainder(const Number& a, const Number& b) {
  if (check_division(a, b) && a.is_float() && a.type != Scalar::kF16) divide(a, b);
  if (failed()) return a;
  return a.is_float() ? round(a.type, std::fmod(a.real, b.real)) : wrap(a.type, a.integer % b.integer);
}

Number Arithmetic::negate(const Number& a) {
  if (a.is_float()) return {a.type, 0, -a.real};
  return wrap(a.type, static_cast<int64_t>(0 - static_cast<uint64_t>(a.integer)));
}

}  // namespace woad::eval
