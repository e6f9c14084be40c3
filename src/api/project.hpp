#pragma once

#include "check/predeclared.hpp"
#include "link/link.hpp"

namespace woad {

struct Project::Data {
  explicit Data(std::shared_ptr<Files> files) : library(std::move(files)) {}

  // `source` is a copy of that of `file`, which is the root's.
  link::Program link(const ModulePath& root, std::shared_ptr<const link::ParsedFile> file, const LinkOptions& options,
                     Source& source, Names& names, Diagnostics& diagnostics, bool is_checked) {
    const auto is_predeclared = [](std::string_view name) {
      return check::find_predeclared(name).kind != check::Predeclared::Kind::kUnknown;
    };
    return link::link({library, root, std::move(file), options, is_predeclared, is_checked}, source, names,
                      diagnostics);
  }

  link::Library library;
};

// The checker knows only the names that linking has chosen. This puts the author's into its messages.
void restore_names(const link::Text& linked, std::vector<Diagnostic>& diagnostics);

}  // namespace woad
