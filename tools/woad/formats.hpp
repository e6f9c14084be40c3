// The formats that each command writes, with their names and extensions.
#pragma once

#include <string_view>
#include <vector>

#include "options.hpp"

namespace woad::cli {

struct FormatRow {
  Format format;
  Command command;
  std::string_view name;
  std::string_view extensions;  // With spaces between them.
  Target target = Target::kSpirv;

  // What a result's name ends with in an output folder.
  [[nodiscard]] std::string_view extension() const { return extensions.substr(0, extensions.find(' ')); }
};

std::vector<std::string_view> format_names(Command command);

// By `--format`, or else by the output's name. Throws a UsageError if woad has no such format.
const FormatRow& choose_format(const Arguments& arguments);

}  // namespace woad::cli
