#include "linker.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "files.hpp"
#include "report.hpp"
#include "text.hpp"

namespace woad::cli {

Linker::Linker(const Options& options) : options_(options) {
  for (const GivenModule& given : options.modules) {
    given_files_.push_back({given.file, read_option_file("--module", given.file)});
  }
  for (const Input& input : options.inputs) {
    if (input.format == InputFormat::kWesl && !roots_.contains(input.file)) roots_[input.file] = place(input.file);
  }
}

Linker::Root Linker::place(const std::string& file) {
  try {
    const std::string folder = std::filesystem::path(file).parent_path().string();
    if (!homes_.contains(folder)) homes_.emplace(folder, disk::find_home(file, options_.disk));
    const disk::Package& home = homes_.at(folder);
    World& world = world_of(home, file);
    const ModulePath module = world.packages->module_of(home, file);
    if (world.packages->path_of(module) != file) {
      world.project.set(module, {file, read_source(file, max_source_size())});
    }
    return {&world, module};
  } catch (const disk::BadManifest& error) {
    return {.problems = {error.diagnostic}};
  } catch (const std::system_error& error) {
    return {.problems = {unreadable_file(file, error)}};
  }
}

// Packages that have names from `--package` share one, unless a `--module` means something else in each.
Linker::World& Linker::world_of(const disk::Package& home, const std::string& file) {
  const auto is_own = [](const GivenModule& given) { return given.path.package == "package"; };
  const bool is_shared = home.name != "package" && std::ranges::none_of(options_.modules, is_own);
  const std::string key = is_shared ? "" : home.real.string();
  if (const auto found = worlds_.find(key); found != worlds_.end()) return found->second;

  const auto packages = std::make_shared<disk::Packages>(home, options_.disk);
  World world = {packages, Project(packages)};
  const std::string own_name = packages->module_of(home, file).package;
  for (size_t i = 0; i < given_files_.size(); ++i) {
    ModulePath path = options_.modules[i].path;
    path.package = is_own(options_.modules[i]) ? own_name : packages->find_package(own_name, path.package).value();
    world.project.set(path, given_files_[i]);
  }
  return worlds_.emplace(key, std::move(world)).first->second;
}

template <typename T>
Linked<T> Linker::run(const Input& input, auto make) const {
  const Root& root = roots_.at(input.file);
  if (root.world == nullptr) return {{std::nullopt, root.problems}, {input.file}};
  LinkOptions link = options_.link;
  if (input.feature_set) {
    const std::vector<Feature>& features = options_.feature_sets[*input.feature_set].features;
    link.features.insert(link.features.end(), features.begin(), features.end());
  }
  Linked<T> linked = make(root.world->project, root.module, link);
  const std::vector<std::string>& manifests = root.world->packages->configuration();
  linked.files.insert(linked.files.end(), manifests.begin(), manifests.end());
  return linked;
}

Linked<Module> Linker::check(const Input& input) const {
  return run<Module>(input, [&](const Project& project, const ModulePath& root, const LinkOptions& link) {
    return project.check(root, link, options_.check);
  });
}

Linked<std::string> Linker::link(const Input& input) const {
  return run<std::string>(input, [](const Project& project, const ModulePath& root, const LinkOptions& link) {
    return project.link(root, link);
  });
}

}  // namespace woad::cli
