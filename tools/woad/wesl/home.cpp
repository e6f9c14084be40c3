// Which package a folder or a shader belongs to.
#include "packages.hpp"
#include "paths.hpp"

namespace woad::disk {
namespace {

constexpr const char* kUnnamed = "package";

Package plain_package(const std::string& name, const fs::path& folder, std::optional<Manifest> manifest = {}) {
  return {.name = name, .folder = tidy_folder(folder), .real = real_folder(folder), .manifest = std::move(manifest)};
}

Package package_of_manifest(const std::string& name, const fs::path& folder) {
  const Manifest manifest = read_manifest(folder / kManifestName);
  return plain_package(name, folder / manifest.root, manifest);
}

std::optional<Package> package_of_nearest_manifest(const std::string& name, const fs::path& folder) {
  const std::optional<fs::path> holder = find_upward_with(folder, kManifestName);
  return holder ? std::optional(package_of_manifest(name, *holder)) : std::nullopt;
}

// The folder itself is the root. A manifest that has the same root still gives the rest.
Package package_with_root(const std::string& name, const fs::path& folder) {
  const std::optional<Package> above = package_of_nearest_manifest(name, folder);
  return plain_package(name, folder, above && above->real == real_folder(folder) ? above->manifest : std::nullopt);
}

// Without a manifest, the specification supposes a default one beside that of the package manager.
fs::path default_root(const fs::path& folder, const Settings& settings) {
  const auto project = find_upward(folder, [](const fs::path& above) {
    return is_file(above / "package.json") || is_file(above / "Cargo.toml") || is_file(above / "deno.json");
  });
  const auto holds_shader = [&](const fs::path& root) { return is_inside(real_folder(folder), real_folder(root)); };
  if (project && holds_shader(*project / Manifest().root)) return *project / Manifest().root;
  return settings.fallback_root && holds_shader(*settings.fallback_root) ? fs::path(*settings.fallback_root) : folder;
}

}  // namespace

std::map<std::string, std::string> Settings::packages_by_name() const {
  std::map<std::string, std::string> folders;
  for (const NamedFolder& given : packages) folders[given.name] = given.folder;
  return folders;
}

Package package_at(const std::string& name, const fs::path& folder) {
  return is_file(folder / kManifestName) ? package_of_manifest(name, tidy_folder(folder))
                                         : package_with_root(name, folder);
}

Package find_home(const std::string& shader, const Settings& settings) {
  const fs::path folder = fs::path(shader).parent_path();
  const fs::path real = real_folder(folder);
  std::optional<Package> unnamed =
      settings.root ? package_with_root(kUnnamed, *settings.root) : package_of_nearest_manifest(kUnnamed, folder);

  // The deepest root that holds the shader. Of equal ones, one with a name.
  std::optional<Package> home = unnamed && is_inside(real, unnamed->real) ? unnamed : std::nullopt;
  for (const auto& [name, given] : settings.packages_by_name()) {
    Package package = package_at(name, given);
    if (is_inside(real, package.real) && (!home || is_inside(package.real, home->real))) home = std::move(package);
  }
  if (home) return *home;
  if (settings.root) return *unnamed;

  // A shader outside the root of the manifest above it still has that one's dependencies.
  Package package = plain_package(kUnnamed, default_root(folder, settings), unnamed ? unnamed->manifest : std::nullopt);
  if (package.manifest) {
    package.manifest->include.reset();
    package.manifest->exclude.clear();
  }
  return package;
}

}  // namespace woad::disk
