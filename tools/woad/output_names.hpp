// The names that results get in an output folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace woad::cli {

struct Naming {
  std::string out_dir;
  std::string base_dir;  // Empty: the deepest folder that holds all inputs.
  std::string_view extension;
};

// For each input, its path from the base folder, with the extension in place of any `.wgsl`. Throws a
// UsageError if an output would lie outside the folder, or take the place of an input or another output.
std::vector<std::string> name_outputs(const std::vector<std::string>& inputs, const Naming& naming);

}  // namespace woad::cli
