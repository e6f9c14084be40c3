// Reading TOML, with errors as diagnostics.
#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>

namespace woad::disk {

class TomlFile {
 public:
  // Throws a BadManifest.
  explicit TomlFile(const std::filesystem::path& path);

  [[nodiscard]] const toml::table& table() const { return table_; }
  // Throws a BadManifest. An empty region stands for the whole file.
  [[noreturn]] void refuse(const toml::source_region& where, std::string message) const;

 private:
  std::string name_;
  std::string text_;
  toml::table table_;
};

}  // namespace woad::disk
