// The evaluator's numbers: scalars of each WGSL type, with arithmetic that notices what WGSL makes an error.
#pragma once

#include <array>
#include <string>

#include "base/format.hpp"
#include "ir/module.hpp"

namespace woad::eval {

// An integer or bool is in `integer`, and a float in `real`.
struct Number {
  ir::Scalar type = ir::Scalar::kBool;
  int64_t integer = 0;
  double real = 0;

  [[nodiscard]] bool is_float() const { return ir::is_float(type); }
  [[nodiscard]] bool is_zero() const { return integer == 0 && real == 0; }
  [[nodiscard]] uint32_t bits() const { return static_cast<uint32_t>(integer); }
  // Both have the same type, so one of the fields is 0 in both.
  bool operator<(const Number& other) const { return integer < other.integer || real < other.real; }
  bool operator==(const Number& other) const { return integer == other.integer && real == other.real; }
  [[nodiscard]] std::string text() const;
};

// A scalar, vector or matrix.
struct Numbers {
  ir::TypeId type = ir::TypeId::kBool;
  std::array<Number, 16> items;  // Column after column.

  [[nodiscard]] uint32_t rows() const { return ir::rows_of(type); }
  [[nodiscard]] uint32_t size() const { return rows() * ir::columns_of(type); }
  // A scalar is every component of itself.
  const Number& operator[](uint32_t index) const { return items[ir::is_scalar(type) ? 0 : index]; }
};

template <typename Component>
Numbers generate(ir::TypeId type, Component component) {
  Numbers numbers = {.type = type};
  for (uint32_t i = 0; i < numbers.size(); ++i) numbers.items[i] = component(i);
  return numbers;
}

Number read_number(const ir::Constants& constants, ir::ConstId id);
Numbers read_numbers(const ir::Constants& constants, ir::ConstId id);
ir::ConstId intern(ir::Constants& constants, const Number& number);
ir::ConstId intern(ir::Constants& constants, const Numbers& numbers);

// Keeps the first error and goes on with a harmless value, so that formulas read as they do in the specification.
class Arithmetic {
 public:
  explicit Arithmetic(std::string& error) : error_(error) { error_.clear(); }

  [[nodiscard]] bool failed() const { return !error_.empty(); }
  template <typename... Args>
  void fail(fmt::format_string<Args...> format, Args&&... args) {
    if (!failed()) error_ = woad::format(format, std::forward<Args>(args)...);
  }

  static Number boolean(bool value) { return {ir::Scalar::kBool, value ? 1 : 0}; }
  // Wraps around to 32 bits, unless the type is abstract.
  static Number wrap(ir::Scalar type, int64_t value);
  // Rounds the result of a floating-point operation. An overflow is an error.
  Number round(ir::Scalar type, double value);
  // A small whole number, in the type of `like`.
  static Number whole(const Number& like, int value);
  Number convert(const Number& value, ir::Scalar type);

  Number add(const Number& a, const Number& b);
  Number subtract(const Number& a, const Number& b);
  Number multiply(const Number& a, const Number& b);
  Number divide(const Number& a, const Number& b);
  Number remainder(const Number& a, const Number& b);
  static Number negate(const Number& a);

 private:
  Number integer_result(const Number& a, char op, const Number& b, int64_t value, bool overflowed);
  bool check_division(const Number& a, const Number& b);

  std::string& error_;
};

}  // namespace woad::eval
