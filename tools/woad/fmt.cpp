#include "fmt.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <set>
#include <system_error>

#include "files.hpp"
#include "options.hpp"
#include "report.hpp"
#include "woad/format.hpp"

namespace woad::cli {
namespace {

namespace fs = std::filesystem;

// Links are not followed, since they may lead out of the folder. One that cannot be read is added, to be reported.
void add_shaders_in(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code vanished;
    if (entry->is_symlink(vanished)) continue;
    if (entry->is_directory(vanished)) {
      if (!is_not_authored(path)) add_shaders_in(path, files);
    } else if (entry->is_regular_file(vanished) && (path.extension() == ".wgsl" || path.extension() == ".wesl")) {
      files.push_back(path.string());
    }
  }
  if (error) files.push_back(folder.string());
}

// Each file once, however many of the arguments lead to it.
std::vector<std::string> files_to_format(const std::vector<std::string>& arguments) {
  std::vector<std::string> files;
  for (const std::string& argument : arguments) {
    if (std::error_code left_to_the_read; argument != "-" && fs::is_directory(argument, left_to_the_read)) {
      const auto known = std::ssize(files);
      add_shaders_in(argument, files);
      std::sort(files.begin() + known, files.end());
    } else {
      files.push_back(argument);
    }
  }
  if (arguments.size() > 1) {
    std::set<std::string> seen;
    std::erase_if(files, [&](const std::string& file) {
      const std::string real = real_path(file).string();
      return !real.empty() && !seen.insert(real).second;
    });
  }
  return files;
}

Diagnostic not_formatted(const std::string& file, std::string_view source, std::string_view formatted) {
  const auto same = static_cast<size_t>(std::ranges::mismatch(source, formatted).in1 - source.begin());
  return {.code = "not-formatted",
          .file = file,
          .location = location_in(file, source, same, same),
          .message = "the file is not formatted; the first difference is here"};
}

// Replacing a file needs no right to write to it, but the author may have taken that away on purpose.
void rewrite(const std::string& file, std::string_view text) {
  if (access(file.c_str(), W_OK) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the file");
  }
  write_output(file, text);
}

std::vector<Diagnostic> format_file(const std::string& file, bool only_check) {
  std::string source;
  try {
    source = read_source(file, max_source_size());
  } catch (const std::system_error& error) {
    return {unreadable_file(file, error)};
  }
  // Standard input has no name to tell its language, and WESL has all of WGSL.
  const Language language = file == "-" || file.ends_with(".wesl") ? Language::kWesl : Language::kWgsl;
  Result<std::string> formatted = format_source(source, file, language);
  if (!formatted.value) return std::move(formatted.diagnostics);
  const bool differs = *formatted.value != source;
  if (only_check && differs) return {not_formatted(file, source, *formatted.value)};
  if (only_check) return {};
  try {
    // What came from a pipe has no file to go back to.
    std::error_code unknown;
    if (file == "-" || !fs::is_regular_file(file, unknown)) {
      write_output("-", *formatted.value);
    } else if (differs) {
      rewrite(file, *formatted.value);
    }
  } catch (const std::system_error& error) {
    return {unwritable_file(file, error)};
  }
  return {};
}

}  // namespace

bool run_fmt(const Options& options) {
  const std::vector<std::string> files = files_to_format(options.files);
  if (files.empty()) static_cast<void>(std::fputs("woad: warning: found no `.wgsl` or `.wesl` file\n", stderr));
  return run_batch(files.size(), options.jobs,
                   [&](size_t index) { return report_of(format_file(files[index], options.only_check), options); });
}

}  // namespace woad::cli
