#pragma once

#include <span>

#include "minify/program.hpp"
#include "woad/wgsl.hpp"

namespace woad::minify {

// `kept` are the declarations that `options.keep` names.
Wgsl minify(const Program& program, const WgslOptions& options, std::span<const DeclId> kept);

}  // namespace woad::minify
