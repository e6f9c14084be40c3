#pragma once

#include "check/predeclared.hpp"
#include "link/link.hpp"

namespace woad {

struct Project::Data {
  explicit Data(std::shared_ptr<Files> files) : library(std::move(files)) {}

  // `source` is a copy of that of `file`, which is the root's.
  link::Program link(const ModulePath& root, std::shared_ptr<const link::ParsedFile> file, const LinkOptions& options,
                     Source& source, Names& names, Diagnostics& diagnostics, link::Purpose purpose) {
    return link::link({library, root, std::move(file), options, check::is_predeclared, purpose}, source, names,
                      diagnostics);
  }

  link::Library library;
};

// The checker knows only the names that linking has chosen. This puts the author's into its messages.
void restore_names(const link::Text& linked, std::vector<Diagnostic>& diagnostics);

}  // namespace woad
