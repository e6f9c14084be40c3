#pragma once

#include <string>

#include "ir/module.hpp"

namespace woad::ir {

enum class Form : uint8_t { kChecked, kLowered };

// Describes the first broken invariant, which is a fault in woad; empty if there is none.
std::string verify(const Module& module, Form form);

}  // namespace woad::ir
