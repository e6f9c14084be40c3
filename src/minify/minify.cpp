#include "minify/minify.hpp"

#include "minify/draft.hpp"

namespace woad::minify {

Wgsl minify(const Program& program, const WgslOptions& options, std::span<const DeclId> kept) {
  Plan plan(program);
  choose_roots(program, options, kept, plan);
  find_live_code(program, plan);
  choose_inlined(program, plan);
  uint32_t aliases = 0;
  const Draft draft = assemble(program, plan, print(program, plan), aliases);
  return fill_in_names(program, plan, draft, aliases);
}

}  // namespace woad::minify
