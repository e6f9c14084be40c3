#include "inputs.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "files.hpp"
#include "report.hpp"
#include "text.hpp"
#include "values.hpp"

namespace woad::cli {
namespace {

// For each InputFormat.
constexpr auto kInputExtensions = std::to_array<std::string_view>({".wgsl", ".wesl", ".spv", ".spvasm", ""});

InputFormat format_by_extension(std::string_view path) {
  const auto* const found = std::ranges::find_if(kInputExtensions, [&](auto end) { return path.ends_with(end); });
  return static_cast<InputFormat>(found - kInputExtensions.begin());
}

// A set on each line. `#` starts a comment.
void read_feature_sets(const std::string& path, std::vector<FeatureSet>& sets) {
  const std::string text = read_option_file("--feature-sets", path);
  const size_t before = sets.size();
  size_t number = 0;
  for (const std::string_view line : split(without_byte_order_mark(text), '\n')) {
    ++number;
    const std::string_view content = trimmed(line.substr(0, line.find('#')));
    try {
      if (!content.empty()) sets.push_back(parse_feature_set(content));
    } catch (const UsageError& error) {
      throw UsageError("--feature-sets: " + path + ':' + std::to_string(number) + ": " + printable(error.what()));
    }
  }
  if (sets.size() == before) throw UsageError("--feature-sets: " + ticked(path) + " has no set");
}

}  // namespace

void settle_inputs(Arguments& arguments) {
  for (const std::string& path : arguments.feature_files) read_feature_sets(path, arguments.feature_sets);
  std::set<std::string> names;
  for (const FeatureSet& set : arguments.feature_sets) {
    if (!names.insert(set.name).second) throw UsageError("two feature sets have the name " + ticked(set.name));
  }
  for (const std::string& file : arguments.files) {
    const InputFormat format = arguments.input_format.value_or(format_by_extension(file));
    const size_t sets = format == InputFormat::kWesl ? arguments.feature_sets.size() : 0;
    if (sets == 0) arguments.inputs.push_back({file, format});
    for (size_t set = 0; set < sets; ++set) arguments.inputs.push_back({file, format, set});
  }
}

std::string_view shader_stem(std::string_view path) {
  path.remove_suffix(kInputExtensions[static_cast<size_t>(format_by_extension(path))].size());
  return path;
}

}  // namespace woad::cli
