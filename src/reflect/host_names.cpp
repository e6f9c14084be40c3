#include "reflect/host_names.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace woad::host {
namespace {

// A type's name is repeated for each of its members, so it has a limit.
constexpr size_t kLongestTypeName = 255;

// Rust normalises other names, and both it and C warn of some. C++ reserves those with two underscores in a row.
std::string plain_ascii(std::string_view name) {
  std::string plain;
  for (size_t at = 0; at < name.size() && plain.size() < kLongestTypeName;) {
    const CodePoint next = decode(&name[at]);
    at += next.size;
    if (next.size > 1) {
      plain += plain.empty() || plain.ends_with('_') ? "u" : "_u";
      plain += hexadecimal(next.value, 4);
    } else if (next.value != '_' || !plain.ends_with('_')) {
      plain += static_cast<char>(next.value);
    }
  }
  return plain;
}

}  // namespace

bool is_among(std::string_view name, std::string_view words) {
  return words.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

bool is_ascii(std::string_view name) {
  return std::all_of(name.begin(), name.end(), [](char byte) { return static_cast<uint8_t>(byte) < 0x80; });
}

std::string hexadecimal(uint64_t value, size_t least_digits) {
  std::string digits;
  for (; value != 0 || digits.size() < least_digits; value >>= 4) digits.insert(0, 1, "0123456789abcdef"[value & 15]);
  return digits;
}

bool Scope::is_valid(std::string_view name) const {
  if (role_ == Role::kType && name.size() > kLongestTypeName) return false;
  return (is_ascii(name) || (role_ == Role::kMember && naming_.quotes_members)) && !naming_.is_reserved(name, role_);
}

void Scope::announce(std::string_view name) {
  if (is_valid(name)) taken_.intern(name);
}

std::string Scope::name_for(std::string_view announced) {
  return is_valid(announced) ? std::string(announced) : invent(announced);
}

// But for how a name starts, no language reserves one that ends in an underscore, or in one and a number.
std::string Scope::invent(std::string_view wish) {
  std::string name = plain_ascii(wish);
  if (name.starts_with('_') && naming_.is_reserved(name, role_)) name.insert(0, "x");
  if ((naming_.is_reserved(name, role_) || is_taken(name)) && !name.ends_with('_')) name += '_';
  const std::string stem = name;
  while (is_taken(name)) name = stem + std::to_string(++last_suffix_);
  taken_.intern(invented_.emplace_back(name));
  return name;
}

}  // namespace woad::host
