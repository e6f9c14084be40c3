#include "text/text.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

#include "base/format.hpp"

namespace woad::text {
namespace {

// The fewest that give the same f32 again, also to a compiler that reads a double and rounds that.
std::string digits_of(float value) {
  std::string digits = woad::format("{}", value);
  double wide = 0;
  fast_float::from_chars(digits.data(), digits.data() + digits.size(), wide);
  return static_cast<float>(wide) == value ? digits : woad::format("{:.9g}", value);
}

}  // namespace

Text& Text::float_literal(double value) {
  // Versions of fmt differ on whether to give an exponent from 1e7 to 1e16.
  if (std::fabs(value) < 1e16 && std::trunc(value) == value) {
    return *this << (std::signbit(value) ? "-" : "") << static_cast<int64_t>(std::fabs(value)) << ".0";
  }
  const std::string digits = digits_of(static_cast<float>(value));
  return *this << digits << (digits.find_first_of(".e") == std::string::npos ? ".0" : "");
}

}  // namespace woad::text
