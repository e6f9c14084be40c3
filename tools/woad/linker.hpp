// Turns the WESL shaders on the command line into modules. Those of one project share the files that are parsed.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "options.hpp"

namespace woad::cli {

// In what it gives, `files` are the paths of all that was read, manifests included. Any thread may call it.
class Linker {
 public:
  // Throws a std::runtime_error if a file that an option names cannot be read.
  explicit Linker(const Options& options);

  [[nodiscard]] Linked<Module> check(const Input& input) const;
  [[nodiscard]] Linked<std::string> link(const Input& input) const;

 private:
  struct World {
    std::shared_ptr<disk::Packages> packages;
    Project project;
  };
  struct Root {
    const World* world = nullptr;  // Null if there is a problem.
    ModulePath module;
    std::vector<Diagnostic> problems;
  };

  Root place(const std::string& file);
  World& world_of(const disk::Package& home, const std::string& file);
  template <typename T>
  Linked<T> run(const Input& input, auto make) const;

  const Options& options_;
  std::vector<File> given_files_;               // For each of `options_.modules`.
  std::map<std::string, disk::Package> homes_;  // By a shader's folder.
  std::map<std::string, World> worlds_;
  std::map<std::string, Root> roots_;
};

}  // namespace woad::cli
