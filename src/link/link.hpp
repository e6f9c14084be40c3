// WESL's translation: from a root module and what it uses, to one tree of plain WGSL.
#pragma once

#include "link/library.hpp"
#include "link/text.hpp"

namespace woad::link {

enum class Purpose : uint8_t {
  kCheck,
  kText,    // Nothing checks it, so an unknown name may be another compiler's.
  kEditor,  // Any module is the root, and one without an entry point may be no host's.
};

struct Request {
  Library& library;
  const ModulePath& root;
  std::shared_ptr<const ParsedFile> root_file;
  const LinkOptions& options;
  bool (*is_predeclared)(std::string_view name);
  Purpose purpose;
};

struct Program {
  syntax::Tree tree;  // After an error, `can_be_checked` says whether it is of use.
  Text text;
  std::vector<std::string> files;  // The names of the host's.
};

// `source` must be a copy of the root's. The other files are added to it, and the tree's names to `names`, which must
// outlive neither it nor the program's `text`. A path becomes one token, and each name gets one meaning.
Program link(const Request& request, Source& source, Names& names, Diagnostics& diagnostics);

}  // namespace woad::link
