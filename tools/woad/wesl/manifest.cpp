#include "manifest.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <span>

#include "../report.hpp"
#include "paths.hpp"
#include "toml.hpp"

namespace woad::disk {
namespace {

constexpr std::string_view kEdition = "2026_pre";

using Parts = std::vector<std::string>;

Parts parts_of(const fs::path& path) {
  Parts parts;
  for (const fs::path& part : path.lexically_normal()) {
    if (!part.empty() && part != ".") parts.push_back(part.string());
  }
  return parts;
}

// `**` is any number of parts. Only the latest one ever needs to take more, so this does not grow exponentially.
bool matches(const Parts& pattern, const Parts& path) {
  size_t after_stars = 0;
  size_t taken_until = 0;
  size_t at = 0;
  for (size_t part = 0; part < path.size();) {
    if (at < pattern.size() && pattern[at] == "**") {
      after_stars = ++at;
      taken_until = part;
    } else if (at < pattern.size() && fnmatch(pattern[at].c_str(), path[part].c_str(), FNM_NOESCAPE) == 0) {
      ++at;
      ++part;
    } else if (after_stars != 0) {
      at = after_stars;
      part = ++taken_until;
    } else {
      return false;
    }
  }
  return std::ranges::all_of(std::span(pattern).subspan(at), [](const std::string& rest) { return rest == "**"; });
}

class ManifestReader {
 public:
  explicit ManifestReader(const fs::path& path) : file_(path), manifest_{.path = path} {}

  Manifest read() && {
    const toml::table& table = file_.table();
    if (read_edition(table.get("edition")) == kEdition) refuse_unknown_fields();
    if (const toml::node* node = table.get("package-manager")) read_package_manager(*node);
    if (const toml::node* node = table.get("root")) read_root(*node);
    if (const toml::node* node = table.get("include")) manifest_.include = patterns(*node, "include");
    if (const toml::node* node = table.get("exclude")) manifest_.exclude = patterns(*node, "exclude");
    if (const toml::node* node = table.get("dependencies")) read_dependencies(*node);
    return std::move(manifest_);
  }

 private:
  [[nodiscard]] std::string text(const toml::node& node, std::string_view key) const {
    if (!node.is_string()) file_.refuse(node.source(), cli::ticked(key) + " needs text in quotes here");
    const std::string& value = node.as_string()->get();
    if (std::ranges::any_of(value, [](unsigned char c) { return c < ' '; })) {
      file_.refuse(node.source(), cli::ticked(key) + " has a control character");
    }
    return value;
  }

  [[nodiscard]] std::string relative_path(const toml::node& node, std::string_view key) const {
    std::string path = text(node, key);
    if (path.starts_with('/') || path.find(":/") == 1) {
      file_.refuse(node.source(), cli::ticked(key) + " must be relative to this file's folder, and not absolute");
    }
    return path;
  }

  [[nodiscard]] std::vector<std::string> patterns(const toml::node& node, std::string_view key) const {
    if (!node.is_array()) file_.refuse(node.source(), cli::ticked(key) + R"( must be a list, such as ["shaders/a"])");
    std::vector<std::string> list;
    for (const toml::node& item : *node.as_array()) list.push_back(relative_path(item, key));
    return list;
  }

  std::string read_edition(const toml::node* node) {
    if (node == nullptr) file_.refuse({}, R"(the edition is missing; start with `edition = "2026_pre"`)");
    std::string edition = text(*node, "edition");
    // Published libraries still have the earlier name, and other fields.
    if (edition != kEdition && !edition.starts_with("unstable_2025")) {
      file_.refuse(node->source(), "woad does not know the edition " + cli::ticked(edition) + "; it has `2026_pre`");
    }
    return edition;
  }

  void refuse_unknown_fields() const {
    constexpr std::string_view kFields = "edition package-manager root include exclude dependencies";
    for (const auto& [key, value] : file_.table()) {
      if (cli::is_among(key.str(), kFields) || cli::is_among(key.str(), "name version description")) continue;
      file_.refuse(key.source(), "there is no field " + cli::ticked(cli::printable(key.str())) + "; a field is " +
                                     cli::alternatives(cli::split(kFields, ' ')));
    }
  }

  void read_root(const toml::node& node) {
    manifest_.root = relative_path(node, "root");
    const fs::path folder = manifest_.path.parent_path() / manifest_.root;
    if (!is_folder(folder)) file_.refuse(node.source(), "there is no folder " + ticked_path(folder));
  }

  void read_package_manager(const toml::node& node) {
    const std::string name = text(node, "package-manager");
    if (name != "npm" && name != "cargo") file_.refuse(node.source(), "the package manager must be `npm` or `cargo`");
    manifest_.package_manager = name == "npm" ? PackageManager::kNpm : PackageManager::kCargo;
  }

  void read_dependencies(const toml::node& node) {
    manifest_.has_auto_dependencies = node.value<std::string_view>() == "auto";
    if (manifest_.has_auto_dependencies) return;
    if (!node.is_table()) file_.refuse(node.source(), R"(`dependencies` must be a table, or "auto")");
    for (const auto& [key, value] : *node.as_table()) {
      const toml::table* const fields = value.as_table();
      const toml::node* const package = fields == nullptr ? nullptr : fields->get("package");
      const toml::node* const path = fields == nullptr ? nullptr : fields->get("path");
      if (fields == nullptr || fields->size() > (package != nullptr || path != nullptr ? 1 : 0)) {
        file_.refuse(value.source(), R"(a dependency is `{}`, `{ package = "NAME" }` or `{ path = "FOLDER" }`)");
      }
      Dependency& dependency = manifest_.dependencies.emplace_back(Dependency{.name = std::string(key.str())});
      if (path != nullptr) {
        dependency.path = relative_path(*path, "path");
      } else {
        dependency.package = package == nullptr ? dependency.name : text(*package, "package");
      }
    }
  }

  TomlFile file_;
  Manifest manifest_;
};

std::string one_line(const Diagnostic& cause) {
  const std::string line = cause.location ? ':' + std::to_string(cause.location->begin.line) : "";
  return cause.file + line + ": " + cause.message;
}

}  // namespace

bool Manifest::selects(const fs::path& file) const {
  const Parts parts = parts_of(file);
  // A last part without an extension or a wildcard is a folder. What is excluded takes all below it along.
  const auto is_in = [&](const std::vector<std::string>& patterns, bool takes_all_below) {
    return std::ranges::any_of(patterns, [&](const std::string& text) {
      Parts pattern = parts_of(text);
      const bool names_folder = pattern.empty() || pattern.back().find_first_of(".*?") == std::string::npos;
      if (takes_all_below || names_folder) pattern.emplace_back("**");
      return matches(pattern, parts);
    });
  };
  return (!include || is_in(*include, false)) && !is_in(exclude, true);
}

BadManifest::BadManifest(Diagnostic cause) : std::runtime_error(one_line(cause)), diagnostic(std::move(cause)) {}

Manifest read_manifest(const fs::path& path) { return ManifestReader(path).read(); }

}  // namespace woad::disk
