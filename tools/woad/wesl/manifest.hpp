// A `wesl.toml`, as the specification's "wesl.toml file format" defines it.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "woad/diagnostic.hpp"

namespace woad::disk {

inline constexpr const char* kManifestName = "wesl.toml";

enum class PackageManager : uint8_t { kNpm, kCargo };

struct Dependency {
  std::string name;     // In WESL.
  std::string package;  // For the package manager. Empty if there is a path.
  std::string path;     // From the manifest's folder.
};

struct Manifest {
  std::filesystem::path path;
  std::optional<PackageManager> package_manager;
  std::string root = "shaders";
  std::optional<std::vector<std::string>> include;
  std::vector<std::string> exclude;
  std::vector<Dependency> dependencies;
  bool has_auto_dependencies = false;

  // Whether `include` and `exclude` let a file in. `file` is its path from the manifest's folder.
  [[nodiscard]] bool selects(const std::filesystem::path& file) const;
};

struct BadManifest : std::runtime_error {
  explicit BadManifest(Diagnostic cause);
  Diagnostic diagnostic;
};

// Throws a BadManifest.
Manifest read_manifest(const std::filesystem::path& path);

}  // namespace woad::disk
