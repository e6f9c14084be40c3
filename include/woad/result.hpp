#pragma once

#include <optional>
#include <vector>

#include "woad/diagnostic.hpp"

namespace woad {

// `value` is absent exactly when `diagnostics` holds an error.
template <typename T>
struct Result {
  std::optional<T> value;
  std::vector<Diagnostic> diagnostics;
};

}  // namespace woad
