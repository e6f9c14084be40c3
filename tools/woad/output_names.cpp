#include "output_names.hpp"

#include <filesystem>
#include <stdexcept>
#include <unordered_map>

// No thread runs yet, and a std::filesystem::path is slow to make. So paths are strings here, and a folder ends in `/`.
namespace woad::cli {
namespace {

namespace fs = std::filesystem;

using InputByName = std::unordered_map<std::string_view, std::string_view>;

[[noreturn]] void refuse(const auto&... pieces) {
  std::string message;
  (message.append(pieces), ...);
  throw std::invalid_argument(message);
}

// Empty if there is none.
std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string absolute_folder(std::string_view folder) {
  // The root is put on anew, since `//` counts as normal.
  return ("/" / (fs::current_path() / folder / "").relative_path()).lexically_normal().string();
}

// Symbolic links are not resolved, so that a name follows from the command line alone.
std::vector<std::string> absolute_paths(const std::vector<std::string>& inputs) {
  std::unordered_map<std::string_view, std::string> folders;
  std::vector<std::string> paths;
  for (const std::string_view input : inputs) {
    if (input == "-") refuse("standard input has no name to give its result, so it needs -o");
    const std::string_view folder = folder_of(input);
    std::string& absolute = folders[folder];
    if (absolute.empty()) absolute = absolute_folder(folder);
    paths.push_back(absolute + std::string(input.substr(folder.size())));
  }
  return paths;
}

std::string common_folder(const std::vector<std::string>& paths) {
  std::string_view common = folder_of(paths.front());
  for (const std::string& path : paths) {
    while (!path.starts_with(common)) common = folder_of(common.substr(0, common.size() - 1));
  }
  return std::string(common);
}

InputByName distinct_names(const std::vector<std::string>& inputs, const std::vector<std::string>& names) {
  InputByName owners(names.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const auto [owner, is_new] = owners.emplace(names[i], inputs[i]);
    if (!is_new) refuse("`", owner->second, "` and `", inputs[i], "` would both be written to `", names[i], "`");
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string_view name = names[i];
    for (size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/', slash + 1)) {
      if (const auto owner = owners.find(name.substr(0, slash)); owner != owners.end()) {
        refuse("`", owner->first, "` would be a file for `", owner->second, "` and a folder for `", inputs[i], "`");
      }
    }
  }
  return owners;
}

// Empty if it cannot be known, which reading or writing will report.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

void protect_inputs(const std::vector<std::string>& inputs, const InputByName& owners, const Naming& naming) {
  const fs::path out_dir = real_path(naming.out_dir);
  for (const std::string& input : inputs) {
    // No link is followed below the output folder, so any other input is safe.
    if (std::error_code missing; !input.ends_with(naming.extension) && !fs::is_symlink(input, missing)) continue;
    if (const auto owner = owners.find(real_path(input).lexically_relative(out_dir).string()); owner != owners.end()) {
      refuse("the result of `", owner->second, "` would replace the shader `", input, "`");
    }
  }
}

}  // namespace

std::vector<std::string> name_outputs(const std::vector<std::string>& inputs, const Naming& naming) {
  constexpr std::string_view kSourceExtension = ".wgsl";
  if (naming.out_dir.empty()) refuse("the folder's name is empty");
  std::vector<std::string> names = absolute_paths(inputs);
  const std::string base = naming.base_dir.empty() ? common_folder(names) : absolute_folder(naming.base_dir);
  for (size_t i = 0; i < names.size(); ++i) {
    std::string& name = names[i];
    if (!name.starts_with(base)) refuse("`", inputs[i], "` is not in the base folder, `", naming.base_dir, "`");
    name.erase(0, base.size());
    if (name.ends_with(kSourceExtension)) name.resize(name.size() - kSourceExtension.size());
    name += naming.extension;
  }
  protect_inputs(inputs, distinct_names(inputs, names), naming);
  return names;
}

}  // namespace woad::cli
