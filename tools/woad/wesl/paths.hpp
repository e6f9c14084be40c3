// Paths are kept as the user would spell them, and compared as the system sees them. The current folder is spelt "".
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <vector>

#include "../files.hpp"
#include "../text.hpp"

namespace woad::disk {

namespace fs = std::filesystem;

inline fs::path without_last_slash(const fs::path& path) { return path.has_filename() ? path : path.parent_path(); }

inline fs::path real_folder(const fs::path& folder) { return without_last_slash(cli::real_path(folder / ".")); }

inline bool is_inside(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

inline bool is_file(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing);
}

inline bool is_folder(const fs::path& folder) {
  std::error_code missing;
  return fs::is_directory(folder / ".", missing);
}

// Without `.` and `a/..`, unless `a` is a link, which only the real path gets right.
inline fs::path tidy_folder(const fs::path& folder) {
  const fs::path tidy = without_last_slash(folder.lexically_normal());
  fs::path real = real_folder(folder);
  if (real_folder(tidy) != real) return real;
  return tidy == "." ? fs::path() : tidy;
}

// The nearest folder that `matches`, from `folder` upward.
std::optional<fs::path> find_upward(fs::path folder, auto matches) {
  for (fs::path real = real_folder(folder); !real.empty(); real = real.parent_path(), folder /= "..") {
    if (matches(real)) return tidy_folder(folder);
    if (!real.has_relative_path()) break;
  }
  return std::nullopt;
}

inline std::optional<fs::path> find_upward_with(const fs::path& folder, const fs::path& file) {
  return find_upward(folder, [&](const fs::path& above) { return is_file(above / file); });
}

// In order. Empty if the folder cannot be read.
inline std::vector<fs::path> entries_of(const fs::path& folder, size_t most = SIZE_MAX) {
  std::vector<fs::path> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder / ".", error); !error && entry != end(entry); entry.increment(error)) {
    names.push_back(entry->path().filename());
    if (names.size() == most) break;
  }
  std::sort(names.begin(), names.end());
  return names;
}

inline std::string ticked_path(const fs::path& path) { return cli::ticked(path.empty() ? "." : path.string()); }

}  // namespace woad::disk
