#include "files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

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
std::error_code replace(const fs::path& target, std::string_view bytes) {
  const fs::path temporary = target.parent_path() / fmt::format(".woad-{:08x}.tmp", std::random_device()());
  File file(std::fopen(temporary.string().c_str(), "wbx"));
  if (!file) return last_error();
  std::error_code error = put(file.get(), bytes);
  if (std::fclose(file.release()) != 0 && !error) error = last_error();
  std::error_code ignored;
  if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
    fs::permissions(temporary, old.permissions(), ignored);
  }
  if (!error) fs::rename(temporary, target, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

std::error_code write_to(const std::string& path, std::string_view bytes) {
  if (path == "-") return put(stdout, bytes);
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // A device or a pipe cannot be replaced. A link stays, and what it points to is replaced.
  if (fs::exists(status) && !fs::is_regular_file(status)) return put(File(std::fopen(path.c_str(), "wb")).get(), bytes);
  if (error && error != std::errc::no_such_file_or_directory) return error;
  fs::path target = path;
  while (fs::is_symlink(target, error)) target = target.parent_path() / fs::read_symlink(target);
  return replace(target, bytes);
}

}  // namespace

std::string read_source(const std::string& path, size_t limit) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const File owned(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : owned.get();
  std::string text;
  std::array<char, 16384> chunk;
  while (file != nullptr && text.size() <= limit + kByteOrderMark.size() && std::feof(file) == 0 &&
         std::ferror(file) == 0) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
  }
  if (file == nullptr || std::ferror(file) != 0) throw std::system_error(last_error(), "cannot read the file");
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

void write_output(const std::string& path, std::string_view bytes) {
  if (const std::error_code error = write_to(path, bytes)) throw std::system_error(error, "cannot write the file");
}

}  // namespace woad::cli
