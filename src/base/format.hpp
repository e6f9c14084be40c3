// fmt's `format`, with its code in one place and private to woad. An installed woad thus needs no fmt, and a program
// may have any other version of it.
#pragma once

#include <fmt/core.h>

#include <string>

namespace woad {

// fmt 9 has only the conversion, and fmt 12 deprecates it.
template <typename FormatString>
constexpr fmt::string_view text_of(const FormatString& format) {
#if FMT_VERSION >= 100000
  return format.get();
#else
  return format;
#endif
}

[[gnu::cold]] std::string vformat(fmt::string_view format, fmt::format_args args);

// Call it as `woad::format`, or a standard argument may bring in `std::format`.
template <typename... Args>
std::string format(fmt::format_string<Args...> format, Args&&... args) {
  return woad::vformat(text_of(format), fmt::make_format_args(args...));
}

}  // namespace woad
