// What a host does to give open overrides their values.
#pragma once

#include <map>

#include "woad/woad.hpp"

namespace woad::test {

struct SpecConstant {
  uint32_t bits;
  uint32_t size;  // In bytes.
};
using SpecConstants = std::map<uint32_t, SpecConstant>;  // By `SpecId`.

// The ids and types are the reflection's. Each value must be one of its override's type.
// Throws std::runtime_error if a key names no override.
SpecConstants specialize(std::string_view source, const std::vector<Override>& values);

}  // namespace woad::test
