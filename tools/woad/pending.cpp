// Stand-ins for what the library does not have yet. A real definition takes the place of each.
#include <stdexcept>

#include "woad/lift.hpp"

#define PENDING(signature) \
  __attribute__((weak)) signature { throw std::runtime_error("not built yet: " #signature); }

namespace woad {
PENDING(Result<Module> lift_spirv(std::string_view, std::string_view, const CheckOptions&))
PENDING(Result<Wgsl> Module::to_wgsl(const PipelineOptions&, const WgslOptions&) const)
}  // namespace woad
