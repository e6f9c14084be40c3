// The file that tells Make or Ninja what each result depends on.
#pragma once

#include <string>
#include <vector>

namespace woad::cli {

// One line. Throws a UsageError if a path has no spelling that both programs read.
std::string depfile_rule(const std::string& target, const std::vector<std::string>& sources);

}  // namespace woad::cli
