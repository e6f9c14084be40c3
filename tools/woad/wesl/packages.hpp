// WESL packages on disk: which one a shader is in, what it depends on, and which file each module is.
// docs/wesl.md has the rules. The command and the language server share this.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "manifest.hpp"
#include "woad/project.hpp"

namespace woad::disk {

class Installed;

struct NamedFolder {
  std::string name;
  std::string folder;
};

struct Settings {
  std::optional<std::string> root;         // The folder of `package::`, for the shaders in it.
  std::vector<NamedFolder> packages;       // Every package may use these. Of two with one name, the last holds.
  std::vector<std::string> host_packages;  // These exist even without a folder, since the host gives their modules.
  // Holds `package::` for a shader in it that nothing else places, instead of the shader's own folder.
  std::optional<std::string> fallback_root;
  // The text of a file that is open in an editor. It gets the path as `path_of` spells it.
  std::function<std::optional<std::string>(const std::string& path)> overlay;

  [[nodiscard]] std::map<std::string, std::string> packages_by_name() const;
};

struct Package {
  std::string name;                  // "package", unless the settings or another package's manifest name it.
  std::filesystem::path folder;      // Of its modules, spelt from the path that the user gave.
  std::filesystem::path real;        // The same, absolute and without links. Empty if it has no folder.
  std::optional<Manifest> manifest;  // Its `wesl.toml`.
  std::string problem;               // Why it has no folder.
  std::map<std::string, std::string> dependencies;  // From what its code says to the package's one name.
};

// The package in a folder that the user names: that of its manifest, or else the folder as it is. Throws a BadManifest.
Package package_at(const std::string& name, const std::filesystem::path& folder);

// The package that a shader is in. Its `dependencies` are not filled in. Throws a BadManifest.
Package find_home(const std::string& shader, const Settings& settings);

// A package, and all that it can reach. It never changes, so any thread may use it; after a change to a manifest, make
// another. Shaders whose homes have the same `real`, or both a name from the settings, can share one.
class Packages : public Files {
 public:
  // Throws a BadManifest for a package that the settings name. That of a dependency is an error where it is used.
  Packages(Package home, Settings settings);

  Found read(const ModulePath& module) override;
  std::optional<std::string> find_package(const std::string& from, const std::string& name) override;

  // The module that a file of `home` is. If no import can reach the file, as when it is excluded, the last segment has
  // a `.` and `path_of` gives nothing, so its text must go to `Project::set`.
  [[nodiscard]] ModulePath module_of(const Package& home, const std::string& path) const;
  [[nodiscard]] std::optional<std::string> path_of(const ModulePath& module) const;
  // All that imports can reach in a package, those nearest its root first. The search of a huge folder is cut short.
  [[nodiscard]] std::vector<ModulePath> modules_in(const Package& package) const;

  [[nodiscard]] const std::vector<Package>& all() const { return packages_; }
  // The manifests and lock files that were read.
  [[nodiscard]] const std::vector<std::string>& configuration() const { return configuration_; }
  // By its one name. Null if there is none.
  [[nodiscard]] const Package* named(std::string_view name) const;

 private:
  struct Lookup {
    std::optional<std::string> path;
    std::string why_not;
  };

  std::string add(Package package);
  void add_dependencies(size_t user, Installed& installed);
  [[nodiscard]] Lookup look_up(const ModulePath& module) const;
  [[nodiscard]] std::string obstacle(const Package& package, const std::filesystem::path& below) const;

  Settings settings_;
  std::vector<Package> packages_;
  std::vector<std::string> configuration_;
  std::map<std::string, std::string> for_all_;  // As `dependencies`, from the settings.
};

}  // namespace woad::disk
