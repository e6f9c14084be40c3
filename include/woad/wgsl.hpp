// How `Module::to_wgsl` writes. docs/wgsl-output.md describes it.
#pragma once

#include <string>
#include <vector>

namespace woad {

struct WgslOptions {
  bool minify = false;

  // The rest need `minify`.
  bool rename_public = false;  // Also shorten the names of entry points, overrides and bindings.
  bool keep_layouts = false;   // Keep the names of the structs that buffers hold, and of their members.
  // Module-scope declarations that stay, under their own names; a struct's members keep theirs too.
  std::vector<std::string> keep{};  // NOLINT(readability-redundant-member-init): as in options.hpp.
};

// A name that the host uses, and that `rename_public` has changed.
struct RenamedItem {
  std::string kind;  // "entry_point", "override" or "binding".
  std::string name;
  std::string new_name;

  bool operator==(const RenamedItem&) const = default;
};

struct Wgsl {
  std::string code;
  std::vector<RenamedItem> renamed;  // In source order.
};

}  // namespace woad
