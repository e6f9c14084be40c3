// WGSL "statically accessed": the functions and variables that an entry point reaches.
#pragma once

#include <span>
#include <vector>

#include "ir/module.hpp"

namespace woad::ir {

struct Reach {
  std::vector<FunctionId> functions;  // The roots first.
  std::vector<GlobalId> globals;
};

// Costs only what it finds.
Reach reach(const Module& module, std::span<const FunctionId> roots);
inline Reach reach(const Module& module, FunctionId root) { return reach(module, {&root, 1}); }

}  // namespace woad::ir
