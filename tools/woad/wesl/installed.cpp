#include "installed.hpp"

#include <cstdlib>

#include "paths.hpp"
#include "toml.hpp"

namespace woad::disk {
namespace {

using Folders = std::map<std::string, fs::path>;
using TomlView = toml::node_view<const toml::node>;

std::string text_of(TomlView node) { return std::string(node.value_or(std::string_view())); }

PackageManager package_manager_of(const Manifest& manifest) {
  if (manifest.package_manager) return *manifest.package_manager;
  const auto has_npm = [](const fs::path& folder) { return is_file(folder / "package.json"); };
  const auto has_cargo = [](const fs::path& folder) { return is_file(folder / "Cargo.toml"); };
  const auto folder = find_upward(manifest.path.parent_path(),
                                  [&](const fs::path& above) { return has_npm(above) || has_cargo(above); });
  if (folder && has_npm(*folder) && has_cargo(*folder)) {
    throw BadManifest({.code = "bad-manifest",
                       .file = manifest.path.string(),
                       .message = "there is a package.json and a Cargo.toml, so `package-manager` must choose"});
  }
  return folder && has_cargo(*folder) ? PackageManager::kCargo : PackageManager::kNpm;
}

// As Node finds them: in each `node_modules` from the real folder upward, where the nearest holds.
Folders node_modules_for(const fs::path& folder) {
  Folders found;
  for (fs::path above = folder;; above /= "..") {
    const auto holder = find_upward(above, [](const fs::path& path) { return is_folder(path / "node_modules"); });
    if (!holder) return found;
    const fs::path modules = *holder / "node_modules";
    for (const fs::path& name : entries_of(modules)) {
      if (!name.string().starts_with('@')) {
        found.emplace(name.string(), modules / name);
        continue;
      }
      for (const fs::path& inner : entries_of(modules / name)) found.emplace(name / inner, modules / name / inner);
    }
    above = *holder;
    if (!real_folder(above).has_relative_path()) return found;
  }
}

fs::path cargo_home() {
  if (const char* const named = std::getenv("CARGO_HOME")) return named;
  const char* const home = std::getenv("HOME");
  return fs::path(home == nullptr ? "" : home) / ".cargo";
}

// A lock file gives a dependency as "name", or as "name version" if it has several versions.
std::string locked_version(const toml::table& lock, const std::string& user, const std::string& name) {
  const toml::array* const crates = lock["package"].as_array();
  if (crates == nullptr) return "";
  std::string only_version;
  for (const toml::node& node : *crates) {
    const TomlView crate(node);
    if (text_of(crate["name"]) == name) only_version = text_of(crate["version"]);
    if (text_of(crate["name"]) != user || !crate["dependencies"].is_array()) continue;
    for (const toml::node& dependency : *crate["dependencies"].as_array()) {
      const std::vector<std::string_view> words = cli::split(dependency.value_or(std::string_view()), ' ');
      if (words.size() > 1 && words[0] == name) return std::string(words[1]);
    }
  }
  return only_version;
}

std::optional<fs::path> downloaded_crate(const std::string& name, const std::string& version) {
  const std::string crate = name + '-' + version;
  const fs::path sources = cargo_home() / "registry/src";
  for (const fs::path& registry : entries_of(sources)) {
    if (fs::path folder = sources / registry / crate; is_folder(folder)) return folder;
  }
  return std::nullopt;
}

}  // namespace

Folders Installed::packages_for(const Manifest& manifest) {
  const fs::path folder = manifest.path.parent_path();
  return package_manager_of(manifest) == PackageManager::kNpm ? node_modules_for(folder) : crates_for(folder);
}

Folders Installed::crates_for(const fs::path& folder) {
  const std::optional<fs::path> crate = find_upward_with(folder, "Cargo.toml");
  if (!crate) return {};
  if (!cargo_lock_) cargo_lock_ = find_upward_with(*crate, "Cargo.lock");
  const auto read = [&](const fs::path& path) {
    if (!is_file(path)) return toml::table();
    files_read.push_back(path.string());
    return toml::table(TomlFile(path).table());
  };
  // The lock file lies beside the manifest of the workspace.
  const fs::path top = cargo_lock_.value_or(*crate);
  const toml::table cargo = read(*crate / "Cargo.toml");
  const toml::table workspace = read(top / "Cargo.toml");
  const toml::table lock = read(top / "Cargo.lock");

  Folders found;
  for (const char* const section : {"dependencies", "build-dependencies", "dev-dependencies"}) {
    if (!cargo[section].is_table()) continue;
    for (const auto& [key, value] : *cargo[section].as_table()) {
      const bool inherits = TomlView(value)["workspace"].is_boolean();
      const TomlView entry = inherits ? workspace["workspace"]["dependencies"][key] : TomlView(value);
      const std::string name = entry["package"].is_string() ? text_of(entry["package"]) : std::string(key.str());
      const std::optional<fs::path> place =
          entry["path"].is_string()
              ? (inherits ? top : *crate) / text_of(entry["path"])
              : downloaded_crate(name, locked_version(lock, text_of(cargo["package"]["name"]), name));
      if (place) found.emplace(key.str(), *place);
    }
  }
  return found;
}

std::string name_in_wesl(std::string_view published) {
  std::string name;
  for (const char c : published) {
    if (c != '@') name += c == '/' ? "__" : std::string(1, c == '-' ? '_' : c);
  }
  return name;
}

}  // namespace woad::disk
