// How `Module::to_wgsl` writes. docs/wgsl-output.md describes it.
#pragma once

#include <string>

namespace woad {

struct WgslOptions {
  bool minify = false;
};

struct Wgsl {
  std::string code;
};

}  // namespace woad
