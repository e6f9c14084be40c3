#include "lift/read.hpp"

#include "lift/reader.hpp"

namespace woad::lift {

void read(std::string_view binary, UniformLoads uniform_loads, Lifted& out, Diagnostics& diagnostics) {
  Reader r(out, diagnostics);
  r.uniform_loads = uniform_loads;
  decode(r, binary);
  for (const auto stage :
       {plan_specialization, declare_types_and_constants, survey, declare_variables, lift_functions}) {
    if (!r.has_failed) stage(r);
  }
}

}  // namespace woad::lift
