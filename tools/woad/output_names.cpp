#include "output_names.hpp"

#include <filesystem>
#include <stdexcept>
#include <unordered_map>

#include "files.hpp"
#include "inputs.hpp"
#include "text.hpp"

// No thread runs yet, and a std::filesystem::path is slow to make. So paths are strings here, and a folder ends in `/`.
namespace woad::cli {
namespace {

namespace fs = std::filesystem;

using InputByName = std::unordered_map<std::string_view, std::string_view>;

[[noreturn]] void refuse(const std::string& message) { throw UsageError("--out-dir: " + message); }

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

// Why `path` is no file, if it is none.
std::error_code absence(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error) ? std::make_error_code(std::errc::is_a_directory) : error;
}

std::string_view shared_folder(std::string_view folder, const std::string& path) {
  while (!path.starts_with(folder)) folder = folder_of(folder.substr(0, folder.size() - 1));
  return folder;
}

// A mistyped path must not move it, since the results of all the others would then go astray.
std::string common_folder(const std::vector<std::string>& inputs, const std::vector<std::string>& paths) {
  std::string_view of_all = folder_of(paths.front());
  std::string_view of_files;
  for (size_t i = 0; i < paths.size(); ++i) {
    of_all = shared_folder(of_all, paths[i]);
    const std::string_view folder = of_files.empty() ? folder_of(paths[i]) : shared_folder(of_files, paths[i]);
    if (folder != of_files && !absence(inputs[i])) of_files = folder;
  }
  for (size_t i = 0; i < paths.size(); ++i) {
    if (paths[i].starts_with(of_files)) continue;
    throw std::runtime_error("cannot read " + ticked(inputs[i]) + ": " + absence(inputs[i]).message() +
                             "; nothing is written, since without --base-dir each result's name depends on its folder");
  }
  return std::string(of_all);
}

InputByName distinct_names(const std::vector<std::string>& inputs, const std::vector<std::string>& names) {
  InputByName owners(names.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const auto [owner, is_new] = owners.emplace(names[i], inputs[i]);
    if (!is_new) {
      refuse(ticked(owner->second) + " and " + ticked(inputs[i]) + " would both be written to " + ticked(names[i]));
    }
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string_view name = names[i];
    for (size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/', slash + 1)) {
      if (const auto owner = owners.find(name.substr(0, slash)); owner != owners.end()) {
        refuse(ticked(owner->first) + " would be a file for " + ticked(owner->second) + " and a folder for " +
               ticked(inputs[i]));
      }
    }
  }
  return owners;
}

void protect_inputs(const std::vector<std::string>& inputs, const InputByName& owners, const Naming& naming) {
  const fs::path out_dir = real_path(naming.out_dir);
  for (const std::string& input : inputs) {
    // No link is followed below the output folder, so any other input is safe.
    if (std::error_code missing; !input.ends_with(naming.extension) && !fs::is_symlink(input, missing)) continue;
    if (const auto owner = owners.find(real_path(input).lexically_relative(out_dir).string()); owner != owners.end()) {
      refuse("the result of " + ticked(owner->second) + " would replace the shader " + ticked(input));
    }
  }
}

}  // namespace

void name_outputs(std::vector<Input>& shaders, const Naming& naming) {
  std::vector<std::string> inputs(shaders.size());
  std::ranges::transform(shaders, inputs.begin(), &Input::file);
  std::vector<std::string> names = absolute_paths(inputs);
  const std::string base = naming.base_dir.empty() ? common_folder(inputs, names) : absolute_folder(naming.base_dir);
  for (size_t i = 0; i < names.size(); ++i) {
    std::string& name = names[i];
    if (!name.starts_with(base)) refuse(ticked(inputs[i]) + " is not in the base folder, " + ticked(naming.base_dir));
    name.erase(0, base.size());
    name.resize(shader_stem(name).size());
    if (const std::optional<size_t> set = shaders[i].feature_set) name += '.' + naming.feature_sets[*set].name;
    name += naming.extension;
  }
  protect_inputs(inputs, distinct_names(inputs, names), naming);
  for (size_t i = 0; i < names.size(); ++i) shaders[i].output_name = std::move(names[i]);
}

}  // namespace woad::cli
