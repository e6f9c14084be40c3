#pragma once

#include <string>

#include "ir/module.hpp"

namespace woad::ir {

// The text form of a checked or lowered module.
std::string print(const Module& module);

}  // namespace woad::ir
