#include "files.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "signals.hpp"
#include "text.hpp"
#include "woad/woad.hpp"

namespace woad::cli {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code put(std::FILE* file, std::string_view bytes) {
  const bool ok =
      file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
  return ok ? std::error_code() : last_error();
}

// Writes beside the target and renames, so that no reader ever sees a part of the result.
std::error_code replace(const fs::path& target, fs::file_status old, std::string_view bytes) {
  // Not std::random_device, which asks the processor for its features: that is slow in a virtual machine.
  uint64_t tag = 0;
  if (getentropy(&tag, sizeof tag) != 0) return last_error();
  const fs::path temporary = target.parent_path() / (".woad-" + std::to_string(tag) + ".tmp");
  const DelaySignals until_renamed;
  File file(std::fopen(temporary.string().c_str(), "wbx"));
  if (!file) return last_error();
  std::error_code error = put(file.get(), bytes);
  if (std::fclose(file.release()) != 0 && !error) error = last_error();
  std::error_code ignored;
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  if (!error) fs::rename(temporary, target, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

// Also where the last link points to a file that does not exist yet. The links must not form a cycle.
fs::path past_links(fs::path path) {
  for (std::error_code missing; fs::is_symlink(path, missing);) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

std::error_code write_to(const std::string& path, std::string_view bytes) {
  if (path == "-") return put(stdout, bytes);
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // A device or a pipe cannot be replaced. A link stays, and what it points to is replaced.
  if (fs::exists(status) && !fs::is_regular_file(status)) return put(File(std::fopen(path.c_str(), "wb")).get(), bytes);
  if (error && error != std::errc::no_such_file_or_directory) return error;
  return replace(past_links(path), status, bytes);
}

fs::file_status status_unless_link(const fs::path& path) {
  std::error_code left_to_the_write;
  const fs::file_status status = fs::symlink_status(path, left_to_the_write);
  if (!fs::is_symlink(status)) return status;
  throw std::runtime_error("cannot write the file: " + ticked(path.string()) + " is a symbolic link");
}

std::error_code write_below(fs::path target, const fs::path& name, std::string_view bytes) {
  for (const fs::path& part : name.parent_path()) {
    target /= part;
    std::error_code error;
    if (!fs::exists(status_unless_link(target))) fs::create_directory(target, error);
    if (error) return error;
  }
  target /= name.filename();
  return replace(target, status_unless_link(target), bytes);
}

}  // namespace

std::string read_source(const std::string& path, size_t limit) {
  const File owned(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : owned.get();
  std::string text;
  std::array<char, 16384> chunk;
  while (file != nullptr && text.size() <= limit + chunk.size() && std::feof(file) == 0 && std::ferror(file) == 0) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
  }
  if (file == nullptr || std::ferror(file) != 0) throw std::system_error(last_error(), "cannot read the file");
  return text;
}

std::string read_option_file(std::string_view option, const std::string& path) {
  try {
    std::string text = read_source(path, max_source_size());
    if (text.size() > max_source_size()) throw std::system_error(std::make_error_code(std::errc::file_too_large));
    return text;
  } catch (const std::system_error& error) {
    throw std::runtime_error(std::string(option) + ": cannot read " + ticked(path) + ": " + error.code().message());
  }
}

void write_output(const std::string& path, std::string_view bytes) {
  if (const std::error_code error = write_to(path, bytes)) throw std::system_error(error, "cannot write the file");
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error) && error) return {};
  return fs::weakly_canonical(fs::absolute(past_links(path), error), error);
}

bool is_not_authored(const fs::path& folder) {
  const std::string name = folder.filename().string();
  std::error_code unknown;
  return name.starts_with('.') || name == "node_modules" || fs::exists(folder / "CACHEDIR.TAG", unknown);
}

void create_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw std::system_error(error, "cannot create the folder " + ticked(path));
}

void write_inside(const std::string& folder, const std::string& name, std::string_view bytes) {
  if (const std::error_code error = write_below(folder, name, bytes)) {
    throw std::system_error(error, "cannot write the file");
  }
}

}  // namespace woad::cli
