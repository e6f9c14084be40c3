#include "packages.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#include "installed.hpp"
#include "paths.hpp"

namespace woad::disk {
namespace {

constexpr const char* kPackageModule = "package";

// In the order in which they are tried.
constexpr std::array kExtensions = {".wesl", ".wgsl"};

Package absent_package(const std::string& name, std::string problem) {
  return {.name = name, .problem = std::move(problem)};
}

// A library must have a manifest. What is wrong with it matters only to a shader that uses it.
Package library_at(const std::string& name, const fs::path& folder) {
  if (!is_folder(folder)) return absent_package(name, "there is no folder " + ticked_path(tidy_folder(folder)));
  if (!is_file(folder / kManifestName)) {
    return absent_package(name, ticked_path(tidy_folder(folder)) + " has no wesl.toml; if it has shader files, name " +
                                    "their folder with `--package " + name + "=DIR`");
  }
  try {
    return package_at(name, folder);
  } catch (const BadManifest& error) {
    return absent_package(name, error.what());
  }
}

Package installed_library(const Dependency& dependency, const std::map<std::string, fs::path>& folders) {
  auto found = folders.find(dependency.package);
  if (found == folders.end()) {
    found = std::ranges::find(folders, dependency.package, [](const auto& entry) { return name_in_wesl(entry.first); });
  }
  if (found != folders.end()) return library_at(dependency.name, found->second);
  return absent_package(dependency.name, "the package " + cli::ticked(dependency.package) +
                                             " is not installed; run `npm install` or `cargo fetch`, or name its " +
                                             "folder with `--package " + dependency.name + "=DIR`");
}

// Whether the name of a file or folder is safe to take for a segment, and the other way round.
bool is_segment(std::string_view name) { return !name.empty() && name.find_first_of("./") == std::string_view::npos; }

ModulePath module_below(const std::string& package, const fs::path& below) {
  ModulePath module = {package};
  const fs::path stem = below.parent_path() / below.stem();
  if (stem != kPackageModule) module.segments.assign(stem.begin(), stem.end());
  return module;
}

// The likely cause of a missing module, where no one has said which folder `package::` is.
std::string advice_on_root(const Package& package, const fs::path& below) {
  if (package.name != kPackageModule || package.manifest) return "";
  const std::optional<fs::path> root = find_upward_with(package.folder, below);
  return root ? "; if `package::` is " + ticked_path(*root) + ", say so with `--root` or a wesl.toml" : "";
}

// Among a few, a slip in a module's name is plain to see.
std::string advice_on_neighbours(const fs::path& folder) {
  constexpr size_t kMostEntries = 16;
  const std::vector<fs::path> names = entries_of(folder, kMostEntries + 1);
  std::string list;
  for (const fs::path& name : names) {
    if (std::ranges::count(kExtensions, name.extension().string()) == 0) continue;
    list += (list.empty() ? "; the folder has " : ", ") + ticked_path(name);
  }
  return names.size() <= kMostEntries ? list : "";
}

}  // namespace

Packages::Packages(Package home, Settings settings) : settings_(std::move(settings)) {
  for (const auto& [name, folder] : settings_.packages_by_name()) for_all_[name] = add(package_at(name, folder));
  add(std::move(home));
  // All at once, so that no name depends on which thread asks first. The list grows meanwhile.
  Installed installed;
  for (size_t user = 0; user < packages_.size(); ++user) add_dependencies(user, installed);
  configuration_.insert(configuration_.end(), installed.files_read.begin(), installed.files_read.end());
}

// Gives its one name. A folder is one package, however many names it is given.
std::string Packages::add(Package package) {
  const auto known = std::ranges::find(packages_, package.real, &Package::real);
  if (known != packages_.end() && !package.real.empty()) return known->name;
  const std::string wish = package.name;
  for (size_t count = 2; named(package.name) != nullptr; ++count) package.name = wish + '_' + std::to_string(count);
  if (package.manifest) configuration_.push_back(package.manifest->path.string());
  return packages_.emplace_back(std::move(package)).name;
}

void Packages::add_dependencies(size_t user, Installed& installed) {
  const std::optional<Manifest> manifest = packages_[user].manifest;
  if (!manifest) return;
  std::vector<Dependency> dependencies = manifest->dependencies;
  std::erase_if(dependencies, [&](const Dependency& dependency) { return for_all_.contains(dependency.name); });
  const bool needs_manager = manifest->has_auto_dependencies ||
                             std::ranges::any_of(dependencies, [](const Dependency& d) { return !d.package.empty(); });
  const auto folders = needs_manager ? installed.packages_for(*manifest) : std::map<std::string, fs::path>();
  for (const auto& [published, folder] : folders) {
    if (!manifest->has_auto_dependencies || !is_file(folder / kManifestName)) continue;
    dependencies.push_back({.name = name_in_wesl(published), .package = published});
  }
  for (const Dependency& dependency : dependencies) {
    const std::string name =
        add(dependency.package.empty() ? library_at(dependency.name, manifest->path.parent_path() / dependency.path)
                                       : installed_library(dependency, folders));
    packages_[user].dependencies[dependency.name] = name;
    if (dependency.package.empty()) continue;
    std::ranges::find(packages_, name, &Package::name)->dependencies.emplace(name_in_wesl(dependency.package), name);
  }
  // Libraries for wesl-js call themselves by their published name, which is usually their folder's too.
  const std::string folder_name = real_folder(manifest->path.parent_path()).filename().string();
  packages_[user].dependencies.emplace(name_in_wesl(folder_name), packages_[user].name);
}

const Package* Packages::named(std::string_view name) const {
  const auto found = std::ranges::find(packages_, name, &Package::name);
  return found == packages_.end() ? nullptr : &*found;
}

std::optional<std::string> Packages::find_package(const std::string& from, const std::string& name) {
  if (for_all_.contains(name)) return for_all_.at(name);
  const Package* const user = named(from);
  if (user != nullptr && user->dependencies.contains(name)) return user->dependencies.at(name);
  return std::ranges::count(settings_.host_packages, name) != 0 ? std::optional(name) : std::nullopt;
}

Files::Found Packages::read(const ModulePath& module) {
  const auto [path, why_not] = look_up(module);
  if (!path) return {.why_not = why_not};
  try {
    std::optional<std::string> text = settings_.overlay ? settings_.overlay(*path) : std::nullopt;
    return {.file = File{*path, text ? std::move(*text) : cli::read_source(*path, max_source_size())}};
  } catch (const std::system_error& error) {
    return {.why_not = "cannot read " + cli::ticked(*path) + ": " + error.code().message()};
  }
}

std::optional<std::string> Packages::path_of(const ModulePath& module) const { return look_up(module).path; }

// The specification's "Filesystem Resolution".
Packages::Lookup Packages::look_up(const ModulePath& module) const {
  const Package* const package = named(module.package);
  if (package == nullptr) return {.why_not = "no `--module` gives it"};
  if (package->real.empty()) return {.why_not = package->problem};
  if (!std::ranges::all_of(module.segments, is_segment)) return {};
  fs::path stem = module.segments.empty() ? kPackageModule : "";
  for (const std::string& segment : module.segments) stem /= segment;

  std::string why_not;
  for (const char* const extension : kExtensions) {
    const fs::path below = stem.string() + extension;
    const std::string path = (package->folder / below).string();
    if (!is_file(path) && !(settings_.overlay && settings_.overlay(path))) continue;
    const std::string reason = obstacle(*package, below);
    if (reason.empty()) return {.path = path};
    if (why_not.empty()) why_not = cli::ticked(path) + ' ' + reason;
  }
  if (!why_not.empty()) return {.why_not = why_not};
  const std::string absent = (package->folder / stem).string();
  std::string advice = advice_on_root(*package, stem.string() + kExtensions[0]);
  if (advice.empty()) advice = advice_on_neighbours(fs::path(absent).parent_path());
  return {.why_not = "there is no " + cli::ticked(absent + kExtensions[0]) + " or " +
                     cli::ticked(absent + kExtensions[1]) + advice};
}

// Why a file that exists is no module, if it is none.
std::string Packages::obstacle(const Package& package, const fs::path& below) const {
  const fs::path real = cli::real_path(package.real / below);
  if (std::ranges::none_of(packages_, [&](const Package& any) { return is_inside(real, any.real); })) {
    return "is behind a symbolic link that leads out of every package's folder";
  }
  if (!package.manifest) return "";
  const fs::path own_folder = real_folder(package.manifest->path.parent_path());
  for (fs::path folder = below.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (package.real / folder == own_folder || !is_file(package.real / folder / kManifestName)) continue;
    return "belongs to the package of " + ticked_path(package.folder / folder / kManifestName);
  }
  if (package.manifest->selects(package.manifest->root / below)) return "";
  return "is left out by `include` or `exclude` in " + ticked_path(package.manifest->path);
}

ModulePath Packages::module_of(const Package& home, const std::string& path) const {
  const auto known = std::ranges::find(packages_, home.real, &Package::real);
  const Package& package = known == packages_.end() ? home : *known;
  const fs::path real = real_folder(fs::path(path).parent_path()) / fs::path(path).filename();
  if (!is_inside(real, package.real)) return {package.name, {path + '.'}};
  const fs::path below = real.lexically_relative(package.real);
  ModulePath module = module_below(package.name, below);
  if (path_of(module) == (package.folder / below).string()) return module;
  module.segments.assign(below.begin(), below.end());
  if (is_segment(module.segments.back())) module.segments.back() += '.';
  return module;
}

std::vector<ModulePath> Packages::modules_in(const Package& package) const {
  constexpr size_t kMostEntries = 100'000;  // The package of a lone shader may be a whole home folder.
  std::vector<ModulePath> modules;
  std::vector<fs::path> folders(package.real.empty() ? 0 : 1);
  for (size_t next = 0, entries = 0; next < folders.size() && entries < kMostEntries; ++next) {
    for (const fs::path& name : entries_of(package.real / folders[next])) {
      ++entries;
      const fs::path below = folders[next] / name;
      if (std::ranges::count(kExtensions, name.extension().string()) != 0) {
        ModulePath module = module_below(package.name, below);
        if (path_of(module) == (package.folder / below).string()) modules.push_back(std::move(module));
      } else if (std::error_code missing; fs::is_directory(fs::symlink_status(package.real / below, missing))) {
        if (is_segment(name.string()) && !cli::is_not_authored(package.real / below)) folders.push_back(below);
      }
    }
  }
  return modules;
}

}  // namespace woad::disk
