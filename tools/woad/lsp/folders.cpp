#include "folders.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <climits>

#include "../wesl/paths.hpp"
#include "woad/woad.hpp"

namespace woad::lsp {
namespace {

namespace fs = std::filesystem;

// An editor may be started in a home folder, which would take minutes to search.
constexpr size_t kMostEntries = 100'000;

bool has_module(const fs::path& folder, std::string_view name) {
  const std::string path = folder / name;
  return disk::is_folder(path) || disk::is_file(path + ".wesl") || disk::is_file(path + ".wgsl");
}

// What follows each `package::`, as far as the text tells without being parsed.
std::vector<std::string_view> names_in_package(std::string_view text) {
  constexpr std::string_view kPackage = "package::";
  constexpr size_t kEnough = 32;
  std::vector<std::string_view> names;
  for (size_t at = text.find(kPackage); at != std::string_view::npos && names.size() < kEnough;
       at = text.find(kPackage, at + 1)) {
    const size_t begin = std::min(text.find_first_not_of("{ \t\r\n", at + kPackage.size()), text.size());
    const std::string_view name = text.substr(begin, text.find_first_of(":;,(}/. \t\r\n", begin) - begin);
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace

Stamp stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  std::error_code error;
  return {static_cast<int64_t>(status.st_ino), status.st_size,
          fs::last_write_time(path, error).time_since_epoch().count()};
}

void Stamps::watch(const std::string& path) {
  if (!stamps_.contains(path)) stamps_.emplace(path, stamp_of(path));
}

bool Stamps::any_changed() const {
  return std::ranges::any_of(stamps_, [](const auto& entry) { return stamp_of(entry.first) != entry.second; });
}

bool is_wesl(std::string_view path) { return path.ends_with(".wesl"); }

bool is_shader(std::string_view path) { return is_wesl(path) || path.ends_with(".wgsl"); }

std::optional<std::string> read_file(const std::string& path) {
  try {
    // A pipe might never end.
    return disk::is_file(path) ? std::optional(cli::read_source(path, max_source_size())) : std::nullopt;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

void find_shaders(const fs::path& folder, std::vector<std::string>& shaders, Stamps& stamps) {
  std::vector<fs::path> folders{folder};
  for (size_t next = 0, entries = 0; next < folders.size() && entries < kMostEntries; ++next) {
    stamps.watch(folders[next]);
    std::error_code error;
    for (fs::directory_iterator entry(folders[next], error), end; entry != end; entry.increment(error), ++entries) {
      const fs::path& path = entry->path();
      if (!entry->is_symlink(error) && entry->is_directory(error)) {
        if (!cli::is_not_authored(path)) folders.push_back(path);
      } else if (is_shader(path.native()) && entry->is_regular_file(error)) {
        shaders.push_back(path);
      }
    }
  }
}

std::optional<fs::path> root_by_imports(const fs::path& folder, std::string_view text) {
  for (const std::string_view name : names_in_package(text)) {
    auto root = disk::find_upward(folder, [&](const fs::path& above) { return has_module(above, name); });
    if (root) return root;
  }
  std::optional<fs::path> root;
  for (std::string path = "super::super::"; path.size() < PATH_MAX && text.find(path) != std::string_view::npos;) {
    root = root.value_or(folder).parent_path();
    path += "super::";
  }
  return root;
}

std::optional<fs::path> root_by_importers(const fs::path& folder) {
  for (fs::path below = folder; below.has_relative_path(); below = below.parent_path()) {
    for (const fs::path& name : disk::entries_of(below.parent_path())) {
      const auto text = is_wesl(name.native()) ? read_file(below.parent_path() / name) : std::nullopt;
      if (text && std::ranges::count(names_in_package(*text), below.filename().native()) != 0) {
        return below.parent_path();
      }
    }
  }
  return std::nullopt;
}

bool is_installed(const fs::path& file) {
  return std::ranges::any_of(file, [](const fs::path& part) { return part == "node_modules" || part == ".cargo"; });
}

}  // namespace woad::lsp
