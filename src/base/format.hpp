// fmt's `format`, with its code in one place and private to woad. An installed woad thus needs no fmt, and a program may
// have any other version of it.
#pragma once

#include <fmt/core.h>

#include <string>

namespace woad {

[[gnu::cold]] std::string vformat(fmt::string_view format, fmt::format_args args);

// Call it as `woad::format`, or a standard argument may bring in `std::format`.
template <typename... Args>
std::string format(fmt::format_string<Args...> format, Args&&... args) {
  return woad::vformat(format, fmt::make_format_args(args...));
}

}  // namespace woad
