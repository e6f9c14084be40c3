// What the user can choose. docs/editors.md lists it.
#pragma once

#include <filesystem>

#include "../wesl/packages.hpp"
#include "woad/project.hpp"

namespace woad::lsp {

class Value;

struct Settings {
  CheckOptions check;
  LinkOptions link;
  disk::Settings disk;
};

// Each setting in `given`, or in its member `woad`, replaces that of `settings`. Paths start at `base`. Throws a
// Refusal.
Settings with_settings(Settings settings, Value given, const std::filesystem::path& base);

}  // namespace woad::lsp
