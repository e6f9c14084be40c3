// Applies a pipeline's options to a module by editing its text, so that all else stays as the author wrote it.
#pragma once

#include <string>
#include <vector>

#include "minify/program.hpp"

namespace woad::minify {

struct Specialization {
  // Where they are given, only these declarations stay, with what they reach.
  std::vector<DeclId> roots;
  // By OverrideId, a constant of `constants` for those that are fixed, and kNone for the others.
  std::vector<ConstId> overrides;
  const ir::Constants* constants = nullptr;
  IdMap<ir::Binding> remaps;  // By `pair_key(group, binding)`.
};

std::string specialize(const Program& program, const Specialization& wanted);

}  // namespace woad::minify
