// What the server looks for on the disk, beyond what the command does.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace woad::lsp {

// It differs once a file is written, made or removed, or once a folder gains or loses an entry.
using Stamp = std::array<int64_t, 3>;
Stamp stamp_of(const std::string& path);

// Not every editor watches files, and a rename from old text would damage them, so the server looks for itself.
class Stamps {
 public:
  // Before it is read. It need not exist.
  void watch(const std::string& path);
  [[nodiscard]] bool any_changed() const;

 private:
  std::unordered_map<std::string, Stamp> stamps_;
};

bool is_wesl(std::string_view path);
bool is_shader(std::string_view path);

std::optional<std::string> read_file(const std::string& path);

// Adds the shaders in `folder`, at any depth but for hidden folders and those of package managers, and watches the
// folders.
void find_shaders(const std::filesystem::path& folder, std::vector<std::string>& shaders, Stamps& stamps);

// Guesses at the folder of `package::`, for a file in `folder` that nothing places. The command takes the folder of the
// shader that it is given, but an editor also opens the modules below that.
// The nearest folder that has what the file's text imports.
std::optional<std::filesystem::path> root_by_imports(const std::filesystem::path& folder, std::string_view text);
// The nearest folder whose own files import from the way down to this one.
std::optional<std::filesystem::path> root_by_importers(const std::filesystem::path& folder);

// Whether a package manager has put the file there.
bool is_installed(const std::filesystem::path& file);

}  // namespace woad::lsp
