// Shaders in WESL, which adds imports and conditions to WGSL. docs/wesl.md describes the language.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "woad/woad.hpp"

namespace woad {

// `lights::point::shadow` is {"lights", {"point", "shadow"}}. Without segments, it is the package's own module.
struct ModulePath {
  std::string package;
  std::vector<std::string> segments;

  bool operator==(const ModulePath&) const = default;
};

struct File {
  std::string name;  // What diagnostics, debug information and `Linked::files` call it.
  std::string text;  // UTF-8, with or without a byte order mark.
};

// The host's files. woad opens none itself. A Project makes one call at a time, and remembers each answer.
class Files {
 public:
  struct Found {
    std::optional<File> file;
    std::string why_not;  // Without a file, a note for the error, such as "there is no `a/b.wesl` or `a/b.wgsl`".
  };

  virtual ~Files() = default;
  // But for those of a root, each segment is an identifier, so it holds no `/` or `.`.
  virtual Found read(const ModulePath& module) = 0;
  // The package that code in the package `from` calls `name`, if any. One package must have one answer.
  virtual std::optional<std::string> find_package(const std::string& /*from*/, const std::string& name) { return name; }
};

struct Feature {
  std::string name;
  bool is_enabled = true;
};

// Any module reads it as `constants::NAME`.
struct HostConstant {
  std::string name;
  std::string value;  // One WGSL expression, such as "4u" or "vec2(1.0, 0.5)".
};

// NOLINTBEGIN(readability-redundant-member-init): GCC warns of a member that has none and is left out of braces.
struct LinkOptions {
  std::vector<Feature> features{};        // Of two with one name, the last holds.
  std::optional<bool> other_features{};   // Absent: it is an error to test a feature that is not listed.
  std::vector<HostConstant> constants{};  // Of two with one name, the last holds.
  // WESL's rules of visibility hold for all modules. Otherwise one that never says `public` or `private` hides nothing.
  bool strict_visibility = false;
};
// NOLINTEND(readability-redundant-member-init)

template <typename T>
struct Linked : Result<T> {
  std::vector<std::string> files;  // The names of all that were needed, the root's first; also after an error.
};

// Parses each file once, for any number of roots and sets of features. Any thread may call any member.
class Project {
 public:
  // Without `files`, there are only the modules that are given to `set`.
  WOAD_API explicit Project(std::shared_ptr<Files> files = nullptr);

  // Gives a whole module, in place of what the files or an earlier call gave.
  WOAD_API void set(const ModulePath& module, const File& file);
  // Drops what is known of a module, so that the files are asked again.
  WOAD_API void forget(const ModulePath& module);

  // Links the root with what it uses, and checks the result.
  [[nodiscard]] WOAD_API Linked<Module> check(const ModulePath& root, const LinkOptions& link = {},
                                              const CheckOptions& options = {}) const;
  // Only links, and gives plain WGSL that has not been checked.
  [[nodiscard]] WOAD_API Linked<std::string> link(const ModulePath& root, const LinkOptions& link = {}) const;

 private:
  friend class Analysis;
  struct Data;
  std::shared_ptr<Data> data_;  // Copies of a Project share it.
};

}  // namespace woad
