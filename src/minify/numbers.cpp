#include "minify/numbers.hpp"

#include <cfloat>
#include <charconv>
#include <cmath>

#include "syntax/number.hpp"

namespace woad::minify {
namespace {

// A magnitude as `digits` times ten to the `exponent`.
struct Decimal {
  template <typename Float>
  explicit Decimal(Float magnitude) {
    std::array<char, 32> text{};
    const char* const end =
        std::to_chars(text.data(), text.data() + text.size(), magnitude, std::chars_format::scientific).ptr;
    const char* at = text.data();
    for (; *at != 'e'; ++at) {
      if (*at != '.') letters[static_cast<size_t>(count++)] = *at;
    }
    std::from_chars(at + (at[1] == '+' ? 2 : 1), end, exponent);
    exponent -= count - 1;
  }
  [[nodiscard]] std::string_view digits() const { return {letters.data(), static_cast<size_t>(count)}; }

  std::array<char, 24> letters{};
  int count = 0;
  int exponent = 0;
};

}  // namespace

double fewest_digits(double value, ir::Scalar scalar) {
  if (scalar != ir::Scalar::kF32 || (std::fabs(value) < 0x1p24 && value == std::trunc(value))) return value;
  std::array<char, 32> text{};
  const auto single = static_cast<float>(std::fabs(value));
  const char* const end =
      std::to_chars(text.data(), text.data() + text.size(), single, std::chars_format::scientific).ptr;
  // Reading rounds twice, first to an abstract float, which must not lie beyond the largest f32.
  const auto read = syntax::parse_float({text.data(), end});
  if (!read) return value;
  const double magnitude = read->value > FLT_MAX ? 3.4028234e38 : read->value;
  return static_cast<float>(magnitude) == single ? std::copysign(magnitude, value) : value;
}

std::string_view suffix_of(ir::Scalar scalar) {
  constexpr std::array<std::string_view, 7> kSuffixes = {"", "i", "u", "", "f", "h", ""};
  return kSuffixes[raw(scalar)];
}

Literal::Literal(const ir::Constants& constants, ir::ConstId scalar, Shows shows, bool was_hex) {
  const ir::Scalar type = ir::scalar_of(constants.type(scalar));
  const int64_t integer = constants.as_integer(scalar);
  if (type == ir::Scalar::kBool) {
    add(constants.as_bool(scalar) ? "true" : "false");
  } else if (ir::is_float(type)) {
    add_float(fewest_digits(constants.as_float(scalar), type), type, shows);
  } else if (integer != (type == ir::Scalar::kI32 && shows == Shows::kType ? INT32_MIN : INT64_MIN)) {
    // A table of bit patterns compresses better in hexadecimal, which at this size is at most a letter longer.
    const bool is_hex = was_hex && integer >= 0x1000000;
    if (is_hex) add("0x");
    add_integer(integer, is_hex ? 16 : 10);
    if (shows == Shows::kType) add(suffix_of(type));
  }
}

void Literal::add(std::string_view text) {
  for (const char letter : text) letters_[size_++] = letter;
}

void Literal::add_integer(int64_t value, int base) {
  const char* const end = std::to_chars(letters_.data() + size_, letters_.data() + letters_.size(), value, base).ptr;
  size_ = static_cast<uint32_t>(end - letters_.data());
}

void Literal::add_zeros(int count) {
  for (; count > 0; --count) add("0");
}

void Literal::add_float(double value, ir::Scalar scalar, Shows shows) {
  const std::string_view suffix = shows == Shows::kType ? suffix_of(scalar) : "";
  const Decimal decimal(std::fabs(value));
  const std::string_view digits = decimal.digits();
  const int exponent = decimal.exponent;
  const int whole_digits = decimal.count + exponent;
  // An integer has no negative zero, and a large one would round in its own way.
  const bool may_be_integer =
      shows == Shows::kNothing && std::fabs(value) <= 0x1p24 && (value != 0 || !std::signbit(value));
  const bool has_point = exponent < 0 || (suffix.empty() && !may_be_integer);
  const int plain_size = std::max({whole_digits, decimal.count, -exponent}) + (has_point ? 1 : 0);
  const int exponent_size = (exponent < 0 ? 3 : 2) + (std::abs(exponent) > 9 ? 1 : 0);

  if (std::signbit(value)) add("-");
  if (decimal.count + exponent_size < plain_size) {
    add(digits);
    add("e");
    add_integer(exponent);
  } else {
    const auto split = static_cast<size_t>(std::clamp(whole_digits, 0, decimal.count));
    add(digits.substr(0, split));
    add_zeros(exponent);
    if (has_point) add(".");
    add_zeros(-whole_digits);
    add(digits.substr(split));
  }
  add(suffix);
}

}  // namespace woad::minify
