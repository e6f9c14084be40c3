// Where npm and Cargo have put packages. It only reads their files, and runs neither.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "manifest.hpp"

namespace woad::disk {

class Installed {
 public:
  // From each name that the package manager has for the manifest's dependencies to a folder. Throws a BadManifest.
  std::map<std::string, std::filesystem::path> packages_for(const Manifest& manifest);

  std::vector<std::string> files_read;

 private:
  std::map<std::string, std::filesystem::path> crates_for(const std::filesystem::path& folder);

  // That of the first crate, since it also chooses the versions for those that it depends on.
  std::optional<std::filesystem::path> cargo_lock_;
};

// The specification's "Package name sanitization".
std::string name_in_wesl(std::string_view published);

}  // namespace woad::disk
