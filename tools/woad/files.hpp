// Reading sources and writing results. Each failure is a std::runtime_error that names the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace woad::cli {

// `-` is standard input. Reading stops a little after `limit` bytes, so that an endless file is refused too.
std::string read_source(const std::string& path, size_t limit);

// All of a file that an option names.
std::string read_option_file(std::string_view option, const std::string& path);

// `-` is standard output. A file is replaced in one step, or not at all.
void write_output(const std::string& path, std::string_view bytes);

// Absolute, and without links. Empty if it cannot be known, which reading or writing will report.
std::filesystem::path real_path(const std::filesystem::path& path);

// Version control, packages that were installed, and what a build tool has tagged as its own, as Cargo does.
bool is_not_authored(const std::filesystem::path& folder);

// With the folders above it. It may exist.
void create_folder(const std::string& path);

// Replaces the file `folder/name` in one step, and makes the folders in `name`. A symbolic link among the parts of
// `name` is an error, since it could lead out of `folder`.
void write_inside(const std::string& folder, const std::string& name, std::string_view bytes);

}  // namespace woad::cli
