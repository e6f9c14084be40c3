// Each step is rounded to the operands' type, because an overflow on the way is an error too.
#include <cmath>

#include "eval/functions.hpp"

namespace woad::eval {
namespace {

using ir::Op;
using ir::TypeId;

template <typename Term>
Number sum(Arithmetic& math, uint32_t count, Term term) {
  Number total = term(0);
  for (uint32_t i = 1; i < count; ++i) total = math.add(total, term(i));
  return total;
}

Numbers scalar(const Number& number) { return {ir::basic_type(number.type), {number}}; }

Number dot(Arithmetic& math, const Numbers& a, const Numbers& b) {
  return sum(math, a.size(), [&](uint32_t i) { return math.multiply(a[i], b[i]); });
}

Number square_root(Arithmetic& math, const Number& a) { return math.round(a.type, std::sqrt(a.real)); }

Number length(Arithmetic& math, const Numbers& a) {
  return a.size() == 1 ? math.round(a[0].type, std::fabs(a[0].real)) : square_root(math, dot(math, a, a));
}

Numbers scale(Arithmetic& math, const Numbers& a, const Number& factor) {
  return generate(a.type, [&](uint32_t i) { return math.multiply(a[i], factor); });
}

Numbers difference(Arithmetic& math, const Numbers& a, const Numbers& b) {
  return generate(a.type, [&](uint32_t i) { return math.subtract(a[i], b[i]); });
}

// A vector is a row on the left, and a column on the right.
Numbers product(Arithmetic& math, TypeId type, const Numbers& a, const Numbers& b) {
  const uint32_t rows = ir::is_matrix(a.type) ? a.rows() : 1;
  return generate(type, [&](uint32_t i) {
    return sum(math, b.rows(),
               [&](uint32_t k) { return math.multiply(a[k * rows + i % rows], b[i / rows * b.rows() + k]); });
  });
}

// Of the columns from `column` on, and the rows in the set `rows`, by expansion along the first of these columns.
Number determinant(Arithmetic& math, const Numbers& matrix, uint32_t column, uint32_t rows) {
  if (rows == 0) return Arithmetic::whole(matrix[0], 1);
  Number total = Arithmetic::whole(matrix[0], 0);
  bool is_odd = false;
  for (uint32_t row = 0; row < matrix.rows(); ++row) {
    if ((rows >> row & 1) == 0) continue;
    const Number minor = determinant(math, matrix, column + 1, rows & ~(1U << row));
    const Number term = math.multiply(matrix[column * matrix.rows() + row], minor);
    total = is_odd ? math.subtract(total, term) : math.add(total, term);
    is_odd = !is_odd;
  }
  return total;
}

Numbers cross(Arithmetic& math, const Numbers& a, const Numbers& b) {
  return generate(a.type, [&](uint32_t i) {
    return math.subtract(math.multiply(a[(i + 1) % 3], b[(i + 2) % 3]), math.multiply(a[(i + 2) % 3], b[(i + 1) % 3]));
  });
}

Numbers normalize(Arithmetic& math, const Numbers& a) {
  const Number size = length(math, a);
  if (size.is_zero()) math.fail("a vector of length 0 cannot be normalized");
  return generate(a.type, [&](uint32_t i) { return math.divide(a[i], size); });
}

Numbers reflect(Arithmetic& math, const Numbers& incident, const Numbers& normal) {
  const Number along = dot(math, normal, incident);
  return difference(math, incident, scale(math, normal, math.add(along, along)));
}

Numbers refract(Arithmetic& math, const Numbers& incident, const Numbers& normal, const Number& ratio) {
  const Number one = Arithmetic::whole(ratio, 1);
  const Number along = dot(math, normal, incident);
  const Number k =
      math.subtract(one, math.multiply(math.multiply(ratio, ratio), math.subtract(one, math.multiply(along, along))));
  if (k.real < 0) return generate(incident.type, [&](uint32_t) { return Arithmetic::whole(ratio, 0); });
  const Number bend = math.add(math.multiply(ratio, along), square_root(math, k));
  return difference(math, scale(math, incident, ratio), scale(math, normal, bend));
}

uint32_t count_true(const Numbers& a) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < a.size(); ++i) count += a[i].bits();
  return count;
}

}  // namespace

std::optional<Numbers> evaluate_linear(Arithmetic& math, Op op, TypeId type, std::span<const Numbers> operands) {
  const Numbers& a = operands[0];
  const Numbers& b = operands[operands.size() > 1 ? 1 : 0];
  switch (op) {
    case Op::kMultiply:
      if (ir::is_scalar(a.type) || ir::is_scalar(b.type) || (ir::is_vector(a.type) && ir::is_vector(b.type))) break;
      return product(math, type, a, b);
    case Op::kAll: return scalar(Arithmetic::boolean(count_true(a) == a.size()));
    case Op::kAny: return scalar(Arithmetic::boolean(count_true(a) != 0));
    case Op::kCross: return cross(math, a, b);
    case Op::kDeterminant: return scalar(determinant(math, a, 0, (1U << a.rows()) - 1));
    case Op::kDistance: return scalar(length(math, difference(math, a, b)));
    case Op::kDot: return scalar(dot(math, a, b));
    case Op::kFaceForward: return scale(math, a, Arithmetic::whole(a[0], dot(math, b, operands[2]).real < 0 ? 1 : -1));
    case Op::kLength: return scalar(length(math, a));
    case Op::kNormalize: return normalize(math, a);
    case Op::kReflect: return reflect(math, a, b);
    case Op::kRefract: return refract(math, a, b, operands[2][0]);
    case Op::kTranspose:
      return generate(type, [&](uint32_t i) { return a[i % ir::rows_of(type) * a.rows() + i / ir::rows_of(type)]; });
    default: break;
  }
  return std::nullopt;
}

}  // namespace woad::eval
