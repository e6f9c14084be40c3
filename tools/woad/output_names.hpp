// The names that results get in an output folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "options.hpp"

namespace woad::cli {

struct Naming {
  std::string out_dir;
  std::string base_dir;  // Empty: the deepest folder that holds all inputs.
  std::string_view extension;
  const std::vector<FeatureSet>& feature_sets;
};

// Gives each input its path from the base folder, with its feature set and the extension in place of a shader's. Throws
// a UsageError if an output would lie outside the folder, or take the place of an input or another output.
void name_outputs(std::vector<Input>& shaders, const Naming& naming);

}  // namespace woad::cli
