// The files of a project, each read and parsed once. Any thread may ask for one.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "base/diagnostics.hpp"
#include "syntax/tree.hpp"
#include "woad/project.hpp"

namespace woad::link {

// It is never changed. Its positions are its own.
struct ParsedFile {
  explicit ParsedFile(const File& file);

  Diagnostics diagnostics;
  Source source;
  Names names;
  syntax::Tree tree;
};

// As WESL writes it, such as `lights::point`.
std::string spell(const ModulePath& path);

class Library {
 public:
  struct Found {
    std::shared_ptr<const ParsedFile> file;
    std::string why_not;  // From the host, if there is no file.
  };

  explicit Library(std::shared_ptr<Files> files) : files_(std::move(files)) {}

  Found find(const ModulePath& path);
  std::optional<std::string> find_package(const std::string& from, const std::string& name);
  void set(const ModulePath& path, const File& file);
  void forget(const ModulePath& path);

 private:
  struct Entry {
    std::mutex mutex;  // Files are parsed side by side.
    Files::Found unparsed;
    std::shared_ptr<const ParsedFile> parsed;
  };

  std::shared_ptr<Entry> entry_for(const ModulePath& path);

  std::mutex mutex_;
  std::shared_ptr<Files> files_;
  std::unordered_map<std::string, std::shared_ptr<Entry>> entries_;
  std::unordered_map<std::string, std::optional<std::string>> packages_;
  std::unordered_set<std::string> given_packages_;  // Those that `set` has named.
};

// Equal for equal paths alone, whatever a host has put into them.
std::string key_of(const ModulePath& path);

}  // namespace woad::link
