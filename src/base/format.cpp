#define FMT_HEADER_ONLY
#include "base/format.hpp"

#include <fmt/format.h>

namespace woad {

std::string vformat(fmt::string_view format, fmt::format_args args) { return fmt::vformat(format, args); }

}  // namespace woad
